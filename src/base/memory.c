#include "base/memory.h"

#include "base/atomics.h"
#include "base/os.h"

struct arena_block {
    struct arena_block *previous;
    size_t size, alignment;
};

void memory_init(memory *heap, const shoal_world_desc *desc) {
    *heap = (memory){.allocator = desc->allocator,
                     .cap = desc->memory_cap ? desc->memory_cap : SIZE_MAX};
    if (!heap->allocator.allocate) heap->allocator = (shoal_allocator){os_allocate, os_free, NULL};
}

void *memory_allocate(memory *heap, size_t size, size_t alignment) {
    ASSERT(size != 0);
    size_t used = ATOMIC_PEEK(&heap->used);
    do {
        if (size > heap->cap - used) {
            ATOMIC_POKE(&heap->cap_refused, heap->cap != SIZE_MAX);
            return NULL;
        }
    } while (!ATOMIC_REPLACE(&heap->used, &used, used + size));

    void *pointer = heap->allocator.allocate(size, alignment, heap->allocator.context);
    if (!pointer) {
        ATOMIC_SUBTRACT(&heap->used, size);
        ATOMIC_POKE(&heap->cap_refused, 0);
        return NULL;
    }
    size_t peak = ATOMIC_PEEK(&heap->peak);
    while (peak < used + size && !ATOMIC_REPLACE(&heap->peak, &peak, used + size)) {
    }
    return pointer;
}

void memory_free(memory *heap, void *pointer, size_t size, size_t alignment) {
    if (!pointer) return;
    heap->allocator.free(pointer, size, alignment, heap->allocator.context);
    ATOMIC_SUBTRACT(&heap->used, size);
}

void *memory_new(memory *heap, size_t size) {
    void *pointer = memory_allocate(heap, align_up(size, CACHE_LINE), CACHE_LINE);
    return pointer ? memset(pointer, 0, size) : NULL;
}

void memory_delete(memory *heap, void *pointer, size_t size) {
    memory_free(heap, pointer, align_up(size, CACHE_LINE), CACHE_LINE);
}

void *arena_copy(memory *heap, arena *owner, const void *from, size_t size, size_t alignment) {
    if (alignment < DEFAULT_ALIGNMENT) alignment = DEFAULT_ALIGNMENT;
    const size_t header = align_up(sizeof(struct arena_block), alignment);
    struct arena_block *block = memory_allocate(heap, header + size, alignment);
    if (!block) return NULL;
    *block = (struct arena_block){owner->last, header + size, alignment};
    owner->last = block;
    uint8_t *bytes = (uint8_t *)block + header;
    return from ? memcpy(bytes, from, size) : memset(bytes, 0, size);
}

const char *arena_text(memory *heap, arena *owner, const char *text) {
    return arena_copy(heap, owner, text, strlen(text) + 1, 1);
}

void arena_free(memory *heap, arena *owner) {
    /* `owner` may itself lie in one of the blocks. */
    struct arena_block *block = owner->last;
    owner->last = NULL;
    while (block) {
        struct arena_block *previous = block->previous;
        memory_free(heap, block, block->size, block->alignment);
        block = previous;
    }
}
