#include "base/slab.h"

#include "base/atomics.h"

static size_t slab_header_bytes(uint32_t block_count) {
    return sizeof(slab) + block_count * sizeof(split_block);
}

uint32_t slab_index_of(const block_pool *pool, const void *address) {
    uint32_t low = 0;
    for (uint32_t span = pool->slabs.count; span > 1; span -= span / 2) {
        const uint32_t middle = low + span / 2;
        if ((uintptr_t)pool->slabs.items[middle]->base <= (uintptr_t)address) low = middle;
    }
    return low;
}

bool cap_allows_slab(const block_pool *pool, size_t bytes) {
    return bytes * 2 <= pool->memory->cap - ATOMIC_PEEK(&pool->memory->used);
}

/* An eighth of what there is keeps waste small; a cap that is near gets what still fits. */
static size_t next_slab_bytes(const block_pool *pool, size_t least) {
    size_t bytes = (size_t)max_u64(SMALLEST_SLAB, least);
    while (bytes < OS_HUGE_PAGE && bytes * 16 <= pool->slab_bytes &&
           cap_allows_slab(pool, bytes * 2))
        bytes *= 2;
    return bytes;
}

static void note_room_in(block_pool *pool, uint32_t slab_index) {
    pool->open_slab = min_u32(pool->open_slab, slab_index);
    for (uint32_t order = 0; order < RUN_ORDERS; order++)
        pool->roomy_slab[order] = min_u32(pool->roomy_slab[order], slab_index);
}

bool add_slab(block_pool *pool, size_t least) {
    const size_t bytes = next_slab_bytes(pool, least);
    const uint32_t block_count = (uint32_t)(bytes >> pool->standard_class);
    if (!VECTOR_ROOM(pool->memory, &pool->slabs, 1)) return false;
    slab *fresh = memory_new(pool->memory, slab_header_bytes(block_count));
    if (!fresh) return false;
    fresh->base = memory_allocate(pool->memory, bytes, SLAB_ALIGNMENT);
    if (!fresh->base) {
        memory_delete(pool->memory, fresh, slab_header_bytes(block_count));
        return false;
    }
    POISON(fresh->base, bytes);
    fresh->block_count = fresh->free_count = block_count;
    bits_fill(fresh->free, block_count);

    uint32_t at = pool->slabs.count++;
    for (; at > 0 && (uintptr_t)pool->slabs.items[at - 1]->base > (uintptr_t)fresh->base; at--) {
        pool->slabs.items[at] = pool->slabs.items[at - 1];
    }
    pool->slabs.items[at] = fresh;
    note_room_in(pool, at);
    pool->slab_bytes += bytes;
    return true;
}

static slab *slab_with_room(block_pool *pool) {
    /* Moving on to each new slab would strand what is left between an old one's strips. */
    if (pool->filling && pool->filling->free_count) return pool->filling;
    while (pool->open_slab < pool->slabs.count &&
           pool->slabs.items[pool->open_slab]->free_count == 0)
        pool->open_slab++;
    if (pool->open_slab == pool->slabs.count && !add_slab(pool, class_bytes(pool->standard_class)))
        return NULL;
    return pool->filling = pool->slabs.items[pool->open_slab];
}

split_block *take_standard(block_pool *pool) {
    slab *open = slab_with_room(pool);
    if (!open) return NULL;
    const uint32_t index = bits_find(open->free, 0, open->block_count, true);
    bits_clear(open->free, index);
    open->free_count--;
    open->split_blocks[index] =
        (split_block){.base = open->base + ((size_t)index << pool->standard_class)};
    return &open->split_blocks[index];
}

split_block *take_run(block_pool *pool, uint32_t count) {
    ASSERT(is_power_of_two(count) && lowest_bit(count) < RUN_ORDERS);
    for (uint32_t *at = &pool->roomy_slab[lowest_bit(count)]; *at < pool->slabs.count; ++*at) {
        slab *roomy = pool->slabs.items[*at];
        for (uint32_t first = 0; roomy->free_count >= count && first < roomy->block_count;
             first += count) {
            const uint64_t wanted = (((uint64_t)1 << count) - 1) << first % 64;
            if ((roomy->free[first / 64] & wanted) != wanted) continue;
            roomy->free[first / 64] &= ~wanted;
            roomy->free_count -= count;
            roomy->split_blocks[first] =
                (split_block){.base = roomy->base + ((size_t)first << pool->standard_class)};
            UNPOISON(roomy->split_blocks[first].base, (size_t)count << pool->standard_class);
            return &roomy->split_blocks[first];
        }
    }
    return NULL;
}

void return_standard(block_pool *pool, uint32_t slab_index, uint32_t first, uint32_t count) {
    slab *owner = pool->slabs.items[slab_index];
    for (uint32_t i = 0; i < count; i++) bits_set(owner->free, first + i);
    owner->free_count += count;
    pool->filling = NULL;
    note_room_in(pool, slab_index);
}

void block_pool_trim(block_pool *pool) {
    os_lock(&pool->mutex);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        slab *candidate = pool->slabs.items[i];
        if (candidate->free_count < candidate->block_count) {
            pool->slabs.items[kept++] = candidate;
            continue;
        }
        const size_t bytes = (size_t)candidate->block_count << pool->standard_class;
        UNPOISON(candidate->base, bytes);
        memory_free(pool->memory, candidate->base, bytes, SLAB_ALIGNMENT);
        memory_delete(pool->memory, candidate, slab_header_bytes(candidate->block_count));
        pool->slab_bytes -= bytes;
    }
    pool->slabs.count = kept;
    note_room_in(pool, 0);
    pool->filling = NULL;
    if (kept == 0) VECTOR_FREE(pool->memory, &pool->slabs);
    os_unlock(&pool->mutex);
}
