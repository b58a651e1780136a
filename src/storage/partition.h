/* Partitions: an archetype's chunks that have one tuple of shared values. */
#ifndef SHOAL_STORAGE_PARTITION_H
#define SHOAL_STORAGE_PARTITION_H

#include "storage/chunk.h"
#include "storage/shared.h"

typedef struct shared_use {
    shared_value *value; /* Holds a reference. */
    ring_link link;      /* Among the value's partitions. */
} shared_use;

/* Between calls a partition has a chunk, and `incoming` and `claimed`, with which a bulk move
 * plans, are zero. New rows go to the first open chunk. `room` is the sum of the chunks' room. A
 * freed partition has sequence 0. */
struct partition {
    archetype *archetype;
    shared_use *uses; /* One for each shared type. */
    uint64_t sequence;
    ring_link in_world, in_archetype;
    uint32_t id, first_chunk, first_open, room;
    uint32_t incoming;
    bool claimed;
};
_Static_assert(sizeof(partition) <= TABLE_ITEM_BYTES, "a partition is one cache line");

static inline partition *partition_at(const storage *store, uint32_t id) {
    return table_at(&store->partitions, id);
}

static inline shared_use *partition_use(const partition *part, uint32_t position) {
    return &part->uses[position - part->archetype->column_end];
}

static inline const void *partition_shared_bytes(const partition *part, uint32_t position) {
    return shared_bytes(partition_use(part, position)->value, part->archetype->types[position]);
}

enum { LINK_FIRST, LINK_SECOND };

static inline ring_link *chunk_link(const void *store, uint32_t which, uint32_t id) {
    chunk *block = chunk_at(store, id);
    return which == LINK_FIRST ? &block->in_partition : &block->in_open;
}

static inline ring_link *partition_link(const void *store, uint32_t which, uint32_t id) {
    partition *part = partition_at(store, id);
    return which == LINK_FIRST ? &part->in_world : &part->in_archetype;
}

static inline ring_link *use_link(const void *store, uint32_t type_id, uint32_t id) {
    const partition *part = partition_at(store, id);
    return &partition_use(part, archetype_position(part->archetype, type_id))->link;
}

static inline ring chunk_ring(const storage *store) {
    return (ring){chunk_link, store, LINK_FIRST};
}
static inline ring open_ring(const storage *store) {
    return (ring){chunk_link, store, LINK_SECOND};
}
static inline ring world_ring(const storage *store) {
    return (ring){partition_link, store, LINK_FIRST};
}
static inline ring archetype_ring(const storage *store) {
    return (ring){partition_link, store, LINK_SECOND};
}
static inline ring value_ring(const storage *store, const shared_value *value) {
    return (ring){use_link, store, value->id};
}

/* The partition has one. */
static inline chunk *partition_last_chunk(const storage *store, const partition *part) {
    return chunk_at(store, ring_last(chunk_ring(store), part->first_chunk));
}

/* Finds or makes a partition; `values` are in the archetype's order. Null without memory. A new one
 * must get rows, or go to partition_settle. */
INTERNAL partition *partition_of(storage *store, archetype *shape, shared_value *const *values);

/* The same for values that the caller interned, of which it got `count`. Releases them. */
INTERNAL partition *partition_of_interned(storage *store, archetype *shape,
                                          shared_value *const *values, uint32_t count);

/* Gives it the next sequence number. */
INTERNAL void partition_move_to_end(storage *store, partition *part);

/* Where `source`'s rows go along `step`. `value`, if not null, replaces its type's or is added. */
INTERNAL partition *partition_along(storage *store, const partition *source, const edge *step,
                                    shared_value *value);

INTERNAL bool partition_grow(storage *store, partition *part, uint32_t rows);

/* Makes room for `rows`. Even after a failure it may leave empty chunks for partition_settle, and a
 * grown one for partitions_settle_growth. */
static inline bool partition_reserve(storage *store, partition *part, uint32_t rows) {
    return part->room >= rows || partition_grow(store, part, rows);
}

/* Frees the empty chunks at the end, and the partition if that is all of them. */
INTERNAL void partition_settle(storage *store, partition *part);

INTERNAL void partition_attach(storage *store, partition *part, chunk *block);

/* Frees the partition if that was its last chunk. */
INTERNAL void partition_detach(storage *store, chunk *block);

/* Ends a change: frees what chunks grew out of or, unless `keep`, moves them back there. */
INTERNAL void partitions_settle_growth(storage *store, bool keep);

/* Moves a chunk to smaller blocks, if there is memory for them. */
INTERNAL void partition_shrink_chunk(storage *store, chunk *block, uint32_t size_class);

/* The rows themselves are the caller's. */
INTERNAL void partition_set_chunk_count(storage *store, chunk *block, uint32_t count);

#endif
