/* How the cells of a column or a resource lie in a save.
 *
 * Plain values lie side by side. A buffer is a count and its items. An owning value is its
 * described fields, as a plain one would be, and then a size and the bytes from `encode`. So its
 * entities are remapped, its fields migrate and tools can show them, with no help from its hooks.
 */
#ifndef SHOAL_SNAPSHOT_SAVED_CELLS_H
#define SHOAL_SNAPSHOT_SAVED_CELLS_H

#include "snapshot/migration.h"
#include "snapshot/writer.h"

INTERNAL void write_cells(writer *save, const type *component, const void *cells, uint32_t count);

/* Makes all the cells or none. `cells` is unused if the type is skipped. */
INTERNAL shoal_status read_cells(input *in, const migration *plan, void *cells, uint32_t count);

#endif
