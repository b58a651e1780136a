/* A plan reserves all that the move needs; carrying it out then cannot fail. */
#include "edit/bulk_move.h"

#include "edit/observers.h"

static shoal_status plan_destination(storage *store, const call_site *site,
                                     const bulk_change *change, const chunk *block,
                                     planned_move *move) {
    archetype *shape = chunk_archetype(block);
    const bool present = chunk_position(block, change->type->id) != NO_POSITION;
    move->step = edge_within(shape);
    move->target = block->partition;
    if (present == change->removes) {
        if (!present) TRY(check_type_room(site, block, 0, change->type));
        const edge *step = edge_toggling(store, shape, change->type);
        if (!step) return FAIL_MEMORY(site);
        move->step = *step;
    } else if (!change->shared || !change->overwrites) {
        return SHOAL_OK;
    }
    move->target = partition_along(store, block->partition, &move->step, change->shared);
    return check_memory(site, move->target != NULL);
}

static bool keeps_chunk_values(const edge *step) {
    const archetype *source = step->source;
    const bool loses_one = step->removed >= source->shared_end && step->removed < source->chunk_end;
    return source->chunk_end - source->shared_end > (uint32_t)loses_one;
}

/* Relabelling a sparse chunk saves little, and would leave the partition with a pile of them. */
static bool worth_relabelling(const chunk *block, const partition *target, bool first_to_arrive) {
    if (target->room >= (uint64_t)target->incoming + block->count) return false;
    const chunk_layout *layout = block->layout;
    return first_to_arrive || (layout->data_class == layout->archetype->full_class &&
                               block->count * 2 >= layout->capacity);
}

static bool plan_relabel(storage *store, const chunk *block, planned_move *move) {
    move->how = MOVE_CHUNK;
    move->layout = layout_like(store, move->step.target, block->layout);
    if (!move->layout) return false;
    if (move->step.target->stamped_end == move->step.source->stamped_end) return true;
    move->side = side_allocate(store, move->layout);
    return move->side != NULL;
}

static bool plan_own_chunks(editor *edit, const chunk *block, planned_move *move) {
    storage *store = edit->store;
    archetype *shape = move->step.target;
    move->how = MOVE_TO_OWN_CHUNKS;
    for (uint32_t left = block->count; left;) {
        if (!VECTOR_ROOM(store->memory, &edit->own_chunks, 1)) return false;
        chunk *fresh = chunk_create(store, shape, layout_class_for(store, shape, left), left);
        if (!fresh) return false;
        VECTOR_PUT(&edit->own_chunks, fresh);
        left -= min_u32(left, chunk_room(fresh));
    }
    return true;
}

static bool plan_route(editor *edit, const pick *one, planned_move *move) {
    partition *target = move->target;
    const bool first_to_arrive = !target->claimed && !target->first_chunk;
    editor_claim(edit, target);
    if (one->count == one->chunk->count && !edit->picked.single) {
        const bool same_columns = move->step.source->column_end == move->step.target->column_end;
        const bool has_own_data = keeps_chunk_values(&move->step);
        if (same_columns &&
            (has_own_data || worth_relabelling(one->chunk, target, first_to_arrive)))
            return plan_relabel(edit->store, one->chunk, move);
        if (has_own_data) return plan_own_chunks(edit, one->chunk, move);
    }
    move->how = MOVE_ROWS;
    target->incoming += one->count;
    return true;
}

/* The plan's last step, since it cannot be taken back. */
static bool tell_observer(editor *edit, const bulk_change *change) {
    const observed_event which = change->removes ? REMOVAL : ADDITION;
    const type *observer = type_observer(change->type, which);
    const entity_vector *list = &edit->picked.list;
    if (!observer) return true;
    if (!selection_make_list(&edit->picked, edit->store->memory) ||
        !queue_promise(edit->messages, observer->queue, list->count))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        const location at = locate(edit->store, list->items[i], change->type->id);
        if ((at.position != NO_POSITION) == change->removes)
            observer_tell(edit, change->type, which, list->items[i], at);
    }
    return true;
}

static shoal_status plan_moves(editor *edit, const call_site *site, const bulk_change *change) {
    storage *store = edit->store;
    const uint32_t count = edit->picked.picks.count;
    TRY(check_memory(site, VECTOR_RESERVE(store->memory, &edit->moves, count) &&
                               VECTOR_RESERVE(store->memory, &edit->targets, count)));
    planned_move route = {0};
    const partition *routed = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const pick *one = &edit->picked.picks.items[i];
        if (one->chunk->partition != routed)
            TRY(plan_destination(store, site, change, one->chunk, &route));
        routed = one->chunk->partition;
        VECTOR_PUT(&edit->moves, route);
        if (route.target != routed)
            TRY(check_memory(site, plan_route(edit, one, &edit->moves.items[i])));
    }
    return check_memory(site, editor_reserve_targets(edit) && tell_observer(edit, change));
}

static void abandon_plan(editor *edit) {
    storage *store = edit->store;
    for (uint32_t i = 0; i < edit->moves.count; i++) {
        const planned_move *move = &edit->moves.items[i];
        if (move->side) block_free(&store->blocks, move->side, move->layout->side_class);
    }
    for (uint32_t i = 0; i < edit->own_chunks.count; i++)
        chunk_destroy(store, edit->own_chunks.items[i]);
}

static void write_value(storage *store, const bulk_change *change, chunk *block, row_run rows,
                        bool chunk_is_new) {
    if (change->removes ||
        (change->type->desc.kind == SHOAL_CHUNK && !change->overwrites && !chunk_is_new))
        return;
    rows_fill(store, block, chunk_position(block, change->type->id), rows, change->value);
}

static void overwrite_in_place(editor *edit, const bulk_change *change, const pick *one) {
    if (!change->overwrites || change->shared || change->type->desc.kind == SHOAL_TAG) return;
    for (row_run rows = {0};
         bits_next_run(pick_mask(&edit->picked, one), one->chunk->count, &rows);)
        write_value(edit->store, change, one->chunk, rows, false);
}

static void move_chunk(storage *store, const bulk_change *change, chunk *block,
                       const planned_move *move) {
    partition_detach(store, block);
    chunk_relabel(store, block, move->layout, move->side, &move->step);
    partition_attach(store, move->target, block);
    chunk_mark_reordered(store, block);
    write_value(store, change, block, (row_run){0, block->count}, true);
}

/* Copies as many of `rows` as fit, and takes them off its start. */
static void copy_some(storage *store, const bulk_change *change, chunk *target, const chunk *source,
                      row_run *rows, const edge *step) {
    const row_run placed = {target->count, min_u32(rows->count, chunk_room(target))};
    rows_copy(store, target, source, (row_run){rows->first, placed.count}, step);
    write_value(store, change, target, placed, false);
    rows->first += placed.count;
    rows->count -= placed.count;
}

static void move_rows(editor *edit, const bulk_change *change, const pick *one,
                      const planned_move *move, uint32_t *own_chunks_used) {
    storage *store = edit->store;
    const uint64_t *mask = pick_mask(&edit->picked, one);

    for (row_run rows = {0}; bits_next_run(mask, one->chunk->count, &rows);) {
        if (change->removes) chunk_drop_cells(one->chunk, move->step.removed, rows);
        while (rows.count && move->how == MOVE_ROWS)
            copy_some(store, change, partition_open_chunk(store, move->target), one->chunk, &rows,
                      &move->step);
        while (rows.count) {
            chunk *own = edit->own_chunks.items[(*own_chunks_used)++];
            copy_some(store, change, own, one->chunk, &rows, &move->step);
            partition_attach(store, move->target, own);
        }
    }
    rows_remove_marked(store, one->chunk, mask, one->count);
}

static void carry_out_plan(editor *edit, const bulk_change *change) {
    uint32_t own_chunks_used = 0;
    /* Rows that stay go first, while no row has joined their chunks. */
    for (uint32_t i = 0; i < edit->moves.count; i++) {
        if (edit->moves.items[i].how == MOVE_NOTHING)
            overwrite_in_place(edit, change, &edit->picked.picks.items[i]);
    }
    for (uint32_t i = 0; i < edit->moves.count; i++) {
        const planned_move *move = &edit->moves.items[i];
        const pick *one = &edit->picked.picks.items[i];
        if (move->how == MOVE_CHUNK) {
            move_chunk(edit->store, change, one->chunk, move);
        } else if (move->how != MOVE_NOTHING) {
            move_rows(edit, change, one, move, &own_chunks_used);
        }
    }
}

shoal_status bulk_move(editor *edit, const call_site *site, const bulk_change *change) {
    edit->moves.count = edit->own_chunks.count = 0;
    const shoal_status status = plan_moves(edit, site, change);
    if (status != SHOAL_OK) abandon_plan(edit);
    editor_end_plan(edit, status == SHOAL_OK);
    TRY(status);
    if (change->removes && type_is_relation(change->type)) unlink_selection(edit, change->type);
    carry_out_plan(edit, change);
    editor_end_change(edit, true);
    return SHOAL_OK;
}
