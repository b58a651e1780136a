#include "base/table.h"

enum {
    TABLE_PAGE_BYTES = TABLE_PAGE_ITEMS * TABLE_ITEM_BYTES,
    TABLE_PAGE_WORDS = TABLE_PAGE_ITEMS / 64
};

static bool table_lengthen(memory *heap, table *items) {
    if (!VECTOR_ROOM(heap, &items->pages, 1) ||
        !VECTOR_ROOM(heap, &items->taken, TABLE_PAGE_WORDS) ||
        !VECTOR_EXTEND(heap, &items->full, bits_words(items->taken.count + TABLE_PAGE_WORDS)))
        return false;
    VECTOR_PUT(&items->pages, NULL);
    for (int word = 0; word < TABLE_PAGE_WORDS; word++) VECTOR_PUT(&items->taken, 0);
    bits_set(items->taken.items, 0);
    return true;
}

uint32_t table_take(memory *heap, table *items) {
    if (items->count + 1 >= table_limit(items)) {
        items->open_word = items->taken.count;
        if (!table_lengthen(heap, items)) return 0;
    }
    items->open_word = bits_find(items->full.items, items->open_word, items->taken.count, false);
    const uint32_t id = items->open_word * 64 + lowest_bit(~items->taken.items[items->open_word]);
    if (!table_reach(heap, items, id)) return 0;
    table_claim(items, id);
    return id;
}

bool table_reach(memory *heap, table *items, uint32_t id) {
    while (id >= table_limit(items)) {
        if (!table_lengthen(heap, items)) return false;
    }
    uint8_t **page = &items->pages.items[id / TABLE_PAGE_ITEMS];
    if (!*page) *page = memory_allocate(heap, TABLE_PAGE_BYTES, CACHE_LINE);
    return *page != NULL;
}

void table_claim(table *items, uint32_t id) {
    ASSERT(!table_has(items, id) && items->pages.items[id / TABLE_PAGE_ITEMS]);
    bits_set(items->taken.items, id);
    if (items->taken.items[id / 64] == UINT64_MAX) bits_set(items->full.items, id / 64);
    items->count++;
}

void table_release(table *items, uint32_t id) {
    ASSERT(table_has(items, id));
    bits_clear(items->taken.items, id);
    bits_clear(items->full.items, id / 64);
    items->open_word = min_u32(items->open_word, id / 64);
    items->count--;
}

void table_trim(memory *heap, table *items) {
    uint32_t kept = 0;
    for (uint32_t page = 0; page < items->pages.count; page++) {
        const uint32_t first = page * TABLE_PAGE_ITEMS, end = first + TABLE_PAGE_ITEMS;
        if (bits_find(items->taken.items, max_u32(1, first), end, true) < end) {
            kept = page + 1;
            continue;
        }
        memory_free(heap, items->pages.items[page], TABLE_PAGE_BYTES, CACHE_LINE);
        items->pages.items[page] = NULL;
    }
    items->pages.count = kept;
    items->taken.count = kept * TABLE_PAGE_WORDS;
    items->full.count = bits_words(items->taken.count);
    items->open_word = 0;
    VECTOR_SHRINK(heap, &items->pages);
    VECTOR_SHRINK(heap, &items->taken);
    VECTOR_SHRINK(heap, &items->full);
}
