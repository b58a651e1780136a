#include "snapshot/copies.h"

/* All but the buffers. The types do not count the result among their enabled chunks. */
static void copy_contents(chunk *to, const chunk *from) {
    const archetype *shape = chunk_archetype(from);
    for (uint32_t i = 0; i < shape->column_end; i++) {
        if (!type_is_buffer(shape->types[i]))
            memcpy(chunk_cell(to, i, 0), chunk_cell(from, i, 0),
                   (size_t)from->count * from->layout->places[i].size);
    }
    memcpy(chunk_entities(to), chunk_entities(from), from->count * sizeof(shoal_entity));
    memcpy(to->side, from->side, from->layout->side_bytes);
    for (uint32_t i = 0; i < shape->enableable_count; i++)
        chunk_bits(to, shape->enableable[i])->counted = false;
}

static bool clone_with_empty_buffers(storage *store, chunk *to, const chunk *from) {
    *to = (chunk){.count = from->count, .id = from->id};
    const uint32_t peers = from->layout->slot == NO_SLOT ? 0 : UINT32_MAX;
    if (!chunk_allocate_blocks(store, to, chunk_archetype(from), from->layout->data_class, peers))
        return false;
    copy_contents(to, from);
    chunk_zero_buffers(to);
    return true;
}

bool chunk_clone(storage *store, chunk *to, const chunk *from) {
    const archetype *shape = chunk_archetype(from);
    if (!clone_with_empty_buffers(store, to, from)) return false;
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

static const chunk *last_copy_of(const storage *store, uint32_t id) {
    const chunk_copy *last = id < store->last_copies.count ? store->last_copies.items[id] : NULL;
    return last ? &last->chunk : NULL;
}

/* The chunk's last copy, if no buffer at the position can have changed since. Stamps tell, because
 * the clock has only risen since then; one that equals that moment's may be from before or after.
 */
static const chunk *unwritten_since(const storage *store, const chunk *block, uint32_t position) {
    const chunk *last = last_copy_of(store, block->id);
    const uint64_t written = max_u64(*chunk_order_stamp(block), *chunk_stamp(block, position));
    return last && chunk_archetype(last) == chunk_archetype(block) &&
                   written < store->now_at_last_copies
               ? last
               : NULL;
}

static bool same_items(const type *component, value_span a, value_span b) {
    return a.count == b.count &&
           (a.values == b.values ||
            memcmp(a.values, b.values, (size_t)a.count * component->desc.size) == 0);
}

bool chunk_has_buffers_of(const storage *store, const chunk *block, const chunk_copy *copy) {
    const archetype *shape = chunk_archetype(block);
    if (block->count != copy->chunk.count) return false;
    for (uint32_t position = 0; position < shape->column_end; position++) {
        if (!type_is_buffer(shape->types[position])) continue;
        /* Two copies mostly share their items, which spares comparing them. */
        const chunk *last = unwritten_since(store, block, position);
        for (uint32_t row = 0; row < block->count; row++) {
            if (!same_items(shape->types[position], chunk_span(last ? last : block, position, row),
                            chunk_span(&copy->chunk, position, row)))
                return false;
        }
    }
    return true;
}

static bool freeze_buffers(storage *store, const chunk *to, const chunk *block, uint32_t position) {
    const type *component = chunk_archetype(block)->types[position];
    const bool is_unwritten = unwritten_since(store, block, position) != NULL;
    const chunk *last = last_copy_of(store, block->id);
    const uint32_t source = last ? chunk_position(last, component->id) : NO_POSITION;
    const uint32_t last_count = source == NO_POSITION ? 0 : last->count;
    ASSERT(!is_unwritten || last_count == block->count);
    for (uint32_t row = 0; row < block->count; row++) {
        const value_span items = chunk_span(block, position, row);
        buffer_cell *cell = chunk_buffer(to, position, row);
        if (row < last_count &&
            (is_unwritten || same_items(component, items, chunk_span(last, source, row)))) {
            buffer_share_frozen(component, cell, chunk_buffer(last, source, row));
        } else if (!buffer_fill_frozen(store->memory, component, cell, items.values, items.count)) {
            return false;
        }
    }
    return true;
}

static void free_frozen(storage *store, const chunk *frozen) {
    const archetype *shape = chunk_archetype(frozen);
    for (uint32_t i = 0; shape->traits & HAS_BUFFERS && i < shape->column_end; i++) {
        for (uint32_t row = 0; type_is_buffer(shape->types[i]) && row < frozen->count; row++)
            buffer_release_frozen(store->memory, shape->types[i], chunk_buffer(frozen, i, row));
    }
    chunk_free_blocks(store, frozen);
}

static bool freeze_chunk(storage *store, chunk *to, const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    const bool has_buffers = shape->traits & HAS_BUFFERS;
    if ((has_buffers && !VECTOR_EXTEND(store->memory, &store->last_copies, block->id + 1)) ||
        !clone_with_empty_buffers(store, to, block))
        return false;
    for (uint32_t position = 0; has_buffers && position < shape->column_end; position++) {
        if (!type_is_buffer(shape->types[position]) || freeze_buffers(store, to, block, position))
            continue;
        free_frozen(store, to);
        return false;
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
    chunk_mark_keys_unread(block);
    block->copy = copy;
}

chunk_copy *copy_of_chunk(storage *store, chunk *block) {
    if (!block->copy) {
        chunk_copy *fresh = block_allocate(&store->blocks, class_for_bytes(sizeof *fresh));
        if (!fresh || !freeze_chunk(store, &fresh->chunk, block)) {
            block_free(&store->blocks, fresh, class_for_bytes(sizeof *fresh));
            return NULL;
        }
        fresh->references = 0;
        block->copy = fresh;
    }
    block->copy->references++;
    return block->copy;
}

void chunk_copy_remember(storage *store, chunk_copy *copy) {
    if (copy->chunk.id < store->last_copies.count) store->last_copies.items[copy->chunk.id] = copy;
}

void chunk_copy_release(storage *store, chunk_copy *copy) {
    if (--copy->references) return;
    const uint32_t id = copy->chunk.id;
    if (table_has(&store->chunks, id) && chunk_at(store, id)->copy == copy)
        chunk_at(store, id)->copy = NULL;
    if (last_copy_of(store, id) == &copy->chunk) store->last_copies.items[id] = NULL;
    free_frozen(store, &copy->chunk);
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
