#include "snapshot/copies.h"

/* All but the cells with a life cycle. The types do not count the result among their enabled
 * chunks. */
static void copy_contents(chunk *to, const chunk *from) {
    const archetype *shape = chunk_archetype(from);
    for (uint32_t i = 0; i < shape->column_end; i++) {
        if (!shape->types[i]->life)
            memcpy(chunk_cell(to, i, 0), chunk_cell(from, i, 0),
                   (size_t)from->count * from->layout->places[i].size);
    }
    memcpy(chunk_entities(to), chunk_entities(from), from->count * sizeof(shoal_entity));
    memcpy(to->side, from->side, from->layout->side_bytes);
    for (uint32_t i = 0; i < shape->enableable_count; i++)
        chunk_bits(to, shape->enableable[i])->counted = false;
}

static bool clone_plain_parts(storage *store, chunk *to, const chunk *from) {
    *to = (chunk){.count = from->count, .id = from->id};
    const uint32_t peers = from->layout->slot == NO_SLOT ? 0 : UINT32_MAX;
    if (!chunk_allocate_blocks(store, to, chunk_archetype(from), from->layout->data_class, peers))
        return false;
    copy_contents(to, from);
    return true;
}

shoal_status chunk_clone(storage *store, const call_site *site, chunk *to, const chunk *from) {
    const archetype *shape = chunk_archetype(from);
    TRY(check_memory(site, clone_plain_parts(store, to, from)));
    for (uint32_t i = 0; shape->traits & HAS_LIFE_CYCLES && i < shape->column_end; i++) {
        const type *component = shape->types[i];
        if (!component->life) continue;
        void *cells = memcpy(chunk_cell(to, i, 0), chunk_cell(from, i, 0),
                             (size_t)from->count * component->cell_size);
        const shoal_status status = cells_copy(site, component, cells, from->count);
        if (status == SHOAL_OK) continue;
        while (i--) chunk_drop_cells(to, i, (row_run){0, to->count});
        chunk_free_blocks(store, to);
        return status;
    }
    return SHOAL_OK;
}

void chunk_refill(storage *store, chunk *block, chunk_copy *copy) {
    /* Emptied first, so that its types stop counting the bits that are about to go. */
    partition_set_chunk_count(store, block, 0);
    chunk_recount_enabled(store, block);
    copy_contents(block, &copy->chunk);
    partition_set_chunk_count(store, block, copy->chunk.count);
    chunk_recount_enabled(store, block);
    chunk_mark_keys_unread(block);
    block->copy = copy;
}

static shoal_status freeze_chunk(storage *store, const call_site *site, chunk_copy *copy,
                                 const chunk *block) {
    TRY(check_memory(site, copy && clone_plain_parts(store, &copy->chunk, block)));
    const shoal_status status = frozen_cells_make(store, site, copy, block);
    if (status != SHOAL_OK) chunk_free_blocks(store, &copy->chunk);
    copy->references = 0;
    return status;
}

shoal_status chunk_hold_copy(storage *store, const call_site *site, chunk *block) {
    if (!block->copy) {
        chunk_copy *fresh = block_allocate(&store->blocks, class_for_bytes(sizeof *fresh));
        const shoal_status status = freeze_chunk(store, site, fresh, block);
        if (status != SHOAL_OK) {
            block_free(&store->blocks, fresh, class_for_bytes(sizeof *fresh));
            return status;
        }
        block->copy = fresh;
    }
    block->copy->references++;
    return SHOAL_OK;
}

void chunk_copy_release(storage *store, chunk_copy *copy) {
    if (--copy->references) return;
    const uint32_t id = copy->chunk.id;
    if (table_has(&store->chunks, id) && chunk_at(store, id)->copy == copy)
        chunk_leave_copy(chunk_at(store, id));
    frozen_cells_release(store, copy);
    chunk_free_blocks(store, &copy->chunk);
    block_free(&store->blocks, copy, class_for_bytes(sizeof *copy));
}

page_copy *copy_of_page(storage *store, uint32_t index) {
    record_page *page = &store->records.pages.items[index];
    if (!page->copy) {
        page_copy *fresh = block_allocate(&store->blocks, class_for_bytes(sizeof *fresh));
        record *records = fresh ? block_allocate(&store->blocks, RECORD_PAGE_CLASS) : NULL;
        if (!records) {
            block_free(&store->blocks, fresh, class_for_bytes(sizeof *fresh));
            return NULL;
        }
        *fresh = (page_copy){0, index, memcpy(records, page->records, page->used * sizeof(record))};
        page->copy = fresh;
    }
    page->copy->references++;
    return page->copy;
}

void page_copy_release(storage *store, page_copy *copy) {
    if (!copy || --copy->references) return;
    record_page *page =
        copy->index < store->records.pages.count ? &store->records.pages.items[copy->index] : NULL;
    if (page && page->copy == copy) page_leave_copy(page);
    block_free(&store->blocks, copy->records, RECORD_PAGE_CLASS);
    block_free(&store->blocks, copy, class_for_bytes(sizeof *copy));
}
