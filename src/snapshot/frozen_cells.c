#include "snapshot/frozen_cells.h"

#include "storage/buffer.h"

static const chunk_copy *last_copy_of(const storage *store, uint32_t id) {
    return id < store->last_copies.count ? store->last_copies.items[id] : NULL;
}

void chunk_copy_remember(storage *store, chunk_copy *copy) {
    if (copy->chunk.id < store->last_copies.count) store->last_copies.items[copy->chunk.id] = copy;
}

/* The chunk's last copy, if no cell at the position can have changed since. Stamps tell, because
 * the clock has only risen since then; one that equals that moment's may be from before or after.
 */
static const chunk_copy *unwritten_since(const storage *store, const chunk *block,
                                         uint32_t position) {
    const chunk_copy *last = last_copy_of(store, block->id);
    const uint64_t written = max_u64(*chunk_order_stamp(block), *chunk_stamp(block, position));
    return last && chunk_archetype(&last->chunk) == chunk_archetype(block) &&
                   written < store->now_at_last_copies
               ? last
               : NULL;
}

static bool same_items(const type *component, value_span a, value_span b) {
    return a.count == b.count &&
           (a.values == b.values ||
            memcmp(a.values, b.values, (size_t)a.count * component->desc.size) == 0);
}

static bool buffers_match(const chunk *a, const chunk *b, uint32_t position) {
    for (uint32_t row = 0; row < a->count; row++) {
        if (!same_items(chunk_archetype(a)->types[position], chunk_span(a, position, row),
                        chunk_span(b, position, row)))
            return false;
    }
    return true;
}

bool frozen_cells_match(const storage *store, const chunk_copy *copy, const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    if (block->count != copy->chunk.count) return false;
    for (uint32_t i = 0; i < shape->column_end; i++) {
        if (!shape->types[i]->life) continue;
        /* Two copies mostly share their items, which spares comparing them. */
        const chunk_copy *last = unwritten_since(store, block, i);
        if (type_is_owning(shape->types[i])
                ? !last || last->sharers[i] != copy->sharers[i]
                : !buffers_match(last ? &last->chunk : block, &copy->chunk, i))
            return false;
    }
    return true;
}

static void release_buffers(storage *store, const chunk *frozen, uint32_t position, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++)
        buffer_release_frozen(store->memory, chunk_archetype(frozen)->types[position],
                              chunk_buffer(frozen, position, row));
}

static bool freeze_buffers(storage *store, const chunk *to, const chunk *block, uint32_t position) {
    const type *component = chunk_archetype(block)->types[position];
    const bool is_unwritten = unwritten_since(store, block, position) != NULL;
    const chunk_copy *last = last_copy_of(store, block->id);
    const uint32_t source = last ? chunk_position(&last->chunk, component->id) : NO_POSITION;
    const uint32_t last_count = source == NO_POSITION ? 0 : last->chunk.count;
    ASSERT(!is_unwritten || last_count == block->count);
    memset(chunk_cell(to, position, 0), 0, (size_t)block->count * component->cell_size);
    for (uint32_t row = 0; row < block->count; row++) {
        const value_span items = chunk_span(block, position, row);
        buffer_cell *cell = chunk_buffer(to, position, row);
        if (row < last_count &&
            (is_unwritten || same_items(component, items, chunk_span(&last->chunk, source, row)))) {
            buffer_share_frozen(component, cell, chunk_buffer(&last->chunk, source, row));
        } else if (!buffer_fill_frozen(store->memory, component, cell, items.values, items.count)) {
            release_buffers(store, to, position, row);
            return false;
        }
    }
    return true;
}

static size_t sharers_bytes(const chunk_copy *copy) {
    return chunk_archetype(&copy->chunk)->column_end * sizeof(uint32_t *);
}

static shoal_status freeze_owned(storage *store, const call_site *site, chunk_copy *copy,
                                 const chunk *block, uint32_t position) {
    const type *component = chunk_archetype(block)->types[position];
    if (!copy->sharers) copy->sharers = memory_new(store->memory, sharers_bytes(copy));
    TRY(check_memory(site, copy->sharers != NULL));
    const chunk_copy *last = unwritten_since(store, block, position);
    void *cells = memcpy(chunk_cell(&copy->chunk, position, 0),
                         chunk_cell(last ? &last->chunk : block, position, 0),
                         (size_t)block->count * component->cell_size);
    uint32_t *sharers = last ? last->sharers[position] : memory_new(store->memory, sizeof *sharers);
    TRY(check_memory(site, sharers != NULL));
    const shoal_status status = last ? SHOAL_OK : cells_copy(site, component, cells, block->count);
    if (status != SHOAL_OK) {
        memory_delete(store->memory, sharers, sizeof *sharers);
        return status;
    }
    ++*sharers;
    copy->sharers[position] = sharers;
    return SHOAL_OK;
}

static void release_columns(storage *store, chunk_copy *copy, uint32_t end) {
    const chunk *frozen = &copy->chunk;
    for (uint32_t i = 0; i < end; i++) {
        const type *component = chunk_archetype(frozen)->types[i];
        if (type_is_buffer(component)) release_buffers(store, frozen, i, frozen->count);
        if (!type_is_owning(component) || --*copy->sharers[i]) continue;
        cells_drop(component, chunk_cell(frozen, i, 0), frozen->count);
        memory_delete(store->memory, copy->sharers[i], sizeof(uint32_t));
    }
    memory_delete(store->memory, (void *)copy->sharers, sharers_bytes(copy));
}

shoal_status frozen_cells_make(storage *store, const call_site *site, chunk_copy *copy,
                               const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    copy->sharers = NULL;
    if (!(shape->traits & HAS_LIFE_CYCLES)) return SHOAL_OK;
    TRY(check_memory(site, VECTOR_EXTEND(store->memory, &store->last_copies, block->id + 1)));
    for (uint32_t i = 0; i < shape->column_end; i++) {
        if (!shape->types[i]->life) continue;
        const shoal_status status =
            type_is_owning(shape->types[i])
                ? freeze_owned(store, site, copy, block, i)
                : check_memory(site, freeze_buffers(store, &copy->chunk, block, i));
        if (status == SHOAL_OK) continue;
        release_columns(store, copy, i);
        return status;
    }
    return SHOAL_OK;
}

void frozen_cells_release(storage *store, chunk_copy *copy) {
    const archetype *shape = chunk_archetype(&copy->chunk);
    if (last_copy_of(store, copy->chunk.id) == copy)
        store->last_copies.items[copy->chunk.id] = NULL;
    if (shape->traits & HAS_LIFE_CYCLES) release_columns(store, copy, shape->column_end);
}
