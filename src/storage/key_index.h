/* The state of the index of keys, and the marks that keep it true. keys.h has its operations. */
#ifndef SHOAL_STORAGE_KEY_INDEX_H
#define SHOAL_STORAGE_KEY_INDEX_H

#include "base/atomics.h"
#include "storage/entity_map.h"

#define LAST_UNREAD UINT32_MAX

/* Each row that has a key either has that key in its entry, or lies in an unread chunk. An entry
 * may outlive its entity. Starts as zero, which leaves every chunk unread. */
typedef struct key_index {
    entity_map map; /* The key that each entity had when it was last read. */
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
