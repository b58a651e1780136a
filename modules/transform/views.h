/* How the jobs see a chunk's columns. */
#ifndef SHOAL_TRANSFORM_VIEWS_H
#define SHOAL_TRANSFORM_VIEWS_H

#include "matrices.h"
#include "state.h"

typedef struct descent {
    const shoal_batch *batch;
    const transform_state *state;
    worker_state *worker;
    /* The chunk and row of the last child, and the index that the first row would have if they ran
     * on. */
    chunk_view view;
    uint32_t row, first_index;
} descent;

#define COLUMN(batch, Type, term, entity, row) \
    column_of(SHOAL_LOOKUP_READ(batch, Type, term, entity), (row) * sizeof(Type))

static inline const void *column_of(const void *value, size_t offset) {
    return value ? (const char *)value - offset : NULL;
}

static inline void open_view(const shoal_batch *batch, shoal_entity entity, shoal_location at,
                             chunk_view *view) {
    const uint32_t row = at.row;
    const shoal_position *positions = COLUMN(batch, shoal_position, POSITION, entity, row);
    const shoal_rotation *rotations = COLUMN(batch, shoal_rotation, ROTATION, entity, row);
    const shoal_scale *scales = COLUMN(batch, shoal_scale, SCALE, entity, row);
    *view = (chunk_view){.entities = at.entities,
                         .count = at.count,
                         .nodes = COLUMN(batch, shoal_node, NODE, entity, row),
                         .positions = positions ? positions : &no_translation,
                         .rotations = rotations ? rotations : &no_rotation,
                         .scales = scales ? scales : &no_scaling,
                         .position_mask = positions ? UINT32_MAX : 0,
                         .rotation_mask = rotations ? UINT32_MAX : 0,
                         .scale_mask = scales ? UINT32_MAX : 0,
                         .matrices = COLUMN(batch, shoal_matrix, MATRIX, entity, row)};
    view->computed = view->matrices && (positions || rotations || scales) &&
                     !shoal_lookup_has(batch, MANUAL, entity);
}

/* Valid until the next call. */
static inline chunk_view *view_of(const descent *down, shoal_entity entity, shoal_location at) {
    chunk_view *view = &down->worker->views[at.chunk % VIEWS];
    if (view->key != (down->state->run | at.chunk)) {
        open_view(down->batch, entity, at, view);
        view->key = down->state->run | at.chunk;
    }
    return view;
}

static inline shoal_matrix local_matrix(const chunk_view *view, uint32_t row) {
    return compose(&view->positions[row & view->position_mask],
                   &view->rotations[row & view->rotation_mask],
                   &view->scales[row & view->scale_mask]);
}

static inline const shoal_matrix *matrix_in(const chunk_view *view, uint32_t row) {
    return view->matrices ? &view->matrices[row] : &identity;
}

static inline const shoal_matrix *matrix_of(const descent *down, shoal_entity entity) {
    if (!entity.generation) return &identity;
    const shoal_location at = shoal_lookup_location(down->batch, entity);
    return matrix_in(view_of(down, entity, at), at.row);
}

#endif
