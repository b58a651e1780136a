#include "base/table.h"

enum {
    TABLE_PAGE_BYTES = TABLE_PAGE_ITEMS * TABLE_ITEM_BYTES,
    TABLE_PAGE_WORDS = TABLE_PAGE_ITEMS / 64
};

static bool table_add_page(memory *heap, table *items) {
    if (!VECTOR_ROOM(heap, &items->pages, 1) ||
        !VECTOR_ROOM(heap, &items->taken, TABLE_PAGE_WORDS) ||
        !VECTOR_EXTEND(heap, &items->full, bits_words(items->taken.count + TABLE_PAGE_WORDS)))
        return false;
    uint8_t *page = memory_allocate(heap, TABLE_PAGE_BYTES, CACHE_LINE);
    if (!page) return false;
    VECTOR_PUT(&items->pages, page);
    for (int word = 0; word < TABLE_PAGE_WORDS; word++) VECTOR_PUT(&items->taken, 0);
    bits_set(items->taken.items, 0);
    return true;
}

uint32_t table_take(memory *heap, table *items) {
    if (items->count + 1 >= table_limit(items)) {
        items->open_word = items->taken.count;
        if (!table_add_page(heap, items)) return 0;
    }
    items->open_word = bits_find(items->full.items, items->open_word, items->taken.count, false);
    const uint32_t id = items->open_word * 64 + lowest_bit(~items->taken.items[items->open_word]);
    table_claim(items, id);
    return id;
}

bool table_reach(memory *heap, table *items, uint32_t id) {
    while (id >= table_limit(items)) {
        if (!table_add_page(heap, items)) return false;
    }
    return true;
}

void table_claim(table *items, uint32_t id) {
    bits_set(items->taken.items, id);
    if (items->taken.items[id / 64] == UINT64_MAX) bits_set(items->full.items, id / 64);
    items->count++;
}

void table_release(table *items, uint32_t id) {
    bits_clear(items->taken.items, id);
    bits_clear(items->full.items, id / 64);
    items->open_word = min_u32(items->open_word, id / 64);
    items->count--;
}

void table_trim(memory *heap, table *items) {
    while (items->pages.count) {
        const uint32_t limit = table_limit(items);
        if (bits_find(items->taken.items, max_u32(1, limit - TABLE_PAGE_ITEMS), limit, true) <
            limit)
            return;
        memory_free(heap, items->pages.items[--items->pages.count], TABLE_PAGE_BYTES, CACHE_LINE);
        items->taken.count -= TABLE_PAGE_WORDS;
    }
    VECTOR_FREE(heap, &items->pages);
    VECTOR_FREE(heap, &items->taken);
    VECTOR_FREE(heap, &items->full);
}
