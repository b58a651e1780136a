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

/* The entity after `at` in the subtree of `root`, each before its children; null after the last.
 * Unless `descend`, the descendants of `at` are passed over. */
INTERNAL shoal_entity subtree_next(const storage *store, shoal_entity root, shoal_entity at,
                                   bool descend);

/* Both have nodes, and the child no parent. */
INTERNAL void node_attach(storage *store, shoal_entity child, shoal_entity parent);

/* Does nothing unless the entity has a living parent. */
INTERNAL void node_detach(storage *store, shoal_entity child);

/* What is wrong with an entity's links, or null. Those that all pass form lists, but may yet have
 * parents that go in a circle. */
INTERNAL const char *node_fault(shoal_entity entity,
                                const shoal_node *(*find)(const void *context, shoal_entity entity),
                                const void *context);

#endif
