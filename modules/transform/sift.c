/* Finds the few matrices that are wrong in a chunk whose rows or links changed.
 *
 * Attaching a child writes the nodes of its parent and of its eldest sibling, and changes are known
 * only by chunk. To place those chunks whole would rewrite the parent's entire subtree. So each of
 * their matrices is worked out and compared instead, and only one that differs is placed, with its
 * subtree. Nothing is written here, so workers may look at any entity. */
#include "views.h"

#include <string.h>

/* If so many of a chunk's first rows are wrong, it is new or on the move, and is placed whole. */
enum { TELLING_ROWS = 8 };

static bool is_wrong(const chunk_view *view, uint32_t row, const shoal_matrix *parent) {
    if (!view->computed) return false;
    const shoal_matrix local = local_matrix(view, row);
    shoal_matrix right;
    multiply(parent, &local, &right);
    /* By their bits, since those count in the world's hash. */
    return memcmp((const char *)&right, (const char *)&view->matrices[row], sizeof right) != 0;
}

static void note_wrong(const descent *down, shoal_entity entity) {
    worker_note(down->state->world, down->worker, entity);
}

static void sift_children(descent *down, shoal_entity first, const shoal_matrix *parent) {
    for (shoal_entity child = first; child.generation;) {
        const shoal_location at = shoal_lookup_location(down->batch, child);
        const chunk_view *view = view_of(down, child, at);
        if (is_wrong(view, at.row, parent)) note_wrong(down, child);
        child = view->nodes[at.row].next_sibling;
    }
}

static void sift_chunk(descent *down, const changed_chunk *changed) {
    const chunk_view view = *view_of(down, changed->at.entities[0], changed->at);
    /* A matrix that the program gave or took away may look right, and not be what its children
     * follow. */
    const bool doubts_children = changed->matrices_changed || !view.computed;
    for (uint32_t row = 0, wrong = 0; row < view.count; row++) {
        const shoal_node *node = &view.nodes[row];
        if (is_wrong(&view, row, matrix_of(down, node->parent))) {
            note_wrong(down, view.entities[row]);
            if (++wrong == TELLING_ROWS && row + 1 == TELLING_ROWS) {
                down->state->is_whole.items[changed->at.chunk] = true;
                return;
            }
        } else if (doubts_children) {
            sift_children(down, node->first_child, matrix_in(&view, row));
        }
    }
}

void shoal_transform_sift_(const shoal_batch *batch, void *context) {
    transform_state *state = context;
    descent down = {batch, state, &state->workers[batch->worker_index]};
    for (uint32_t i = 0; i < batch->count; i++) {
        const changed_chunk *changed = &state->changed.items[batch->first_row + i];
        if (!state->is_whole.items[changed->at.chunk]) sift_chunk(&down, changed);
    }
}
