/* Visits the values in a chunk, wherever each kind keeps them. */
#ifndef SHOAL_STORAGE_VALUES_H
#define SHOAL_STORAGE_VALUES_H

#include "storage/buffer.h"
#include "storage/partition.h"

/* Values that lie side by side. */
typedef struct value_span {
    uint8_t *values;
    uint32_t count;
} value_span;

/* A buffer type has a span for each row, a tag none, and every other type one. */
static inline uint32_t chunk_span_count(const chunk *block, uint32_t position) {
    const archetype *shape = chunk_archetype(block);
    if (position >= shape->chunk_end) return 0;
    return type_is_buffer(shape->types[position]) ? block->count : 1;
}

static inline value_span chunk_span(const chunk *block, uint32_t position, uint32_t index) {
    const archetype *shape = chunk_archetype(block);
    if (type_is_buffer(shape->types[position])) {
        const buffer_cell *cell = chunk_buffer(block, position, index);
        return (value_span){buffer_items(shape->types[position], cell), cell->count};
    }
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
