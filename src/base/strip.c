/* The strips of a block pool. */
#include "base/slab.h"

static uint32_t all_slots(const block_pool *pool) {
    return UINT32_MAX >> (32 - strip_slots(pool));
}

static size_t strip_bytes(const block_pool *pool) {
    return (size_t)strip_slots(pool) << pool->standard_class;
}

/* A pool that is near its cap, or has much that is free, should not take a whole strip more. */
static bool grows_for_strips(const block_pool *pool) {
    const size_t spare = pool->slab_bytes - pool->used_slab_bytes;
    return cap_allows_slab(pool, strip_bytes(pool)) &&
           spare < max_u64(pool->slab_bytes / 4, strip_bytes(pool));
}

void *strip_take(block_pool *pool, uint64_t signature, uint32_t *slot) {
    split_block **list = &pool->open_strips[signature % STRIP_BUCKETS];
    os_lock(&pool->mutex);
    split_block *open = *list;
    while (open && open->signature != signature) open = open->next;
    if (!open) {
        open = take_run(pool, strip_slots(pool));
        if (!open && grows_for_strips(pool) && add_slab(pool, strip_bytes(pool)))
            open = take_run(pool, strip_slots(pool));
        if (open) open_split_block(list, open);
    }
    if (open) {
        open->signature = signature;
        *slot = lowest_bit(~(uint64_t)open->used);
        open->used |= 1U << *slot;
        if (open->used == all_slots(pool)) close_split_block(list, open);
        pool->used_slab_bytes += class_bytes(pool->standard_class);
    }
    os_unlock(&pool->mutex);
    return open ? open->base : NULL;
}

void strip_release(block_pool *pool, void *strip, uint32_t slot) {
    os_lock(&pool->mutex);
    const uint32_t slab_index = slab_index_of(pool, strip);
    slab *owner = pool->slabs.items[slab_index];
    const uint32_t first = block_index_in(pool, owner, strip);
    split_block *held = &owner->split_blocks[first];
    split_block **list = &pool->open_strips[held->signature % STRIP_BUCKETS];
    if (held->used == all_slots(pool)) open_split_block(list, held);
    held->used &= ~(1U << slot);
    if (!held->used) {
        close_split_block(list, held);
        return_standard(pool, slab_index, first, strip_slots(pool));
        POISON(strip, strip_bytes(pool));
    }
    pool->used_slab_bytes -= class_bytes(pool->standard_class);
    os_unlock(&pool->mutex);
}
