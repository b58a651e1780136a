/* One cull: the workers judge chunks, one thread lays out the draws in an order taken from the
 * data, and the workers copy the matrices into place. */
#include "renderer.h"

#include <stdlib.h>
#include <string.h>

enum { COPY_ROWS = 256 };

static const char cull_call[] = "shoal_renderer_cull";

/* What the view sees of one chunk. */
typedef struct verdict {
    shoal_render_mesh mesh;
    uint32_t group, count;
    uint32_t level_counts[LEVELS + 1];
    uint32_t offsets[LEVELS]; /* Where each level's rows go among the matrices. */
    uint8_t level;            /* If LEVEL_MIXED, each row has its own in `levels`. */
    bool measured;
} verdict;

/* The rows at one level in the chunks [first, end), which share a value. */
typedef struct part {
    shoal_render_mesh mesh;
    uint32_t first, end, level;
} part;

typedef struct cull {
    shoal_renderer *renderer;
    frustum sight;
    bool shadow_casters_only;
    uint32_t chunk_count, part_count;
    verdict *verdicts;
    uint8_t *levels;
    part *parts;
    shoal_draw *draws;
    shoal_matrix *matrices;
} cull;

/* Measuring waits for the judging, which then finds the rows in cache. */
static void forget_bounds(const shoal_batch *batch, void *context) {
    (void)context;
    SHOAL_WRITE_CHUNK(batch, chunk_bounds, TERM_BOUNDS)->measured = false;
}

static uint32_t judge_level(const cull *work, const shoal_batch *batch, verdict *result) {
    if (work->shadow_casters_only && !result->mesh.casts_shadows) return LEVEL_CULLED;
    const mesh_shape *shape = renderer_shape(work->renderer, result->mesh.mesh);
    if (!shape) return 0;

    const shoal_matrix *matrices = SHOAL_READ(batch, shoal_matrix, TERM_MATRIX);
    const chunk_bounds *bounds = SHOAL_READ_CHUNK(batch, chunk_bounds, TERM_BOUNDS);
    result->measured = bounds && !bounds->measured;
    if (result->measured)
        shoal_render_measure_(SHOAL_WRITE_CHUNK(batch, chunk_bounds, TERM_BOUNDS), matrices,
                              batch->count);
    frustum sight = work->sight;
    const uint32_t level = bounds ? shoal_render_test_chunk_(&sight, shape, bounds) : LEVEL_MIXED;
    if (level != LEVEL_MIXED) return level;

    uint8_t *levels = work->levels + batch->first_row;
    shoal_render_test_rows_(&sight, shape, matrices, batch->count, levels);
    for (uint32_t row = 0; row < batch->count; row++) result->level_counts[levels[row]]++;
    return LEVEL_MIXED;
}

static void judge_chunk(const shoal_batch *batch, void *context) {
    const cull *work = context;
    verdict result = {.mesh = *SHOAL_READ_SHARED(batch, shoal_render_mesh, TERM_MESH),
                      .group = batch->group_index,
                      .count = batch->count};
    result.level = (uint8_t)judge_level(work, batch, &result);
    if (result.level != LEVEL_MIXED) result.level_counts[result.level] = batch->count;
    work->verdicts[batch->chunk_index] = result;
}

static void copy_chunk(const shoal_batch *batch, void *context) {
    const cull *work = context;
    verdict seen = work->verdicts[batch->chunk_index];
    if (seen.level_counts[LEVEL_CULLED] == seen.count) return;
    const shoal_matrix *from = SHOAL_READ(batch, shoal_matrix, TERM_MATRIX);
    shoal_matrix *to = work->matrices;
    if (seen.level != LEVEL_MIXED) {
        memcpy(to + seen.offsets[seen.level], from, seen.count * sizeof *from);
        return;
    }
    const uint8_t *levels = work->levels + batch->first_row;
    for (uint32_t first = 0; first < seen.count; first += COPY_ROWS) {
        /* Listing the rows first spares a branch that cannot be predicted. */
        const uint32_t end = seen.count - first < COPY_ROWS ? seen.count : first + COPY_ROWS;
        uint32_t rows[COPY_ROWS], count = 0;
        for (uint32_t row = first; row < end; row++) {
            rows[count] = row;
            count += levels[row] != LEVEL_CULLED;
        }
        for (uint32_t i = 0; i < count; i++) to[seen.offsets[levels[rows[i]]]++] = from[rows[i]];
    }
}

static shoal_status reserve(const cull *work, room *space, size_t count, size_t size) {
    return shoal_render_reserve_(work->renderer->world, cull_call, space, count * size, 0);
}

static shoal_status judge(cull *work) {
    shoal_renderer *renderer = work->renderer;
    shoal_world *world = renderer->world;
    shoal_status status = shoal_query_run(world, renderer->changed, forget_bounds, NULL);
    if (status != SHOAL_OK) return status;

    shoal_batch *batch = shoal_query_begin(world, renderer->drawable);
    if (!batch) return shoal_world_last_error(world);
    if (!shoal_batch_next(batch)) return SHOAL_OK;
    const uint32_t row_count = batch->total_count;
    work->chunk_count = batch->chunk_count;
    shoal_batch_end(batch);

    status = reserve(work, &renderer->verdicts, work->chunk_count, sizeof(verdict));
    if (status == SHOAL_OK) status = reserve(work, &renderer->levels, row_count, sizeof(uint8_t));
    if (status != SHOAL_OK) return status;
    work->verdicts = renderer->verdicts.items;
    work->levels = renderer->levels.items;
    return shoal_query_run(world, renderer->drawable, judge_chunk, work);
}

/* Fills in the list's counts, and returns the most parts that there can be. */
static size_t tally(const cull *work, shoal_draw_list *list) {
    size_t groups = 0;
    for (uint32_t i = 0; i < work->chunk_count; i++) {
        const verdict *seen = &work->verdicts[i];
        groups += !i || seen->group != seen[-1].group;
        list->chunks_measured += seen->measured;
        list->chunks_culled += seen->level == LEVEL_CULLED;
        list->chunks_drawn += seen->level < LEVELS;
        list->chunks_tested += seen->level == LEVEL_MIXED;
        list->entities_culled += seen->level_counts[LEVEL_CULLED];
        list->entities_drawn += seen->count - seen->level_counts[LEVEL_CULLED];
        list->entities_tested += seen->level == LEVEL_MIXED ? seen->count : 0;
    }
    return groups * LEVELS;
}

static void find_parts(cull *work) {
    const verdict *verdicts = work->verdicts;
    for (uint32_t first = 0, end = 0; first < work->chunk_count; first = end) {
        uint32_t counts[LEVELS] = {0};
        for (; end < work->chunk_count && verdicts[end].group == verdicts[first].group; end++)
            for (uint32_t level = 0; level < LEVELS; level++)
                counts[level] += verdicts[end].level_counts[level];

        shoal_render_mesh mesh = verdicts[first].mesh;
        const mesh_shape *shape = renderer_shape(work->renderer, mesh.mesh);
        for (uint32_t level = 0; level < LEVELS; level++) {
            if (!counts[level]) continue;
            if (shape) mesh.mesh = shape->meshes[level];
            work->parts[work->part_count++] = (part){mesh, first, end, level};
        }
    }
}

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_meshes(const shoal_render_mesh *a, const shoal_render_mesh *b) {
    if (a->material != b->material) return compare_numbers(a->material, b->material);
    if (a->mesh != b->mesh) return compare_numbers(a->mesh, b->mesh);
    if (a->casts_shadows != b->casts_shadows) return a->casts_shadows - b->casts_shadows;
    return a->receives_shadows - b->receives_shadows;
}

/* No two parts are equal, so the order is the same with every qsort. */
static int compare_parts(const void *left, const void *right) {
    const part *a = left, *b = right;
    const int by_mesh = compare_meshes(&a->mesh, &b->mesh);
    if (by_mesh) return by_mesh;
    return a->first != b->first ? compare_numbers(a->first, b->first)
                                : compare_numbers(a->level, b->level);
}

/* Returns the number of draws. */
static uint32_t lay_out(cull *work) {
    find_parts(work);
    qsort(work->parts, work->part_count, sizeof(part), compare_parts);
    uint32_t draw_count = 0, offset = 0;
    for (uint32_t i = 0; i < work->part_count; i++) {
        const part *rows = &work->parts[i];
        if (!i || compare_meshes(&rows[-1].mesh, &rows->mesh))
            work->draws[draw_count++] = (shoal_draw){rows->mesh, 0, work->matrices + offset};
        for (uint32_t chunk = rows->first; chunk < rows->end; chunk++) {
            verdict *seen = &work->verdicts[chunk];
            seen->offsets[rows->level] = offset;
            offset += seen->level_counts[rows->level];
            work->draws[draw_count - 1].count += seen->level_counts[rows->level];
        }
    }
    return draw_count;
}

static shoal_status gather(cull *work, view_slot *slot, shoal_draw_list *list) {
    shoal_renderer *renderer = work->renderer;
    const size_t most_parts = tally(work, list);
    if (!list->entities_drawn) return SHOAL_OK;
    shoal_status status = reserve(work, &renderer->parts, most_parts, sizeof(part));
    if (status == SHOAL_OK) status = reserve(work, &slot->draws, most_parts, sizeof(shoal_draw));
    if (status == SHOAL_OK)
        status = reserve(work, &slot->matrices, list->entities_drawn, sizeof(shoal_matrix));
    if (status != SHOAL_OK) return status;

    work->parts = renderer->parts.items;
    list->draws = work->draws = slot->draws.items;
    list->matrices = work->matrices = slot->matrices.items;
    list->draw_count = lay_out(work);
    return shoal_query_run(renderer->world, renderer->drawable, copy_chunk, work);
}

static shoal_status check_view(shoal_world *world, const shoal_view_desc *view,
                               const shoal_draw_list *list) {
    if (!view || !list)
        return shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, cull_call,
                                   "the view or the list is null");
    if (view->slot >= SHOAL_MAX_VIEWS)
        return shoal_module_report(world, SHOAL_ERROR_LIMIT, cull_call,
                                   "the slot must be below SHOAL_MAX_VIEWS");
    const float *m = view->view_projection.m;
    const char *fault = NULL;
    if (m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 0)
        fault = "view_projection is not set: its last row is zero";
    if (!all_finite(m, 16)) fault = "view_projection must be finite";
    if (!all_finite(view->eye, 3)) fault = "the eye must be finite";
    return fault ? shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, cull_call, fault)
                 : SHOAL_OK;
}

shoal_status shoal_renderer_cull(shoal_renderer *renderer, const shoal_view_desc *view,
                                 shoal_draw_list *list) {
    if (list) *list = (shoal_draw_list){0};
    if (!renderer)
        return shoal_module_report(NULL, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                                   "the renderer is null");
    shoal_status status = shoal_module_check(renderer->world, SHOAL_NEED_ACCESS, __func__);
    if (status == SHOAL_OK) status = check_view(renderer->world, view, list);
    if (status != SHOAL_OK) return status;

    cull work = {.renderer = renderer,
                 .sight = shoal_render_frustum_(view),
                 .shadow_casters_only = view->shadow_casters_only};
    shoal_draw_list result = {0};
    status = judge(&work);
    if (status == SHOAL_OK) status = gather(&work, &renderer->slots[view->slot], &result);
    if (status == SHOAL_OK) *list = result;
    return status;
}
