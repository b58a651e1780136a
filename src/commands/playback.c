/* Merges buffers, and plays stretches of alike commands as bulk operations. */
#include "commands/apply.h"

enum { FEWEST_IN_BULK = 16, COMMANDS_AHEAD = 8 };

static bool list_runs(command_layer *layer, shoal_commands *const *buffers, uint32_t count) {
    memory *heap = layer->edit->store->memory;
    layer->pieces.count = layer->runs.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!buffers[i]) continue;
        buffers[i]->log.open = false;
        if (!pieces_add(heap, &layer->pieces, &buffers[i]->log, i)) return false;
    }
    pieces_sort(&layer->pieces);
    for (uint32_t i = 0; i < layer->pieces.count; i++) {
        const piece *part = &layer->pieces.items[i];
        for (uint8_t *next = part->bytes; next != part->bytes + part->size;) {
            command_run *run = (command_run *)next;
            if (run->done < run->count &&
                !VECTOR_PUSH(heap, &layer->runs, (run_ref){run, buffers[part->source]}))
                return false;
            next = run_item(run, run->count);
        }
    }
    return true;
}

static shoal_kind kind_of(const storage *store, command_shape shape) {
    return shape.id ? store->types.by_id.items[shape.id]->desc.kind : SHOAL_TAG;
}

/* The others move no row, or are as quick one by one. */
static bool gains_from_bulk(command_shape shape, shoal_kind kind) {
    if (shape.is_bulk) return false;
    if (shape.operation == DO_ADD)
        return (kind != SHOAL_CHUNK && kind != SHOAL_BUFFER) || !shape.value_size;
    return shape.operation == DO_DESTROY || shape.operation == DO_REMOVE ||
           (shape.operation == DO_SET && kind == SHOAL_SHARED);
}

/* How many commands from here are alike, and give the same value if that is shared. Runs end where
 * workers took over from each other, which must not show. */
static uint32_t count_alike(const run_ref *at, const run_ref *end, shoal_kind kind) {
    const command_shape shape = at->run->shape;
    const uint8_t *value = run_item(at->run, at->run->done) + sizeof(shoal_entity);
    uint32_t count = 0;
    for (; at != end && memcmp(&at->run->shape, &shape, sizeof shape) == 0; at++) {
        const command_run *run = at->run;
        if (run->count - run->done > UINT32_MAX - count) break;
        uint32_t index = kind == SHOAL_SHARED ? run->done : run->count;
        while (index < run->count && type_same_value(at->buffer->store->types.by_id.items[shape.id],
                                                     run_item(run, index) + sizeof(shoal_entity),
                                                     value, shape.value_size))
            index++;
        count += index - run->done;
        if (index < run->count) break;
    }
    return count;
}

static void scatter_values(storage *store, const run_ref *at, const entity_vector *targets) {
    const command_shape shape = at->run->shape;
    const uint64_t now = storage_now(store);
    for (uint32_t i = 0; i < targets->count; at++) {
        for (uint32_t index = at->run->done; index < at->run->count && i < targets->count;
             index++, i++) {
            const location cell = locate(store, targets->items[i], shape.id);
            if (!cell.chunk) continue;
            copy_value(chunk_cell(cell.chunk, cell.position, cell.row), item_value(*at, index).data,
                       shape.value_size);
            chunk_mark_written(cell.chunk, cell.position, now);
        }
    }
}

/* After a failure nothing is changed or reported, and they had better go one by one. */
static shoal_status play_in_bulk(command_layer *layer, const run_ref *first, uint32_t count,
                                 shoal_kind kind) {
    editor *edit = layer->edit;
    entity_vector *targets = &layer->targets;
    const command_shape shape = first->run->shape;
    targets->count = 0;
    if (!VECTOR_RESERVE(edit->store->memory, targets, count)) return SHOAL_ERROR_OUT_OF_MEMORY;
    for (const run_ref *at = first; targets->count < count; at++) {
        for (uint32_t index = at->run->done; index < at->run->count && targets->count < count;
             index++)
            VECTOR_PUT(targets, item_target(*at, index));
    }
    if (!select_list(&edit->picked, edit->store, targets->items, count))
        return SHOAL_ERROR_OUT_OF_MEMORY;
    uint32_t skipped =
        shape.operation == DO_DESTROY ? count - edit->picked.list.count : edit->picked.dead_count;
    TRY(apply_to_selection(edit, &(call_site){.quiet = true}, shape,
                           kind == SHOAL_SHARED ? item_value(*first, first->run->done)
                                                : (shoal_value){0}));
    skipped += edit->picked.covered_count;
    if (kind != SHOAL_SHARED && shape.value_size) scatter_values(edit->store, first, targets);
    layer->played += count - skipped;
    layer->skipped += skipped;
    return SHOAL_OK;
}

static const run_ref *count_as_done(const run_ref *at, uint32_t count) {
    while (count) {
        const uint32_t here = min_u32(count, at->run->count - at->run->done);
        at->run->done += here;
        count -= here;
        at += at->run->done == at->run->count;
    }
    return at;
}

static bool play_runs(command_layer *layer, const call_site *site) {
    const storage *store = layer->edit->store;
    const run_ref *end = layer->runs.items + layer->runs.count;
    for (const run_ref *at = layer->runs.items; at != end;) {
        const shoal_kind kind = kind_of(store, at->run->shape);
        const bool gains = gains_from_bulk(at->run->shape, kind);
        uint32_t count = gains ? count_alike(at, end, kind) : at->run->count - at->run->done;
        const bool tries_bulk = gains && count >= FEWEST_IN_BULK;
        const shoal_status in_bulk = tries_bulk ? play_in_bulk(layer, at, count, kind) : SHOAL_OK;
        if (tries_bulk && in_bulk == SHOAL_OK) {
            at = count_as_done(at, count);
            continue;
        }
        for (; count; count--) {
            if (at->run->count - at->run->done > COMMANDS_AHEAD)
                record_prefetch(&store->records, item_target(*at, at->run->done + COMMANDS_AHEAD));
            if (apply_command(layer, site, *at) == SHOAL_ERROR_OUT_OF_MEMORY) return false;
            at = count_as_done(at, 1);
        }
        /* Nothing is lost, but a peer in lockstep that had the memory now has another hash. */
        if (in_bulk == SHOAL_ERROR_OUT_OF_MEMORY)
            error_report(site, in_bulk,
                         "alike commands had no room to play together and played one by one, so "
                         "rows may lie in another order");
    }
    return true;
}

bool commands_play(command_layer *layer, const call_site *site, shoal_commands *const *buffers,
                   uint32_t count) {
    if (check_memory(site, list_runs(layer, buffers, count)) != SHOAL_OK) return false;
    return layer->runs.count == 0 || play_runs(layer, site);
}
