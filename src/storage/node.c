#include "storage/node.h"

typedef const shoal_node *node_finder(const void *context, shoal_entity entity);

static ALWAYS_INLINE shoal_entity next_in_tree(node_finder *find, const void *context,
                                               shoal_entity root, shoal_entity at, bool descend) {
    const shoal_node *links = find(context, at);
    if (links && descend && links->first_child.generation) return links->first_child;
    for (; links && at.index != root.index; at = links->parent, links = find(context, at)) {
        if (links->next_sibling.generation) return links->next_sibling;
    }
    return (shoal_entity){0};
}

shoal_entity subtree_next(const storage *store, shoal_entity root, shoal_entity at, bool descend) {
    return next_in_tree(find_stored_node, store, root, at, descend);
}

static shoal_node *node_to_write(storage *store, shoal_entity entity) {
    const location at = locate(store, entity, NODE_ID);
    chunk_mark_written(at.chunk, at.position, storage_now(store));
    return (shoal_node *)chunk_cell(at.chunk, at.position, at.row);
}

void node_attach(storage *store, shoal_entity child, shoal_entity parent) {
    shoal_node *links = node_to_write(store, child);
    const shoal_entity first = node_of(store, parent)->first_child;
    links->parent = parent;
    if (!first.generation) {
        node_to_write(store, parent)->first_child = links->previous_sibling = child;
        return;
    }
    shoal_node *eldest = node_to_write(store, first);
    links->previous_sibling = eldest->previous_sibling;
    node_to_write(store, eldest->previous_sibling)->next_sibling = child;
    eldest->previous_sibling = child;
}

void node_detach(storage *store, shoal_entity child) {
    const shoal_node *own = node_of(store, child);
    const shoal_node *above = own ? node_of(store, own->parent) : NULL;
    if (!above) return;
    const shoal_node links = *own;
    if (above->first_child.index == child.index) {
        node_to_write(store, links.parent)->first_child = links.next_sibling;
    } else {
        node_to_write(store, links.previous_sibling)->next_sibling = links.next_sibling;
    }
    const shoal_entity after =
        links.next_sibling.generation ? links.next_sibling : above->first_child;
    if (after.generation) node_to_write(store, after)->previous_sibling = links.previous_sibling;
    *node_to_write(store, child) = (shoal_node){.first_child = links.first_child};
}

shoal_entity node_pass_on(storage *store, shoal_entity doomed) {
    const shoal_node *links = node_of(store, doomed);
    if (!links) return (shoal_entity){0};
    if (!links->first_child.generation) return links->next_sibling;
    node_to_write(store, node_of(store, links->first_child)->previous_sibling)->next_sibling =
        links->next_sibling;
    return links->first_child;
}

static const char *node_fault(shoal_entity entity, node_finder *find, const void *context) {
    const shoal_node *links = find(context, entity);
    const shoal_node *eldest = find(context, links->first_child);
    if (!is_null_entity(links->first_child) && (!eldest || !shoal_same(eldest->parent, entity)))
        return "has a first child that is not its child";
    if (is_null_entity(links->parent))
        return is_null_entity(links->next_sibling) && is_null_entity(links->previous_sibling)
                   ? NULL
                   : "has siblings and no parent";
    const shoal_node *above = find(context, links->parent);
    if (!above) return "has a parent that is dead or has no node";
    const shoal_node *before = find(context, links->previous_sibling);
    const shoal_node *after = find(
        context, is_null_entity(links->next_sibling) ? above->first_child : links->next_sibling);
    if (!before || !after || !shoal_same(after->previous_sibling, entity) ||
        !shoal_same(after->parent, links->parent) ||
        is_null_entity(before->next_sibling) != shoal_same(above->first_child, entity))
        return "is not linked with its siblings";
    return NULL;
}

void census_check_links(node_census *census, const chunk *block) {
    for (uint32_t row = 0;
         chunk_archetype(block)->traits & HAS_NODE && !census->fault && row < block->count;
         row++, census->linked++) {
        census->culprit = chunk_entities(block)[row];
        census->fault = node_fault(census->culprit, census->find, census->context);
    }
}

void census_walk_trees(node_census *census, const chunk *block) {
    for (uint32_t row = 0;
         chunk_archetype(block)->traits & HAS_NODE && !census->fault && row < block->count; row++) {
        const shoal_entity root = chunk_entities(block)[row];
        if (census->find(census->context, root)->parent.generation) continue;
        for (shoal_entity at = root; at.generation && census->reached <= census->linked;
             census->reached++)
            at = next_in_tree(census->find, census->context, root, at, true);
    }
}
