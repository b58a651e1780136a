#include "storage/records.h"

#include <shoal/entity.h>

bool shoal_same(shoal_entity a, shoal_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

bool records_reserve(record_table *registry, block_pool *pool, uint32_t count) {
    while (registry->room < count) {
        while (registry->empty_from < registry->pages.count &&
               registry->pages.items[registry->empty_from].records)
            registry->empty_from++;
        if (registry->empty_from == registry->pages.count) {
            if (registry->pages.count >= INT32_MAX / PAGE_RECORDS) return false;
            if (!VECTOR_PUSH(pool->memory, &registry->pages, (record_page){.first_generation = 1}))
                return false;
        }
        record_page *page = &registry->pages.items[registry->empty_from];
        page->records = block_allocate(pool, RECORD_PAGE_CLASS);
        if (!page->records) return false;
        registry->room += PAGE_RECORDS;
    }
    return true;
}

void records_unreserve(record_table *registry, block_pool *pool) {
    for (uint32_t i = 0; i < registry->pages.count; i++) {
        record_page *page = &registry->pages.items[i];
        if (page->used || !page->records) continue;
        block_free(pool, page->records, RECORD_PAGE_CLASS);
        page->records = NULL;
        registry->room -= PAGE_RECORDS;
    }
    while (registry->pages.count > registry->fresh_page + 1 &&
           page_was_never_used(&registry->pages.items[registry->pages.count - 1]))
        registry->pages.count--;
    VECTOR_SHRINK(pool->memory, &registry->pages);
    registry->unused_from = registry->empty_from = 0;
}

static record_page *page_with_fresh_records(record_table *registry) {
    record_page *page = &registry->pages.items[registry->fresh_page];
    if (page->used != 0 && page->used != PAGE_RECORDS) return page;
    while (registry->pages.items[registry->unused_from].used) registry->unused_from++;
    registry->fresh_page = registry->unused_from;
    return &registry->pages.items[registry->fresh_page];
}

/* Follows the free list for as long as it stays in one page. Ids that were freed in bulk come back
 * falling by one, and testing for that lets the processor run ahead instead of waiting for each
 * link.
 */
static uint32_t reuse_in_page(record_table *registry, uint32_t chunk_id, uint32_t row,
                              uint32_t most, shoal_entity *entities) {
    const uint32_t start = record_page_of(registry->first_free - 1) * PAGE_RECORDS;
    record *records = record_to_write(registry, start);
    uint32_t next = registry->first_free, done = 0;
    while (done < most && next - 1 - start < PAGE_RECORDS) {
        uint32_t slot = next - 1 - start;
        do {
            next = records[slot].row;
            entities[done] = (shoal_entity){start + slot, records[slot].generation};
            records[slot].chunk = chunk_id;
            records[slot].row = row + done++;
        } while (done < most && next == start + slot && slot-- > 0);
    }
    registry->first_free = next;
    return done;
}

void records_take(record_table *registry, uint32_t chunk_id, uint32_t row, uint32_t count,
                  shoal_entity *entities) {
    ASSERT(count <= registry->room);
    registry->live += count;
    registry->room -= count;
    uint32_t done = 0;
    while (done < count && registry->first_free)
        done += reuse_in_page(registry, chunk_id, row + done, count - done, entities + done);
    while (done < count) {
        record_page *page = page_with_fresh_records(registry);
        const uint32_t run = min_u32(count - done, PAGE_RECORDS - page->used);
        const uint32_t first = registry->fresh_page * PAGE_RECORDS + page->used;
        const uint32_t generation = page->first_generation;
        record *records = page->records + page->used;
        for (uint32_t i = 0; i < run; i++) {
            records[i] = (record){generation, chunk_id, row + done + i};
            entities[done + i] = (shoal_entity){first + i, generation};
        }
        page->used += run;
        page_leave_copy(page);
        done += run;
    }
}

void records_peek(const record_table *registry, uint32_t count, shoal_entity *entities) {
    uint32_t done = 0;
    for (uint32_t next = registry->first_free; done < count && next;
         next = record_at(registry, next - 1)->row)
        entities[done++] = (shoal_entity){next - 1, record_at(registry, next - 1)->generation};
    for (uint32_t turn = 0; done < count; turn++) {
        const uint32_t page_index = turn ? registry->unused_from + turn - 1 : registry->fresh_page;
        const record_page *page = &registry->pages.items[page_index];
        if ((page->used == 0) != (turn != 0)) continue;
        for (uint32_t slot = page->used; slot < PAGE_RECORDS && done < count; slot++)
            entities[done++] =
                (shoal_entity){page_index * PAGE_RECORDS + slot, page->first_generation};
    }
}

/* Marks the page unused, if none of its records has to be remembered one by one. */
static void forget_page(record_page *page) {
    page_leave_copy(page); /* Its links are about to change. */
    uint32_t generation = page->first_generation;
    for (uint32_t slot = 0; slot < page->used; slot++) {
        const record *candidate = &page->records[slot];
        if (candidate->chunk || candidate->row == RECORD_RETIRED) return;
        generation = max_u32(generation, candidate->generation);
    }
    page->used = 0;
    page->first_generation = generation;
}

void records_trim(record_table *registry, block_pool *pool) {
    for (uint32_t i = 0; i < registry->pages.count; i++) forget_page(&registry->pages.items[i]);
    registry->room = 0;
    uint32_t *link = &registry->first_free;
    for (uint32_t next = *link; next;) {
        record *candidate = record_at(registry, next - 1);
        if (registry->pages.items[(next - 1) / PAGE_RECORDS].used) {
            *link = next;
            link = &candidate->row;
            registry->room++;
        }
        next = candidate->row;
    }
    *link = 0;
    for (uint32_t i = 0; i < registry->pages.count; i++) {
        record_page *page = &registry->pages.items[i];
        if (page->used) {
            registry->room += PAGE_RECORDS - page->used;
        } else {
            block_free(pool, page->records, RECORD_PAGE_CLASS);
            page->records = NULL;
        }
    }
    registry->unused_from = registry->empty_from = 0;
}

void records_destroy(record_table *registry, block_pool *pool) {
    for (uint32_t i = 0; i < registry->pages.count; i++)
        block_free(pool, registry->pages.items[i].records, RECORD_PAGE_CLASS);
    VECTOR_FREE(pool->memory, &registry->pages);
}
