/* Bytes that one worker records, in segments that each carry an order taken from the data. Merging
 * workers' journals by that order gives the same sequence however the work was shared out. */
#ifndef SHOAL_BASE_JOURNAL_H
#define SHOAL_BASE_JOURNAL_H

#include "base/vector.h"

typedef struct segment {
    uint64_t order;
    uint32_t begin;
} segment;

/* Starts as zero. While `open`, the last segment has `order`. */
typedef struct journal {
    byte_vector bytes;
    VECTOR(segment) segments;
    uint64_t order;
    bool open;
} journal;

/* A segment of the journal numbered `source`. */
typedef struct piece {
    uint64_t order;
    uint8_t *bytes;
    uint32_t size, source;
} piece;

typedef VECTOR(piece) piece_vector;

/* True if that is another order than before. */
static inline bool journal_turn_to(journal *log, uint64_t order) {
    if (order == log->order) return false;
    log->order = order;
    log->open = false;
    return true;
}

INTERNAL bool journal_make_room(memory *heap, journal *log, uint64_t size);

/* Null without memory. */
static ALWAYS_INLINE uint8_t *journal_append(memory *heap, journal *log, uint64_t size) {
    if ((!log->open || size > log->bytes.capacity - log->bytes.count) &&
        !journal_make_room(heap, log, size))
        return NULL;
    uint8_t *bytes = log->bytes.items + log->bytes.count;
    log->bytes.count += (uint32_t)size;
    return bytes;
}

/* Drops the last segments, whose order is at least `order`. */
INTERNAL void journal_drop_from(journal *log, uint64_t order);
INTERNAL void journal_shrink(memory *heap, journal *log);
INTERNAL void journal_free(memory *heap, journal *log);

INTERNAL bool pieces_add(memory *heap, piece_vector *pieces, const journal *log, uint32_t source);
INTERNAL void pieces_sort(piece_vector *pieces);

#endif
