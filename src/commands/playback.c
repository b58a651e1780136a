/* Merges buffers, and plays stretches of alike commands as bulk operations. */
#include "commands/apply.h"

enum { FEWEST_IN_BULK = 16, SAMPLED_PAIRS = 15, TARGETS_AHEAD = 8, TARGET_ROWS_AHEAD = 3 };

enum { NEAR_CACHE_BYTES = 512 << 10 };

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
static bool gains_from_bulk(const storage *store, command_shape shape, shoal_kind kind) {
    if (shape.is_bulk) return false;
    if (shape.operation == DO_ADD)
        return (kind != SHOAL_CHUNK && !store->types.by_id.items[shape.id]->life) ||
               !shape.value_size;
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

static bool gather_targets(command_layer *layer, const run_ref *first, uint32_t count) {
    entity_vector *targets = &layer->targets;
    targets->count = 0;
    if (!VECTOR_RESERVE(layer->edit->store->memory, targets, count)) return false;
    for (const run_ref *at = first; targets->count < count; at++) {
        for (uint32_t index = at->run->done; index < at->run->count && targets->count < count;
             index++)
            VECTOR_PUT(targets, item_target(*at, index));
    }
    return true;
}

/* Bulk operations gain on rows that lie side by side, and on what sends messages or owns more than
 * its row. Other scattered rows move faster one by one. A sample of neighbours decides. */
static bool targets_suit_bulk(const storage *store, const entity_vector *targets,
                              command_shape shape) {
    const type *component = shape.id ? store->types.by_id.items[shape.id] : NULL;
    if (component && (!component->is_plain || type_observer(component, ADDITION) ||
                      type_observer(component, REMOVAL)))
        return true;
    const uint32_t stride = (targets->count - 1) / SAMPLED_PAIRS;
    uint32_t suited = 0;
    for (uint32_t i = 0; i < SAMPLED_PAIRS * stride; i += stride) {
        const record *one = record_find(&store->records, targets->items[i]);
        const record *next = record_find(&store->records, targets->items[i + 1]);
        if (!one || !next) continue;
        suited += (one->chunk == next->chunk && one->row + 1 == next->row) ||
                  (!component && chunk_archetype(chunk_at(store, one->chunk))->traits);
    }
    return suited > SAMPLED_PAIRS / 2;
}

/* After a failure nothing is changed or reported, and they had better go one by one. */
static shoal_status play_in_bulk(command_layer *layer, const run_ref *first, shoal_kind kind) {
    editor *edit = layer->edit;
    const entity_vector *targets = &layer->targets;
    const uint32_t count = targets->count;
    const command_shape shape = first->run->shape;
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

/* The call that recorded it. */
static const char *command_name(command_shape shape) {
    static const char *const names[][2] = {
        [DO_CREATE] = {"shoal_defer_create"},
        [DO_DESTROY] = {"shoal_defer_destroy", "shoal_defer_bulk_destroy"},
        [DO_ADD] = {"shoal_defer_add", "shoal_defer_bulk_add"},
        [DO_ADD_EMPTY] = {"shoal_defer_add", "shoal_defer_bulk_add"},
        [DO_REMOVE] = {"shoal_defer_remove", "shoal_defer_bulk_remove"},
        [DO_SET] = {"shoal_defer_set", "shoal_defer_bulk_set"},
        [DO_ENABLE] = {"shoal_defer_enable", "shoal_defer_bulk_enable"},
        [DO_DISABLE] = {"shoal_defer_enable", "shoal_defer_bulk_enable"},
        [DO_SET_PARENT] = {"shoal_defer_set_parent", "shoal_defer_bulk_set_parent"},
        [DO_INSTANTIATE] = {"shoal_defer_instantiate"},
        [DO_LINK] = {"shoal_defer_link", "shoal_defer_bulk_link"},
        [DO_LINK_WITH] = {"shoal_defer_link_with", "shoal_defer_bulk_link_with"},
        [DO_UNLINK] = {"shoal_defer_unlink", "shoal_defer_bulk_unlink"}};
    return names[shape.operation][shape.is_bulk];
}

static void tell_watches(const command_layer *layer, const call_site *site, command_shape shape) {
    if (layer->watches->count) watches_check(layer->watches, site->system, command_name(shape));
}

static void prefetch_row(const storage *store, shoal_entity entity) {
    const record *found = record_find(&store->records, entity);
    if (!found) return;
    const chunk *block = chunk_at(store, found->chunk);
    for (uint32_t i = 0, end = chunk_archetype(block)->column_end; i < end; i++)
        PREFETCH(chunk_cell(block, i, found->row));
}

/* `known` has the commands' targets, or none. Null if memory ran out. */
static const run_ref *play_singly(command_layer *layer, const call_site *site, const run_ref *at,
                                  uint32_t count, const entity_vector *known) {
    const storage *store = layer->edit->store;
    const bool rows_are_far = !storage_fits(store, NEAR_CACHE_BYTES);
    for (uint32_t i = 0; i < count; i++) {
        if (i + TARGETS_AHEAD < known->count) {
            record_prefetch(&store->records, known->items[i + TARGETS_AHEAD]);
        } else if (at->run->count - at->run->done > TARGETS_AHEAD) {
            record_prefetch(&store->records, item_target(*at, at->run->done + TARGETS_AHEAD));
        }
        if (rows_are_far && i + TARGET_ROWS_AHEAD < known->count)
            prefetch_row(store, known->items[i + TARGET_ROWS_AHEAD]);
        if (apply_command(layer, site, *at) == SHOAL_ERROR_OUT_OF_MEMORY) return NULL;
        tell_watches(layer, site, at->run->shape);
        at = count_as_done(at, 1);
    }
    return at;
}

/* Plays the alike commands from `at`, and returns where they end. Null if memory ran out. */
static const run_ref *play_alike(command_layer *layer, const call_site *site, const run_ref *at,
                                 const run_ref *end) {
    static const entity_vector none = {0};
    const storage *store = layer->edit->store;
    const command_shape shape = at->run->shape;
    const shoal_kind kind = kind_of(store, shape);
    const bool gains = gains_from_bulk(store, shape, kind);
    const uint32_t count = gains ? count_alike(at, end, kind) : at->run->count - at->run->done;
    if (!gains || count < FEWEST_IN_BULK) return play_singly(layer, site, at, count, &none);
    shoal_status in_bulk = SHOAL_ERROR_OUT_OF_MEMORY;
    if (gather_targets(layer, at, count)) {
        if (!targets_suit_bulk(store, &layer->targets, shape))
            return play_singly(layer, site, at, count, &layer->targets);
        in_bulk = play_in_bulk(layer, at, kind);
    }
    tell_watches(layer, site, shape);
    if (in_bulk == SHOAL_OK) return count_as_done(at, count);
    at = play_singly(layer, site, at, count, &none);
    /* Nothing is lost, but a peer in lockstep that had the memory now has another hash. */
    if (at && in_bulk == SHOAL_ERROR_OUT_OF_MEMORY)
        error_report(site, in_bulk,
                     "alike commands had no room to play together and played one by one, so "
                     "rows may lie in another order");
    return at;
}

bool commands_play(command_layer *layer, const call_site *site, shoal_commands *const *buffers,
                   uint32_t count) {
    if (check_memory(site, list_runs(layer, buffers, count)) != SHOAL_OK) return false;
    if (layer->runs.count == 0) return true;
    const run_ref *at = layer->runs.items;
    for (const run_ref *end = at + layer->runs.count; at && at != end;)
        at = play_alike(layer, site, at, end);
    return at != NULL;
}
