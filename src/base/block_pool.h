/* Blocks whose size is a power of two, named by its exponent, the size class. Standard blocks lie
 * in slabs. Smaller ones are cut from standard ones, those up to 256 KiB are runs of them, and
 * larger ones come straight from the allocator. A block is aligned to its size, up to 4096. Any
 * thread. */
#ifndef SHOAL_BASE_BLOCK_POOL_H
#define SHOAL_BASE_BLOCK_POOL_H

#include "base/bits.h"
#include "base/os.h"
#include "base/vector.h"

enum { SMALLEST_BLOCK_CLASS = 4, SMALLEST_STANDARD_CLASS = 14, LARGEST_STANDARD_CLASS = 18 };

/* A strip is a run of neighbouring standard blocks, whose users have one signature and share the
 * bytes out among themselves. Each has a slot, numbered from 0. */
enum { MOST_STRIP_SLOTS = 32, STRIP_BUCKETS = 16, RUN_ORDERS = 6 };

/* `slabs` are in address order, none before `open_slab` has a free block, and none before
 * `roomy_slab[n]` room for a run of 2^n. */
typedef struct block_pool {
    memory *memory;
    uint32_t standard_class, open_slab, roomy_slab[RUN_ORDERS];
    VECTOR(struct slab *) slabs;
    struct slab *filling; /* Gave the last single block, if none was freed since. */
    struct split_block *open_split_blocks[LARGEST_STANDARD_CLASS];
    struct split_block *open_strips[STRIP_BUCKETS]; /* By signature. */
    size_t slab_bytes, used_slab_bytes;
    os_mutex
        mutex; /* Storage also holds it while it registers a type, for those who prepare scenes. */
} block_pool;

static inline size_t class_bytes(uint32_t size_class) {
    return (size_t)1 << size_class;
}
static inline uint32_t class_for_bytes(size_t bytes) {
    return max_u32(SMALLEST_BLOCK_CLASS, ceil_log2(bytes));
}

/* Null on failure. Standard blocks come lowest address first, which keeps chunks in order. */
INTERNAL void *block_allocate(block_pool *pool, uint32_t size_class);

/* Null is ignored. */
INTERNAL void block_free(block_pool *pool, void *block, uint32_t size_class);

/* A strip must fit the largest slab. */
static inline uint32_t strip_slots(const block_pool *pool) {
    return min_u32(MOST_STRIP_SLOTS, (uint32_t)(OS_HUGE_PAGE >> pool->standard_class));
}

/* Takes the lowest free slot of a strip, and returns the strip. Null if a block of its own would be
 * better, or without memory. */
INTERNAL void *strip_take(block_pool *pool, uint64_t signature, uint32_t *slot);
INTERNAL void strip_release(block_pool *pool, void *strip, uint32_t slot);

/* Frees the slabs that hold no block. */
INTERNAL void block_pool_trim(block_pool *pool);

#endif
