/* Merges sparse chunks. */
#include "storage/rows.h"

/* Fills each chunk, in order, with rows from the end of the last. */
static void merge_chunks(storage *store, partition *part) {
    const edge within = edge_within(part->archetype);
    RING_EACH(id, chunk_ring(store), part->first_chunk) {
        chunk *target = chunk_at(store, id);
        while (chunk_room(target) && target != partition_last_chunk(store, part)) {
            chunk *source = partition_last_chunk(store, part);
            const uint32_t count = min_u32(chunk_room(target), source->count);
            rows_copy(store, target, source, (row_run){source->count - count, count}, &within);
            rows_remove_last(store, source, count);
        }
    }
}

static void shrink_chunks(storage *store, partition *part) {
    RING_EACH(id, chunk_ring(store), part->first_chunk) {
        chunk *block = chunk_at(store, id);
        const uint32_t size_class = layout_class_for(store, part->archetype, block->count);
        if (size_class < block->layout->data_class)
            partition_shrink_chunk(store, block, size_class);
    }
}

void storage_compact(storage *store) {
    RING_EACH(id, world_ring(store), store->first_partition) {
        partition *part = partition_at(store, id);
        if (!archetype_has_chunk_values(part->archetype)) merge_chunks(store, part);
        shrink_chunks(store, part);
    }
}
