#include "edit/stock.h"

#include "storage/buffer.h"

bool stock_add(editor *edit, const type *component, const void *items, uint32_t count,
               uint32_t copies, uint32_t *offset) {
    memory *heap = edit->store->memory;
    const uint64_t bytes = (uint64_t)copies * component->cell_size;
    *offset = edit->stock.count;
    if (!VECTOR_ROOM(heap, &edit->stock, bytes) ||
        !VECTOR_PUSH(heap, &edit->stocked, (stocked_cells){component, copies}))
        return false;
    (void)VECTOR_EXTEND(heap, &edit->stock, *offset + (uint32_t)bytes);
    for (uint32_t i = 0; i < copies; i++) {
        if (!buffer_fill(
                heap, component,
                (buffer_cell *)(edit->stock.items + *offset + (size_t)i * component->cell_size),
                items, count))
            return false;
    }
    return true;
}

void stock_place(editor *edit, chunk *block, uint32_t position, row_run rows, uint32_t offset,
                 uint32_t first) {
    const size_t size = block->layout->places[position].size;
    memcpy(chunk_cell(block, position, rows.first), edit->stock.items + offset + first * size,
           rows.count * size);
    chunk_mark_written(block, position, storage_now(edit->store));
}

void stock_settle(editor *edit, bool placed) {
    uint8_t *cell = edit->stock.items;
    for (uint32_t i = 0; !placed && i < edit->stocked.count; i++) {
        const stocked_cells *cells = &edit->stocked.items[i];
        for (uint32_t copy = 0; copy < cells->count; copy++, cell += cells->type->cell_size)
            buffer_empty(edit->store->memory, cells->type, (buffer_cell *)cell);
    }
    edit->stock.count = edit->stocked.count = 0;
}
