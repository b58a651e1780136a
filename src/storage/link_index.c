#include "storage/link_index.h"

#include "storage/storage.h"

enum { ROOT_PAGE_BYTES = ROOTS_IN_A_PAGE * sizeof(uint32_t) };

static uint32_t *root_of_target(const link_index *index, uint32_t target) {
    ASSERT(target / ROOTS_IN_A_PAGE < index->root_pages.count);
    return &index->root_pages.items[target / ROOTS_IN_A_PAGE][target % ROOTS_IN_A_PAGE];
}

bool link_index_reserve_links(memory *heap, link_index *index, uint64_t more) {
    return VECTOR_RESERVE(heap, &index->nodes, 1 + index->link_count + more) &&
           VECTOR_EXTEND(heap, &index->nodes, 1);
}

bool link_index_reserve_target(memory *heap, link_index *index, uint32_t target) {
    const uint32_t page = target / ROOTS_IN_A_PAGE;
    if (!VECTOR_EXTEND(heap, &index->root_pages, page + 1)) return false;
    uint32_t **roots = &index->root_pages.items[page];
    if (!*roots) *roots = memory_new(heap, ROOT_PAGE_BYTES);
    return *roots != NULL;
}

static uint32_t height_of(const link_node *entry) {
    const uint32_t spread = (entry->source + entry->relation * 0x632BE5ABU) * 0x9E3779B1U;
    return (spread ^ spread >> 15) * 0x85EBCA6BU;
}

/* By name, since ids follow the order of registration, which is not saved. */
static int compare_with_node(const type *relation, uint32_t source, const link_node *entry) {
    if (relation->id == entry->relation) return compare_u64(source, entry->source);
    return strcmp(relation->desc.name,
                  relation->store->types.by_id.items[entry->relation]->desc.name);
}

static uint32_t find_link_node(const link_index *index, link_ends link) {
    uint32_t at = link_index_root(index, link.target);
    while (at) {
        const int order = compare_with_node(link.relation, link.source, &index->nodes.items[at]);
        if (order == 0) break;
        at = index->nodes.items[at].children[order > 0];
    }
    return at;
}

bool link_index_has(const link_index *index, link_ends link) {
    return find_link_node(index, link) != 0;
}

/* What points at a node from above. */
static uint32_t *holder_of(link_node *nodes, uint32_t *root, uint32_t at) {
    link_node *above = &nodes[nodes[at].parent];
    return nodes[at].parent ? &above->children[above->children[1] == at] : root;
}

/* Lifts a node over its parent, and keeps the order. */
static void rotate_up(link_node *nodes, uint32_t *root, uint32_t at) {
    const uint32_t above = nodes[at].parent;
    const bool side = nodes[above].children[1] == at;
    const uint32_t between = nodes[at].children[!side];
    *holder_of(nodes, root, above) = at;
    nodes[at].parent = nodes[above].parent;
    nodes[at].children[!side] = above;
    nodes[above].parent = at;
    nodes[above].children[side] = between;
    if (between) nodes[between].parent = above;
}

void link_index_insert(link_index *index, link_ends link) {
    ASSERT(index->first_free || index->nodes.count < index->nodes.capacity);
    link_node *nodes = index->nodes.items;
    const uint32_t fresh = index->first_free ? index->first_free : index->nodes.count++;
    if (index->first_free) index->first_free = nodes[fresh].parent;
    uint32_t *root = root_of_target(index, link.target);
    uint32_t *holder = root;
    uint32_t above = 0;
    while (*holder) {
        above = *holder;
        const int order = compare_with_node(link.relation, link.source, &nodes[above]);
        ASSERT(order != 0);
        holder = &nodes[above].children[order > 0];
    }
    *holder = fresh;
    nodes[fresh] = (link_node){link.relation->id, link.source, above};
    while (nodes[fresh].parent && height_of(&nodes[fresh]) > height_of(&nodes[nodes[fresh].parent]))
        rotate_up(nodes, root, fresh);
    index->link_count++;
}

void link_index_remove(link_index *index, link_ends link) {
    const uint32_t doomed = find_link_node(index, link);
    ASSERT(doomed);
    link_node *nodes = index->nodes.items;
    uint32_t *root = root_of_target(index, link.target);
    const uint32_t *below = nodes[doomed].children;
    while (below[0] && below[1])
        rotate_up(nodes, root, below[height_of(&nodes[below[1]]) > height_of(&nodes[below[0]])]);
    const uint32_t heir = below[0] | below[1];
    *holder_of(nodes, root, doomed) = heir;
    if (heir) nodes[heir].parent = nodes[doomed].parent;
    nodes[doomed].parent = index->first_free;
    index->first_free = doomed;
    index->link_count--;
}

uint32_t link_index_first(const link_index *index, uint32_t target, const type *relation) {
    uint32_t first = 0;
    for (uint32_t at = link_index_root(index, target); at;) {
        const link_node *entry = &index->nodes.items[at];
        const bool is_wanted = !relation || entry->relation == relation->id;
        if (is_wanted) first = at;
        at = entry->children[!is_wanted && compare_with_node(relation, 0, entry) > 0];
    }
    return first;
}

uint32_t link_index_next(const link_index *index, uint32_t at) {
    const link_node *nodes = index->nodes.items;
    if (nodes[at].children[1]) {
        at = nodes[at].children[1];
        while (nodes[at].children[0]) at = nodes[at].children[0];
        return at;
    }
    while (nodes[at].parent && nodes[nodes[at].parent].children[1] == at) at = nodes[at].parent;
    return nodes[at].parent;
}

void link_index_clear(link_index *index) {
    for (uint32_t page = 0; index->link_count && page < index->root_pages.count; page++) {
        if (index->root_pages.items[page])
            memset(index->root_pages.items[page], 0, ROOT_PAGE_BYTES);
    }
    index->nodes.count = min_u32(index->nodes.count, 1);
    index->first_free = index->link_count = 0;
    index->is_stale = false;
}

void link_index_free(memory *heap, link_index *index) {
    for (uint32_t page = 0; page < index->root_pages.count; page++)
        memory_delete(heap, index->root_pages.items[page], ROOT_PAGE_BYTES);
    VECTOR_FREE(heap, &index->root_pages);
    VECTOR_FREE(heap, &index->nodes);
    *index = (link_index){.has_relations = index->has_relations};
}
