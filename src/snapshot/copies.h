/* Copies of chunks and of pages of records, shared between checkpoints. A chunk or page points at
 * its copy until it is next written, so what has not changed is never copied twice. */
#ifndef SHOAL_SNAPSHOT_COPIES_H
#define SHOAL_SNAPSHOT_COPIES_H

#include "snapshot/frozen_cells.h"

typedef struct shoal_page_copy_ {
    uint32_t references, index;
    record *records;
} page_copy;

/* Gives `to` blocks and cells of its own, equal to those of `from`. */
INTERNAL shoal_status chunk_clone(storage *store, const call_site *site, chunk *to,
                                  const chunk *from);

/* Whether a chunk can become equal to a copy where it lies, with no allocation. */
static inline bool chunk_can_refill(const storage *store, const chunk *block,
                                    const chunk_copy *copy) {
    const chunk_layout *wanted = copy->chunk.layout;
    return chunk_archetype(block) == wanted->archetype &&
           block->layout->data_class == wanted->data_class &&
           (!(wanted->archetype->traits & HAS_LIFE_CYCLES) ||
            frozen_cells_match(store, copy, block));
}

/* For a chunk in a partition. If it then has room, it is the last to be filled. */
INTERNAL void chunk_refill(storage *store, chunk *block, chunk_copy *copy);

/* These take a reference: to the chunk's `copy`, and to the page's, which is null without memory.
 */
INTERNAL shoal_status chunk_hold_copy(storage *store, const call_site *site, chunk *block);
INTERNAL page_copy *copy_of_page(storage *store, uint32_t index);

INTERNAL void chunk_copy_release(storage *store, chunk_copy *copy);
INTERNAL void page_copy_release(storage *store, page_copy *copy);

#endif
