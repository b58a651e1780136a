/* Changing parents. */
#include "edit/notices.h"
#include "storage/node.h"

static shoal_status refuse_ancestor(const call_site *site, shoal_entity child,
                                    shoal_entity parent) {
    return FAIL(site, SHOAL_ERROR_CYCLE,
                "entity %u:%u cannot be a child of %u:%u, which is itself or its descendant; "
                "detach that first",
                ENTITY_PARTS(child), ENTITY_PARTS(parent));
}

static shoal_entity parent_of(const storage *store, shoal_entity entity) {
    const shoal_node *links = node_of(store, entity);
    return links ? links->parent : (shoal_entity){0};
}

static void relink(storage *store, shoal_entity child, shoal_entity parent) {
    if (shoal_same(parent_of(store, child), parent)) return;
    node_detach(store, child);
    if (parent.generation) node_attach(store, child, parent);
}

shoal_status plan_parenthood(editor *edit, const call_site *site, shoal_entity parent) {
    storage *store = edit->store;
    type *links = store->types.by_id.items[NODE_ID];
    const location at = locate(store, parent, NODE_ID);
    if (!at.chunk || at.position != NO_POSITION) return SHOAL_OK;
    TRY(check_type_room(site, at.chunk, at.row, links));
    const edge *step = edge_toggling(store, chunk_archetype(at.chunk), links);
    message_queue *observed = links->notices[ADDITION];
    return check_memory(
        site,
        step && VECTOR_ROOM(store->memory, &edit->targets, 1) &&
            editor_expect_rows(edit, partition_along(store, at.chunk->partition, step, NULL), 1) &&
            (!observed || queue_promise(edit->messages, observed, 1)));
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
    if (links->notices[ADDITION]) notice_send(edit, links, ADDITION, parent, at);
}

static shoal_status give_nodes(editor *edit, const call_site *site, const shoal_entity *entities,
                               uint32_t count) {
    TRY(check_memory(site, select_list(&edit->picked, edit->store, entities, count)));
    return bulk_add(edit, site, edit->store->types.by_id.items[NODE_ID], (shoal_value){0});
}

shoal_status edit_set_parent(editor *edit, const call_site *site, shoal_entity child,
                             shoal_entity parent) {
    storage *store = edit->store;
    if (parent.generation) {
        const shoal_node *own = node_of(store, child);
        /* A leaf is nobody's ancestor, which spares a chain that grows downwards the walk up. */
        for (shoal_entity above = parent; above.generation; above = parent_of(store, above)) {
            if (above.index == child.index) return refuse_ancestor(site, child, parent);
            if (!own || !own->first_child.generation) break;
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
    if (parent.generation) {
        TRY(check_memory(site, select_list(&edit->picked, store, children, count)));
        for (shoal_entity above = parent; above.generation; above = parent_of(store, above)) {
            if (selection_has(&edit->picked, store, above))
                return refuse_ancestor(site, above, parent);
        }
        TRY(give_nodes(edit, site, family->items, count + 1));
    }
    for (uint32_t i = 0; i < count; i++) relink(store, children[i], parent);
    return SHOAL_OK;
}
