/* Checks that an image's nodes form trees, since the world follows their links without looking. */
#include "snapshot/image.h"
#include "storage/node.h"
#include <stdlib.h>

typedef struct staged_nodes {
    const image *staged;
    u32_vector first_numbers; /* A scene's, for each chunk. */
} staged_nodes;

static const shoal_node *find_staged_node(const void *context, shoal_entity entity) {
    const staged_nodes *nodes = context;
    const image *staged = nodes->staged;
    record found = {0};
    if (!staged->is_scene) {
        const record *slot = record_find(&staged->records, entity);
        if (slot) found = *slot;
    } else if (entity.generation == REFERS_INSIDE && entity.index < staged->result.entity_count) {
        uint32_t low = 0;
        for (uint32_t span = staged->chunks.count; span > 1; span -= span / 2) {
            if (nodes->first_numbers.items[low + span / 2] <= entity.index) low += span / 2;
        }
        found = (record){.chunk = low + 1, .row = entity.index - nodes->first_numbers.items[low]};
    }
    const chunk *block = found.chunk ? &staged->chunks.items[found.chunk - 1] : NULL;
    const uint32_t position = block ? chunk_position(block, NODE_ID) : NO_POSITION;
    return position == NO_POSITION ? NULL
                                   : (const shoal_node *)chunk_cell(block, position, found.row);
}

/* Gives a scene's rows their numbers as handles, and sets its roots' parents aside. */
static bool number_rows(image *staged, staged_nodes *nodes) {
    memory *heap = staged->store->memory;
    for (uint32_t i = 0, number = 0; i < staged->chunks.count;
         number += staged->chunks.items[i++].count) {
        const chunk *block = &staged->chunks.items[i];
        const uint32_t position = chunk_position(block, NODE_ID);
        if (!VECTOR_PUSH(heap, &nodes->first_numbers, number)) return false;
        for (uint32_t row = 0; row < block->count; row++)
            chunk_entities(block)[row] = (shoal_entity){number + row, REFERS_INSIDE};
        for (uint32_t row = 0; position != NO_POSITION && row < block->count; row++) {
            shoal_node *links = (shoal_node *)chunk_cell(block, position, row);
            if (links->parent.generation <= REFERS_INSIDE) continue;
            if (!VECTOR_PUSH(heap, &staged->outside_parents,
                             (outside_parent){number + row, 0, links->parent}))
                return false;
            links->parent = (shoal_entity){0};
        }
    }
    return true;
}

static int compare_turns(const void *a, const void *b) {
    const uint32_t first = ((const outside_parent *)a)->turn;
    const uint32_t second = ((const outside_parent *)b)->turn;
    return first != second ? compare_u64(first, second) : compare_u32_at(a, b);
}

/* Version 1 gives no order, which leaves that of the rows. */
static void order_roots(const reader *load) {
    image *staged = load->image;
    for (uint32_t i = 0; staged->outside_parents.count && i < load->root_order.count; i++) {
        outside_parent *root = bsearch(&load->root_order.items[i], staged->outside_parents.items,
                                       staged->outside_parents.count, sizeof *root, compare_u32_at);
        if (root) root->turn = i;
    }
    VECTOR_SORT(&staged->outside_parents, compare_turns);
}

static bool forms_trees(const staged_nodes *nodes) {
    const image *staged = nodes->staged;
    node_census census = {find_staged_node, nodes};
    for (uint32_t i = 0; i < staged->chunks.count; i++)
        census_check_links(&census, &staged->chunks.items[i]);
    for (uint32_t i = 0; i < staged->chunks.count; i++)
        census_walk_trees(&census, &staged->chunks.items[i]);
    return !census.fault && census.linked == census.reached;
}

shoal_status check_hierarchy(reader *load) {
    staged_nodes nodes = {.staged = load->image};
    shoal_status status =
        check_memory(load->in.site, !load->image->is_scene || number_rows(load->image, &nodes));
    if (status == SHOAL_OK)
        status = check_sound(&load->in, forms_trees(&nodes),
                             "its parents and children do not form trees");
    order_roots(load);
    VECTOR_FREE(load->image->store->memory, &nodes.first_numbers);
    return status;
}
