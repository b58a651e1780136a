#include "storage/type_index.h"

enum { FEWEST_EVENTS = 128, CHUNKS_FOR_AN_EVENT = 16 };

static uint8_t *start_of(const chunk *block, uint32_t position) {
    const bool has_value = position < chunk_archetype(block)->chunk_end;
    return has_value ? (uint8_t *)location_value((location){(chunk *)block, 0, position})
                     : (uint8_t *)block;
}

void chunk_update_indices(const chunk *block, bool present) {
    const archetype *shape = chunk_archetype(block);
    for (uint32_t i = 0; shape->has_indexed_type && i < shape->count; i++) {
        if (type_is_indexed(shape->types[i]))
            shape->types[i]->starts.items[block->id] = present ? start_of(block, i) : NULL;
    }
}

static void index_archetype(const storage *store, archetype *shape, type *component) {
    const uint32_t position = archetype_position(shape, component->id);
    shape->has_indexed_type = true;
    RING_EACH(partition_id, archetype_ring(store), shape->first_partition) {
        RING_EACH(id, chunk_ring(store), partition_at(store, partition_id)->first_chunk) {
            component->starts.items[id] = start_of(chunk_at(store, id), position);
        }
    }
}

bool type_make_index(storage *store, type *component) {
    const shoal_kind kind = component->desc.kind;
    ASSERT(type_on_entities(component));
    if (type_is_indexed(component)) return true;
    if (!VECTOR_ROOM(store->memory, &store->indexed_types, 1) ||
        !VECTOR_EXTEND(store->memory, &component->starts, max_u32(1, store->chunk_id_room)))
        return false;
    VECTOR_PUT(&store->indexed_types, component);
    component->stride = kind == SHOAL_DATA || kind == SHOAL_BUFFER ? component->cell_size : 0;
    if (kind != SHOAL_TAG && kind != SHOAL_BUFFER) component->indexed_size = component->desc.size;
    if (component->id >= store->archetypes_by_type.count) return true;
    const u32_vector *shapes = &store->archetypes_by_type.items[component->id];
    for (uint32_t i = 0; i < shapes->count; i++)
        index_archetype(store, store->archetypes.items[shapes->items[i]], component);
    return true;
}

void type_indices_drop(storage *store, bool all) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < store->indexed_types.count; i++) {
        type *component = store->indexed_types.items[i];
        if (component->index_is_pinned && !all) {
            store->indexed_types.items[kept++] = component;
        } else {
            VECTOR_FREE(store->memory, &component->starts);
            component->indexed_size = SIZE_MAX;
        }
    }
    store->indexed_types.count = kept;
    VECTOR_SHRINK(store->memory, &store->indexed_types);
}

/* Past so many events, listing a query's chunks anew is about as quick as following the log. */
static uint32_t events_for(uint32_t chunk_ids) {
    return chunk_ids ? 1U << ceil_log2(max_u32(FEWEST_EVENTS, chunk_ids / CHUNKS_FOR_AN_EVENT)) : 0;
}

static bool make_room_for_ids(storage *store) {
    const uint32_t limit = table_limit(&store->chunks);
    if (limit <= store->chunk_id_room) return true;
    for (uint32_t i = 0; i < store->indexed_types.count; i++) {
        if (!VECTOR_EXTEND(store->memory, &store->indexed_types.items[i]->starts, limit))
            return false;
    }
    if (events_for(limit) > store->log.count) {
        if (!VECTOR_EXTEND(store->memory, &store->log, events_for(limit))) return false;
        store->log_start = store->chunk_version;
    }
    store->chunk_id_room = limit;
    return true;
}

uint32_t chunk_id_take(storage *store) {
    const uint32_t id = table_take(store->memory, &store->chunks);
    if (!id || make_room_for_ids(store)) return id;
    table_release(&store->chunks, id);
    return 0;
}

bool chunk_id_reach(storage *store, uint32_t id) {
    return table_reach(store->memory, &store->chunks, id) && make_room_for_ids(store);
}

void chunk_ids_trim(storage *store) {
    store->chunk_id_room = min_u32(store->chunk_id_room, table_limit(&store->chunks));
    for (uint32_t i = 0; i < store->indexed_types.count; i++) {
        store->indexed_types.items[i]->starts.count = max_u32(1, store->chunk_id_room);
        VECTOR_SHRINK(store->memory, &store->indexed_types.items[i]->starts);
    }
    if (store->log.count == events_for(store->chunk_id_room)) return;
    store->log.count = events_for(store->chunk_id_room);
    store->log_start = store->chunk_version;
    VECTOR_SHRINK(store->memory, &store->log);
}
