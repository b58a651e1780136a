/* A set of pointers, found by a hash and a test that the caller supplies. Starts as zero.
 * Its order depends on its history, so nothing observable may follow it. */
#ifndef SHOAL_BASE_HASH_SET_H
#define SHOAL_BASE_HASH_SET_H

#include "base/atomics.h"
#include "base/memory.h"

/* Linear probing; `capacity` is zero or a power of two, and a null item is an empty slot. */
typedef struct hash_set {
    void **items;
    uint32_t *hashes;
    uint32_t count, capacity;
} hash_set;

typedef bool hash_set_test(const void *item, const void *key);

static ALWAYS_INLINE void *hash_set_find(const hash_set *set, uint64_t hash, hash_set_test *matches,
                                         const void *key) {
    if (set->capacity == 0) return NULL;
    const uint32_t mask = set->capacity - 1;
    for (uint32_t slot = (uint32_t)hash & mask;; slot = (slot + 1) & mask) {
        void *item = ATOMIC_LOAD(&set->items[slot]);
        if (!item || (set->hashes[slot] == (uint32_t)hash && matches(item, key))) return item;
    }
}

INTERNAL bool hash_set_room(memory *heap, hash_set *set, uint32_t more);

/* Needs room. Other threads may be finding items meanwhile. */
INTERNAL void hash_set_insert(hash_set *set, uint64_t hash, void *item);

/* `item` is in the set. */
INTERNAL void hash_set_remove(hash_set *set, uint64_t hash, const void *item);

/* Shrinks the set to its contents, if there is memory for that. */
INTERNAL void hash_set_trim(memory *heap, hash_set *set);
INTERNAL void hash_set_free(memory *heap, hash_set *set);

#endif
