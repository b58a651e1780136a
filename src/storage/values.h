/* Visits the values in a chunk, wherever each kind keeps them. */
#ifndef SHOAL_STORAGE_VALUES_H
#define SHOAL_STORAGE_VALUES_H

#include "storage/life_cycle.h"
#include "storage/partition.h"

/* A buffer type has a span for each row, a tag none, and every other type one. */
static inline uint32_t chunk_span_count(const chunk *block, uint32_t position) {
    const archetype *shape = chunk_archetype(block);
    if (position >= shape->chunk_end) return 0;
    return cells_hold_items(shape->types[position]) ? block->count : 1;
}

static inline value_span chunk_span(const chunk *block, uint32_t position, uint32_t index) {
    const archetype *shape = chunk_archetype(block);
    if (cells_hold_items(shape->types[position]))
        return cell_values(shape->types[position], chunk_cell(block, position, index));
    if (position < shape->column_end)
        return (value_span){chunk_cell(block, position, 0), block->count};
    if (position < shape->shared_end)
        return (value_span){(uint8_t *)partition_shared_bytes(block->partition, position), 1};
    return (value_span){chunk_value(block, position), 1};
}

/* Every chunk, in iteration order, starting from null. Null after the last. */
static inline chunk *storage_next_chunk(const storage *store, const chunk *block) {
    uint32_t id =
        block ? ring_next(chunk_ring(store), block->partition->first_chunk, block->id) : 0;
    if (id) return chunk_at(store, id);
    id = block ? ring_next(world_ring(store), store->first_partition, block->partition->id)
               : store->first_partition;
    return id ? chunk_at(store, partition_at(store, id)->first_chunk) : NULL;
}

#define EACH_CHUNK(block, store)                                \
    for (chunk *block = storage_next_chunk(store, NULL); block; \
         block = storage_next_chunk(store, block))

#endif
