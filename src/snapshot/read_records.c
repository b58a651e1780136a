/* Reads a snapshot's records. */
#include "snapshot/image.h"

/* A page is cleared when it is first wanted, so that it is still in cache when it is filled. Every
 * record must be set, so a file that passes leaves none uncleared. */
typedef struct record_filler {
    record_table *records;
    byte_vector cleared; /* For each page. */
} record_filler;

/* Null unless the record exists. An unset one has generation 0. */
static record *record_to_set(record_filler *filler, uint32_t index) {
    record *slot = (record *)record_slot(filler->records, index);
    const uint32_t page_index = record_page_of(index);
    if (!slot || filler->cleared.items[page_index]) return slot;
    const record_page *page = &filler->records->pages.items[page_index];
    memset(page->records, 0, page->used * sizeof(record));
    filler->cleared.items[page_index] = true;
    return slot;
}

/* False unless the record exists and was not set before. */
static bool set_dead_record(record_filler *filler, shoal_entity entity, uint32_t row) {
    record *slot = record_to_set(filler, entity.index);
    if (!slot || slot->generation || !entity.generation) return false;
    *slot = (record){entity.generation, 0, row};
    return true;
}

/* Neighbouring rows mostly have their records in one page, which is then found once. The ids of the
 * chunk that comes next have long left the cache, so they and the next page are fetched meanwhile.
 */
static bool set_live_records(record_filler *filler, const chunk *block, const chunk *next,
                             uint32_t chunk_id) {
    const shoal_entity *entities = chunk_entities(block);
    const shoal_entity *coming = chunk_entities(next->count < block->count ? block : next);
    const record_table *records = filler->records;
    record_page page = {0};
    const record *following = NULL;
    uint32_t page_start = 0;
    for (uint32_t row = 0, count = block->count; row < count; row++) {
        const shoal_entity entity = entities[row];
        PREFETCH(coming + row);
        if (entity.index - page_start >= page.used) {
            if (!record_to_set(filler, entity.index)) return false;
            const uint32_t index = record_page_of(entity.index);
            page = records->pages.items[index];
            page_start = index * PAGE_RECORDS;
            following = records->pages.items[min_u32(index + 1, records->pages.count - 1)].records;
            if (!following) following = page.records;
        }
        PREFETCH(&following[entity.index - page_start]);
        record *slot = &page.records[entity.index - page_start];
        if (slot->generation || !entity.generation) return false;
        *slot = (record){entity.generation, chunk_id, row};
    }
    return true;
}

static shoal_status read_pages(reader *load, uint64_t *total) {
    input *in = &load->in;
    storage *store = load->image->store;
    record_table *records = &load->image->records;
    const uint32_t count = take_count(&in->part, 2 * sizeof(uint32_t));
    uint32_t partial = 0;
    TRY(check_memory(in->site, VECTOR_EXTEND(store->memory, &records->pages, count)));
    for (uint32_t i = 0; i < count; i++) {
        record_page *page = &records->pages.items[i];
        page->used = take_u32(&in->part);
        page->first_generation = take_u32(&in->part);
        *total += page->used;
        if (page->used % PAGE_RECORDS) {
            partial++;
            records->fresh_page = i;
        }
        /* Each record must be named by a row or by what follows, which bounds the memory. */
        TRY(check_sound(in,
                        page->used <= PAGE_RECORDS && page->first_generation && partial <= 1 &&
                            count <= INT32_MAX / PAGE_RECORDS &&
                            *total <= in->header.entity_count +
                                          (uint64_t)in->part.left / sizeof(uint32_t),
                        "a page of ids makes no sense"));
        if (page->used == 0) continue;
        page->records = block_allocate(&store->blocks, RECORD_PAGE_CLASS);
        if (!page->records) return FAIL_MEMORY(in->site);
        records->room += PAGE_RECORDS - page->used;
    }
    return SHOAL_OK;
}

/* `total` is the number of records in the pages. */
static shoal_status fill_pages(reader *load, record_filler *filler, uint64_t total) {
    input *in = &load->in;
    image *staged = load->image;
    record_table *records = &staged->records;
    bool sound = true;
    const uint32_t free_count = take_count(&in->part, sizeof(shoal_entity));
    uint32_t *link = &records->first_free;
    for (uint32_t i = 0; sound && i < free_count; i++) {
        shoal_entity next = {take_u32(&in->part), 0};
        next.generation = take_u32(&in->part);
        sound = set_dead_record(filler, next, 0);
        *link = next.index + 1;
        if (sound) link = &record_at(records, next.index)->row;
    }
    const uint32_t retired_count = take_count(&in->part, sizeof(uint32_t));
    for (uint32_t i = 0; sound && i < retired_count; i++)
        sound = set_dead_record(filler, (shoal_entity){take_u32(&in->part), UINT32_MAX},
                                RECORD_RETIRED);
    for (uint32_t i = 0; sound && i < staged->chunks.count; i++)
        sound = set_live_records(filler, &staged->chunks.items[i],
                                 &staged->chunks.items[min_u32(i + 1, staged->chunks.count - 1)],
                                 i + 1);
    records->live = staged->result.entity_count;
    records->room += free_count;
    records->has_retired = retired_count != 0;
    return check_sound(in, sound && total == (uint64_t)records->live + free_count + retired_count,
                       "its ids are missing or given twice");
}

shoal_status read_records(reader *load) {
    input *in = &load->in;
    memory *heap = load->image->store->memory;
    record_filler filler = {.records = &load->image->records};
    uint64_t total = 0;
    TRY(check_part(in, PART_RECORDS));
    TRY(read_pages(load, &total));
    TRY(check_memory(in->site, VECTOR_EXTEND(heap, &filler.cleared, filler.records->pages.count)));
    const shoal_status status = fill_pages(load, &filler, total);
    VECTOR_FREE(heap, &filler.cleared);
    return status == SHOAL_OK ? input_next(in) : status;
}
