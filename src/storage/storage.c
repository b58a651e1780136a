#include "storage/storage.h"

#include "storage/rows.h"

bool storage_init(storage *store, memory *heap, uint32_t chunk_bytes) {
    store->memory = heap;
    store->blocks = (block_pool){.memory = heap, .standard_class = ceil_log2(chunk_bytes)};
    store->chunk_version = store->reset_version = 1;
    return types_init(&store->types, heap);
}

static chunk *first_chunk_of_all(const storage *store) {
    return store->first_partition
               ? chunk_at(store, partition_at(store, store->first_partition)->first_chunk)
               : NULL;
}

void storage_clear(storage *store) {
    for (chunk *doomed = first_chunk_of_all(store); doomed; doomed = first_chunk_of_all(store)) {
        const shoal_entity *entities = chunk_entities(doomed);
        for (uint32_t row = 0; row < doomed->count; row++)
            record_release(&store->records, entities[row].index);
        rows_remove_marked(store, doomed, NULL, doomed->count);
    }
}

void storage_unreserve(storage *store) {
    records_unreserve(&store->records, &store->blocks);
    block_pool_trim(&store->blocks);
}

void storage_trim(storage *store) {
    chunk_free_outgrown(store);
    for (uint32_t id = 1; id < store->types.by_id.count; id++)
        VECTOR_FREE(store->memory, &store->types.by_id.items[id]->known_columns);
    archetypes_trim(store);
    records_trim(&store->records, &store->blocks);
    table_trim(store->memory, &store->chunks);
    table_trim(store->memory, &store->partitions);
    hash_set_trim(store->memory, &store->partition_set);
    hash_set_trim(store->memory, &store->shared_set);
    block_pool_trim(&store->blocks);
    store->reset_version++;
    store->chunk_version++;
}

void storage_destroy(storage *store) {
    if (!store->memory) return;
    for (chunk *doomed = first_chunk_of_all(store); doomed; doomed = first_chunk_of_all(store)) {
        rows_remove_marked(store, doomed, NULL, doomed->count);
    }
    records_destroy(&store->records, &store->blocks);
    store->records = (record_table){0};
    storage_trim(store);
    types_destroy(&store->types, store->memory);
}
