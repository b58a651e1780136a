/* The system: lists the chunks that changed, and runs jobs until their subtrees are done. */
#include "state.h"

#include <string.h>

bool shoal_transform_grow_(shoal_world *world, void *items, size_t *capacity, size_t wanted,
                           size_t size) {
    void *old, *grown = shoal_module_allocate(world, 2 * wanted * size);
    if (!grown) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * size);
    shoal_module_free(world, old, *capacity * size);
    memcpy(items, &grown, sizeof grown);
    *capacity = 2 * wanted;
    return true;
}

/* A chunk is sifted instead if its links changed, as they do for a new row, or if rows only left.
 */
static bool is_placed_whole(const shoal_batch *walk) {
    if (!shoal_batch_has(walk, OWN_NODE)) return true;
    if (shoal_batch_changed(walk, OWN_NODE)) return false;
    for (uint32_t term = OWN_MATRIX; term <= OWN_SCALE; term++) {
        if (shoal_batch_changed(walk, term)) return true;
    }
    return false;
}

static bool list_changed_chunks(const shoal_batch *batch, transform_state *state,
                                size_t *whole_count) {
    shoal_batch *walk = shoal_batch_walk(batch, state->behind ? QUERY_ALL : QUERY_CHANGED);
    while (shoal_batch_next(walk)) {
        const shoal_location first = shoal_lookup_location(walk, walk->entities[0]);
        if (!LIST_RESERVE(state->world, &state->changed, state->changed.count + 1) ||
            !LIST_RESERVE(state->world, &state->is_whole, (size_t)first.chunk + 1))
            return false;
        const bool whole = state->behind || is_placed_whole(walk);
        state->changed.items[state->changed.count++] =
            (changed_chunk){first, !whole && shoal_batch_changed(walk, OWN_MATRIX)};
        state->is_whole.items[first.chunk] = whole;
        *whole_count += whole;
    }
    return walk != NULL;
}

static bool run_job(const shoal_batch *batch, transform_state *state, shoal_batch_function *run,
                    size_t count) {
    if (count == 0) return true;
    const shoal_job job = shoal_batch_submit(
        batch, &(shoal_job_desc){.run = run, .context = state, .count = (uint32_t)count});
    return job.generation && shoal_batch_wait(batch, job) == SHOAL_OK;
}

static bool gather_noted(transform_state *state, entity_list *all) {
    bool whole = true;
    all->count = 0;
    for (uint32_t i = 0; i < state->worker_count; i++) {
        worker_state *worker = &state->workers[i];
        whole = whole && !worker->out_of_memory &&
                LIST_RESERVE(state->world, all, all->count + worker->noted.count);
        for (size_t item = 0; whole && item < worker->noted.count; item++)
            all->items[all->count++] = worker->noted.items[item];
        worker->noted.count = 0;
        worker->out_of_memory = false;
    }
    return whole;
}

/* An entity may have been found both in its own chunk and from its parent's. */
static bool list_wrong_matrices(const shoal_batch *batch, transform_state *state) {
    entity_list *found = &state->parents;
    const bool ran = run_job(batch, state, shoal_transform_sift_, state->changed.count);
    if (!gather_noted(state, found) || !ran ||
        !LIST_RESERVE(state->world, &state->wrong, found->count))
        return false;
    for (size_t i = 0; i < found->count; i++) {
        const uint32_t index = found->items[i].index;
        if (!LIST_RESERVE(state->world, &state->is_wrong, (size_t)index + 1)) return false;
        if (!state->is_wrong.items[index])
            state->wrong.items[state->wrong.count++] = found->items[i];
        state->is_wrong.items[index] = true;
    }
    return true;
}

static bool place_changed(const shoal_batch *batch, transform_state *state) {
    size_t whole_count = 0;
    if (!list_changed_chunks(batch, state, &whole_count) ||
        (whole_count < state->changed.count && !list_wrong_matrices(batch, state)))
        return false;
    bool ran = run_job(batch, state, shoal_transform_chunks_, state->changed.count) &&
               run_job(batch, state, shoal_transform_wrong_, state->wrong.count);
    while (gather_noted(state, &state->parents) && ran) {
        if (state->parents.count == 0) return true;
        ran = run_job(batch, state, shoal_transform_parents_, state->parents.count);
    }
    return false;
}

void shoal_transform_update_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    state->run += (uint64_t)1 << 32;
    state->behind = !place_changed(batch, state);
    while (state->changed.count)
        state->is_whole.items[state->changed.items[--state->changed.count].at.chunk] = false;
    while (state->wrong.count)
        state->is_wrong.items[state->wrong.items[--state->wrong.count].index] = false;
    if (state->behind)
        shoal_batch_fail(batch, SHOAL_ERROR_OUT_OF_MEMORY,
                         "there was no memory to update every matrix; the next frame catches up");
}
