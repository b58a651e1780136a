/* Items of one cache line that never move, known by small ids. Id 0 is never given out. A table
 * starts as zero. */
#ifndef SHOAL_BASE_TABLE_H
#define SHOAL_BASE_TABLE_H

#include "base/bits.h"
#include "base/vector.h"

enum { TABLE_ITEM_BYTES = CACHE_LINE, TABLE_PAGE_ITEMS = 128 };

/* `taken` has a bit for each item of each page, and `full` one for each word of `taken` that has
 * no clear bit, as have none before `open_word`. A page without items may be null. */
typedef struct table {
    VECTOR(uint8_t *) pages;
    u64_vector taken, full;
    uint32_t count, open_word;
} table;

static inline void *table_at(const table *items, uint32_t id) {
    return items->pages.items[id / TABLE_PAGE_ITEMS] +
           (size_t)(id % TABLE_PAGE_ITEMS) * TABLE_ITEM_BYTES;
}

/* Every id is below this. */
static inline uint32_t table_limit(const table *items) {
    return items->pages.count * TABLE_PAGE_ITEMS;
}

static inline bool table_has(const table *items, uint32_t id) {
    return id != 0 && id < table_limit(items) && bits_test(items->taken.items, id);
}

/* The lowest free id, or 0 on failure. The item's bytes are the caller's to fill. */
INTERNAL uint32_t table_take(memory *heap, table *items);
INTERNAL void table_release(table *items, uint32_t id);

/* Makes sure of the page for an id, which table_claim then takes while it is free. */
INTERNAL bool table_reach(memory *heap, table *items, uint32_t id);
INTERNAL void table_claim(table *items, uint32_t id);

/* Frees the pages that have no item. */
INTERNAL void table_trim(memory *heap, table *items);

#endif
