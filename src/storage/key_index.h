/* The state of the index of keys, and the marks that keep it true. keys.h has its operations. */
#ifndef SHOAL_STORAGE_KEY_INDEX_H
#define SHOAL_STORAGE_KEY_INDEX_H

#include "base/atomics.h"
#include "base/vector.h"

/* The key that an entity index had when it was last read. Entries whose key is not zero are in the
 * list of their bucket, linked by entity index plus one. */
typedef struct key_entry {
    uint64_t key;
    uint32_t previous, next;
} key_entry;

enum { KEY_PAGE_ENTRIES = 256 };
#define LAST_UNREAD UINT32_MAX

/* Each row that has a key either has that key in its entry, or lies in an unread chunk. An entry
 * may outlive its entity. Starts as zero, which leaves every chunk unread. */
typedef struct key_index {
    VECTOR(key_entry *) pages; /* By entity index. A page may be null. */
    u32_vector buckets;        /* Their number is zero or a power of two. */
    uint32_t count;            /* Of the entries in buckets. */
    /* By chunk id: the next unread chunk or LAST_UNREAD, and zero for a chunk that is read. Chunks
     * past its end are unread too. Atomic. */
    u32_vector next_unread;
    uint32_t first_unread; /* Zero for none. Atomic. */
} key_index;

static inline bool keys_are_unread(const key_index *keys, uint32_t chunk_id) {
    return chunk_id >= keys->next_unread.count || ATOMIC_PEEK(&keys->next_unread.items[chunk_id]);
}

/* Needs no memory. Any worker. */
static inline void keys_mark_unread(key_index *keys, uint32_t chunk_id) {
    if (keys_are_unread(keys, chunk_id)) return;
    uint32_t *next = &keys->next_unread.items[chunk_id];
    uint32_t first = 0;
    if (!ATOMIC_REPLACE(next, &first, LAST_UNREAD)) return;
    while (!ATOMIC_REPLACE(&keys->first_unread, &first, chunk_id)) ATOMIC_POKE(next, first);
}

#endif
