/* The state of storage: world > archetype > partition > chunk. */
#ifndef SHOAL_STORAGE_STORAGE_H
#define SHOAL_STORAGE_STORAGE_H

#include "base/ring.h"
#include "base/table.h"
#include "storage/records.h"
#include "storage/type.h"

typedef struct archetype archetype;
typedef struct partition partition;
typedef struct chunk chunk;

/* What a chunk last grew out of. It is freed late, since a value passed in may point into it. */
typedef struct outgrown_blocks {
    void *data, *side;
    uint32_t data_class, side_class, slot;
} outgrown_blocks;

/* A callback closes the world to all. While jobs may be running, it is closed to their threads. */
enum { BUSY_JOBS = 1, BUSY_CALLBACK = 2 };

typedef struct storage {
    uint32_t busy;  /* Atomic: the sum of those in progress. */
    uint32_t walks; /* Walks in progress, which forbid structural changes. */
    record_table records;
    table chunks, partitions;
    type_registry types;
    memory *memory;
    block_pool blocks;

    VECTOR(archetype *) archetypes;
    VECTOR(u32_vector) archetypes_by_type; /* By type id: their indices, rising. */
    hash_set archetype_set, edge_set, partition_set, shared_set;
    uint32_t first_partition; /* All partitions, in sequence. */
    uint64_t last_sequence, last_instance;
    uint64_t shared_holds; /* References that checkpoints have to shared values. */

    /* The latest stamp given to a run. Writes outside runs take the next one. */
    uint64_t clock;

    /* Caches of storage are stale when these have changed. */
    uint64_t chunk_version; /* A chunk joined or left a partition. */
    uint64_t reset_version; /* Archetypes or partitions were renumbered. */

    /* Rises when an archetype gets its first entity or loses its last, and when an enableable type
     * becomes, or stops being, disabled everywhere. Atomic. */
    uint64_t activity;

    outgrown_blocks outgrown;

    struct blob_set *blobs; /* Atomic. */
    uint32_t blob_count;
    struct shoal_blob_builder *builders;
} storage;

static inline uint64_t storage_now(const storage *store) {
    return store->clock + 1;
}

/* `store` starts as zero, and needs storage_destroy even after a failure. */
INTERNAL shoal_status storage_init(storage *store, memory *heap, uint32_t chunk_bytes);
INTERNAL void storage_destroy(storage *store);

/* Frees every chunk, and leaves the records to the caller. */
INTERNAL void storage_drop_chunks(storage *store);

/* Blobs that other layers hold are marked before. */
INTERNAL void storage_trim(storage *store);

/* After a large reservation failed, whose remains would keep a capped world full. */
INTERNAL void storage_unreserve(storage *store);

/* Merging needs no memory. A chunk for which no smaller block can be had keeps its size. */
INTERNAL void storage_compact(storage *store);

INTERNAL shoal_status storage_audit(const storage *store, const call_site *site);

#endif
