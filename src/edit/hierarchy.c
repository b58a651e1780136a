/* Changing parents. */
#include "edit/naming.h"
#include "edit/observers.h"
#include "storage/node.h"

static shoal_status refuse_ancestor(const storage *store, const call_site *site, shoal_entity child,
                                    shoal_entity parent) {
    return FAIL(site, SHOAL_ERROR_CYCLE,
                "entity %s cannot be a child of %s, which is itself or its descendant; "
                "detach that first",
                label_of(store, child).text, label_of(store, parent).text);
}

/* Counts out the entities of some subtrees, one at a time. An entity lies no deeper in a subtree
 * than that has entities, so a search upwards for one of their roots can stop when they run out.
 * Looking for a cycle then costs the lesser of the parent's depth and the size of what is attached.
 */
typedef struct subtree_count {
    const shoal_entity *root, *end;
    shoal_entity at;
} subtree_count;

/* False if there is no further one. */
static bool count_another(const storage *store, subtree_count *counted) {
    counted->at = subtree_next(store, *counted->root, counted->at, true);
    if (!counted->at.generation && ++counted->root != counted->end) counted->at = *counted->root;
    return counted->at.generation != 0;
}

static void relink(storage *store, shoal_entity child, shoal_entity parent) {
    if (shoal_same(parent_of(store, child), parent)) return;
    node_detach(store, child);
    if (parent.generation) node_attach(store, child, parent);
    names_enter(store, child);
}

shoal_status plan_parenthood(editor *edit, const call_site *site, shoal_entity parent) {
    storage *store = edit->store;
    type *links = store->types.by_id.items[NODE_ID];
    const location at = locate(store, parent, NODE_ID);
    if (!at.chunk || at.position != NO_POSITION) return SHOAL_OK;
    TRY(check_type_room(site, at.chunk, at.row, links));
    const edge *step = edge_toggling(store, chunk_archetype(at.chunk), links);
    const type *observer = type_observer(links, ADDITION);
    return check_memory(
        site,
        step && VECTOR_ROOM(store->memory, &edit->targets, 1) &&
            editor_expect_rows(edit, partition_along(store, at.chunk->partition, step, NULL), 1) &&
            (!observer || queue_promise(edit->messages, observer->queue, 1)));
}

void begin_parenthood(editor *edit, shoal_entity parent) {
    storage *store = edit->store;
    type *links = store->types.by_id.items[NODE_ID];
    const location at = locate(store, parent, NODE_ID);
    if (!at.chunk || at.position != NO_POSITION) return;
    /* The plan made both the edge and the partition, so they are only found here. */
    const edge *step = edge_toggling(store, chunk_archetype(at.chunk), links);
    chunk *target =
        partition_open_chunk(store, partition_along(store, at.chunk->partition, step, NULL));
    memset(chunk_cell(target, step->added, target->count), 0, sizeof(shoal_node));
    row_move(store, target, at.chunk, at.row, step, parent);
    if (type_observer(links, ADDITION)) observer_tell(edit, links, ADDITION, parent, at);
}

static shoal_status give_nodes(editor *edit, const call_site *site, const shoal_entity *entities,
                               uint32_t count) {
    TRY(check_memory(site, select_list(&edit->picked, edit->store, entities, count)));
    return bulk_add(edit, site, edit->store->types.by_id.items[NODE_ID], (shoal_value){0});
}

shoal_status edit_set_parent(editor *edit, const call_site *site, shoal_entity child,
                             shoal_entity parent) {
    storage *store = edit->store;
    TRY(check_names_under(store, site, &child, 1, parent));
    if (parent.generation) {
        const shoal_node *own = node_of(store, child);
        subtree_count attached = {&child, &child + 1, child};
        for (shoal_entity above = parent; above.generation; above = parent_of(store, above)) {
            if (above.index == child.index) return refuse_ancestor(store, site, child, parent);
            if (!count_another(store, &attached)) break;
        }
        if (own || node_of(store, parent)) {
            TRY(edit_add(edit, site, locate(store, own ? parent : child, NODE_ID),
                         store->types.by_id.items[NODE_ID], (shoal_value){0}));
        } else {
            TRY(give_nodes(edit, site, (shoal_entity[]){parent, child}, 2));
        }
    }
    relink(store, child, parent);
    return SHOAL_OK;
}

shoal_status bulk_set_parent(editor *edit, const call_site *site, shoal_entity parent) {
    storage *store = edit->store;
    entity_vector *family = &edit->entities;
    TRY(check_memory(
        site, selection_make_list(&edit->picked, store->memory) &&
                  VECTOR_RESERVE(store->memory, family, (uint64_t)edit->picked.list.count + 1)));
    const uint32_t count = edit->picked.list.count;
    if (count == 0) return SHOAL_OK;
    family->items[0] = parent;
    const shoal_entity *children =
        memcpy(family->items + 1, edit->picked.list.items, count * sizeof(shoal_entity));
    TRY(check_names_under(store, site, children, count, parent));
    if (parent.generation) {
        TRY(check_memory(site, select_list(&edit->picked, store, children, count)));
        subtree_count attached = {children, children + count, children[0]};
        for (shoal_entity above = parent; above.generation; above = parent_of(store, above)) {
            if (selection_has(&edit->picked, store, above))
                return refuse_ancestor(store, site, above, parent);
            if (!count_another(store, &attached)) break;
        }
        TRY(give_nodes(edit, site, family->items, count + 1));
    }
    for (uint32_t i = 0; i < count; i++) relink(store, children[i], parent);
    return SHOAL_OK;
}
