#include "edit/selection.h"

#include "query/match.h"

enum { RECORDS_AHEAD = 16 };

static NEVER_INLINE bool add_pick(selection *picked, storage *store, uint32_t chunk_id) {
    chunk *block = chunk_at(store, chunk_id);
    const uint32_t mask = picked->masks.count;
    if (!VECTOR_EXTEND(store->memory, &picked->masks, mask + bits_words(block->count)) ||
        !VECTOR_PUSH(store->memory, &picked->picks, (pick){block, 0, mask}))
        return false;
    picked->pick_of_chunk.items[chunk_id] = picked->picks.count;
    return true;
}

static bool pick_listed(selection *picked, storage *store, const shoal_entity *entities,
                        uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > RECORDS_AHEAD)
            record_prefetch(&store->records, entities[i + RECORDS_AHEAD]);
        const record *found = record_find(&store->records, entities[i]);
        if (!found) {
            picked->dead_count++;
            if (is_placeholder(entities[i])) picked->placeholder = entities[i];
            continue;
        }
        if (!picked->pick_of_chunk.items[found->chunk] && !add_pick(picked, store, found->chunk))
            return false;
        pick *one = &picked->picks.items[picked->pick_of_chunk.items[found->chunk] - 1];
        uint64_t *mask = picked->masks.items + one->mask;
        if (bits_test(mask, found->row)) continue;
        bits_set(mask, found->row);
        one->count++;
        VECTOR_PUT(&picked->list, entities[i]);
    }
    return true;
}

bool select_list(selection *picked, storage *store, const shoal_entity *entities, uint32_t count) {
    picked->placeholder = (shoal_entity){0};
    picked->dead_count = picked->picks.count = picked->masks.count = picked->list.count = 0;
    if (!VECTOR_EXTEND(store->memory, &picked->pick_of_chunk, table_limit(&store->chunks)) ||
        !VECTOR_RESERVE(store->memory, &picked->list, min_u32(count, store->records.live)))
        return false;
    const bool complete = pick_listed(picked, store, entities, count);
    for (uint32_t i = 0; i < picked->picks.count; i++)
        picked->pick_of_chunk.items[picked->picks.items[i].chunk->id] = 0;
    return complete;
}

static bool select_query(selection *picked, storage *store, query *target) {
    picked->picks.count = picked->masks.count = picked->list.count = 0;
    if (!query_refresh(store, target) ||
        !VECTOR_RESERVE(store->memory, &picked->picks, target->cache.chunks.count))
        return false;
    for (uint32_t i = 0; i < target->cache.chunks.count; i++) {
        const chunk_ref *listed = &target->cache.chunks.items[i];
        pick one = {listed->chunk, listed->chunk->count, picked->masks.count};
        if (!VECTOR_ROOM(store->memory, &picked->masks, bits_words(one.count))) return false;
        uint64_t *mask = picked->masks.items + one.mask;
        const row_match rows =
            match_rows(target, one.chunk, query_positions(target, listed), target->last_seen, mask);
        if (rows == ROWS_MASKED) {
            picked->masks.count += bits_words(one.count);
            one.count = bits_count(mask, one.count);
        }
        if (rows != ROWS_NONE) VECTOR_PUT(&picked->picks, one);
    }
    return true;
}

shoal_status select_targets(selection *picked, query_layer *queries, const call_site *site,
                            shoal_targets targets) {
    if (!targets.by_query) {
        TRY(check_given(site, targets.entities || !targets.count, "the list of entities"));
        TRY(check_memory(site,
                         select_list(picked, queries->store, targets.entities, targets.count)));
        return check_real(site, picked->placeholder);
    }
    query *source;
    TRY(check_query(queries, site, targets.query, &source));
    return check_memory(site, select_query(picked, queries->store, source));
}

void selection_free(selection *picked, memory *heap) {
    VECTOR_FREE(heap, &picked->picks);
    VECTOR_FREE(heap, &picked->masks);
    VECTOR_FREE(heap, &picked->list);
    VECTOR_FREE(heap, &picked->pick_of_chunk);
}
