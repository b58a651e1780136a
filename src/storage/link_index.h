/* The links of all relations, by their target: who points at this entity?
 *
 * Links lie in their sources' rows, and only those are saved, copied and rolled back. This index is
 * worked out from them. So its order may not depend on its history, and yet taking one source out
 * of a million must be quick. Each target therefore has a search tree of its sources, by the
 * relation's name and the source's index. It is a treap: a hash of that key decides a node's
 * height, which keeps it balanced with no bookkeeping. */
#ifndef SHOAL_STORAGE_LINK_INDEX_H
#define SHOAL_STORAGE_LINK_INDEX_H

#include "storage/type.h"

/* Nodes are known by their index, and 0 is none. A free one has the next in `parent`. */
typedef struct link_node {
    uint32_t relation, source;
    uint32_t parent, children[2];
} link_node;

enum { ROOTS_IN_A_PAGE = 256 };

/* Starts as zero. */
typedef struct link_index {
    bool has_relations;
    bool is_stale;                 /* It is to be worked out again before it is used. */
    VECTOR(uint32_t *) root_pages; /* By the target's index. A page may be null. */
    VECTOR(link_node) nodes;
    uint32_t first_free, link_count;
} link_index;

/* One link, by the indices of its ends. */
typedef struct link_ends {
    const type *relation;
    uint32_t source, target;
} link_ends;

static inline uint32_t link_index_root(const link_index *index, uint32_t target) {
    const uint32_t page = target / ROOTS_IN_A_PAGE;
    return page < index->root_pages.count && index->root_pages.items[page]
               ? index->root_pages.items[page][target % ROOTS_IN_A_PAGE]
               : 0;
}

/* Inserting needs both kinds of room. These are false without memory. */
INTERNAL bool link_index_reserve_links(memory *heap, link_index *index, uint64_t more);
INTERNAL bool link_index_reserve_target(memory *heap, link_index *index, uint32_t target);

INTERNAL bool link_index_has(const link_index *index, link_ends link);

/* The first needs it absent, and the second present. */
INTERNAL void link_index_insert(link_index *index, link_ends link);
INTERNAL void link_index_remove(link_index *index, link_ends link);

/* A target's first node of a relation, or of any if that is null; and the next of any. */
INTERNAL uint32_t link_index_first(const link_index *index, uint32_t target, const type *relation);
INTERNAL uint32_t link_index_next(const link_index *index, uint32_t at);

/* Empty and not stale. The first keeps its room. */
INTERNAL void link_index_clear(link_index *index);
INTERNAL void link_index_free(memory *heap, link_index *index);

#endif
