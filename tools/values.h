/* Component values as JSON. Two values that were saved as different bytes give different JSON. */
#ifndef TOOLS_VALUES_H
#define TOOLS_VALUES_H

#include <jansson.h>
#include <shoal/shoal.h>

/* `blobs`, unless null, is an object that gains a member for each blob that is met. */
json_t *value_to_json(const shoal_component_desc *type, const void *value, json_t *blobs);
json_t *items_to_json(const shoal_component_desc *type, const void *items, uint32_t count,
                      json_t *blobs);

/* The blob that a member of `blobs` stands for. */
shoal_blob blob_from_name(const char *name);

json_t *entity_to_json(shoal_entity entity);
json_t *unsigned_to_json(uint64_t value);
json_t *double_to_json(double value);

#endif
