/* The parts of a save as JSON objects: what `dump` prints and `diff` compares. The caller owns each
 * result. `blobs` is as in values.h. */
#ifndef TOOLS_RECORDS_H
#define TOOLS_RECORDS_H

#include "save.h"

#include <jansson.h>

json_t *file_record(const Save *save);

/* These have a member for each type, resource, type with waiting messages and built-in group. */
json_t *type_records(const Save *save);
json_t *resource_records(const Save *save, json_t *blobs);
json_t *message_records(const Save *save, json_t *blobs);
json_t *clock_records(const Save *save);

/* A member for each tracked type that has any. Exits if they cannot be read. */
json_t *unreported_records(const Save *save, json_t *blobs);

/* A live entity's "components" and, if any has a bit, "enabled". */
json_t *entity_record(const Save *save, shoal_entity entity, json_t *blobs);

json_t *place_record(Place place);

#endif
