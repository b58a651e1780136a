/* Keeps a query's list of chunks current, by catching up with storage when it is next used. */
#include "query/match.h"

/* The archetypes of the rarest type that the query requires. Null if it requires none. */
static const u32_vector *fewest_candidates(const storage *store, const query *target) {
    static const u32_vector none = {0};
    const u32_vector *fewest = NULL;
    for (uint32_t i = 0; i < target->term_count; i++) {
        const query_term *term = &target->terms[i];
        if (!term_requires_type(term)) continue;
        if (term->type->id >= store->archetypes_by_type.count) return &none;
        const u32_vector *listed = &store->archetypes_by_type.items[term->type->id];
        if (!fewest || listed->count < fewest->count) fewest = listed;
    }
    return fewest;
}

static bool match_new_archetype(storage *store, query *target, archetype *shape) {
    query_cache *cache = &target->cache;
    const uint32_t stride = target->term_count + 1;
    uint16_t positions[SHOAL_MAX_TERMS + 1];
    if (match_archetype(target, shape, positions)) {
        if (!VECTOR_ROOM(store->memory, &cache->positions, stride) ||
            !chunk_list_add_archetype(store, &cache->list, shape->index))
            return false;
        memcpy(cache->positions.items + cache->positions.count, positions,
               stride * sizeof *positions);
        cache->positions.count += stride;
    }
    cache->archetypes_seen = shape->index + 1;
    return true;
}

bool query_match_archetypes(storage *store, query *target) {
    query_cache *cache = &target->cache;
    if (cache->reset_version != store->reset_version) query_forget_cache(store, target);
    if (cache->archetypes_seen == store->archetypes.count) return true;
    const u32_vector *candidates = fewest_candidates(store, target);
    const uint32_t end = candidates ? candidates->count : store->archetypes.count;
    uint32_t next = candidates ? end : cache->archetypes_seen;
    while (candidates && next && candidates->items[next - 1] >= cache->archetypes_seen) next--;
    for (; next < end; next++) {
        if (!match_new_archetype(
                store, target,
                store->archetypes.items[candidates ? candidates->items[next] : next]))
            return false;
    }
    cache->archetypes_seen = store->archetypes.count;
    return true;
}

static shared_value *group_value(const query *target, const chunk_ref *listed) {
    const chunk *block = listed->chunk;
    return partition_use(block->partition, chunk_position(block, target->group_by->id))->value;
}

/* A counting sort, with groups in the order of their first chunks. */
static bool group_chunks(storage *store, query *target) {
    query_cache *cache = &target->cache;
    chunk_ref *unsorted = cache->list.chunks.items;
    const uint32_t count = query_chunk_count(target);
    u32_vector starts = {0};
    if (count == 0) return true;
    if (!VECTOR_EXTEND(store->memory, &cache->grouped, count) ||
        !VECTOR_EXTEND(store->memory, &starts, count + 1))
        return false;
    uint32_t groups = 0;
    for (uint32_t i = 0; i < count; i++) {
        shared_value *value = group_value(target, &unsorted[i]);
        if (!value->scratch) value->scratch = ++groups;
        unsorted[i].group = value->scratch - 1;
        starts.items[value->scratch]++;
    }
    for (uint32_t group = 0; group < groups; group++)
        starts.items[group + 1] += starts.items[group];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = starts.items[unsorted[i].group]++;
        cache->grouped.items[index] = unsorted[i];
        unsorted[i].group = index;
        group_value(target, &unsorted[i])->scratch = 0;
    }
    VECTOR_FREE(store->memory, &starts);
    return true;
}

bool query_catch_up(storage *store, query *target) {
    query_cache *cache = &target->cache;
    if (!query_match_archetypes(store, target)) return false;
    const list_outcome outcome = chunk_list_catch_up(store, &cache->list, &target->filters);
    if (outcome != LIST_CHANGED) return outcome == LIST_SAME;
    if ((!target->group_by || group_chunks(store, target)) &&
        (!target->first_rows ||
         VECTOR_EXTEND(store->memory, &cache->first_rows, query_chunk_count(target))))
        return true;
    cache->list.version = cache->list.chunks.count = 0;
    return false;
}

void query_forget_cache(storage *store, query *target) {
    query_cache *cache = &target->cache;
    chunk_list_free(store->memory, &cache->list);
    VECTOR_FREE(store->memory, &cache->positions);
    VECTOR_FREE(store->memory, &cache->grouped);
    VECTOR_FREE(store->memory, &cache->first_rows);
    *cache =
        (query_cache){.list.stride = target->term_count + 1, .reset_version = store->reset_version};
}
