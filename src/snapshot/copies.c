#include "snapshot/copies.h"

/* The types do not count the result among their enabled chunks. */
static void copy_contents(chunk *to, const chunk *from) {
    const archetype *shape = chunk_archetype(from);
    chunk_copy_columns(to, from);
    memcpy(to->side, from->side, from->layout->side_bytes);
    for (uint32_t i = 0; i < shape->enableable_count; i++)
        chunk_bits(to, shape->enableable[i])->counted = false;
}

bool chunk_clone(storage *store, chunk *to, const chunk *from) {
    archetype *shape = chunk_archetype(from);
    *to = (chunk){.count = from->count, .id = from->id};
    const uint32_t peers = from->layout->slot == NO_SLOT ? 0 : UINT32_MAX;
    if (!chunk_allocate_blocks(store, to, shape, from->layout->data_class, peers)) return false;
    copy_contents(to, from);
    chunk_zero_buffers(to);
    for (uint32_t position = 0; shape->traits & HAS_BUFFERS && position < shape->column_end;
         position++) {
        for (uint32_t row = 0; type_is_buffer(shape->types[position]) && row < from->count; row++) {
            const value_span items = chunk_span(from, position, row);
            if (buffer_fill(store->memory, shape->types[position], chunk_buffer(to, position, row),
                            items.values, items.count))
                continue;
            chunk_free_contents(store, to);
            return false;
        }
    }
    return true;
}

void chunk_refill(storage *store, chunk *block, chunk_copy *copy) {
    /* Emptied first, so that its types stop counting the bits that are about to go. */
    partition_set_chunk_count(store, block, 0);
    chunk_recount_enabled(store, block);
    copy_contents(block, &copy->chunk);
    partition_set_chunk_count(store, block, copy->chunk.count);
    chunk_recount_enabled(store, block);
    block->copy = copy;
}

chunk_copy *copy_of_chunk(storage *store, chunk *block) {
    if (!block->copy) {
        chunk_copy *fresh = block_allocate(&store->blocks, class_for_bytes(sizeof *fresh));
        if (!fresh || !chunk_clone(store, &fresh->chunk, block)) {
            block_free(&store->blocks, fresh, class_for_bytes(sizeof *fresh));
            return NULL;
        }
        fresh->references = 0;
        block->copy = fresh;
    }
    block->copy->references++;
    return block->copy;
}

void chunk_copy_release(storage *store, chunk_copy *copy) {
    if (--copy->references) return;
    const uint32_t id = copy->chunk.id;
    if (table_has(&store->chunks, id) && chunk_at(store, id)->copy == copy)
        chunk_at(store, id)->copy = NULL;
    chunk_free_contents(store, &copy->chunk);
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
    if (page && page->copy == copy) page->copy = NULL;
    block_free(&store->blocks, copy->records, RECORD_PAGE_CLASS);
    block_free(&store->blocks, copy, class_for_bytes(sizeof *copy));
}
