/* The steps of a rebuild, which are the same in the frame and by hand. */
#include "state.h"

/* Fewer rows than this are not worth a job. */
enum { LEAST_SLICE_ROWS = 4096 };

typedef struct shared_step {
    space_state *space;
    build_step *part;
} shared_step;

static void run_parts(const shoal_batch *batch, void *context) {
    const shared_step *step = context;
    for (uint32_t i = 0; i < batch->count; i++) step->part(step->space, batch->first_row + i);
}

void shoal_space_share_(space_state *space, build_step *part, uint32_t count) {
    if (space->status != SHOAL_OK) return;
    if (space->slice_count == 1) {
        for (uint32_t i = 0; i < count; i++) part(space, i);
        return;
    }
    shared_step step = {space, part};
    const shoal_job_desc desc = {.run = run_parts, .context = &step, .count = count, .grain = 1};
    const shoal_batch *batch = space->batch;
    const shoal_job job =
        batch ? shoal_batch_submit(batch, &desc) : shoal_job_submit(space->world, &desc);
    if (!job.generation)
        space->status = shoal_world_last_error(space->world);
    else
        space->status = batch ? shoal_batch_wait(batch, job) : shoal_job_wait(space->world, job);
}

static void make_room(space_state *space, uint32_t matches, const shoal_batch *batch) {
    static const char lack[] = "there is no memory to rebuild the space; it is empty";
    space->head.count = space->head.left_out = 0;
    space->matches = matches;
    space->status = SHOAL_OK;
    if (shoal_space_reserve_(space, matches)) return;
    space->status = SHOAL_ERROR_OUT_OF_MEMORY;
    if (batch)
        shoal_batch_fail(batch, space->status, lack);
    else
        shoal_module_report(space->world, space->status, "shoal_space_rebuild", lack);
}

static uint32_t drop_left_out(uint64_t *items, uint32_t count) {
    uint32_t kept = 0;
    while (kept < count && items[kept] != LEFT_OUT) kept++;
    for (uint32_t i = kept; i < count; i++) {
        if (items[i] != LEFT_OUT) items[kept++] = items[i];
    }
    return kept;
}

/* Every step gives the same result however it is sliced, so the slices may follow the workers. */
static uint32_t choose_slices(const space_state *space) {
    const uint32_t workers = shoal_world_workers(space->world);
    uint32_t slices = space->head.count / LEAST_SLICE_ROWS;
    if (slices > 2 * workers) slices = 2 * workers;
    if (slices > MOST_SLICES) slices = MOST_SLICES;
    return workers > 1 && slices > 1 ? slices : 1;
}

static shoal_status index_records(space_state *space, const shoal_batch *batch) {
    if (space->status != SHOAL_OK) return space->status;
    space->batch = batch;
    space->head.count = drop_left_out(space->sorting.items, space->matches);
    space->head.left_out = space->matches - space->head.count;
    space->slice_count = choose_slices(space);
    if (space->by_key) shoal_space_sort_by_key_(space);
    switch (space->kind) {
    case INDEX_TREE: shoal_space_build_tree_(space); break;
    case INDEX_GRID: shoal_space_build_grid_(space); break;
    case INDEX_SORTED: shoal_space_sort_by_number_(space); break;
    }
    shoal_space_share_(space, shoal_space_fill_columns_, space->slice_count);
    if (space->status != SHOAL_OK) space->head.count = space->head.left_out = 0;
    return space->status;
}

void shoal_space_begin_(const shoal_batch *batch, void *context) {
    make_room(context, batch->total_count, batch);
}

void shoal_space_end_(const shoal_batch *batch, void *context) {
    space_state *space = context;
    index_records(space, batch);
    SHOAL_WRITE_RESOURCE(batch, shoal_space_access, space->resource_term)->space = &space->head;
}

shoal_status shoal_space_rebuild(shoal_space *space) {
    if (!space)
        return shoal_module_report(NULL, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                                   "the space is null");
    space_state *state = (space_state *)space;
    const shoal_status timely = shoal_module_check(state->world, SHOAL_NEED_ACCESS, __func__);
    if (timely != SHOAL_OK) return timely;
    /* A count of zero could also be a failure, which the start of a walk tells apart. */
    shoal_batch *walk = shoal_query_begin(state->world, state->query);
    if (!walk) {
        space->count = space->left_out = 0;
        return shoal_world_last_error(state->world);
    }
    const uint32_t matches = shoal_batch_next(walk) ? walk->total_count : 0;
    shoal_batch_end(walk);
    make_room(state, matches, NULL);
    if (state->status == SHOAL_OK)
        state->status = shoal_query_run(state->world, state->query, shoal_space_gather_, state);
    return index_records(state, NULL);
}
