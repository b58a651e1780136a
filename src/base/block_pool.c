#include "base/slab.h"

static void *take_small(block_pool *pool, uint32_t size_class) {
    split_block **list = &pool->open_split_blocks[size_class];
    if (!*list) {
        split_block *fresh = take_standard(pool);
        if (!fresh) return NULL;
        open_split_block(list, fresh);
    }
    split_block *open = *list;
    void *block = open->free;
    if (block) {
        UNPOISON(block, sizeof(void *));
        memcpy(&open->free, block, sizeof(void *));
    } else {
        block = open->base + open->cut;
        open->cut += 1U << size_class;
    }
    open->used += 1U << size_class;
    if (open->used == class_bytes(pool->standard_class)) close_split_block(list, open);
    return block;
}

/* True if that leaves the standard block unused. */
static bool return_small(block_pool *pool, split_block *owner, void *block, uint32_t size_class) {
    split_block **list = &pool->open_split_blocks[size_class];
    if (owner->used == class_bytes(pool->standard_class)) open_split_block(list, owner);
    memcpy(block, &owner->free, sizeof(void *));
    owner->free = block;
    owner->used -= 1U << size_class;
    if (owner->used == 0) close_split_block(list, owner);
    return owner->used == 0;
}

static uint32_t standard_blocks_in(const block_pool *pool, uint32_t size_class) {
    return 1U << (max_u32(size_class, pool->standard_class) - pool->standard_class);
}

static const split_block *take_whole(block_pool *pool, uint32_t size_class) {
    const uint32_t count = standard_blocks_in(pool, size_class);
    if (count == 1) return take_standard(pool);
    const split_block *run = take_run(pool, count);
    return run || !add_slab(pool, class_bytes(size_class)) ? run : take_run(pool, count);
}

void *block_allocate(block_pool *pool, uint32_t size_class) {
    if (size_class > LARGEST_STANDARD_CLASS)
        return memory_allocate(pool->memory, class_bytes(size_class), SLAB_ALIGNMENT);
    void *block;
    os_lock(&pool->mutex);
    if (size_class < pool->standard_class) {
        block = take_small(pool, size_class);
    } else {
        const split_block *whole = take_whole(pool, size_class);
        block = whole ? whole->base : NULL;
    }
    if (block) {
        UNPOISON(block, class_bytes(size_class));
        pool->used_slab_bytes += class_bytes(size_class);
    }
    os_unlock(&pool->mutex);
    return block;
}

void block_free(block_pool *pool, void *block, uint32_t size_class) {
    if (!block) return;
    if (size_class > LARGEST_STANDARD_CLASS) {
        memory_free(pool->memory, block, class_bytes(size_class), SLAB_ALIGNMENT);
        return;
    }
    os_lock(&pool->mutex);
    const uint32_t slab_index = slab_index_of(pool, block);
    slab *owner = pool->slabs.items[slab_index];
    const uint32_t index = block_index_in(pool, owner, block);
    if (size_class >= pool->standard_class ||
        return_small(pool, &owner->split_blocks[index], block, size_class))
        return_standard(pool, slab_index, index, standard_blocks_in(pool, size_class));
    POISON(block, class_bytes(size_class));
    pool->used_slab_bytes -= class_bytes(size_class);
    os_unlock(&pool->mutex);
}
