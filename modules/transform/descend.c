/* The jobs that write. Work starts at each entity that is to be placed and has no ancestor that is,
 * and goes down through its whole subtree. Those subtrees are disjoint, so workers never meet. */
#include "views.h"

#include <shoal/kernel.h>

/* Past this many families, the rest of a subtree is shared out in a further round. */
enum { MOST_FAMILIES = 1024 };

enum { ROWS_AHEAD = 16 };

/* An entity and its later siblings, with the matrix that they follow. */
typedef struct family {
    shoal_entity first;
    const shoal_matrix *parent;
} family;

static inline shoal_matrix *matrices_to_write(const descent *down, chunk_view *view,
                                              shoal_entity entity, uint32_t row) {
    if (!view->written)
        view->written = SHOAL_LOOKUP_WRITE(down->batch, shoal_matrix, MATRIX, entity) - row;
    return view->written;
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
                worker_note(down->state->world, down->worker, entity);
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

static bool is_to_be_placed(const transform_state *state, shoal_entity entity, uint32_t chunk) {
    return (chunk < state->is_whole.capacity && state->is_whole.items[chunk]) ||
           (entity.index < state->is_wrong.capacity && state->is_wrong.items[entity.index]);
}

/* Whether neither the entity nor any above it is to be placed. The answer is kept for the 4th, 8th,
 * 16th... ancestor, so that the many branches of a deep tree do not each walk to its root. */
static bool is_settled(const descent *down, shoal_entity entity) {
    const uint64_t run = down->state->run;
    known_ancestor *known = down->worker->ancestors;
    uint32_t passed[32], passed_count = 0;
    bool settled = true;
    for (uint32_t steps = 1; entity.generation; steps++) {
        const shoal_location at = shoal_lookup_location(down->batch, entity);
        if (is_to_be_placed(down->state, entity, at.chunk)) {
            settled = false;
            break;
        }
        if (known[entity.index % KNOWN_ANCESTORS].key == (run | entity.index)) {
            settled = known[entity.index % KNOWN_ANCESTORS].settled;
            break;
        }
        if (steps == 4U << passed_count) passed[passed_count++] = entity.index;
        entity = view_of(down, entity, at)->nodes[at.row].parent;
    }
    for (uint32_t i = 0; i < passed_count; i++)
        known[passed[i] % KNOWN_ANCESTORS] = (known_ancestor){run | passed[i], settled};
    return settled;
}

/* Places the rows of a chunk from `changed->row` up to `end`. */
SHOAL_KERNEL static void place_rows(descent *down, const shoal_location *changed, uint32_t end) {
    const shoal_entity *entities = changed->entities;
    chunk_view view = *view_of(down, entities[changed->row], *changed);
    if (!view.nodes) {
        if (view.computed)
            place_loners(&view, matrices_to_write(down, &view, entities[0], 0), changed->count);
        return;
    }
    shoal_entity known_parent = {0};
    const shoal_matrix *known_matrix = NULL;
    for (uint32_t row = changed->row; row < end; row++) {
        const shoal_node *node = &view.nodes[row];
        const shoal_matrix *parent = &identity;
        if (node->parent.generation) {
            if (!known_parent.generation || known_parent.index != node->parent.index) {
                known_parent = node->parent;
                known_matrix =
                    is_settled(down, known_parent) ? matrix_of(down, known_parent) : NULL;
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
    for (uint32_t i = 0; i < batch->count; i++) {
        const shoal_location *at = &state->changed.items[batch->first_row + i].at;
        if (state->is_whole.items[at->chunk]) place_rows(&down, at, at->count);
    }
}

void shoal_transform_wrong_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    descent down = {batch, state, &state->workers[batch->worker_index]};
    for (uint32_t i = 0; i < batch->count; i++) {
        const shoal_location at =
            shoal_lookup_location(batch, state->wrong.items[batch->first_row + i]);
        if (at.chunk >= state->is_whole.capacity || !state->is_whole.items[at.chunk])
            place_rows(&down, &at, at.row + 1);
    }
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
