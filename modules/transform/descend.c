/* The jobs. Work starts at each entity of a changed chunk that has no ancestor in one, and goes
 * down through its whole subtree. Those subtrees are disjoint, so workers never meet. */
#include "matrices.h"
#include "state.h"

#include <shoal/kernel.h>

/* Past this many families, the rest of a subtree is shared out in a further round. */
enum { MOST_FAMILIES = 1024 };

enum { ROWS_AHEAD = 16 };

typedef struct descent {
    const shoal_batch *batch;
    const transform_state *state;
    worker_state *worker;
    /* The chunk and row of the last child, and the index that the first row would have if they ran
     * on. */
    chunk_view view;
    uint32_t row, first_index;
} descent;

/* An entity and its later siblings, with the matrix that they follow. */
typedef struct family {
    shoal_entity first;
    const shoal_matrix *parent;
} family;

#define COLUMN(batch, Type, term, entity, row) \
    column_of(SHOAL_LOOKUP_READ(batch, Type, term, entity), (row) * sizeof(Type))

static const void *column_of(const void *value, size_t offset) {
    return value ? (const char *)value - offset : NULL;
}

static void open_view(const shoal_batch *batch, shoal_entity entity, shoal_location at,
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

static void put_off(const descent *down, shoal_entity parent) {
    entity_list *list = &down->worker->put_off;
    if (LIST_RESERVE(down->state->world, list, list->count + 1)) {
        list->items[list->count++] = parent;
    } else {
        down->worker->out_of_memory = true;
    }
}

/* Moves on to a child's chunk, ready for writing, and returns its row. */
static uint32_t enter_chunk(descent *down, shoal_entity child) {
    const shoal_location at = shoal_lookup_location(down->batch, child);
    chunk_view *found = view_of(down, child, at);
    if (found->computed) matrices_to_write(down, found, child, at.row);
    down->view = *found;
    return at.row;
}

static inline bool is_at(const chunk_view *view, uint32_t row, shoal_entity entity) {
    return row < view->count && view->entities[row].index == entity.index;
}

/* Relatives are mostly made together, so a row is guessed from its index. Where the indices skip,
 * as at a root of another archetype, it is likely the next. Both guesses spare a record's miss. */
static inline uint32_t find_row(descent *down, shoal_entity child) {
    uint32_t row = child.index - down->first_index;
    if (!is_at(&down->view, row, child)) {
        row = is_at(&down->view, down->row + 1, child) ? down->row + 1 : enter_chunk(down, child);
        down->first_index = child.index - row;
    }
    return down->row = row;
}

/* Through an integer, since the address may lie past the column's end. */
static inline void prefetch_ahead(const void *cell, size_t size) {
#ifdef __GNUC__
    __builtin_prefetch((const void *)((uintptr_t)cell + ROWS_AHEAD * size)); // NOLINT(*-int-to-ptr)
#else
    (void)cell, (void)size;
#endif
}

static inline void prefetch_widest_columns(const chunk_view *view, uint32_t row) {
    prefetch_ahead(&view->written[row], sizeof(shoal_matrix));
    prefetch_ahead(&view->nodes[row], sizeof(shoal_node));
    prefetch_ahead(&view->rotations[row & view->rotation_mask], sizeof(shoal_rotation));
}

/* Places a family and all below it, level by level. */
SHOAL_KERNEL static void place_subtrees(descent *down, family top) {
    family families[MOST_FAMILIES];
    families[0] = top;
    const chunk_view *view = &down->view;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const shoal_matrix *parent = families[next].parent;
        for (shoal_entity entity = families[next].first; entity.generation;) {
            const uint32_t row = find_row(down, entity);
            if (view->computed) {
                prefetch_widest_columns(view, row);
                const shoal_matrix local = local_matrix(view, row);
                multiply(parent, &local, &view->written[row]);
            }
            const shoal_node *node = &view->nodes[row];
            if (node->first_child.generation && count < MOST_FAMILIES) {
                families[count++] = (family){node->first_child, matrix_in(view, row)};
            } else if (node->first_child.generation) {
                put_off(down, entity);
            }
            entity = node->next_sibling;
        }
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

SHOAL_KERNEL static void place_chunk(descent *down, const shoal_location *changed) {
    const shoal_entity *entities = changed->entities;
    chunk_view view = *view_of(down, entities[0], *changed);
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
        if (view.computed) {
            const shoal_matrix local = local_matrix(&view, row);
            multiply(parent, &local, &matrices_to_write(down, &view, entities[row], row)[row]);
        }
        if (node->first_child.generation)
            place_subtrees(down, (family){node->first_child, matrix_in(&view, row)});
    }
}

void shoal_transform_chunks_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    descent down = {batch, state, &state->workers[batch->worker_index]};
    for (uint32_t i = 0; i < batch->count; i++)
        place_chunk(&down, &state->changed.items[batch->first_row + i]);
}

void shoal_transform_parents_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    for (uint32_t i = 0; i < batch->count; i++) {
        descent down = {batch, state, &state->workers[batch->worker_index]};
        const shoal_entity parent = state->parents.items[batch->first_row + i];
        const shoal_location at = shoal_lookup_location(batch, parent);
        const chunk_view *view = view_of(&down, parent, at);
        place_subtrees(&down, (family){view->nodes[at.row].first_child, matrix_in(view, at.row)});
    }
}
