/* Copies of chunks and of pages of records, shared between checkpoints. A chunk or page points at
 * its copy until it is next written, so what has not changed is never copied twice.
 *
 * Items of buffers lie outside their chunk, and may be far larger. So a new copy of a written chunk
 * shares with the chunk's last copy each buffer that is still the same, and a restore leaves a
 * chunk's buffers in place if all are. */
#ifndef SHOAL_SNAPSHOT_COPIES_H
#define SHOAL_SNAPSHOT_COPIES_H

#include "storage/values.h"

typedef struct chunk_copy {
    uint32_t references;
    chunk chunk; /* With the original's id, in no partition, and with frozen buffers. */
} chunk_copy;

typedef struct shoal_page_copy_ {
    uint32_t references, index;
    record *records;
} page_copy;

/* Gives `to` blocks and buffers of its own, equal to those of `from`. False without memory. */
INTERNAL bool chunk_clone(storage *store, chunk *to, const chunk *from);

/* For a chunk and a copy of one archetype. */
INTERNAL bool chunk_has_buffers_of(const storage *store, const chunk *block,
                                   const chunk_copy *copy);

/* Whether a chunk can become equal to a copy where it lies, with no allocation. */
static inline bool chunk_can_refill(const storage *store, const chunk *block,
                                    const chunk_copy *copy) {
    const chunk_layout *wanted = copy->chunk.layout;
    return chunk_archetype(block) == wanted->archetype &&
           block->layout->data_class == wanted->data_class &&
           (!(wanted->archetype->traits & HAS_BUFFERS) || chunk_has_buffers_of(store, block, copy));
}

/* For a chunk in a partition. If it then has room, it is the last to be filled. */
INTERNAL void chunk_refill(storage *store, chunk *block, chunk_copy *copy);

/* These take a reference. Null without memory. */
INTERNAL chunk_copy *copy_of_chunk(storage *store, chunk *block);
INTERNAL page_copy *copy_of_page(storage *store, uint32_t index);

/* Says that the chunk of its id equals this copy, at the end of taking or restoring a checkpoint.
 */
INTERNAL void chunk_copy_remember(storage *store, chunk_copy *copy);

INTERNAL void chunk_copy_release(storage *store, chunk_copy *copy);
INTERNAL void page_copy_release(storage *store, page_copy *copy);

#endif
