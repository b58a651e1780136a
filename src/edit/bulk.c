/* Changes to many entities at once. */
#include "edit/bulk_move.h"
#include "edit/naming.h"

/* Those of the selection that get a new cell: first the ones that have one to lose. */
static bool list_receivers(editor *edit, const type *component, bool overwrites, uint32_t *losing) {
    const entity_vector *list = &edit->picked.list;
    entity_vector *receivers = &edit->receivers;
    receivers->count = *losing = 0;
    if (!selection_make_list(&edit->picked, edit->store->memory) ||
        !VECTOR_RESERVE(edit->store->memory, receivers, list->count))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        const bool has_one =
            locate(edit->store, list->items[i], component->id).position != NO_POSITION;
        if (has_one && !overwrites) continue;
        VECTOR_PUT(receivers, list->items[i]);
        if (!has_one) continue;
        receivers->items[receivers->count - 1] = receivers->items[*losing];
        receivers->items[(*losing)++] = list->items[i];
    }
    return true;
}

/* For a type with a life cycle: makes the cells, moves the rows that lack it, and puts them in. */
static shoal_status give_cells(editor *edit, const call_site *site, type *component,
                               shoal_value value, bool overwrites) {
    const entity_vector *receivers = &edit->receivers;
    uint32_t losing;
    TRY(check_memory(site, list_receivers(edit, component, overwrites, &losing)));
    if (component->id == NAME_ID)
        TRY(check_renaming(edit->store, site, receivers->items, receivers->count,
                           name_in_value(value)));
    shoal_status status = stage_value(&edit->staged, site, component, value, receivers->count);
    if (status == SHOAL_OK) status = bulk_move(edit, site, &(bulk_change){.type = component});
    for (uint32_t i = 0; status == SHOAL_OK && i < receivers->count; i++) {
        const location at = locate(edit->store, receivers->items[i], component->id);
        const row_run row = {at.row, 1};
        if (i < losing) chunk_drop_cells(at.chunk, at.position, row);
        staged_place(&edit->staged, 0, i, at.chunk, at.position, row);
        if (component->id == NAME_ID) names_enter(edit->store, receivers->items[i]);
    }
    staged_settle(&edit->staged, status == SHOAL_OK);
    return status;
}

static shoal_status give_value(editor *edit, const call_site *site, type *component,
                               shoal_value value, bool overwrites) {
    storage *store = edit->store;
    bulk_change change = {.type = component, .overwrites = overwrites};
    if (edit->picked.picks.count == 0) return SHOAL_OK;
    if (component->life && (overwrites || default_is_copied(component)))
        return give_cells(edit, site, component, value, overwrites);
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
    return give_value(edit, site, component, value, value_overwrites(component, value));
}

shoal_status bulk_remove(editor *edit, const call_site *site, type *component) {
    if (type_is_relation(component)) TRY(check_memory(site, links_refresh(edit->store)));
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
