/* Structural changes to one entity. */
#include "edit/naming.h"

/* The bulk path deals with all that a life cycle or an observer needs. */
static bool needs_bulk(const type *component, observed_event which) {
    return component->life || type_observer(component, which);
}

static NEVER_INLINE shoal_status select_row(editor *edit, const call_site *site, location at) {
    TRY(check_memory(
        site, select_list(&edit->picked, edit->store, &chunk_entities(at.chunk)[at.row], 1)));
    edit->picked.single = true;
    return SHOAL_OK;
}

/* Moves the row to `target`. `value` is for the type that `step` adds, if it adds one. */
static shoal_status move_row(storage *store, const call_site *site, location at, partition *target,
                             const edge *step, const void *value) {
    if (!target) return FAIL_MEMORY(site);
    if (!partition_reserve(store, target, 1)) {
        partitions_settle_growth(store, false);
        partition_settle(store, target);
        return FAIL_MEMORY(site);
    }
    chunk *block = partition_open_chunk(store, target);
    const uint32_t added = step->added;
    /* A value may lie in the old row or chunk, so it is written while those are still there. */
    if (added < step->target->column_end) {
        copy_value(chunk_cell(block, added, block->count),
                   value ? value : step->target->types[added]->empty_cell,
                   block->layout->places[added].size);
    }
    if (added < step->target->column_end || !value) {
        row_move(store, block, at.chunk, at.row, step, chunk_entities(at.chunk)[at.row]);
    } else {
        rows_copy(store, block, at.chunk, (row_run){at.row, 1}, step);
        rows_fill(store, block, added, (row_run){0}, value);
        row_remove(store, at.chunk, at.row);
    }
    if (store->outgrown.count) partitions_settle_growth(store, true);
    return SHOAL_OK;
}

/* Moves the row along a step that brings no shared value. */
static shoal_status move_along(storage *store, const call_site *site, location at, const edge *step,
                               const void *value) {
    return move_row(store, site, at, partition_along(store, at.chunk->partition, step, NULL), step,
                    value);
}

static shoal_status move_to_value(storage *store, const call_site *site, location at,
                                  const edge *step, type *component, const void *value) {
    shared_value *interned = shared_intern(store, component, value);
    if (!interned) return FAIL_MEMORY(site);
    partition *target = partition_along(store, at.chunk->partition, step, interned);
    shoal_status status = SHOAL_OK;
    if (target != at.chunk->partition) {
        const shoal_entity entity = chunk_entities(at.chunk)[at.row];
        status = move_row(store, site, at, target, step, NULL);
        at = locate(store, entity, component->id);
        if (status == SHOAL_OK) chunk_mark_written(at.chunk, at.position, storage_now(store));
    }
    shared_release(store, interned);
    return status;
}

shoal_status edit_set(editor *edit, const call_site *site, location at, type *component,
                      shoal_value value) {
    if (component->desc.kind == SHOAL_SHARED) {
        const edge within = edge_within(chunk_archetype(at.chunk));
        return move_to_value(edit->store, site, at, &within, component, value.data);
    }
    if (component->life) {
        const shoal_entity entity = chunk_entities(at.chunk)[at.row];
        if (component->id == NAME_ID)
            TRY(check_renaming(edit->store, site, &entity, 1, name_in_value(value)));
        TRY(replace_cell(edit, site, component, chunk_cell(at.chunk, at.position, at.row), value));
        chunk_mark_written(at.chunk, at.position, storage_now(edit->store));
        if (component->id == NAME_ID) names_enter(edit->store, entity);
        return SHOAL_OK;
    }
    if (component->desc.kind != SHOAL_TAG)
        rows_fill(edit->store, at.chunk, at.position, (row_run){at.row, 1}, value.data);
    return SHOAL_OK;
}

shoal_status edit_add(editor *edit, const call_site *site, location at, type *component,
                      shoal_value value) {
    storage *store = edit->store;
    if (at.position != NO_POSITION)
        return value_overwrites(component, value) ? edit_set(edit, site, at, component, value)
                                                  : SHOAL_OK;
    TRY(check_type_room(site, at.chunk, at.row, component));
    if (needs_bulk(component, ADDITION)) {
        TRY(select_row(edit, site, at));
        return bulk_add(edit, site, component, value);
    }
    const edge *step = edge_toggling(store, chunk_archetype(at.chunk), component);
    if (!step) return FAIL_MEMORY(site);
    if (component->desc.kind == SHOAL_SHARED)
        return move_to_value(store, site, at, step, component, value.data);
    return move_along(store, site, at, step, value.data);
}

shoal_status edit_remove(editor *edit, const call_site *site, location at, type *component) {
    if (at.position == NO_POSITION) return SHOAL_OK;
    if (needs_bulk(component, REMOVAL) || type_is_relation(component)) {
        TRY(select_row(edit, site, at));
        return bulk_remove(edit, site, component);
    }
    const edge *step = edge_toggling(edit->store, chunk_archetype(at.chunk), component);
    if (!step) return FAIL_MEMORY(site);
    return move_along(edit->store, site, at, step, NULL);
}
