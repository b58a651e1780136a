/* Adding, filling, copying and removing rows. Nothing here allocates or fails. */
#ifndef SHOAL_STORAGE_ROWS_H
#define SHOAL_STORAGE_ROWS_H

#include "storage/partition.h"

/* A live entity's row. `chunk` is null for a dead entity, and `position` is NO_POSITION where the
 * type is absent. */
typedef struct location {
    chunk *chunk;
    uint32_t row, position;
} location;

static ALWAYS_INLINE location locate(const storage *store, shoal_entity entity, uint32_t id) {
    const record *found = record_find(&store->records, entity);
    if (!found) return (location){NULL, 0, NO_POSITION};
    chunk *block = chunk_at(store, found->chunk);
    return (location){block, found->row, chunk_position(block, id)};
}

/* The data, shared or chunk value at a location that has it. */
static inline const void *location_value(location at) {
    const archetype *shape = chunk_archetype(at.chunk);
    if (at.position < shape->column_end) return chunk_cell(at.chunk, at.position, at.row);
    if (at.position < shape->shared_end)
        return partition_shared_bytes(at.chunk->partition, at.position);
    return chunk_value(at.chunk, at.position);
}

/* The partition has room. */
static inline chunk *partition_open_chunk(const storage *store, const partition *part) {
    ASSERT(part->room && part->first_open);
    return chunk_at(store, part->first_open);
}

/* Counts in rows that were written after the chunk's last. It may be in no partition yet. */
static ALWAYS_INLINE void rows_added(storage *store, chunk *block, uint32_t count) {
    block->count += count;
    chunk_mark_reordered(store, block);
    if (chunk_archetype(block)->enableable_count) chunk_recount_enabled(store, block);
    if (!block->partition) return;
    block->partition->room -= count;
    if (chunk_room(block) == 0)
        ring_remove(open_ring(store), &block->partition->first_open, block->id);
}

/* rows_added, which also stamps every type as changed. */
static inline void rows_count_as_new(storage *store, chunk *block, uint32_t count) {
    const uint64_t now = storage_now(store);
    uint64_t *stamps = chunk_stamp(block, 0);
    for (uint32_t i = 0, stamped = chunk_archetype(block)->stamped_end; i < stamped; i++)
        stamps[i] = now;
    rows_added(store, block, count);
}

/* Counts in `count` rows after the last, and stamps all as changed. Their entities, records and
 * columns are the caller's to fill. Needs room. */
INTERNAL row_run rows_open(storage *store, chunk *block, uint32_t count);

/* Writes one value to rows of a column, or as the chunk's value, and stamps it. Null is the
 * default. Other kinds are only stamped. */
INTERNAL void rows_fill(storage *store, chunk *block, uint32_t position, row_run rows,
                        const void *value);

/* Copies rows to the end of `target` along `step`, with their bits and pending changes, and points
 * their records there. An added column is the caller's to fill. */
INTERNAL void rows_copy(storage *store, chunk *target, const chunk *source, row_run rows,
                        const edge *step);

/* rows_copy and row_remove, for the one row of `moved`. */
INTERNAL void row_move(storage *store, chunk *target, chunk *source, uint32_t row, const edge *step,
                       shoal_entity moved);

/* Drop rows whose records are already dealt with, fill the holes from the end, and free an emptied
 * chunk. `marked` has `count` bits set, or is null for all rows. */
INTERNAL void row_remove(storage *store, chunk *block, uint32_t row);
INTERNAL void rows_remove_marked(storage *store, chunk *block, const uint64_t *marked,
                                 uint32_t count);
INTERNAL void rows_remove_last(storage *store, chunk *block, uint32_t count);

#endif
