/* Destroying entities.
 *
 * Whoever dies takes along their descendants, and the sources of relations that cascade. Observers
 * are told first, which is the last step that can fail. Then each entity is cut loose and its id
 * freed, in end_entity. Its row and cells go, in remove_dead_rows, and so do the links to it. A
 * tree and a whole world are destroyed without lists, since destroying is how a full world makes
 * room. */
#include "edit/observers.h"
#include "storage/node.h"
#include "storage/values.h"

/* With `passes_on`, returns what is next in the subtree that it is the first left of. */
static shoal_entity end_entity(storage *store, shoal_entity entity, bool passes_on) {
    const shoal_entity next = passes_on ? node_pass_on(store, entity) : (shoal_entity){0};
    if (store->links.link_count) links_forget_outgoing(store, entity);
    record_release(&store->records, entity.index);
    return next;
}

static void remove_dead_rows(storage *store, chunk *block, const uint64_t *mask, uint32_t count) {
    for (row_run rows = {0}; chunk_archetype(block)->traits & HAS_LIFE_CYCLES &&
                             bits_next_run(mask, block->count, &rows);)
        chunk_drop_cells(block, NO_POSITION, rows);
    rows_remove_marked(store, block, mask, count);
}

static uint32_t traits_of_selection(const selection *picked) {
    uint32_t traits = 0;
    for (uint32_t i = 0; i < picked->picks.count; i++)
        traits |= chunk_archetype(picked->picks.items[i].chunk)->traits;
    return traits;
}

static bool send_removed(editor *edit) {
    selection *picked = &edit->picked;
    if (!selection_make_list(picked, edit->store->memory)) return false;
    bool promised = true;
    for (uint32_t i = 0; promised && i < picked->picks.count; i++)
        promised = observers_reserve(edit, chunk_archetype(picked->picks.items[i].chunk), REMOVAL,
                                     picked->picks.items[i].count);
    for (uint32_t i = 0; promised && i < picked->list.count; i++)
        observers_tell_all(edit, REMOVAL, picked->list.items[i]);
    editor_end_change(edit, promised);
    return promised;
}

/* The selection has all who die. It has a list if any of them has a node, or there is a link. */
static shoal_status destroy_selection(editor *edit, const call_site *site) {
    storage *store = edit->store;
    const selection *picked = &edit->picked;
    const bool has_nodes = traits_of_selection(picked) & HAS_NODE;
    if (traits_of_selection(picked) & SENDS_REMOVED) TRY(check_memory(site, send_removed(edit)));
    /* Ids are freed in the caller's order, as single calls would free them. */
    for (uint32_t i = 0; i < picked->list.count; i++) {
        if (has_nodes) node_detach(store, picked->list.items[i]);
        end_entity(store, picked->list.items[i], false);
    }
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        const pick *one = &picked->picks.items[i];
        const uint64_t *mask = pick_mask(picked, one);
        const shoal_entity *entities = chunk_entities(one->chunk);
        for (row_run rows = {0};
             picked->list.count == 0 && bits_next_run(mask, one->chunk->count, &rows);) {
            for (uint32_t row = rows.first; row < rows.first + rows.count; row++)
                end_entity(store, entities[row], false);
        }
        remove_dead_rows(store, one->chunk, mask, one->count);
    }
    for (uint32_t i = 0; store->links.link_count && i < picked->list.count; i++)
        links_remove_incoming(store, picked->list.items[i].index, false);
    return SHOAL_OK;
}

shoal_status bulk_destroy(editor *edit, const call_site *site) {
    storage *store = edit->store;
    TRY(check_memory(site, links_refresh(store)));
    if (store->links.link_count || traits_of_selection(&edit->picked) & HAS_NODE)
        TRY(check_memory(site, editor_take_list(edit) &&
                                   select_doomed(&edit->picked, store, edit->entities.items,
                                                 edit->entities.count)));
    return destroy_selection(edit, site);
}

shoal_status bulk_destroy_unlinked(editor *edit, const call_site *site, const type *relation) {
    TRY(check_memory(site,
                     links_refresh(edit->store) && editor_take_list(edit) &&
                         select_doomed_unlinked(&edit->picked, edit->store, edit->entities.items,
                                                edit->entities.count, relation)));
    return destroy_selection(edit, site);
}

static bool subtree_cascades(const storage *store, shoal_entity root) {
    const link_index *index = &store->links;
    for (shoal_entity entity = root; index->link_count && entity.generation;
         entity = subtree_next(store, root, entity, true)) {
        for (uint32_t at = link_index_first(index, entity.index, NULL); at;
             at = link_index_next(index, at)) {
            if (link_node_cascades(store, at)) return true;
        }
    }
    return false;
}

static bool send_removed_of_subtree(editor *edit, shoal_entity root) {
    const storage *store = edit->store;
    uint32_t traits = 0;
    bool promised = true;
    for (shoal_entity at = root; promised && at.generation;
         at = subtree_next(store, root, at, true)) {
        const archetype *shape = chunk_archetype(locate(store, at, 0).chunk);
        promised = observers_reserve(edit, shape, REMOVAL, 1);
        traits |= shape->traits;
    }
    for (shoal_entity at = root; promised && traits & SENDS_REMOVED && at.generation;
         at = subtree_next(store, root, at, true))
        observers_tell_all(edit, REMOVAL, at);
    editor_end_change(edit, promised);
    return promised;
}

NEVER_INLINE shoal_status destroy_with_cleanup(editor *edit, const call_site *site,
                                               shoal_entity entity) {
    storage *store = edit->store;
    TRY(check_memory(site, links_refresh(store)));
    if (subtree_cascades(store, entity)) {
        TRY(check_memory(site, select_doomed(&edit->picked, store, &entity, 1)));
        return destroy_selection(edit, site);
    }
    TRY(check_memory(site, send_removed_of_subtree(edit, entity)));
    node_detach(store, entity);
    while (entity.generation) {
        const location at = locate(store, entity, 0);
        const uint32_t index = entity.index;
        entity = end_entity(store, entity, true);
        chunk_drop_cells(at.chunk, NO_POSITION, (row_run){at.row, 1});
        row_remove(store, at.chunk, at.row);
        links_remove_incoming(store, index, true);
    }
    return SHOAL_OK;
}

/* Frees the ids of a subtree in the order of a bulk call, and leaves its rows. */
static void release_subtree(storage *store, shoal_entity entity) {
    if (!record_find(&store->records, entity)) return;
    node_detach(store, entity);
    while (entity.generation) entity = end_entity(store, entity, true);
}

static shoal_status destroy_all_and_tell(editor *edit, const call_site *site) {
    storage *store = edit->store;
    const bool is_listed = select_everything(&edit->picked, store) && editor_pick_descendants(edit);
    const shoal_status status = is_listed ? destroy_selection(edit, site) : FAIL_MEMORY(site);
    store->links.is_stale = status != SHOAL_OK;
    return status;
}

shoal_status destroy_everything(editor *edit, const call_site *site) {
    storage *store = edit->store;
    link_index_clear(&store->links);
    EACH_CHUNK(block, store) {
        if (chunk_archetype(block)->traits & SENDS_REMOVED) return destroy_all_and_tell(edit, site);
    }
    EACH_CHUNK(block, store) {
        const bool has_nodes = chunk_archetype(block)->traits & HAS_NODE;
        for (uint32_t row = 0; row < block->count; row++) {
            if (has_nodes) {
                release_subtree(store, chunk_entities(block)[row]);
            } else {
                end_entity(store, chunk_entities(block)[row], false);
            }
        }
    }
    storage_drop_chunks(store);
    return SHOAL_OK;
}
