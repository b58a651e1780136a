#include "base/block_pool.h"

#include "base/atomics.h"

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
typedef struct carving {
    struct carving *previous, *next;
    uint8_t *base;
    union {
        void *free;
        uint64_t signature;
    };
    uint32_t used, cut;
} carving;

typedef struct slab {
    uint8_t *base;
    uint32_t block_count, free_count;
    uint64_t free[MOST_SLAB_BLOCKS / 64];
    carving carvings[];
} slab;

static size_t slab_header_bytes(uint32_t block_count) {
    return sizeof(slab) + block_count * sizeof(carving);
}

/* The index of the last slab that starts at or before `address`. */
static uint32_t slab_index_of(const block_pool *pool, const void *address) {
    uint32_t low = 0;
    for (uint32_t span = pool->slabs.count; span > 1; span -= span / 2) {
        const uint32_t middle = low + span / 2;
        if ((uintptr_t)pool->slabs.items[middle]->base <= (uintptr_t)address) low = middle;
    }
    return low;
}

/* An eighth of what there is keeps waste small; a cap that is near gets what still fits. */
static size_t next_slab_bytes(const block_pool *pool) {
    const size_t smallest = (size_t)max_u64(SMALLEST_SLAB, class_bytes(pool->standard_class));
    const size_t room = pool->memory->cap - ATOMIC_PEEK(&pool->memory->used);
    size_t bytes = smallest;
    while (bytes < OS_HUGE_PAGE && bytes * 16 <= pool->slab_bytes && bytes * 4 <= room) bytes *= 2;
    return bytes;
}

static bool add_slab(block_pool *pool) {
    const size_t bytes = next_slab_bytes(pool);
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
    pool->open_slab = min_u32(pool->open_slab, at);
    pool->roomy_slab = min_u32(pool->roomy_slab, at);
    pool->slab_bytes += bytes;
    return true;
}

static carving *take_standard(block_pool *pool) {
    while (pool->open_slab < pool->slabs.count &&
           pool->slabs.items[pool->open_slab]->free_count == 0)
        pool->open_slab++;
    if (pool->open_slab == pool->slabs.count && !add_slab(pool)) return NULL;
    slab *open = pool->slabs.items[pool->open_slab];
    const uint32_t index = bits_find(open->free, 0, open->block_count, true);
    bits_clear(open->free, index);
    open->free_count--;
    open->carvings[index] = (carving){.base = open->base + ((size_t)index << pool->standard_class)};
    return &open->carvings[index];
}

static uint32_t block_index_in(const block_pool *pool, const slab *owner, const void *block) {
    return (uint32_t)((size_t)((const uint8_t *)block - owner->base) >> pool->standard_class);
}

static void return_standard(block_pool *pool, uint32_t slab_index, uint32_t first, uint32_t count) {
    slab *owner = pool->slabs.items[slab_index];
    for (uint32_t i = 0; i < count; i++) bits_set(owner->free, first + i);
    owner->free_count += count;
    pool->open_slab = min_u32(pool->open_slab, slab_index);
    pool->roomy_slab = min_u32(pool->roomy_slab, slab_index);
}

static void open_carving(carving **list, carving *opened) {
    opened->previous = NULL;
    opened->next = *list;
    if (*list) (*list)->previous = opened;
    *list = opened;
}

static void close_carving(carving **list, carving *closed) {
    *(closed->previous ? &closed->previous->next : list) = closed->next;
    if (closed->next) closed->next->previous = closed->previous;
}

static void *take_small(block_pool *pool, uint32_t size_class) {
    carving **list = &pool->open_carvings[size_class];
    if (!*list) {
        carving *fresh = take_standard(pool);
        if (!fresh) return NULL;
        open_carving(list, fresh);
    }
    carving *open = *list;
    void *block = open->free;
    if (block) {
        UNPOISON(block, sizeof(void *));
        memcpy(&open->free, block, sizeof(void *));
    } else {
        block = open->base + open->cut;
        open->cut += 1U << size_class;
    }
    open->used += 1U << size_class;
    if (open->used == class_bytes(pool->standard_class)) close_carving(list, open);
    return block;
}

/* True if that leaves the standard block unused. */
static bool return_small(block_pool *pool, carving *owner, void *block, uint32_t size_class) {
    carving **list = &pool->open_carvings[size_class];
    if (owner->used == class_bytes(pool->standard_class)) open_carving(list, owner);
    memcpy(block, &owner->free, sizeof(void *));
    owner->free = block;
    owner->used -= 1U << size_class;
    if (owner->used == 0) close_carving(list, owner);
    return owner->used == 0;
}

void *block_allocate(block_pool *pool, uint32_t size_class) {
    if (size_class > pool->standard_class)
        return memory_allocate(pool->memory, class_bytes(size_class), SLAB_ALIGNMENT);
    void *block;
    os_lock(&pool->mutex);
    if (size_class < pool->standard_class) {
        block = take_small(pool, size_class);
    } else {
        const carving *whole = take_standard(pool);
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
    if (size_class > pool->standard_class) {
        memory_free(pool->memory, block, class_bytes(size_class), SLAB_ALIGNMENT);
        return;
    }
    os_lock(&pool->mutex);
    const uint32_t slab_index = slab_index_of(pool, block);
    slab *owner = pool->slabs.items[slab_index];
    const uint32_t index = block_index_in(pool, owner, block);
    if (size_class == pool->standard_class ||
        return_small(pool, &owner->carvings[index], block, size_class))
        return_standard(pool, slab_index, index, 1);
    POISON(block, class_bytes(size_class));
    pool->used_slab_bytes -= class_bytes(size_class);
    os_unlock(&pool->mutex);
}

static uint32_t all_slots(const block_pool *pool) {
    return (1U << strip_slots(pool)) - 1;
}

static carving *cut_strip(block_pool *pool) {
    const uint32_t slots = strip_slots(pool);
    for (; pool->roomy_slab < pool->slabs.count; pool->roomy_slab++) {
        slab *roomy = pool->slabs.items[pool->roomy_slab];
        for (uint32_t first = 0; roomy->free_count >= slots && first < roomy->block_count;
             first += slots) {
            const uint64_t wanted = (uint64_t)all_slots(pool) << first % 64;
            if ((roomy->free[first / 64] & wanted) != wanted) continue;
            roomy->free[first / 64] &= ~wanted;
            roomy->free_count -= slots;
            roomy->carvings[first] =
                (carving){.base = roomy->base + ((size_t)first << pool->standard_class)};
            UNPOISON(roomy->carvings[first].base, class_bytes(STRIP_CLASS));
            return &roomy->carvings[first];
        }
    }
    return NULL;
}

/* A small pool's slabs hold no strip, and one with much that is free should use that first. */
static bool grows_for_strips(const block_pool *pool) {
    return next_slab_bytes(pool) >= class_bytes(STRIP_CLASS) &&
           pool->slab_bytes - pool->used_slab_bytes < pool->slab_bytes / 4;
}

void *strip_take(block_pool *pool, uint64_t signature, uint32_t *slot) {
    carving **list = &pool->open_strips[signature % STRIP_BUCKETS];
    os_lock(&pool->mutex);
    carving *open = *list;
    while (open && open->signature != signature) open = open->next;
    if (!open) {
        open = cut_strip(pool);
        if (!open && grows_for_strips(pool) && add_slab(pool)) open = cut_strip(pool);
        if (open) open_carving(list, open);
    }
    if (open) {
        open->signature = signature;
        *slot = lowest_bit(~(uint64_t)open->used);
        open->used |= 1U << *slot;
        if (open->used == all_slots(pool)) close_carving(list, open);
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
    carving *held = &owner->carvings[first];
    carving **list = &pool->open_strips[held->signature % STRIP_BUCKETS];
    if (held->used == all_slots(pool)) open_carving(list, held);
    held->used &= ~(1U << slot);
    if (!held->used) {
        close_carving(list, held);
        return_standard(pool, slab_index, first, strip_slots(pool));
        POISON(strip, class_bytes(STRIP_CLASS));
    }
    pool->used_slab_bytes -= class_bytes(pool->standard_class);
    os_unlock(&pool->mutex);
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
    pool->open_slab = pool->roomy_slab = 0;
    if (kept == 0) VECTOR_FREE(pool->memory, &pool->slabs);
    os_unlock(&pool->mutex);
}
