/* A block pool's slabs, and the standard blocks in them. The pool's mutex is held. */
#ifndef SHOAL_BASE_SLAB_H
#define SHOAL_BASE_SLAB_H

#include "base/block_pool.h"

/* Clang tells of ASan only through __has_feature. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CLANG_ADDRESS_SANITIZER
#endif
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(CLANG_ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
#define POISON(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#define UNPOISON(address, size) ASAN_UNPOISON_MEMORY_REGION(address, size)
#else
#define POISON(address, size) ((void)0)
#define UNPOISON(address, size) ((void)0)
#endif

enum { SMALLEST_SLAB = 64 << 10, SLAB_ALIGNMENT = 4096, MOST_SLAB_BLOCKS = 128 };

/* A standard block cut into small ones: the first `cut` bytes are in use or on the `free` list. It
 * is in its class's open list while it has room. For the first block of a strip, `used` has a bit
 * for each slot. */
typedef struct split_block {
    struct split_block *previous, *next;
    uint8_t *base;
    union {
        void *free;
        uint64_t signature;
    };
    uint32_t used, cut;
} split_block;

typedef struct slab {
    uint8_t *base;
    uint32_t block_count, free_count;
    uint64_t free[MOST_SLAB_BLOCKS / 64];
    split_block split_blocks[];
} slab;

/* The index of the last slab that starts at or before `address`. */
INTERNAL uint32_t slab_index_of(const block_pool *pool, const void *address);

/* Whether the memory cap would leave as much again for other things. */
INTERNAL bool cap_allows_slab(const block_pool *pool, size_t bytes);

/* `least` is a power of two. False without memory. */
INTERNAL bool add_slab(block_pool *pool, size_t least);

/* Null without memory. */
INTERNAL split_block *take_standard(block_pool *pool);

/* The first of `count` neighbouring blocks, a power of two. Null if no slab has room for them. */
INTERNAL split_block *take_run(block_pool *pool, uint32_t count);
INTERNAL void return_standard(block_pool *pool, uint32_t slab_index, uint32_t first,
                              uint32_t count);

static inline uint32_t block_index_in(const block_pool *pool, const slab *owner,
                                      const void *block) {
    return (uint32_t)((size_t)((const uint8_t *)block - owner->base) >> pool->standard_class);
}

static inline void open_split_block(split_block **list, split_block *opened) {
    opened->previous = NULL;
    opened->next = *list;
    if (*list) (*list)->previous = opened;
    *list = opened;
}

static inline void close_split_block(split_block **list, split_block *closed) {
    *(closed->previous ? &closed->previous->next : list) = closed->next;
    if (closed->next) closed->next->previous = closed->previous;
}

#endif
