/* Entity records: where each entity's row is, and which ids come next. */
#ifndef SHOAL_STORAGE_RECORDS_H
#define SHOAL_STORAGE_RECORDS_H

#include "base/block_pool.h"
#include <shoal/finder.h>

/* A free record has `chunk` 0, the generation of its next entity, and in `row` the next free index
 * plus one, or RECORD_RETIRED. */
typedef shoal_record_ record;

enum { RECORD_PAGE_CLASS = 14, PAGE_RECORDS = SHOAL_PAGE_RECORDS_ };
_Static_assert(sizeof(record) == 12 && PAGE_RECORDS == (1 << RECORD_PAGE_CLASS) / sizeof(record),
               "records of 12 bytes fill a page");
#define RECORD_RETIRED UINT32_MAX

/* Indices that no entity has, which deferred creations give out. */
#define FIRST_PLACEHOLDER 0x80000000U
#define MOST_PLACEHOLDERS 0x40000000U

static inline bool is_placeholder(shoal_entity entity) {
    return entity.index - FIRST_PLACEHOLDER < MOST_PLACEHOLDERS;
}

/* The first `used` records are set. The others will start at `first_generation`, which a trim
 * raises above every handle that the page ever gave. `copy` is a checkpoint's, until the page is
 * next written. */
typedef shoal_record_page_ record_page;

/* As chunk_leave_copy. */
static inline void page_leave_copy(record_page *page) {
    page->copy = NULL;
}

static inline bool page_was_never_used(const record_page *page) {
    return !page->used && page->first_generation == 1;
}

/* New ids come from the free list, then from `fresh_page`, the only one partly used, then from the
 * lowest unused page. `room` counts those to be had without allocating. Pages before
 * `unused_from` are in use, and those before `empty_from` have memory. */
typedef struct record_table {
    VECTOR(record_page) pages;
    uint32_t first_free; /* An index plus one. */
    uint32_t fresh_page, unused_from, empty_from;
    uint32_t live, room;
    bool has_retired;
} record_table;

static inline uint32_t record_page_of(uint32_t index) {
    return shoal_record_page_of_(index);
}

static inline record *record_at(const record_table *registry, uint32_t index) {
    const uint32_t page_index = record_page_of(index);
    return &registry->pages.items[page_index].records[index - page_index * PAGE_RECORDS];
}

static inline record *record_to_write(record_table *registry, uint32_t index) {
    record_page *page = &registry->pages.items[record_page_of(index)];
    page_leave_copy(page);
    return &page->records[index - record_page_of(index) * PAGE_RECORDS];
}

/* Null if the index was never given out. */
static ALWAYS_INLINE const record *record_slot(const record_table *registry, uint32_t index) {
    const uint32_t page_index = record_page_of(index);
    const uint32_t slot = index - page_index * PAGE_RECORDS;
    if (page_index >= registry->pages.count) return NULL;
    const record_page *page = &registry->pages.items[page_index];
    if (slot >= page->used) return NULL;
    ASSUME(&page->records[slot] != NULL);
    return &page->records[slot];
}

/* Null unless the entity is alive. */
static ALWAYS_INLINE const record *record_find(const record_table *registry, shoal_entity entity) {
    const record *found = record_slot(registry, entity.index);
    return found && found->generation == entity.generation && found->chunk ? found : NULL;
}

/* Starts loading a record that will be wanted soon. */
static ALWAYS_INLINE void record_prefetch(const record_table *registry, shoal_entity entity) {
    PREFETCH(record_slot(registry, entity.index));
}

static inline void record_place(record_table *registry, uint32_t index, uint32_t chunk_id,
                                uint32_t row) {
    record *placed = record_to_write(registry, index);
    placed->chunk = chunk_id;
    placed->row = row;
}

static inline void record_set_row(record_table *registry, uint32_t index, uint32_t row) {
    record_to_write(registry, index)->row = row;
}

/* Has no effect on which ids come next. */
INTERNAL bool records_reserve(record_table *registry, block_pool *pool, uint32_t count);

/* Frees the pages that were reserved and never used. */
INTERNAL void records_unreserve(record_table *registry, block_pool *pool);

/* Gives ids to `count` rows of a chunk, from `row`. Needs room. */
INTERNAL void records_take(record_table *registry, uint32_t chunk_id, uint32_t row, uint32_t count,
                           shoal_entity *entities);

/* The ids that it would give. Needs room. */
INTERNAL void records_peek(const record_table *registry, uint32_t count, shoal_entity *entities);

/* records_take for one row. */
static ALWAYS_INLINE shoal_entity record_take(record_table *registry, uint32_t chunk_id,
                                              uint32_t row) {
    if (registry->first_free) {
        const uint32_t index = registry->first_free - 1;
        record *reused = record_to_write(registry, index);
        registry->first_free = reused->row;
        reused->chunk = chunk_id;
        reused->row = row;
        registry->live++;
        registry->room--;
        return (shoal_entity){index, reused->generation};
    }
    record_page *page = &registry->pages.items[registry->fresh_page];
    const uint32_t slot = page->used;
    if (slot == 0 || slot == PAGE_RECORDS) {
        shoal_entity taken;
        records_take(registry, chunk_id, row, 1, &taken);
        return taken;
    }
    const shoal_entity taken = {registry->fresh_page * PAGE_RECORDS + slot, page->first_generation};
    page->used = slot + 1;
    page_leave_copy(page);
    page->records[slot] = (record){taken.generation, chunk_id, row};
    registry->live++;
    registry->room--;
    return taken;
}

static inline void record_release(record_table *registry, uint32_t index) {
    record *freed = record_to_write(registry, index);
    ASSERT(freed->chunk);
    registry->live--;
    if (freed->generation == UINT32_MAX) {
        *freed = (record){UINT32_MAX, 0, RECORD_RETIRED};
        registry->has_retired = true;
        return;
    }
    *freed = (record){freed->generation + 1, 0, registry->first_free};
    registry->first_free = index + 1;
    registry->room++;
}

/* Frees the pages with no live or retired record. */
INTERNAL void records_trim(record_table *registry, block_pool *pool);
INTERNAL void records_destroy(record_table *registry, block_pool *pool);

#endif
