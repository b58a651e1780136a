/* Destroying entities, with their descendants, buffers and removed messages. */
#include "edit/notices.h"
#include "storage/buffer.h"
#include "storage/node.h"

static uint32_t traits_of_selection(const selection *picked) {
    uint32_t traits = 0;
    for (uint32_t i = 0; i < picked->picks.count; i++)
        traits |= chunk_archetype(picked->picks.items[i].chunk)->traits;
    return traits;
}

static bool add_descendants(editor *edit) {
    selection *picked = &edit->picked;
    if (!selection_make_list(picked, edit->store->memory)) return false;
    const entity_vector roots = picked->list;
    picked->list = edit->entities;
    edit->entities = roots;
    return select_subtrees(picked, edit->store, roots.items, roots.count);
}

static bool send_removed(editor *edit) {
    selection *picked = &edit->picked;
    if (!selection_make_list(picked, edit->store->memory)) return false;
    messages_begin_promises(edit->messages);
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        if (!notices_promise(edit, chunk_archetype(picked->picks.items[i].chunk), REMOVAL,
                             picked->picks.items[i].count))
            return false;
    }
    for (uint32_t i = 0; i < picked->list.count; i++)
        notices_send_all(edit, REMOVAL, picked->list.items[i]);
    return true;
}

shoal_status bulk_destroy(editor *edit, const call_site *site) {
    storage *store = edit->store;
    const selection *picked = &edit->picked;
    const bool has_nodes = traits_of_selection(picked) & HAS_NODE;
    if (has_nodes) TRY(check_memory(site, add_descendants(edit)));
    if (traits_of_selection(picked) & SENDS_REMOVED) TRY(check_memory(site, send_removed(edit)));
    /* Ids are freed in the caller's order, as single calls would free them. */
    for (uint32_t i = 0; i < picked->list.count; i++) {
        if (has_nodes) node_detach(store, picked->list.items[i]);
        record_release(&store->records, picked->list.items[i].index);
    }
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        const pick *one = &picked->picks.items[i];
        const uint64_t *mask = pick_mask(picked, one);
        const shoal_entity *entities = chunk_entities(one->chunk);
        for (row_run rows = {0};
             picked->list.count == 0 && bits_next_run(mask, one->chunk->count, &rows);) {
            for (uint32_t row = rows.first; row < rows.first + rows.count; row++)
                record_release(&store->records, entities[row].index);
        }
        chunk_empty_buffers(store->memory, one->chunk, NO_POSITION, mask);
        rows_remove_marked(store, one->chunk, mask, one->count);
    }
    return SHOAL_OK;
}

NEVER_INLINE shoal_status destroy_with_belongings(editor *edit, const call_site *site,
                                                  shoal_entity entity) {
    TRY(check_memory(site, select_list(&edit->picked, edit->store, &entity, 1)));
    return bulk_destroy(edit, site);
}
