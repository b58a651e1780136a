/* Finds an entity by its key without a pass over the world.
 *
 * Keys are ordinary data, written in place, so no write can tell the index its value. Instead,
 * taking write access to a chunk's keys marks the chunk as unread, and keys_catch_up reads the
 * marked chunks before a search. The index goes by entity and not by row, so moving or destroying
 * an entity costs it nothing. It is only a cache: no result depends on it, and it may be forgotten
 * at any time. */
#ifndef SHOAL_STORAGE_KEYS_H
#define SHOAL_STORAGE_KEYS_H

#include "storage/partition.h"

/* Enters the keys of new rows, so that building a world leaves no work for its first search.
 * Without memory the chunk is left unread. */
INTERNAL void keys_add_rows(storage *store, const chunk *block, row_run rows);

/* Reads every unread chunk. False without memory. A pointer for writing keys that was taken before
 * must not be used after. */
INTERNAL bool keys_catch_up(storage *store);

/* The first entity in iteration order that has the key, or null. No chunk is unread. */
INTERNAL shoal_entity keys_find(storage *store, uint64_t key);

INTERNAL void keys_forget(storage *store);

/* Forgets the index if it is mostly of entities that are gone. */
INTERNAL void keys_trim(storage *store);

/* Whether the chunk is unread, or the index has all its keys. */
INTERNAL bool keys_cover_chunk(const storage *store, const chunk *block);

#endif
