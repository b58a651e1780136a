/* The cells with a life cycle in a checkpoint's copy of a chunk.
 *
 * What they point to may be far larger than the chunk, and mostly stays the same while positions
 * change around it. A copy is never written, so it shares what it can with the chunk's last copy:
 * each buffer whose items are equal, and an owning column that was not written at all. A restore
 * likewise leaves a chunk's cells in place if all are still those of the copy. */
#ifndef SHOAL_SNAPSHOT_FROZEN_CELLS_H
#define SHOAL_SNAPSHOT_FROZEN_CELLS_H

#include "storage/values.h"

typedef struct chunk_copy {
    uint32_t references;
    /* By position, for an owning column: the count of copies that share its values. Else null. */
    uint32_t **sharers;
    chunk chunk; /* With the original's id, and in no partition. */
} chunk_copy;

/* For a copy that has all else of `block`. After a failure it has nothing to release. */
INTERNAL shoal_status frozen_cells_make(storage *store, const call_site *site, chunk_copy *copy,
                                        const chunk *block);
INTERNAL void frozen_cells_release(storage *store, chunk_copy *copy);

/* For a chunk and a copy of one archetype. */
INTERNAL bool frozen_cells_match(const storage *store, const chunk_copy *copy, const chunk *block);

/* Says that the chunk of its id equals this copy, at the end of taking or restoring a checkpoint.
 */
INTERNAL void chunk_copy_remember(storage *store, chunk_copy *copy);

#endif
