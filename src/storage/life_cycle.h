/* Cells that are more than their bytes: those of buffers, and of owning types.
 *
 * Rows move by memcpy whatever they hold, so all that such a kind adds is what happens when a cell
 * begins and ends. A cell always begins as a bytewise copy, of another cell or of a value that was
 * passed in. It then only borrows what it points to, until `copy` gives it its own. `drop` ends it.
 * To copy a prefab's path a thousand times, say, its bytes are repeated and `copy` gets that run.
 *
 * Copying can fail, so a change makes all its cells first; see staged_cells.h. How each kind is
 * saved is in snapshot/saved_cells.c, and how it is hashed in cell_hash.c. Any thread that may
 * touch the cells. */
#ifndef SHOAL_STORAGE_LIFE_CYCLE_H
#define SHOAL_STORAGE_LIFE_CYCLE_H

#include "storage/chunk.h"

/* Values that lie side by side. */
typedef struct value_span {
    uint8_t *values;
    uint32_t count;
} value_span;

typedef struct life_cycle {
    /* Writes a cell that borrows a value as it is passed in, which has data. */
    void (*borrow)(const type *component, void *cell, const void *data, uint32_t size);
    /* All or, after a report, none. */
    shoal_status (*copy)(const call_site *site, const type *component, void *cells, uint32_t count);
    void (*drop)(const type *component, void *cells, uint32_t count);
    /* These two may be null. The values that a cell holds in place of being one, and so where its
     * entities and blobs are; and giving back its spare room. */
    value_span (*items)(const type *component, const void *cell);
    void (*trim)(const type *component, void *cell);
} life_cycle;

/* These take any type. */
static inline shoal_status cells_copy(const call_site *site, const type *component, void *cells,
                                      uint32_t count) {
    return component->life && count ? component->life->copy(site, component, cells, count)
                                    : SHOAL_OK;
}

static inline void cells_drop(const type *component, void *cells, uint32_t count) {
    if (component->life && count) component->life->drop(component, cells, count);
}

/* Whether a default is more than the bytes of `empty_cell`. */
static inline bool default_is_copied(const type *component) {
    return component->desc.copy != NULL;
}

/* For cells that have those bytes. */
static inline shoal_status cells_own_defaults(const call_site *site, const type *component,
                                              void *cells, uint32_t count) {
    return default_is_copied(component) ? cells_copy(site, component, cells, count) : SHOAL_OK;
}

static inline bool cells_hold_items(const type *component) {
    return component->life && component->life->items;
}

/* A column's or a resource's. */
static inline value_span cell_values(const type *component, const void *cell) {
    return cells_hold_items(component) ? component->life->items(component, cell)
                                       : (value_span){(uint8_t *)cell, 1};
}

/* Ends the cells of some rows at one position, or with NO_POSITION at all. */
static inline void chunk_drop_cells(const chunk *block, uint32_t position, row_run rows) {
    const archetype *shape = chunk_archetype(block);
    for (uint32_t i = 0; shape->traits & HAS_LIFE_CYCLES && i < shape->column_end; i++) {
        if (position == NO_POSITION || position == i)
            cells_drop(shape->types[i], chunk_cell(block, i, rows.first), rows.count);
    }
}

/* As far as there is memory to do so. */
static inline void chunk_trim_cells(const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    for (uint32_t i = 0; shape->traits & HAS_LIFE_CYCLES && i < shape->column_end; i++) {
        const life_cycle *life = shape->types[i]->life;
        for (uint32_t row = 0; life && life->trim && row < block->count; row++)
            life->trim(shape->types[i], chunk_cell(block, i, row));
    }
}

#endif
