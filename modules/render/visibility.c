/* A matrix turns a mesh's sphere into an ellipsoid. That reaches `radius * |transpose(M) n|` along
 * a plane's normal n, whatever the scale and shear.
 *
 * The chunk's test is the row's, step for step, on ranges in place of numbers. Rounding keeps
 * order, so the two never disagree. */
#include "visibility.h"

#include <cglm/cglm.h>
#include <shoal/kernel.h>
#include <string.h>

enum { PLACE = 12, BLOCK_ROWS = 32 };

typedef struct range {
    float least, most;
} range;

frustum shoal_render_frustum_(const shoal_view_desc *view) {
    frustum sight = {.plane_count = PLANES};
    mat4 view_projection;
    memcpy(view_projection, view->view_projection.m, sizeof view_projection);
    glm_frustum_planes(view_projection, sight.planes);
    memcpy(sight.eye, view->eye, sizeof sight.eye);
    return sight;
}

void shoal_render_measure_(chunk_bounds *bounds, const shoal_matrix *matrices, uint32_t count) {
    mat4 least, most;
    for (int column = 0; column < 4; column++) {
        glm_vec4_broadcast(INFINITY, least[column]);
        glm_vec4_broadcast(-INFINITY, most[column]);
    }
    for (uint32_t row = 0; row < count; row++) {
        for (size_t column = 0; column < 4; column++) {
            vec4 values;
            memcpy(values, matrices[row].m + 4 * column, sizeof values);
            /* In this order a NaN does not displace what the other rows gave. */
            glm_vec4_minv(values, least[column], least[column]);
            glm_vec4_maxv(values, most[column], most[column]);
        }
    }
    memcpy(bounds->least.m, least, sizeof least);
    memcpy(bounds->most.m, most, sizeof most);
    bounds->measured = true;
}

static inline uint32_t level_at(const mesh_shape *shape, float squared_distance) {
    uint32_t level = 0;
    for (uint32_t i = 0; i < LEVELS; i++) level += squared_distance >= shape->squared_ends[i];
    return level;
}

static inline float dot(const float *a, const float *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline bool is_beyond_reach(float distance, float radius, const float *reach) {
    return distance * distance > radius * radius * dot(reach, reach);
}

static range element(const chunk_bounds *bounds, int index) {
    return (range){bounds->least.m[index], bounds->most.m[index]};
}

static range add_scaled(range sum, range values, float factor) {
    const float low = values.least * factor, high = values.most * factor;
    return factor < 0 ? (range){sum.least + high, sum.most + low}
                      : (range){sum.least + low, sum.most + high};
}

static range dot_ranges(range x, range y, range z, const float *factors) {
    const range first = add_scaled((range){0, 0}, x, factors[0]);
    return add_scaled(add_scaled(first, y, factors[1]), z, factors[2]);
}

static float largest_size(range values) {
    return glm_max(-values.least, values.most);
}

static bool plane_culls_chunk(const float *plane, float farthest_in, const mesh_shape *shape,
                              const chunk_bounds *bounds) {
    float reach[3];
    for (int axis = 0; axis < 3; axis++)
        reach[axis] =
            largest_size(dot_ranges(element(bounds, 4 * axis), element(bounds, 4 * axis + 1),
                                    element(bounds, 4 * axis + 2), plane));
    return is_beyond_reach(farthest_in, shape->radius, reach);
}

uint32_t shoal_render_test_chunk_(frustum *sight, const mesh_shape *shape,
                                  const chunk_bounds *bounds) {
    range centre[3];
    float nearest[3], farthest[3];
    for (int axis = 0; axis < 3; axis++) {
        const range offset = dot_ranges(element(bounds, axis), element(bounds, 4 + axis),
                                        element(bounds, 8 + axis), shape->centre);
        centre[axis] = add_scaled(offset, element(bounds, PLACE + axis), 1);
        const range away = {centre[axis].least - sight->eye[axis],
                            centre[axis].most - sight->eye[axis]};
        if (!isfinite(away.most - away.least)) return LEVEL_MIXED;
        nearest[axis] = glm_max(glm_max(away.least, -away.most), 0);
        farthest[axis] = largest_size(away);
    }
    const uint32_t finest = level_at(shape, dot(nearest, nearest));
    if (finest == LEVEL_CULLED) return LEVEL_CULLED;

    uint32_t crossing = 0;
    for (uint32_t i = 0; i < sight->plane_count; i++) {
        const float *plane = sight->planes[i];
        const range along = dot_ranges(centre[0], centre[1], centre[2], plane);
        if (along.least + plane[3] >= 0) continue;
        const float farthest_in = along.most + plane[3];
        if (farthest_in < 0 && plane_culls_chunk(plane, farthest_in, shape, bounds))
            return LEVEL_CULLED;
        memmove(sight->planes[crossing++], plane, sizeof sight->planes[0]);
    }
    sight->plane_count = crossing;
    return !crossing && finest == level_at(shape, dot(farthest, farthest)) ? finest : LEVEL_MIXED;
}

/* Some rows turned on their side, so that each step runs on many at once and without branches. */
typedef struct block {
    float elements[16][BLOCK_ROWS], centres[3][BLOCK_ROWS];
    uint32_t levels[BLOCK_ROWS];
} block;

static inline void fill_block(block *restrict rows, const shoal_matrix *restrict matrices,
                              const mesh_shape *shape) {
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int i = 0; i < 16; i++) rows->elements[i][row] = matrices[row].m[i];
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < BLOCK_ROWS; row++) {
            const float across[3] = {rows->elements[axis][row], rows->elements[4 + axis][row],
                                     rows->elements[8 + axis][row]};
            rows->centres[axis][row] =
                dot(across, shape->centre) + rows->elements[PLACE + axis][row];
        }
    }
}

static inline void choose_levels(block *restrict rows, const mesh_shape *shape, const float *eye) {
    for (int row = 0; row < BLOCK_ROWS; row++) {
        const float away[3] = {rows->centres[0][row] - eye[0], rows->centres[1][row] - eye[1],
                               rows->centres[2][row] - eye[2]};
        rows->levels[row] = level_at(shape, dot(away, away));
    }
}

static inline float dot_row(const block *rows, int first, int row, const float *factors) {
    const float values[3] = {rows->elements[first][row], rows->elements[first + 1][row],
                             rows->elements[first + 2][row]};
    return dot(values, factors);
}

static inline void cull_by_plane(block *restrict rows, const float *plane, float radius) {
    for (int row = 0; row < BLOCK_ROWS; row++) {
        const float centre[3] = {rows->centres[0][row], rows->centres[1][row],
                                 rows->centres[2][row]};
        const float distance = dot(centre, plane) + plane[3];
        const float reach[3] = {dot_row(rows, 0, row, plane), dot_row(rows, 4, row, plane),
                                dot_row(rows, 8, row, plane)};
        const int outside = (int)(distance < 0) & (int)is_beyond_reach(distance, radius, reach);
        rows->levels[row] = outside ? LEVEL_CULLED : rows->levels[row];
    }
}

SHOAL_KERNEL static void test_block(const frustum *sight, const mesh_shape *shape,
                                    const shoal_matrix *matrices, uint8_t *restrict levels) {
    block rows;
    fill_block(&rows, matrices, shape);
    choose_levels(&rows, shape, sight->eye);
    for (uint32_t i = 0; i < sight->plane_count; i++)
        cull_by_plane(&rows, sight->planes[i], shape->radius);
    for (int row = 0; row < BLOCK_ROWS; row++) levels[row] = (uint8_t)rows.levels[row];
}

void shoal_render_test_rows_(const frustum *sight, const mesh_shape *shape,
                             const shoal_matrix *matrices, uint32_t count, uint8_t *levels) {
    uint32_t row = 0;
    for (; count - row >= BLOCK_ROWS; row += BLOCK_ROWS)
        test_block(sight, shape, matrices + row, levels + row);
    if (row == count) return;
    shoal_matrix rest[BLOCK_ROWS] = {0};
    uint8_t rest_levels[BLOCK_ROWS];
    memcpy(rest, matrices + row, (count - row) * sizeof *rest);
    test_block(sight, shape, rest, rest_levels);
    memcpy(levels + row, rest_levels, count - row);
}
