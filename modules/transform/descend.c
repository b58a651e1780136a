/* The jobs. Work starts at each entity of a changed chunk that has no ancestor in one, and goes
 * down through its whole subtree. Those subtrees are disjoint, so workers never meet. */
#include "matrices.h"
#include "state.h"

#include <shoal/kernel.h>

/* Past either, the rest of a subtree is shared out in a further round. */
enum { MOST_DEPTH = 256, MOST_ENTITIES = 4096 };

typedef struct descent {
    const shoal_batch *batch;
    const transform_state *state;
    worker_state *worker;
    uint32_t visited;
} descent;

#define COLUMN(batch, Type, term, entity, row) \
    column_of(SHOAL_LOOKUP_READ(batch, Type, term, entity), (row) * sizeof(Type))

static const void *column_of(const void *value, size_t offset) {
    return value ? (const char *)value - offset : NULL;
}

static void open_view(const shoal_batch *batch, shoal_entity entity, uint32_t row,
                      chunk_view *view) {
    const shoal_position *positions = COLUMN(batch, shoal_position, POSITION, entity, row);
    const shoal_rotation *rotations = COLUMN(batch, shoal_rotation, ROTATION, entity, row);
    const shoal_scale *scales = COLUMN(batch, shoal_scale, SCALE, entity, row);
    *view = (chunk_view){.nodes = COLUMN(batch, shoal_node, NODE, entity, row),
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
        open_view(down->batch, entity, at.row, view);
        view->key = down->state->run | at.chunk;
    }
    return view;
}

static inline shoal_matrix *matrices_to_write(const descent *down, chunk_view *view,
                                              shoal_entity entity, uint32_t row) {
    if (!view->written)
        view->written = SHOAL_LOOKUP_WRITE(down->batch, shoal_matrix, MATRIX, entity) - row;
    return view->written;
}

static inline shoal_matrix local_matrix(const chunk_view *view, uint32_t row) {
    return compose(&view->positions[row & view->position_mask],
                   &view->rotations[row & view->rotation_mask],
                   &view->scales[row & view->scale_mask]);
}

static const shoal_matrix *matrix_in(const chunk_view *view, uint32_t row) {
    return view->matrices ? &view->matrices[row] : &identity;
}

/* Returns the matrix that the entity's children follow. */
static inline const shoal_matrix *place(const descent *down, chunk_view *view, shoal_entity entity,
                                        uint32_t row, const shoal_matrix *parent) {
    if (!view->computed) return matrix_in(view, row);
    const shoal_matrix local = local_matrix(view, row);
    shoal_matrix *matrix = &matrices_to_write(down, view, entity, row)[row];
    multiply(parent, &local, matrix);
    return matrix;
}

static void put_off(const descent *down, shoal_entity parent) {
    entity_list *list = &down->worker->put_off;
    if (LIST_RESERVE(down->state->world, list, list->count + 1)) {
        list->items[list->count++] = parent;
    } else {
        down->worker->out_of_memory = true;
    }
}

SHOAL_KERNEL static void place_children(descent *down, shoal_entity child,
                                        const shoal_matrix *parent, uint32_t depth) {
    while (child.generation) {
        const shoal_location at = shoal_lookup_location(down->batch, child);
        chunk_view *view = view_of(down, child, at);
        const shoal_node *node = &view->nodes[at.row];
        const shoal_matrix *matrix = place(down, view, child, at.row, parent);
        down->visited++;
        if (node->first_child.generation) {
            if (depth < MOST_DEPTH && down->visited < MOST_ENTITIES) {
                place_children(down, node->first_child, matrix, depth + 1);
            } else {
                put_off(down, child);
            }
        }
        child = node->next_sibling;
    }
}

SHOAL_KERNEL static void place_loners(const chunk_view *view, shoal_matrix *restrict matrices,
                                      uint32_t count) {
    const chunk_view columns = *view;
    for (uint32_t row = 0; row < count; row++) matrices[row] = local_matrix(&columns, row);
}

/* Null if the parent, or an entity above it, is in a changed chunk. */
static const shoal_matrix *settled_matrix(const descent *down, shoal_entity parent) {
    const shoal_matrix *matrix = NULL;
    for (shoal_entity above = parent; above.generation;) {
        const shoal_location at = shoal_lookup_location(down->batch, above);
        if (at.chunk < down->state->is_changed.capacity && down->state->is_changed.items[at.chunk])
            return NULL;
        const chunk_view *view = view_of(down, above, at);
        if (!matrix) matrix = matrix_in(view, at.row);
        above = view->nodes[at.row].parent;
    }
    return matrix;
}

static void place_chunk(descent *down, const changed_chunk *changed) {
    const shoal_entity *entities = changed->entities;
    chunk_view view = *view_of(down, entities[0], (shoal_location){changed->id, 0});
    if (!view.nodes) {
        if (view.computed)
            place_loners(&view, matrices_to_write(down, &view, entities[0], 0), changed->count);
        return;
    }
    shoal_entity known_parent = {0};
    const shoal_matrix *known_matrix = NULL;
    for (uint32_t row = 0; row < changed->count; row++) {
        const shoal_node *node = &view.nodes[row];
        const shoal_matrix *parent = &identity;
        if (node->parent.generation) {
            if (!known_parent.generation || known_parent.index != node->parent.index) {
                known_parent = node->parent;
                known_matrix = settled_matrix(down, known_parent);
            }
            parent = known_matrix;
            if (!parent) continue;
        }
        down->visited = 0;
        place_children(down, node->first_child, place(down, &view, entities[row], row, parent), 0);
    }
}

void shoal_transform_chunks_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    descent down = {batch, state, &state->workers[batch->worker_index], 0};
    for (uint32_t i = 0; i < batch->count; i++)
        place_chunk(&down, &state->changed.items[batch->first_row + i]);
}

void shoal_transform_parents_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    for (uint32_t i = 0; i < batch->count; i++) {
        descent down = {batch, state, &state->workers[batch->worker_index], 0};
        const shoal_entity parent = state->parents.items[batch->first_row + i];
        const shoal_location at = shoal_lookup_location(batch, parent);
        const chunk_view *view = view_of(&down, parent, at);
        place_children(&down, view->nodes[at.row].first_child, matrix_in(view, at.row), 0);
    }
}
