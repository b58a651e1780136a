/* Buffer cells made ready, each with its own copy of the items, before a change that must not fail
 * half way. */
#ifndef SHOAL_EDIT_STOCK_H
#define SHOAL_EDIT_STOCK_H

#include "edit/editor.h"

/* Adds `copies` cells, the first at `*offset`. After a failure, still call stock_settle. */
INTERNAL bool stock_add(editor *edit, const type *component, const void *items, uint32_t count,
                        uint32_t copies, uint32_t *offset);

/* Moves cells into rows whose own are empty or unset, from the `first` of those at `offset`. */
INTERNAL void stock_place(editor *edit, chunk *block, uint32_t position, row_run rows,
                          uint32_t offset, uint32_t first);

/* Ends a change, for which all cells were placed, or none. */
INTERNAL void stock_settle(editor *edit, bool placed);

#endif
