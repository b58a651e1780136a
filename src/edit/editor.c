/* The editor's scratch, and the partitions that a plan claims. */
#include "edit/editor.h"

void editor_trim(editor *edit) {
    memory *heap = edit->store->memory;
    selection_free(&edit->picked, heap);
    VECTOR_FREE(heap, &edit->moves);
    VECTOR_FREE(heap, &edit->targets);
    VECTOR_FREE(heap, &edit->own_chunks);
    VECTOR_FREE(heap, &edit->value);
    VECTOR_FREE(heap, &edit->entities);
    VECTOR_FREE(heap, &edit->receivers);
    staged_free(heap, &edit->staged);
}

bool editor_take_list(editor *edit) {
    if (!selection_make_list(&edit->picked, edit->store->memory)) return false;
    const entity_vector listed = edit->picked.list;
    edit->picked.list = edit->entities;
    edit->entities = listed;
    return true;
}

bool editor_pick_descendants(editor *edit) {
    return editor_take_list(edit) &&
           select_subtrees(&edit->picked, edit->store, edit->entities.items, edit->entities.count);
}

bool editor_reserve_targets(editor *edit) {
    for (uint32_t i = 0; i < edit->targets.count; i++) {
        if (!partition_reserve(edit->store, edit->targets.items[i],
                               edit->targets.items[i]->incoming))
            return false;
    }
    return true;
}

void editor_end_plan(editor *edit, bool goes_ahead) {
    if (!goes_ahead) editor_end_change(edit, false);
    for (uint32_t i = 0; i < edit->targets.count; i++) {
        partition *target = edit->targets.items[i];
        target->claimed = false;
        target->incoming = 0;
        if (!goes_ahead) partition_settle(edit->store, target);
    }
    edit->targets.count = 0;
}

void editor_end_change(editor *edit, bool made) {
    partitions_settle_growth(edit->store, made);
    messages_settle_promises(edit->messages, made);
}

shoal_status replace_cell(editor *edit, const call_site *site, const type *component, void *cell,
                          shoal_value value) {
    const shoal_status status = stage_value(&edit->staged, site, component, value, 1);
    if (status == SHOAL_OK) {
        cells_drop(component, cell, 1);
        memcpy(cell, staged_cell(&edit->staged, 0, 0), component->cell_size);
    }
    staged_settle(&edit->staged, status == SHOAL_OK);
    return status;
}
