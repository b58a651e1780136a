#include "base/hash_set.h"

#include "base/bits.h"

enum { SLOT_BYTES = sizeof(void *) + sizeof(uint32_t) };

static uint64_t capacity_for(uint64_t count) {
    return (uint64_t)1 << ceil_log2(max_u64(8, count + count / 3 + 1));
}

static bool rehash(memory *heap, hash_set *set, uint64_t capacity) {
    if (capacity > UINT32_MAX || capacity > SIZE_MAX / SLOT_BYTES) return false;
    hash_set fresh = {.capacity = (uint32_t)capacity};
    fresh.items = memory_new(heap, (size_t)capacity * SLOT_BYTES);
    if (!fresh.items) return false;
    fresh.hashes = (uint32_t *)(fresh.items + capacity);
    for (uint32_t slot = 0; slot < set->capacity; slot++) {
        if (set->items[slot]) hash_set_insert(&fresh, set->hashes[slot], set->items[slot]);
    }
    hash_set_free(heap, set);
    *set = fresh;
    return true;
}

bool hash_set_room(memory *heap, hash_set *set, uint32_t more) {
    const uint64_t capacity = capacity_for((uint64_t)set->count + more);
    return capacity <= set->capacity || rehash(heap, set, capacity);
}

void hash_set_insert(hash_set *set, uint64_t hash, void *item) {
    const uint32_t mask = set->capacity - 1;
    uint32_t slot = (uint32_t)hash & mask;
    while (set->items[slot]) slot = (slot + 1) & mask;
    set->hashes[slot] = (uint32_t)hash;
    ATOMIC_STORE(&set->items[slot], item);
    set->count++;
}

void hash_set_remove(hash_set *set, uint64_t hash, const void *item) {
    const uint32_t mask = set->capacity - 1;
    uint32_t hole = (uint32_t)hash & mask;
    while (set->items[hole] != item) hole = (hole + 1) & mask;
    /* Pull back each later item whose probe passed over the hole. */
    for (uint32_t slot = (hole + 1) & mask; set->items[slot]; slot = (slot + 1) & mask) {
        if (((slot - set->hashes[slot]) & mask) < ((slot - hole) & mask)) continue;
        set->items[hole] = set->items[slot];
        set->hashes[hole] = set->hashes[slot];
        hole = slot;
    }
    set->items[hole] = NULL;
    set->count--;
}

void hash_set_trim(memory *heap, hash_set *set) {
    if (set->count == 0) {
        hash_set_free(heap, set);
    } else if (capacity_for(set->count) < set->capacity) {
        (void)rehash(heap, set, capacity_for(set->count));
    }
}

void hash_set_free(memory *heap, hash_set *set) {
    memory_delete(heap, set->items, (size_t)set->capacity * SLOT_BYTES);
    *set = (hash_set){0};
}
