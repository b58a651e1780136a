#include "storage/buffer.h"

static size_t items_alignment(const type *component) {
    return max_u32(component->desc.alignment, DEFAULT_ALIGNMENT);
}

static void free_items(memory *heap, const type *component, const buffer_cell *cell) {
    if (cell->capacity)
        memory_free(heap, buffer_items(component, cell),
                    (size_t)cell->capacity * component->desc.size, items_alignment(component));
}

static void point_at_items(const type *component, buffer_cell *cell, const uint8_t *items,
                           uint32_t capacity) {
    memcpy((uint8_t *)cell + buffer_inline_offset(&component->desc), &items, sizeof(void *));
    cell->capacity = capacity;
}

bool buffer_fill(memory *heap, const type *component, buffer_cell *cell, const void *items,
                 uint32_t count) {
    const size_t bytes = (size_t)count * component->desc.size;
    if (count > component->desc.inline_count) {
        const uint8_t *outside = memory_allocate(heap, bytes, items_alignment(component));
        if (!outside) return false;
        point_at_items(component, cell, outside, count);
    }
    if (items && count) memcpy(buffer_items(component, cell), items, bytes);
    cell->count = count;
    return true;
}

/* Frozen items that are not inline are followed by the number of cells that share them. */
static size_t sharers_offset(const type *component, uint32_t count) {
    return align_up((size_t)count * component->desc.size, sizeof(uint32_t));
}

static uint32_t *sharers_of(const type *component, const buffer_cell *cell) {
    return (uint32_t *)(buffer_items(component, cell) + sharers_offset(component, cell->count));
}

bool buffer_fill_frozen(memory *heap, const type *component, buffer_cell *cell, const void *items,
                        uint32_t count) {
    if (count <= component->desc.inline_count)
        return buffer_fill(heap, component, cell, items, count);
    uint8_t *outside = memory_allocate(heap, sharers_offset(component, count) + sizeof(uint32_t),
                                       items_alignment(component));
    if (!outside) return false;
    memcpy(outside, items, (size_t)count * component->desc.size);
    point_at_items(component, cell, outside, count);
    cell->count = count;
    *sharers_of(component, cell) = 1;
    return true;
}

void buffer_share_frozen(const type *component, buffer_cell *to, const buffer_cell *from) {
    memcpy(to, from, component->cell_size);
    if (to->capacity) ++*sharers_of(component, to);
}

void buffer_release_frozen(memory *heap, const type *component, const buffer_cell *cell) {
    if (!cell->capacity || --*sharers_of(component, cell)) return;
    memory_free(heap, buffer_items(component, cell),
                sharers_offset(component, cell->count) + sizeof(uint32_t),
                items_alignment(component));
}

static void put_items(const type *component, uint8_t *to, const void *items, uint32_t count) {
    const size_t size = component->desc.size;
    if (items) memmove(to, items, count * size);
    for (uint32_t i = 0; !items && i < count; i++)
        copy_value(to + i * size, component->desc.default_value, size);
}

bool buffer_extend(memory *heap, const type *component, buffer_cell *cell, const void *items,
                   uint32_t count) {
    const size_t size = component->desc.size;
    const uint32_t capacity = cell->capacity ? cell->capacity : component->desc.inline_count;
    if (count <= capacity - cell->count) {
        put_items(component, buffer_items(component, cell) + cell->count * size, items, count);
    } else {
        const uint32_t grown = max_u32(cell->count + count,
                                       min_u32(capacity * 2, (uint32_t)(MOST_BUFFER_BYTES / size)));
        uint8_t *outside = memory_allocate(heap, grown * size, items_alignment(component));
        if (!outside) return false;
        memcpy(outside, buffer_items(component, cell), cell->count * size);
        put_items(component, outside + cell->count * size, items, count);
        free_items(heap, component, cell);
        point_at_items(component, cell, outside, grown);
    }
    cell->count += count;
    return true;
}

static buffer_cell *nth_cell(const type *component, void *cells, uint32_t index) {
    return (buffer_cell *)((uint8_t *)cells + (size_t)index * component->cell_size);
}

static void borrow_items(const type *component, void *cell, const void *items, uint32_t size) {
    buffer_cell *borrowing = memset(cell, 0, component->cell_size);
    borrowing->count = size / component->desc.size;
    point_at_items(component, borrowing, items, borrowing->count);
}

static void drop_buffers(const type *component, void *cells, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        free_items(component->store->memory, component, nth_cell(component, cells, i));
}

/* Moves the items inline, or to room that just fits them. False, with no change, without memory. */
static bool take_items_along(const type *component, buffer_cell *cell) {
    const buffer_cell before = *cell;
    const uint8_t *items = buffer_items(component, cell);
    *cell = (buffer_cell){0};
    if (buffer_fill(component->store->memory, component, cell, items, before.count)) return true;
    *cell = before;
    return false;
}

static shoal_status copy_buffers(const call_site *site, const type *component, void *cells,
                                 uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        buffer_cell *cell = nth_cell(component, cells, i);
        if (!cell->capacity || take_items_along(component, cell)) continue;
        drop_buffers(component, cells, i);
        return FAIL_MEMORY(site);
    }
    return SHOAL_OK;
}

static value_span items_of_buffer(const type *component, const void *cell) {
    return (value_span){buffer_items(component, cell), ((const buffer_cell *)cell)->count};
}

static void trim_buffer(const type *component, void *cell) {
    const buffer_cell before = *(buffer_cell *)cell;
    uint8_t *items = buffer_items(component, cell);
    if (before.capacity > before.count && take_items_along(component, cell))
        memory_free(component->store->memory, items, (size_t)before.capacity * component->desc.size,
                    items_alignment(component));
}

const life_cycle *buffer_life_cycle(void) {
    static const life_cycle life = {borrow_items, copy_buffers, drop_buffers, items_of_buffer,
                                    trim_buffer};
    return &life;
}
