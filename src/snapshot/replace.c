#include "snapshot/replace.h"

void replace_begin(editor *edit) {
    storage *store = edit->store;
    for (uint32_t id = 1; id < table_limit(&store->chunks); id++) {
        chunk *block = table_has(&store->chunks, id) ? chunk_at(store, id) : NULL;
        if (!block || !block->partition) continue;
        chunk_drop_cells(block, NO_POSITION, (row_run){0, block->count});
        chunk_destroy(store, block);
    }
    storage_break_log(store);
    store->chunk_bytes = 0;
    store->activity++;
    for (uint32_t id = store->first_partition, left = store->partitions.count; left; left--) {
        partition *part = partition_at(store, id);
        id = part->in_world.next;
        part->first_chunk = part->first_open = part->room = 0;
        part->archetype->standard_chunks = part->archetype->chunk_count = 0;
        part->archetype->chunk_bytes = 0;
        part->archetype->chunk_version = store->chunk_version;
        if (!part->claimed) partition_settle(store, part);
    }
    editor_end_plan(edit, true);
}

void replace_attach(storage *store, partition *part, chunk *block) {
    if (!part->first_chunk) partition_move_to_end(store, part);
    partition_attach(store, part, block);
    if (chunk_archetype(block)->enableable_count) chunk_recount_enabled(store, block);
}

void replace_reopen(storage *store, const chunk *block) {
    if (chunk_room(block))
        ring_move_to_end(open_ring(store), &block->partition->first_open, block->id);
}
