/* The short way from an entity to its value.
 *
 * An entity's record names a chunk and a row. Finding a type in that chunk takes its header, its
 * layout and a probe, each waiting for the one before. So a type that is looked up gets an index:
 * by chunk id, where its first value lies, or null where it is absent. A value is then
 * `starts[chunk] + row * stride`. Shared values, chunk values and tags have the stride 0, and a
 * dead record names chunk 0, which is always null. Indices are kept current as chunks come and go,
 * so workers only read them. <shoal/finder.h> has the same few steps as inline code. */
#ifndef SHOAL_STORAGE_TYPE_INDEX_H
#define SHOAL_STORAGE_TYPE_INDEX_H

#include "storage/rows.h"

/* For an indexed type. Null if it is absent or the entity dead. For a tag, only not null. */
static ALWAYS_INLINE uint8_t *indexed_value(const storage *store, const type *component,
                                            shoal_entity entity) {
    const record *found = record_slot(&store->records, entity.index);
    if (!found || found->generation != entity.generation) return NULL;
    ASSERT(found->chunk < component->starts.count);
    uint8_t *start = component->starts.items[found->chunk];
    return start ? start + (size_t)found->row * component->stride : NULL;
}

static inline bool type_is_indexed(const type *component) {
    return component->starts.count != 0;
}

/* Gives an entity's type its index, if it has none. False without memory. Nothing may be running.
 */
INTERNAL bool type_make_index(storage *store, type *component);

/* Frees the indices that are not pinned, or else `all`. */
INTERNAL void type_indices_drop(storage *store, bool all);

/* Enters a chunk in its types' indices or, unless `present`, takes it out. */
INTERNAL void chunk_update_indices(const chunk *block, bool present);

/* An id for a chunk, for which the indices have room. 0 without memory. */
INTERNAL uint32_t chunk_id_take(storage *store);

/* Makes sure that table_claim can take this id. False without memory. */
INTERNAL bool chunk_id_reach(storage *store, uint32_t id);

/* After the table of chunks was trimmed: shrinks all that is sized by it. */
INTERNAL void chunk_ids_trim(storage *store);

#endif
