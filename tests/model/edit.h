/* A change to entities, whether it is made one by one or in bulk. */
#ifndef MODEL_EDIT_H
#define MODEL_EDIT_H

#include "model.h"

typedef enum verb { VERB_DESTROY, VERB_ADD, VERB_REMOVE, VERB_SET, VERB_ENABLE } verb;

typedef struct edit {
    verb verb;
    type_index type;
    uint16_t key;
    bool enabled;
    bool bulk;
    shoal_value value;
    shoal_entity donor; /* if not null, the real world is given a pointer to this entity's value */
    value_bytes storage;
} edit;

/* Applies the edit to `run->targets`: to the real world in one call, on `bulk` if the edit is in
 * bulk, to the twin one by one, and to the reference. */
void edit_perform(model *run, const edit *change, shoal_targets bulk);

/* Parts of that. `arrivals` is filled by record, for those that move. */
shoal_status edit_expected_status(model *run, const edit *change);
void edit_twin_and_reference(model *run, const edit *change, uint8_t *arrivals);

/* edits.c: an edit that mostly suits the first of `run->targets`. */
void choose_edit(model *run, edit *change);

/* Fills `run->targets` with runs of rows, strays, repeats and dead handles. */
void choose_list(model *run);

#endif
