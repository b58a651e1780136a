/* Changes to many entities at once. */
#include "edit/bulk_move.h"
#include "edit/stock.h"

/* Moves the rows that lack the buffer, and then replaces everyone's contents. */
static shoal_status give_contents(editor *edit, const call_site *site, type *component,
                                  shoal_value value) {
    storage *store = edit->store;
    const entity_vector *list = &edit->picked.list;
    uint32_t stock = 0;
    shoal_status status =
        check_memory(site, selection_make_list(&edit->picked, store->memory) &&
                               stock_add(edit, component, value.data,
                                         value.size / component->desc.size, list->count, &stock));
    if (status == SHOAL_OK) status = bulk_move(edit, site, &(bulk_change){.type = component});
    for (uint32_t i = 0; status == SHOAL_OK && i < list->count; i++) {
        const location at = locate(store, list->items[i], component->id);
        buffer_empty(store->memory, component, chunk_buffer(at.chunk, at.position, at.row));
        stock_place(edit, at.chunk, at.position, (row_run){at.row, 1}, stock, i);
    }
    stock_settle(edit, status == SHOAL_OK);
    return status;
}

static shoal_status give_value(editor *edit, const call_site *site, type *component,
                               shoal_value value, bool overwrites) {
    storage *store = edit->store;
    bulk_change change = {.type = component, .overwrites = overwrites};
    if (edit->picked.picks.count == 0) return SHOAL_OK;
    if (type_is_buffer(component) && overwrites) return give_contents(edit, site, component, value);
    if (component->desc.kind == SHOAL_SHARED) {
        change.shared = shared_intern(store, component, value.data);
        if (!change.shared) return FAIL_MEMORY(site);
    } else if (value.size) {
        TRY(check_memory(site, VECTOR_RESERVE(store->memory, &edit->value, component->desc.size)));
        change.value = memcpy(edit->value.items, value.data, component->desc.size);
    }
    const shoal_status status = bulk_move(edit, site, &change);
    if (change.shared) shared_release(store, change.shared);
    return status;
}

shoal_status bulk_add(editor *edit, const call_site *site, type *component, shoal_value value) {
    return give_value(edit, site, component, value, value_is_given(component, value));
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

shoal_status bulk_set(editor *edit, const call_site *site, type *component, shoal_value value) {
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
