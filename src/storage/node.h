/* The links between parents and children, which are an ordinary column. */
#ifndef SHOAL_STORAGE_NODE_H
#define SHOAL_STORAGE_NODE_H

#include "storage/rows.h"
#include <shoal/hierarchy.h>

static inline bool is_null_entity(shoal_entity entity) {
    return !entity.index && !entity.generation;
}

/* Null if the entity is dead or has none. */
static inline const shoal_node *node_of(const storage *store, shoal_entity entity) {
    const location at = locate(store, entity, NODE_ID);
    return at.position == NO_POSITION
               ? NULL
               : (const shoal_node *)chunk_cell(at.chunk, at.position, at.row);
}

static inline shoal_entity parent_of(const storage *store, shoal_entity entity) {
    const shoal_node *links = node_of(store, entity);
    return links ? links->parent : (shoal_entity){0};
}

static inline const shoal_node *find_stored_node(const void *store, shoal_entity entity) {
    return node_of(store, entity);
}

/* The entity after `at` in the subtree of `root`, each before its children; null after the last.
 * Unless `descend`, the descendants of `at` are passed over. */
INTERNAL shoal_entity subtree_next(const storage *store, shoal_entity root, shoal_entity at,
                                   bool descend);

/* Both have nodes, and the child no parent. */
INTERNAL void node_attach(storage *store, shoal_entity child, shoal_entity parent);

/* Does nothing unless the entity has a living parent. */
INTERNAL void node_detach(storage *store, shoal_entity child);

/* For taking a detached subtree apart in order: puts an entity's children ahead of its next
 * sibling, and returns the first of them all. */
INTERNAL shoal_entity node_pass_on(storage *store, shoal_entity doomed);

/* Checks that nodes form trees: all chunks go through census_check_links, and then through
 * census_walk_trees. They do if there is no `fault` and all that are `linked` were `reached`. */
typedef struct node_census {
    const shoal_node *(*find)(const void *context, shoal_entity entity);
    const void *context;
    const char *fault;
    shoal_entity culprit;
    uint32_t linked, reached;
} node_census;

INTERNAL void census_check_links(node_census *census, const chunk *block);
INTERNAL void census_walk_trees(node_census *census, const chunk *block);

#endif
