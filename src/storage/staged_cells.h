/* Cells that are made before the change that needs them.
 *
 * Copying a buffer or an owning value can fail, and a change must not fail half way. So all copies
 * are made first, here, and then moved into the rows as bytes. If the change does not go ahead,
 * they are dropped. A value that was given away is staged too, but only its giver drops it. */
#ifndef SHOAL_STORAGE_STAGED_CELLS_H
#define SHOAL_STORAGE_STAGED_CELLS_H

#include "storage/owning.h"

typedef struct staged_run {
    const type *type;
    size_t offset;
    uint32_t count;
    bool is_own; /* So it is dropped, unless it is placed. */
} staged_run;

/* Runs are numbered in the order of staging. Starts as zero. */
typedef struct staged_cells {
    uint8_t *bytes;
    size_t used, capacity;
    VECTOR(staged_run) runs;
} staged_cells;

/* Each of these adds one run of a type with a life cycle. After a failure, still settle.
 *
 * `copies` cells of a value as it is passed in. A gift makes exactly one. */
INTERNAL shoal_status stage_value(staged_cells *staged, const call_site *site,
                                  const type *component, shoal_value value, uint32_t copies);

/* `copies` of one cell. */
INTERNAL shoal_status stage_copies(staged_cells *staged, const call_site *site,
                                   const type *component, const void *cell, uint32_t copies);

/* One for each of `count` cells. */
INTERNAL shoal_status stage_array(staged_cells *staged, const call_site *site,
                                  const type *component, const void *cells, uint32_t count,
                                  bool is_gift);

/* Room that the caller fills, and then marks as `is_own`. Null without memory. */
INTERNAL staged_run *stage_room(staged_cells *staged, const type *component, uint32_t count);

/* Good until the next run is added. */
static inline uint8_t *staged_cell(const staged_cells *staged, uint32_t run, uint32_t index) {
    const staged_run *cells = &staged->runs.items[run];
    ASSERT(run < staged->runs.count && index <= cells->count);
    return staged->bytes + cells->offset + (size_t)index * cells->type->cell_size;
}

/* Moves cells, from the `first` of a run, into rows whose own are dropped or were never made. */
INTERNAL void staged_place(const staged_cells *staged, uint32_t run, uint32_t first, chunk *block,
                           uint32_t position, row_run rows);

/* Ends a change, for which all cells were placed, or none. */
INTERNAL void staged_settle(staged_cells *staged, bool placed);

/* Does nothing while it has runs. */
INTERNAL void staged_free(memory *heap, staged_cells *staged);

#endif
