/* All of a world's memory comes through here, counted and capped. Any thread. */
#ifndef SHOAL_BASE_MEMORY_H
#define SHOAL_BASE_MEMORY_H

#include "base/internal.h"
#include <shoal/world.h>

typedef struct memory {
    shoal_allocator allocator;
    size_t cap;
    size_t used, peak;    /* Atomic. */
    uint32_t cap_refused; /* Whether the cap caused the latest failure. Atomic. */
} memory;

enum { DEFAULT_ALIGNMENT = 16 };

INTERNAL void memory_init(memory *heap, const shoal_world_desc *desc);

/* Null on failure. `size` is not zero. */
INTERNAL void *memory_allocate(memory *heap, size_t size, size_t alignment);

/* Null is ignored. */
INTERNAL void memory_free(memory *heap, void *pointer, size_t size, size_t alignment);

/* Zeroed, and on cache lines of its own, so that workers never share one by accident. */
INTERNAL void *memory_new(memory *heap, size_t size);
INTERNAL void memory_delete(memory *heap, void *pointer, size_t size);

/* Allocations that are all freed together. Starts as zero. */
typedef struct arena {
    struct arena_block *last;
} arena;

/* A copy of `from`, or zeros if that is null. */
INTERNAL void *arena_copy(memory *heap, arena *owner, const void *from, size_t size,
                          size_t alignment);
INTERNAL const char *arena_text(memory *heap, arena *owner, const char *text);
INTERNAL void arena_free(memory *heap, arena *owner);

#endif
