/* A chunk: its header, its columns, and its side block of stamps, bits and chunk values. */
#ifndef SHOAL_STORAGE_CHUNK_H
#define SHOAL_STORAGE_CHUNK_H

#include "base/atomics.h"
#include "storage/layout.h"

/* Rows [0, count) are live, and each row's record points back here. Between calls no chunk is
 * empty, and a chunk is in its partition's open list exactly if it has room. */
struct chunk {
    uint8_t *data;
    const chunk_layout *layout;
    uint64_t *side;
    partition *partition;
    uint32_t count, id;
    ring_link in_partition, in_open;
    struct chunk_copy *copy; /* A checkpoint's, until the chunk is next written. Atomic. */
};
_Static_assert(sizeof(chunk) <= TABLE_ITEM_BYTES, "a chunk's header is one cache line");

static inline chunk *chunk_at(const storage *store, uint32_t id) {
    return table_at(&store->chunks, id);
}
static inline archetype *chunk_archetype(const chunk *block) {
    return block->layout->archetype;
}

static inline bool chunk_is_standard(const storage *store, const chunk *block) {
    return block->layout->data_class == store->blocks.standard_class;
}
static inline uint32_t chunk_room(const chunk *block) {
    return block->layout->capacity - block->count;
}
static inline uint32_t chunk_position(const chunk *block, uint32_t id) {
    return position_find(block->layout->positions, id);
}

static inline shoal_entity *chunk_entities(const chunk *block) {
    return (shoal_entity *)(block->data + block->layout->entities_offset);
}

static inline uint8_t *chunk_cell(const chunk *block, uint32_t position, uint32_t row) {
    const place *column = &block->layout->places[position];
    return block->data + column->offset + (size_t)row * column->size;
}

static inline uint8_t *chunk_value(const chunk *block, uint32_t position) {
    return (uint8_t *)block->side + block->layout->places[position].offset;
}

/* Null unless the type is enableable. */
static inline enabled_bits *chunk_bits(const chunk *block, uint32_t position) {
    const uint32_t offset = block->layout->places[position].bits;
    return offset ? (enabled_bits *)((uint8_t *)block->side + offset) : NULL;
}

static inline bool chunk_row_enabled(const chunk *block, uint32_t position, uint32_t row) {
    const enabled_bits *bits = chunk_bits(block, position);
    return !bits || !(ATOMIC_PEEK(&bits->disabled[row / 64]) >> row % 64 & 1);
}

static inline uint64_t *chunk_order_stamp(const chunk *block) {
    return block->side;
}
static inline uint64_t *chunk_stamp(const chunk *block, uint32_t position) {
    return block->side + 1 + position;
}

/* Atomic, since disjoint writes and waived lookups stamp from several workers. */
static ALWAYS_INLINE void stamp_raise(uint64_t *latest, uint64_t stamp) {
    if (ATOMIC_PEEK(latest) < stamp) ATOMIC_POKE(latest, stamp);
}

static inline void resource_mark_written(type *resource, uint64_t stamp) {
    const uint64_t latest = ATOMIC_PEEK(&resource->resource_stamp);
    if (latest < stamp) {
        ATOMIC_POKE(&resource->earlier_stamp, latest);
        ATOMIC_STORE(&resource->resource_stamp, stamp);
    }
    if (!ATOMIC_PEEK(&resource->written_since_serial))
        ATOMIC_POKE(&resource->written_since_serial, true);
}

/* For a chunk that gets rows or keys which the index of keys may not have seen. */
static inline void chunk_mark_keys_unread(const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    if (shape->traits & HAS_KEY) keys_mark_unread(shape->keys, block->id);
}

/* Every change to a chunk comes through here, or the next checkpoint would keep its old copy. */
static ALWAYS_INLINE void chunk_leave_copy(chunk *block) {
    if (ATOMIC_PEEK(&block->copy)) ATOMIC_POKE(&block->copy, NULL);
}

static ALWAYS_INLINE void chunk_mark_written(chunk *block, uint32_t position, uint64_t stamp) {
    stamp_raise(chunk_stamp(block, position), stamp);
    chunk_leave_copy(block);
    if (position == block->layout->key_position) chunk_mark_keys_unread(block);
}

static ALWAYS_INLINE void chunk_mark_flipped(chunk *block, uint32_t position, enabled_bits *bits,
                                             bool enabled, uint64_t stamp) {
    stamp_raise(&bits->flip_stamps[enabled], stamp);
    chunk_mark_written(block, position, stamp);
}

static inline void chunk_mark_reordered(const storage *store, chunk *block) {
    *chunk_order_stamp(block) = storage_now(store);
    chunk_leave_copy(block);
}

/* Gives a header a layout and blocks. With about a strip's worth of `peers`, standard chunks that
 * the archetype has or is about to get, it joins a strip. False without memory. Any thread that
 * owns the archetype. */
INTERNAL bool chunk_allocate_blocks(storage *store, chunk *block, archetype *shape,
                                    uint32_t size_class, uint32_t peers);
INTERNAL void chunk_free_blocks(storage *store, const chunk *block);

/* The live rows of each column, and the entities, between chunks with the same columns. */
INTERNAL void chunk_copy_columns(const chunk *to, const chunk *from);

/* One type's stamp, bits and chunk value. */
INTERNAL void chunk_copy_side_of(const chunk *to, uint32_t position, const chunk *from,
                                 uint32_t source);

/* An empty chunk in no partition, or null without memory. `rows` are about to join the archetype.
 */
INTERNAL chunk *chunk_create(storage *store, archetype *shape, uint32_t size_class, uint32_t rows);
INTERNAL void chunk_destroy(storage *store, chunk *block);

/* Copies the rows to blocks of another size class. False without memory. */
INTERNAL bool chunk_copy_resized(storage *store, const chunk *block, uint32_t size_class,
                                 outgrown_blocks *copy);

/* Exchanges the chunk's blocks for others with the same rows. The partition's lists are the
 * caller's. */
INTERNAL void chunk_swap_blocks(chunk *block, outgrown_blocks *other);

static inline void outgrown_free(storage *store, const outgrown_blocks *old) {
    chunk_free_blocks(store, &(chunk){.data = old->data, .side = old->side, .layout = old->layout});
}

/* A zeroed side block, or null without memory. */
INTERNAL uint64_t *side_allocate(storage *store, const chunk_layout *layout);

/* Gives the chunk a layout with the same columns, along `step`. `side` is from side_allocate, or
 * null if the edge leaves the side block as it is. */
INTERNAL void chunk_relabel(storage *store, chunk *block, const chunk_layout *layout,
                            uint64_t *side, const edge *step);

/* Brings the types' counts of enabled chunks up to date with the chunk's rows. */
INTERNAL void chunk_recount_enabled(storage *store, const chunk *block);

/* For a chunk in which other workers may be switching rows too. */
INTERNAL void chunk_enable_shared_row(storage *store, chunk *block, uint32_t position, uint32_t row,
                                      bool enabled, uint64_t stamp);

/* These two are for the only worker that may write the type in this chunk. */
INTERNAL void chunk_enable_rows(storage *store, chunk *block, uint32_t position, row_run rows,
                                bool enabled, uint64_t stamp);

static ALWAYS_INLINE void chunk_enable_row(storage *store, chunk *block, uint32_t position,
                                           uint32_t row, bool enabled, uint64_t stamp) {
    enabled_bits *bits =
        (enabled_bits *)((uint8_t *)block->side + block->layout->places[position].bits);
    if (bits_test(bits->disabled, row) != enabled) return;
    const uint32_t disabled_count = bits->disabled_count + (enabled ? UINT32_MAX : 1);
    if (!bits->counted || disabled_count == block->count) {
        chunk_enable_rows(store, block, position, (row_run){row, 1}, enabled, stamp);
        return;
    }
    bits->disabled[row / 64] ^= (uint64_t)1 << row % 64;
    bits->disabled_count = disabled_count;
    chunk_mark_flipped(block, position, bits, enabled, stamp);
}

#endif
