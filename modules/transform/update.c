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

static bool list_changed_chunks(const shoal_batch *batch, transform_state *state) {
    shoal_batch *walk = shoal_batch_walk(batch, state->behind ? QUERY_ALL : QUERY_CHANGED);
    while (shoal_batch_next(walk)) {
        const shoal_location first = shoal_lookup_location(walk, walk->entities[0]);
        if (!LIST_RESERVE(state->world, &state->changed, state->changed.count + 1) ||
            !LIST_RESERVE(state->world, &state->is_changed, (size_t)first.chunk + 1))
            return false;
        state->changed.items[state->changed.count++] = first;
        state->is_changed.items[first.chunk] = true;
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

static bool gather_put_off(transform_state *state) {
    entity_list *parents = &state->parents;
    bool whole = true;
    parents->count = 0;
    for (uint32_t i = 0; i < state->worker_count; i++) {
        worker_state *worker = &state->workers[i];
        whole = whole && !worker->out_of_memory &&
                LIST_RESERVE(state->world, parents, parents->count + worker->put_off.count);
        for (size_t item = 0; whole && item < worker->put_off.count; item++)
            parents->items[parents->count++] = worker->put_off.items[item];
        worker->put_off.count = 0;
        worker->out_of_memory = false;
    }
    return whole;
}

static bool place_changed(const shoal_batch *batch, transform_state *state) {
    if (!list_changed_chunks(batch, state) ||
        !run_job(batch, state, shoal_transform_chunks_, state->changed.count))
        return false;
    while (gather_put_off(state)) {
        if (state->parents.count == 0) return true;
        if (!run_job(batch, state, shoal_transform_parents_, state->parents.count)) break;
    }
    return false;
}

void shoal_transform_update_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    state->run += (uint64_t)1 << 32;
    state->behind = !place_changed(batch, state);
    while (state->changed.count)
        state->is_changed.items[state->changed.items[--state->changed.count].chunk] = false;
    if (state->behind)
        shoal_batch_fail(batch, SHOAL_ERROR_OUT_OF_MEMORY,
                         "there was no memory to update every matrix; the next frame catches up");
}
