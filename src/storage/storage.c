#include "storage/storage.h"

#include "storage/blob_builder.h"
#include "storage/keys.h"
#include "storage/links.h"
#include "storage/names.h"
#include "storage/type_index.h"
#include "storage/values.h"

static bool init_mutexes(storage *store) {
    os_mutex *const mutexes[] = {&store->blocks.mutex, &store->types.mutex, &store->hooks.mutex};
    for (uint32_t made = 0; made < sizeof mutexes / sizeof(os_mutex *); made++) {
        if (os_mutex_init(mutexes[made])) continue;
        while (made) os_mutex_destroy(mutexes[--made]);
        return false;
    }
    return true;
}

shoal_status storage_init(storage *store, error_sink *errors, const shoal_world_desc *desc) {
    memory *heap = errors->memory;
    store->blocks = (block_pool){.memory = heap, .standard_class = ceil_log2(desc->chunk_bytes)};
    store->chunk_rows = desc->chunk_rows;
    if (!init_mutexes(store)) return SHOAL_ERROR_THREAD;
    store->memory = heap;
    store->errors = errors;
    store->types.store = store;
    store->chunk_version = store->reset_version = 1;
    return types_init(&store->types, heap) ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY;
}

void storage_drop_chunks(storage *store) {
    for (chunk *doomed = storage_next_chunk(store, NULL); doomed;
         doomed = storage_next_chunk(store, NULL)) {
        chunk_drop_cells(doomed, NO_POSITION, (row_run){0, doomed->count});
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
    EACH_CHUNK(block, store) chunk_trim_cells(block);
    links_trim(store);
    names_trim(store);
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
    link_index_clear(&store->links);
    /* After the entities and newest first, so that a hook may use what an earlier resource owns. */
    for (uint32_t id = store->types.by_id.count; id-- > 1;) {
        const type *resource = store->types.by_id.items[id];
        if (resource->desc.kind == SHOAL_RESOURCE) cells_drop(resource, resource->scratch, 1);
    }
    builders_destroy(store);
    blobs_sweep(store, true);
    records_destroy(&store->records, &store->blocks);
    store->records = (record_table){0};
    type_indices_drop(store, true);
    storage_trim(store);
    types_destroy(&store->types, store->memory);
    os_mutex_destroy(&store->hooks.mutex);
    os_mutex_destroy(&store->types.mutex);
    os_mutex_destroy(&store->blocks.mutex);
}
