#include "storage/storage.h"

#include "storage/blob_builder.h"
#include "storage/keys.h"
#include "storage/type_index.h"
#include "storage/values.h"

shoal_status storage_init(storage *store, memory *heap, const shoal_world_desc *desc) {
    store->blocks = (block_pool){.memory = heap, .standard_class = ceil_log2(desc->chunk_bytes)};
    store->chunk_rows = desc->chunk_rows;
    if (!os_mutex_init(&store->blocks.mutex)) return SHOAL_ERROR_THREAD;
    store->memory = heap;
    store->chunk_version = store->reset_version = 1;
    return types_init(&store->types, heap) ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY;
}

void storage_drop_chunks(storage *store) {
    for (chunk *doomed = storage_next_chunk(store, NULL); doomed;
         doomed = storage_next_chunk(store, NULL)) {
        chunk_empty_buffers(store->memory, doomed, NO_POSITION, (row_run){0, doomed->count});
        rows_remove_marked(store, doomed, NULL, doomed->count);
    }
}

static void trim_tables(storage *store) {
    VECTOR_FREE(store->memory, &store->outgrown);
    table_trim(store->memory, &store->chunks);
    chunk_ids_trim(store);
    table_trim(store->memory, &store->partitions);
    hash_set_trim(store->memory, &store->partition_set);
    hash_set_trim(store->memory, &store->shared_set);
    block_pool_trim(&store->blocks);
}

void storage_unreserve(storage *store, uint32_t first_new) {
    ASSERT(store->outgrown.count == 0);
    archetypes_drop_from(store, first_new);
    records_unreserve(&store->records, &store->blocks);
    trim_tables(store);
}

void storage_trim(storage *store) {
    EACH_CHUNK(block, store) chunk_trim_buffers(store->memory, block);
    blobs_mark_storage(store);
    blobs_sweep(store, false);
    type_indices_drop(store, false);
    keys_trim(store);
    archetypes_trim(store);
    records_trim(&store->records, &store->blocks);
    trim_tables(store);
    store->reset_version++;
    storage_break_log(store);
}

void storage_destroy(storage *store) {
    if (!store->memory) return;
    storage_drop_chunks(store);
    builders_destroy(store);
    blobs_sweep(store, true);
    records_destroy(&store->records, &store->blocks);
    store->records = (record_table){0};
    type_indices_drop(store, true);
    storage_trim(store);
    types_destroy(&store->types, store->memory);
    os_mutex_destroy(&store->blocks.mutex);
}
