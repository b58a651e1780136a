/* Asking for a whole chunk at once would stall. A slice of every column before each system keeps
 * memory busy while the processor works, and keeps its own prefetching going on all of them. */
#ifndef SHOAL_SCHEDULE_PREFETCHER_H
#define SHOAL_SCHEDULE_PREFETCHER_H

#include "schedule/fused.h"

enum { MOST_PREFETCHED = 16, LISTED_AHEAD = 8 };

typedef struct prefetcher {
    uint32_t count;
    struct {
        uintptr_t next; /* It may pass the chunk's end. */
        size_t slice;   /* Whole lines, and the same each time, so that the loop is predicted. */
    } columns[MOST_PREFETCHED];
} prefetcher;

static ALWAYS_INLINE void prefetcher_aim(prefetcher *ahead, const chunk *block, uint64_t columns,
                                         uint32_t slices) {
    const size_t rows = (block->count + slices - 1) / slices;
    uint32_t count = 0;
    for (uint64_t left = columns; left && count < MOST_PREFETCHED; left &= left - 1, count++) {
        const place *column = &block->layout->places[lowest_bit(left)];
        ahead->columns[count].next = (uintptr_t)(block->data + column->offset);
        ahead->columns[count].slice = align_up(rows * column->size, CACHE_LINE);
    }
    ahead->count = count;
}

static ALWAYS_INLINE void prefetch_slice(prefetcher *ahead) {
    for (uint32_t i = 0; i < ahead->count; i++) {
        uintptr_t line = ahead->columns[i].next;
        const uintptr_t end = ahead->columns[i].next = line + ahead->columns[i].slice;
        do {
            PREFETCH((const void *)line); // NOLINT(*-no-int-to-ptr)
            line += CACHE_LINE;
        } while (line < end);
    }
}

/* While columns are being prefetched, any other miss waits behind them. So even the lists are asked
 * for ahead. */
static ALWAYS_INLINE void prefetch_list(const chunk_ref *next, const chunk_ref *end) {
    if (end - next > LISTED_AHEAD) PREFETCH(next + LISTED_AHEAD);
}

/* Each is found through the one that an earlier call asked for: a header, a layout, stamps. */
static ALWAYS_INLINE void prefetch_bookkeeping(const chunk_ref *next, const chunk_ref *end) {
    prefetch_list(next, end);
    PREFETCH(next->chunk->side);
    if (end - next <= 2) return;
    PREFETCH(next[2].chunk);
    PREFETCH(next[1].chunk->layout);
    PREFETCH((const uint8_t *)next[1].chunk->layout + CACHE_LINE);
}

#endif
