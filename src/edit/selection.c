#include "edit/selection.h"

#include "query/match.h"
#include "storage/links.h"
#include "storage/node.h"
#include "storage/values.h"

enum { RECORDS_AHEAD = 16 };

static void selection_reset(selection *picked) {
    for (uint32_t i = 0; picked->indexed && i < picked->picks.count; i++)
        picked->pick_of_chunk.items[picked->picks.items[i].chunk_id] = 0;
    picked->indexed = picked->single = false;
    picked->placeholder = (shoal_entity){0};
    picked->covered_count = 0;
    picked->dead_count = picked->picks.count = picked->masks.count = picked->list.count = 0;
}

static bool begin_listing(selection *picked, storage *store) {
    selection_reset(picked);
    picked->indexed = true;
    return VECTOR_EXTEND(store->memory, &picked->pick_of_chunk, table_limit(&store->chunks));
}

static NEVER_INLINE bool add_pick(selection *picked, storage *store, uint32_t chunk_id) {
    chunk *block = chunk_at(store, chunk_id);
    const uint32_t mask = picked->masks.count;
    if (!VECTOR_EXTEND(store->memory, &picked->masks, mask + bits_words(block->count)) ||
        !VECTOR_PUSH(store->memory, &picked->picks, (pick){block, chunk_id, 0, mask}))
        return false;
    picked->pick_of_chunk.items[chunk_id] = picked->picks.count;
    return true;
}

/* The list has room. */
static ALWAYS_INLINE bool pick_entity(selection *picked, storage *store, shoal_entity entity) {
    const record *found = record_find(&store->records, entity);
    if (!found) {
        picked->dead_count++;
        if (is_placeholder(entity)) picked->placeholder = entity;
        return true;
    }
    if (!picked->pick_of_chunk.items[found->chunk] && !add_pick(picked, store, found->chunk))
        return false;
    pick *one = &picked->picks.items[picked->pick_of_chunk.items[found->chunk] - 1];
    uint64_t *mask = picked->masks.items + one->mask;
    if (bits_test(mask, found->row)) return true;
    bits_set(mask, found->row);
    one->count++;
    VECTOR_PUT(&picked->list, entity);
    return true;
}

bool select_list(selection *picked, storage *store, const shoal_entity *entities, uint32_t count) {
    if (!begin_listing(picked, store) ||
        !VECTOR_RESERVE(store->memory, &picked->list, min_u32(count, store->records.live)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > RECORDS_AHEAD)
            record_prefetch(&store->records, entities[i + RECORDS_AHEAD]);
        if (!pick_entity(picked, store, entities[i])) return false;
    }
    return true;
}

/* One that was picked before came with its descendants. */
static bool pick_subtree(selection *picked, storage *store, shoal_entity root) {
    for (shoal_entity at = root; at.generation;) {
        const uint32_t before = picked->list.count;
        if (!VECTOR_ROOM(store->memory, &picked->list, 1) || !pick_entity(picked, store, at))
            return false;
        at = subtree_next(store, root, at, picked->list.count != before);
    }
    return true;
}

/* `spared` is a relation that is not followed, or null. */
static bool pick_cascading_sources(selection *picked, storage *store, shoal_entity target,
                                   const type *spared) {
    const link_index *index = &store->links;
    for (uint32_t at = link_index_first(index, target.index, NULL); at;
         at = link_index_next(index, at)) {
        if (spared && index->nodes.items[at].relation == spared->id) continue;
        if (link_node_cascades(store, at) &&
            !pick_subtree(picked, store, source_of_node(store, at)))
            return false;
    }
    return true;
}

static bool select_from_roots(selection *picked, storage *store, const shoal_entity *roots,
                              uint32_t count, bool cascades) {
    if (!begin_listing(picked, store)) return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = picked->list.count;
        picked->covered_count += selection_has(picked, store, roots[i]);
        if (!pick_subtree(picked, store, roots[i])) return false;
        for (; cascades && next < picked->list.count; next++) {
            if (!pick_cascading_sources(picked, store, picked->list.items[next], NULL))
                return false;
        }
    }
    return true;
}

bool select_subtrees(selection *picked, storage *store, const shoal_entity *roots, uint32_t count) {
    return select_from_roots(picked, store, roots, count, false);
}

bool select_doomed(selection *picked, storage *store, const shoal_entity *roots, uint32_t count) {
    return select_from_roots(picked, store, roots, count, true);
}

bool select_doomed_unlinked(selection *picked, storage *store, const shoal_entity *roots,
                            uint32_t count, const type *relation) {
    if (!select_list(picked, store, roots, count)) return false;
    const uint32_t root_count = picked->list.count;
    for (uint32_t i = 0; i < root_count; i++) {
        const shoal_node *node = node_of(store, picked->list.items[i]);
        for (shoal_entity child = node ? node->first_child : (shoal_entity){0}; child.generation;
             child = node_of(store, child)->next_sibling) {
            if (!pick_subtree(picked, store, child)) return false;
        }
    }
    for (uint32_t i = 0; i < picked->list.count; i++) {
        if (!pick_cascading_sources(picked, store, picked->list.items[i],
                                    i < root_count ? relation : NULL))
            return false;
    }
    return true;
}

bool selection_has(const selection *picked, const storage *store, shoal_entity entity) {
    const record *found = record_find(&store->records, entity);
    const uint32_t index = found ? picked->pick_of_chunk.items[found->chunk] : 0;
    return index &&
           bits_test(picked->masks.items + picked->picks.items[index - 1].mask, found->row);
}

static bool select_query(selection *picked, storage *store, query *target) {
    selection_reset(picked);
    if (!query_refresh(store, target) ||
        !VECTOR_RESERVE(store->memory, &picked->picks, query_chunk_count(target)))
        return false;
    for (uint32_t i = 0; i < query_chunk_count(target); i++) {
        const chunk_ref *listed = &query_chunks(target)[i];
        pick one = {listed->chunk, listed->chunk->id, listed->chunk->count, picked->masks.count};
        if (!VECTOR_ROOM(store->memory, &picked->masks, bits_words(one.count))) return false;
        uint64_t *mask = picked->masks.items + one.mask;
        const row_match rows =
            match_rows(target, one.chunk, query_positions(target, listed), unseen_by(target), mask);
        if (rows == ROWS_MASKED) {
            picked->masks.count += bits_words(one.count);
            one.count = bits_count(mask, one.count);
        }
        if (rows != ROWS_NONE) VECTOR_PUT(&picked->picks, one);
    }
    return true;
}

bool select_everything(selection *picked, storage *store) {
    selection_reset(picked);
    if (!VECTOR_RESERVE(store->memory, &picked->picks, store->chunks.count)) return false;
    EACH_CHUNK(block, store) VECTOR_PUT(&picked->picks, (pick){block, block->id, block->count, 0});
    return true;
}

bool select_sharing(selection *picked, storage *store, const shared_value *value) {
    selection_reset(picked);
    if (!value) return true;
    RING_EACH(partition_id, value_ring(store, value), value->first_partition) {
        RING_EACH(id, chunk_ring(store), partition_at(store, partition_id)->first_chunk) {
            if (!VECTOR_PUSH(store->memory, &picked->picks,
                             (pick){chunk_at(store, id), id, chunk_at(store, id)->count, 0}))
                return false;
        }
    }
    return true;
}

shoal_status select_targets(selection *picked, query_layer *queries, const call_site *site,
                            shoal_targets targets) {
    query *source;
    switch (targets.kind) {
    case SHOAL_TARGETS_LISTED:
        TRY(check_given(site, targets.entities || !targets.count, "the list of entities"));
        TRY(check_memory(site,
                         select_list(picked, queries->store, targets.entities, targets.count)));
        return check_real(site, picked->placeholder);
    case SHOAL_TARGETS_MATCHING:
        TRY(check_query(queries, site, targets.query, &source));
        return check_memory(site, select_query(picked, queries->store, source));
    case SHOAL_TARGETS_SUBTREE:
        TRY(check_real(site, targets.root));
        return check_memory(site, select_subtrees(picked, queries->store, &targets.root, 1));
    }
    return refuse_target_kind(site);
}

bool selection_make_list(selection *picked, memory *heap) {
    if (picked->list.count) return true;
    uint64_t total = 0;
    for (uint32_t i = 0; i < picked->picks.count; i++) total += picked->picks.items[i].count;
    if (!VECTOR_RESERVE(heap, &picked->list, total)) return false;
    for (uint32_t i = 0; i < picked->picks.count; i++) {
        const pick *one = &picked->picks.items[i];
        for (row_run rows = {0}; bits_next_run(pick_mask(picked, one), one->chunk->count, &rows);
             picked->list.count += rows.count) {
            memcpy(picked->list.items + picked->list.count, chunk_entities(one->chunk) + rows.first,
                   rows.count * sizeof(shoal_entity));
        }
    }
    return true;
}

void selection_free(selection *picked, memory *heap) {
    VECTOR_FREE(heap, &picked->picks);
    VECTOR_FREE(heap, &picked->masks);
    VECTOR_FREE(heap, &picked->list);
    VECTOR_FREE(heap, &picked->pick_of_chunk);
}
