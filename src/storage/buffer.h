/* A buffer's cell: a header, and then either its items or where they are. Any worker that may touch
 * the cell. */
#ifndef SHOAL_STORAGE_BUFFER_H
#define SHOAL_STORAGE_BUFFER_H

#include "storage/life_cycle.h"

/* `capacity` is zero while the items are inline, so a zeroed cell is an empty buffer. */
typedef struct buffer_cell {
    uint32_t count, capacity;
} buffer_cell;

enum { MOST_BUFFER_BYTES = 1 << 30 };

static inline size_t buffer_inline_offset(const shoal_component_desc *desc) {
    return align_up(sizeof(buffer_cell), desc->alignment);
}

static inline uint8_t *buffer_items(const type *component, const buffer_cell *cell) {
    uint8_t *items = (uint8_t *)cell + buffer_inline_offset(&component->desc);
    uint8_t *outside = NULL;
    if (cell->capacity) memcpy(&outside, (const void *)items, sizeof(void *));
    return cell->capacity ? outside : items;
}

static inline buffer_cell *chunk_buffer(const chunk *block, uint32_t position, uint32_t row) {
    return (buffer_cell *)chunk_cell(block, position, row);
}

/* Gives a zeroed cell `count` items, copied from `items` unless that is null. False without memory.
 */
INTERNAL bool buffer_fill(memory *heap, const type *component, buffer_cell *cell, const void *items,
                          uint32_t count);

/* Adds items that may lie in the buffer itself; null gives defaults. False without memory. */
INTERNAL bool buffer_extend(memory *heap, const type *component, buffer_cell *cell,
                            const void *items, uint32_t count);

/* Buffers that never change, as those of checkpoints, can share their items. The first fills a
 * zeroed cell, and is false without memory. Only the last may end such a cell. */
INTERNAL bool buffer_fill_frozen(memory *heap, const type *component, buffer_cell *cell,
                                 const void *items, uint32_t count);
INTERNAL void buffer_share_frozen(const type *component, buffer_cell *to, const buffer_cell *from);
INTERNAL void buffer_release_frozen(memory *heap, const type *component, const buffer_cell *cell);

INTERNAL const life_cycle *buffer_life_cycle(void);

#endif
