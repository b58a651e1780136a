/* The state of the edit layer, and its structural calls. Arguments are already checked. */
#ifndef SHOAL_EDIT_EDITOR_H
#define SHOAL_EDIT_EDITOR_H

#include "edit/selection.h"
#include <shoal/entity.h>

/* How one picked chunk's rows get to their partition. */
typedef struct planned_move {
    enum { MOVE_NOTHING, MOVE_ROWS, MOVE_CHUNK, MOVE_TO_OWN_CHUNKS } how;
    edge step;
    partition *target;
    const chunk_layout *layout; /* MOVE_CHUNK */
    uint64_t *side;             /* MOVE_CHUNK, if it needs another. */
} planned_move;

/* All but `store` is scratch, kept between calls to save allocating it. */
typedef struct editor {
    storage *store;
    selection picked;
    VECTOR(planned_move) moves;
    VECTOR(partition *) targets;
    VECTOR(chunk *) own_chunks;
    byte_vector value;
} editor;

INTERNAL void editor_trim(editor *edit);

/* What to create. `values` are given to every entity, and `arrays` hold one for each. */
typedef struct creation {
    const shoal_value *values;
    uint32_t value_count;
    const shoal_array *arrays;
    uint32_t array_count;
    uint32_t count;
    shoal_entity *entities; /* May be null. */
} creation;

INTERNAL creation creation_of(const shoal_spawn_desc *desc);

/* These check the values themselves. */
INTERNAL shoal_status edit_create_one(editor *edit, const call_site *site,
                                      const shoal_value *values, uint32_t count,
                                      shoal_entity *created);
INTERNAL shoal_status edit_create(editor *edit, const call_site *site, const creation *wanted);

/* Single entities, which are alive. A null `value` is as a shoal_value without data. */
INTERNAL void edit_destroy(editor *edit, shoal_entity entity, location at);
INTERNAL shoal_status edit_add(editor *edit, const call_site *site, location at, type *component,
                               const void *value);
INTERNAL shoal_status edit_remove(editor *edit, const call_site *site, location at,
                                  type *component);
INTERNAL shoal_status edit_set(editor *edit, const call_site *site, location at, type *component,
                               const void *value);

/* The same on `picked`. */
INTERNAL void bulk_destroy(editor *edit);
INTERNAL shoal_status bulk_add(editor *edit, const call_site *site, type *component,
                               const void *value);
INTERNAL shoal_status bulk_remove(editor *edit, const call_site *site, type *component);
INTERNAL shoal_status bulk_set(editor *edit, const call_site *site, type *component,
                               const void *value);
INTERNAL shoal_status bulk_enable(editor *edit, const call_site *site, const type *component,
                                  bool enabled);

#endif
