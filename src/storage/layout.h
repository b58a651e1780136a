/* Works out how many rows fit a chunk, and where its parts lie. */
#ifndef SHOAL_STORAGE_LAYOUT_H
#define SHOAL_STORAGE_LAYOUT_H

#include "storage/archetype.h"

/* A type's bits in a chunk's side block. A set bit is a disabled row, so new rows are enabled
 * without being touched; bits past the last row are clear. */
typedef struct enabled_bits {
    uint32_t disabled_count;
    uint32_t counted; /* Whether the chunk is in its type's `enabled_chunks`. */
    /* When a row was last disabled, and enabled, which lets it into other queries. Atomic. */
    uint64_t flip_stamps[2];
    uint64_t disabled[];
} enabled_bits;

INTERNAL uint32_t layout_capacity(const storage *store, const archetype *shape,
                                  uint32_t size_class);

/* The standard class, or the smallest above it that holds a row and, if it can, the world's
 * `chunk_rows`. */
INTERNAL uint32_t layout_full_class(const storage *store, const archetype *shape);

/* The smallest class that holds `rows`, or else the full class. */
INTERNAL uint32_t layout_class_for(const storage *store, const archetype *shape, uint32_t rows);

/* Null without memory. */
INTERNAL const chunk_layout *layout_get(storage *store, archetype *shape, uint32_t size_class);

/* In a strip each column runs on from one chunk into the next, so the processor's own prefetching
 * works as on a flat array. Makes the archetype's `slot_layouts`; false without memory. */
INTERNAL bool layout_prepare_slots(storage *store, archetype *shape);

/* The layout that gives `shape` the data block of a chunk with the same columns. Null without
 * memory. */
INTERNAL const chunk_layout *layout_like(storage *store, archetype *shape,
                                         const chunk_layout *other);

#endif
