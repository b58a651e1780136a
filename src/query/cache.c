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
            !VECTOR_PUSH(store->memory, &cache->archetypes, shape))
            return false;
        memcpy(cache->positions.items + cache->positions.count, positions,
               stride * sizeof *positions);
        cache->positions.count += stride;
        target->list_version++;
    }
    cache->archetypes_seen = shape->index + 1;
    return true;
}

static bool match_new_archetypes(storage *store, query *target) {
    query_cache *cache = &target->cache;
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

static int compare_sequences(const void *a, const void *b) {
    return compare_u64(((const partition_ref *)a)->sequence, ((const partition_ref *)b)->sequence);
}

static bool list_partitions_of(storage *store, query_cache *cache, uint32_t match) {
    const uint32_t first = cache->archetypes.items[match]->first_partition;
    const ring kind = archetype_ring(store);
    uint32_t oldest = 0;
    for (uint32_t id = ring_last(kind, first);
         id && partition_at(store, id)->sequence > cache->sequence_seen;
         id = ring_previous(kind, first, id))
        oldest = id;
    for (uint32_t id = oldest; id; id = ring_next(kind, first, id)) {
        if (!VECTOR_PUSH(store->memory, &cache->partitions,
                         (partition_ref){id, match, partition_at(store, id)->sequence}))
            return false;
    }
    return true;
}

/* A new partition comes after all older ones, so the list only grows at its end. */
static bool list_new_partitions(storage *store, query_cache *cache) {
    const uint32_t known = cache->partitions.count;
    for (uint32_t match = 0; match < cache->archetypes.count; match++) {
        if (cache->archetypes.items[match]->chunk_version <= cache->partitions_version ||
            list_partitions_of(store, cache, match))
            continue;
        cache->partitions.count = known;
        return false;
    }
    if (cache->partitions.count > known)
        vector_sort(cache->partitions.items + known, cache->partitions.count - known,
                    sizeof(partition_ref), compare_sequences);
    cache->sequence_seen = store->last_sequence;
    cache->partitions_version = store->chunk_version;
    return true;
}

static bool list_chunks_of(storage *store, query *target, const partition *part, uint32_t match) {
    RING_EACH(id, chunk_ring(store), part->first_chunk) {
        if (!VECTOR_PUSH(store->memory, &target->cache.chunks,
                         (chunk_ref){chunk_at(store, id), match * (target->term_count + 1), 0}))
            return false;
    }
    return true;
}

static bool list_all_chunks(storage *store, query *target) {
    query_cache *cache = &target->cache;
    bool listed = list_new_partitions(store, cache);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->partitions.count; i++) {
        const partition_ref known = cache->partitions.items[i];
        if (!table_has(&store->partitions, known.id)) continue;
        const partition *part = partition_at(store, known.id);
        if (part->sequence != known.sequence) continue;
        cache->partitions.items[kept++] = known;
        listed = listed && list_chunks_of(store, target, part, known.match);
    }
    cache->partitions.count = kept;
    return listed;
}

/* Matches are in the order of their archetypes. The count of them means none. */
static uint32_t match_of(const query_cache *cache, const archetype *shape) {
    uint32_t low = 0;
    for (uint32_t span = cache->archetypes.count; span > 1; span -= span / 2) {
        if (cache->archetypes.items[low + span / 2]->index <= shape->index) low += span / 2;
    }
    return low < cache->archetypes.count && cache->archetypes.items[low] == shape
               ? low
               : cache->archetypes.count;
}

static const shared_value *partition_value_of(const partition *part, uint32_t id) {
    const uint32_t position = archetype_position(part->archetype, id);
    return position == NO_POSITION ? NULL : partition_use(part, position)->value;
}

/* Walks the partitions of the rarest value, so that a filter costs what it returns. */
static bool list_filtered_chunks(storage *store, query *target) {
    const shared_value *values[SHOAL_MAX_FILTERS];
    const shared_value *rarest = NULL;
    for (uint32_t i = 0; i < target->filters.count; i++) {
        values[i] = shared_find(store, target->filters.types[i], filter_value(&target->filters, i));
        if (!values[i]) return true;
        if (!rarest || values[i]->references < rarest->references) rarest = values[i];
    }
    RING_EACH(id, value_ring(store, rarest), rarest->first_partition) {
        const partition *part = partition_at(store, id);
        const uint32_t match = match_of(&target->cache, part->archetype);
        bool passes = match < target->cache.archetypes.count;
        for (uint32_t i = 0; passes && i < target->filters.count; i++)
            passes = partition_value_of(part, values[i]->id) == values[i];
        if (passes && !list_chunks_of(store, target, part, match)) return false;
    }
    return true;
}

static shared_value *group_value(const query *target, const chunk_ref *listed) {
    const chunk *block = listed->chunk;
    return partition_use(block->partition, chunk_position(block, target->group_by->id))->value;
}

/* A counting sort, with groups in the order of their first chunks. */
static bool group_chunks(storage *store, query *target) {
    query_cache *cache = &target->cache;
    const uint32_t count = cache->chunks.count;
    u32_vector starts = {0};
    if (count == 0) return true;
    if (!VECTOR_RESERVE(store->memory, &cache->chunks, (uint64_t)count * 2) ||
        !VECTOR_EXTEND(store->memory, &starts, count + 1))
        return false;
    chunk_ref *unsorted =
        memcpy(cache->chunks.items + count, cache->chunks.items, count * sizeof(chunk_ref));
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
        cache->chunks.items[starts.items[unsorted[i].group]++] = unsorted[i];
        group_value(target, &unsorted[i])->scratch = 0;
    }
    VECTOR_FREE(store->memory, &starts);
    return true;
}

static bool chunk_list_is_stale(const query_cache *cache) {
    if (cache->chunk_version == 0) return true;
    for (uint32_t match = 0; match < cache->archetypes.count; match++) {
        if (cache->archetypes.items[match]->chunk_version > cache->chunk_version) return true;
    }
    return false;
}

bool query_catch_up(storage *store, query *target) {
    query_cache *cache = &target->cache;
    if (cache->reset_version != store->reset_version) query_forget_cache(store, target);
    if (!match_new_archetypes(store, target)) return false;
    if (target->filters.count || chunk_list_is_stale(cache)) {
        cache->chunk_version = 0;
        cache->chunks.count = 0;
        target->list_version++;
        if (!(target->filters.count ? list_filtered_chunks(store, target)
                                    : list_all_chunks(store, target)))
            return false;
        if (target->group_by && !group_chunks(store, target)) return false;
        if (target->first_rows &&
            !VECTOR_EXTEND(store->memory, &cache->first_rows, cache->chunks.count))
            return false;
    }
    cache->chunk_version = store->chunk_version;
    return true;
}

void query_forget_cache(storage *store, query *target) {
    query_cache *cache = &target->cache;
    VECTOR_FREE(store->memory, &cache->archetypes);
    VECTOR_FREE(store->memory, &cache->positions);
    VECTOR_FREE(store->memory, &cache->partitions);
    VECTOR_FREE(store->memory, &cache->chunks);
    VECTOR_FREE(store->memory, &cache->first_rows);
    *cache = (query_cache){.reset_version = store->reset_version};
}
