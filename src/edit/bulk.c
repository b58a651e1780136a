/* Changes to many entities at once. */
#include "edit/bulk_move.h"

void editor_trim(editor *edit) {
    memory *heap = edit->store->memory;
    selection_free(&edit->picked, heap);
    VECTOR_FREE(heap, &edit->moves);
    VECTOR_FREE(heap, &edit->targets);
    VECTOR_FREE(heap, &edit->own_chunks);
    VECTOR_FREE(heap, &edit->value);
}

shoal_status bulk_destroy(editor *edit, const call_site *site) {
    (void)site;
    storage *store = edit->store;
    const selection *picked = &edit->picked;
    /* Ids are freed in the caller's order, as single calls would free them. */
    for (uint32_t i = 0; i < picked->list.count; i++)
        record_release(&store->records, picked->list.items[i].index);
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        const pick *one = &picked->picks.items[i];
        const uint64_t *mask = pick_mask(picked, one);
        const shoal_entity *entities = chunk_entities(one->chunk);
        for (row_run rows = {0};
             picked->list.count == 0 && bits_next_run(mask, one->chunk->count, &rows);) {
            for (uint32_t row = rows.first; row < rows.first + rows.count; row++)
                record_release(&store->records, entities[row].index);
        }
        rows_remove_marked(store, one->chunk, mask, one->count);
    }
    return SHOAL_OK;
}

static shoal_status give_value(editor *edit, const call_site *site, type *component,
                               const void *value, bool overwrites) {
    storage *store = edit->store;
    bulk_change change = {.type = component, .overwrites = overwrites};
    if (edit->picked.picks.count == 0) return SHOAL_OK;
    if (component->desc.kind == SHOAL_SHARED) {
        change.shared = shared_intern(store, component, value);
        if (!change.shared) return FAIL_MEMORY(site);
    } else if (value && component->desc.size) {
        TRY(check_memory(site, VECTOR_RESERVE(store->memory, &edit->value, component->desc.size)));
        change.value = memcpy(edit->value.items, value, component->desc.size);
    }
    const shoal_status status = bulk_move(edit, site, &change);
    if (change.shared) shared_release(store, change.shared);
    return status;
}

shoal_status bulk_add(editor *edit, const call_site *site, type *component, const void *value) {
    return give_value(edit, site, component, value, value != NULL);
}

shoal_status bulk_remove(editor *edit, const call_site *site, type *component) {
    return bulk_move(edit, site, &(bulk_change){.type = component, .removes = true});
}

static shoal_status check_all_have(const selection *picked, const call_site *site,
                                   const type *component) {
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        const pick *one = &picked->picks.items[i];
        if (chunk_position(one->chunk, component->id) != NO_POSITION) continue;
        row_run rows = {0};
        bits_next_run(pick_mask(picked, one), one->chunk->count, &rows);
        return check_present(site, (location){one->chunk, rows.first, NO_POSITION},
                             chunk_entities(one->chunk)[rows.first], component);
    }
    return SHOAL_OK;
}

shoal_status bulk_set(editor *edit, const call_site *site, type *component, const void *value) {
    TRY(check_all_have(&edit->picked, site, component));
    return give_value(edit, site, component, value, true);
}

shoal_status bulk_enable(editor *edit, const call_site *site, const type *component, bool enabled) {
    const selection *picked = &edit->picked;
    TRY(check_all_have(picked, site, component));
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        const pick *one = &picked->picks.items[i];
        const uint32_t position = chunk_position(one->chunk, component->id);
        for (row_run rows = {0}; bits_next_run(pick_mask(picked, one), one->chunk->count, &rows);)
            chunk_enable_rows(edit->store, one->chunk, position, rows, enabled,
                              storage_now(edit->store));
    }
    return SHOAL_OK;
}
