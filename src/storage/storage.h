/* The state of storage: world > archetype > partition > chunk. */
#ifndef SHOAL_STORAGE_STORAGE_H
#define SHOAL_STORAGE_STORAGE_H

#include "base/ring.h"
#include "base/table.h"
#include "storage/key_index.h"
#include "storage/link_index.h"
#include "storage/records.h"
#include "storage/type.h"

typedef struct archetype archetype;
typedef struct partition partition;
typedef struct chunk chunk;

/* The blocks that a chunk grew out of, kept until the change ends: a value passed in may point into
 * them, and a change that fails gives them back to the chunk. */
typedef struct outgrown_blocks {
    chunk *chunk;
    uint8_t *data;
    uint64_t *side;
    const struct chunk_layout *layout;
} outgrown_blocks;

/* Twice this many rows must fit the masks that a standard chunk needs. */
enum { MOST_CHUNK_ROWS = 1024 };

/* A chunk joined the end of a partition or, if `partition_id` is zero, left it. Only the address of
 * the chunk is of use, since it may be gone. */
typedef struct chunk_event {
    chunk *chunk;
    uint64_t sequence;
    uint32_t archetype, partition_id;
} chunk_event;

/* Why a call has to look closer before it goes ahead. Callbacks, which are counted, close the world
 * to all. Jobs and hooks close it to their own threads. A watch only wants to know of the call. */
enum { BUSY_JOBS = 1, BUSY_CALLBACK = 2, BUSY_WATCHED = 1 << 28, BUSY_HOOK = 1 << 29 };

/* The owning types' hooks that are running, on any threads. */
typedef struct hook_list {
    os_mutex mutex;
    struct hook_call *first;
} hook_list;

typedef struct storage {
    uint32_t busy;  /* Atomic: the sum of those in progress. */
    uint32_t walks; /* Walks in progress, which forbid structural changes. */
    record_table records;
    table chunks, partitions;
    type_registry types;
    memory *memory;
    error_sink *errors;
    hook_list hooks;
    link_index links;
    entity_map names; /* See names.h. */
    bool names_are_stale;
    block_pool blocks;
    uint32_t chunk_rows;
    size_t chunk_bytes; /* Of the chunks in partitions: about what a frame may touch. */
    VECTOR(type *) indexed_types;
    uint32_t chunk_id_room; /* The ids that their indices and the log are sized for. */

    VECTOR(archetype *) archetypes;
    VECTOR(u32_vector) archetypes_by_type; /* By type id: their indices, rising. */
    hash_set archetype_set, edge_set, partition_set, shared_set;
    uint32_t first_partition; /* All partitions, in sequence. */
    uint64_t last_sequence, last_instance;
    uint64_t shared_holds; /* References that checkpoints have to shared values. */

    /* The latest stamp given to a run. Writes outside runs take the next number, which no run
     * gets. */
    uint64_t clock;

    /* Numbers what the host does that a restore must leave in place. Never rewound. */
    uint64_t host_serial;
    uint64_t rewinds; /* Loads and restores, after which stamps tell nothing of the time before. */
    bool has_workers; /* So rows of one chunk may be switched by several threads at once. */

    /* Caches of storage are stale when these have changed. */
    uint64_t chunk_version; /* A chunk joined or left a partition. */
    /* A ring of the latest such events, by the version before each. None is known from before
     * `log_start`. Its size is zero or a power of two. */
    VECTOR(chunk_event) log;
    uint64_t log_start;
    uint64_t reset_version; /* Archetypes or partitions were renumbered. */

    /* Rises when an archetype gets its first entity or loses its last, and when an enableable type
     * becomes, or stops being, disabled everywhere. Atomic. */
    uint64_t activity;

    VECTOR(outgrown_blocks) outgrown; /* Empty between calls. */

    struct blob_set *blobs; /* Atomic. */
    uint32_t blob_count;
    struct shoal_blob_builder *builders, *ended_builders;

    key_index keys;

    /* By id, for a chunk with buffers: its copy in the checkpoint that was last taken or restored,
     * or null. `now_at_last_copies` is storage_now of that moment. */
    VECTOR(struct chunk_copy *) last_copies;
    uint64_t now_at_last_copies;
} storage;

static inline uint64_t storage_now(const storage *store) {
    return store->clock + 1;
}

/* For a load or a restore, after which nothing that was worked out from the rows holds. */
static inline void storage_note_rewind(storage *store) {
    store->rewinds++;
    store->links.is_stale = store->names_are_stale = true;
}

/* For changes to the lists of chunks that are not logged. */
static inline void storage_break_log(storage *store) {
    store->log_start = ++store->chunk_version;
}

/* Whether a pass is likely to find its chunks in the processor's caches. */
static inline bool storage_fits(const storage *store, size_t cache_bytes) {
    return store->chunk_bytes <= cache_bytes;
}

/* Moves the clock on by so many runs, and returns the stamp of the last. */
static inline uint64_t storage_take_stamps(storage *store, uint32_t runs) {
    return store->clock += 2 * (uint64_t)runs;
}

/* `store` starts as zero, and needs storage_destroy even after a failure. */
INTERNAL shoal_status storage_init(storage *store, error_sink *errors,
                                   const shoal_world_desc *desc);
INTERNAL void storage_destroy(storage *store);

/* Frees every chunk, and leaves the records to the caller. */
INTERNAL void storage_drop_chunks(storage *store);

/* Blobs that other layers hold are marked before. */
INTERNAL void storage_trim(storage *store);

/* Gives back what a failed call reserved, which would keep a capped world full. That includes the
 * archetypes that it made, from the index `first_new`. Nothing that a caller can see changes. */
INTERNAL void storage_unreserve(storage *store, uint32_t first_new);

/* Merging needs no memory. A chunk for which no smaller block can be had keeps its size. */
INTERNAL void storage_compact(storage *store);

INTERNAL shoal_status storage_audit(const storage *store, const call_site *site);

#endif
