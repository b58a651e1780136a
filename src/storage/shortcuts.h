/* Quick ways from an entity to its cell, which a type learns as it is looked up. */
#ifndef SHOAL_STORAGE_SHORTCUTS_H
#define SHOAL_STORAGE_SHORTCUTS_H

#include "storage/rows.h"

/* An entity's cell, or null if it takes `locate` to tell. While a record is on its way from memory,
 * each instruction that waits for it holds up the next lookup, so there are as few as can be. */
static ALWAYS_INLINE uint8_t *known_cell(const record_table *records, const type *component,
                                         shoal_entity entity, size_t size) {
    const record *found = record_slot(records, entity.index);
    if (!found || found->generation != entity.generation ||
        found->chunk >= component->known_columns.count)
        return NULL;
    uint8_t *column = ATOMIC_PEEK(&component->known_columns.items[found->chunk]);
    if (!column) return NULL;
    uint8_t *cell = column + found->row * size;
    ASSUME(cell != NULL);
    return cell;
}

/* Entities that were made together lie in order of index until they move. Guessing so loads the
 * cell along with the record, rather than after it. A wrong guess only wastes the prefetch. */
static ALWAYS_INLINE void prefetch_likely_cell(const type *component, shoal_entity entity,
                                               size_t size) {
    const uint32_t page = record_page_of(entity.index);
    if (page >= component->likely_origins.count) return;
    const uintptr_t origin = ATOMIC_PEEK(&component->likely_origins.items[page]);
    PREFETCH((const void *)(origin + entity.index * size)); // NOLINT(*-no-int-to-ptr)
}

/* Makes room for a data type to learn of every chunk and page. The world's thread. */
static inline bool expect_lookups(const storage *store, type *component) {
    memory *heap = store->memory;
    return component->desc.kind != SHOAL_DATA ||
           (VECTOR_EXTEND(heap, &component->known_columns, table_limit(&store->chunks)) &&
            VECTOR_EXTEND(heap, &component->likely_origins, store->records.pages.count));
}

/* `locate`, which also lets known_cell answer for that chunk from now on. Any worker. */
static inline location locate_and_learn(const storage *store, const type *component,
                                        shoal_entity entity) {
    const location at = locate(store, entity, component->id);
    if (at.position == NO_POSITION || at.chunk->id >= component->known_columns.count) return at;
    uint8_t *column = chunk_cell(at.chunk, at.position, 0);
    ATOMIC_POKE(&component->known_columns.items[at.chunk->id], column);
    const uint32_t page = record_page_of(entity.index);
    if (page < component->likely_origins.count)
        ATOMIC_POKE(&component->likely_origins.items[page],
                    (uintptr_t)column + ((uintptr_t)at.row - entity.index) * component->desc.size);
    return at;
}

#endif
