/* Writes the order of a scene's roots, whose links to their siblings lead out of the scene. */
#include "snapshot/writer.h"
#include "storage/node.h"

typedef struct adopted_root {
    uint32_t first_number; /* In the scene, of the first row among those with this parent. */
    uint32_t number;
    shoal_entity entity, parent;
} adopted_root;

static int compare_parents(const void *a, const void *b) {
    const adopted_root *first = a;
    const adopted_root *second = b;
    return first->parent.index != second->parent.index
               ? compare_u64(first->parent.index, second->parent.index)
               : compare_u64(first->number, second->number);
}

static int compare_first_numbers(const void *a, const void *b) {
    const int by_parent = compare_u32_at(a, b);
    return by_parent ? by_parent : compare_parents(a, b);
}

/* Writes those of the parent's children that are in the scene, of which `root` is one. It looks
 * both ways from there, so that a few neighbours among many siblings cost only a few steps. */
static void write_siblings(writer *save, const adopted_root *root, uint32_t count) {
    const storage *store = save->store;
    const shoal_entity eldest = node_of(store, root->parent)->first_child;
    shoal_entity first = root->entity, back = first, ahead = first;
    for (uint32_t found = 1; found < count;) {
        if (back.index != eldest.index) {
            back = node_of(store, back)->previous_sibling;
            if (selection_has(save->picked, store, back)) first = back, found++;
        }
        if (ahead.generation) ahead = node_of(store, ahead)->next_sibling;
        found += selection_has(save->picked, store, ahead);
    }
    for (shoal_entity at = first; count; at = node_of(store, at)->next_sibling) {
        if (!selection_has(save->picked, store, at)) continue;
        output_u32(&save->out, reference_in_scene(save, at).index);
        count--;
    }
}

void write_roots(writer *save) {
    const storage *store = save->store;
    const entity_vector *list = &save->picked->list;
    VECTOR(adopted_root) roots = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        const shoal_node *links = node_of(store, list->items[i]);
        if (!links || !links->parent.generation ||
            selection_has(save->picked, store, links->parent))
            continue;
        const adopted_root root = {0, reference_in_scene(save, list->items[i]).index,
                                   list->items[i], links->parent};
        if (!output_check_memory(&save->out, VECTOR_PUSH(store->memory, &roots, root))) break;
    }
    /* Parents go by their first row, since ids are no part of a scene. */
    VECTOR_SORT(&roots, compare_parents);
    for (uint32_t i = 0; i < roots.count; i++) {
        adopted_root *root = &roots.items[i];
        const bool follows = i > 0 && root[-1].parent.index == root->parent.index;
        root->first_number = follows ? root[-1].first_number : root->number;
    }
    VECTOR_SORT(&roots, compare_first_numbers);
    output_begin_part(&save->out, PART_ROOTS);
    for (uint32_t first = 0, end = 0; save->out.status == SHOAL_OK && first < roots.count;
         first = end) {
        while (end < roots.count && roots.items[end].first_number == roots.items[first].number)
            end++;
        write_siblings(save, &roots.items[first], end - first);
    }
    output_end_part(&save->out);
    VECTOR_FREE(store->memory, &roots);
}
