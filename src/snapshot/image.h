/* An image: a save that is read, checked, migrated and laid out in chunks, but not yet in a world.
 * Making one touches only what mutexes guard, so any thread can. */
#ifndef SHOAL_SNAPSHOT_IMAGE_H
#define SHOAL_SNAPSHOT_IMAGE_H

#include "snapshot/migration.h"
#include "snapshot/timeline.h"
#include "storage/blob.h"

typedef struct staged_partition {
    archetype *shape;
    uint32_t first_chunk, chunk_count;
    uint32_t values;                 /* Where its shared values lie in `bytes`, by position. */
    uint32_t first_open, open_count; /* In `open_chunks`. */
    partition *target;               /* During adoption. */
} staged_partition;

/* A root of a scene, by number, and the reference to its parent outside. */
typedef struct outside_parent {
    uint32_t child;
    uint32_t turn; /* In which it is attached. */
    shoal_entity parent;
} outside_parent;

/* A column with a life cycle that is read, and the image's to drop until it is adopted. */
typedef struct made_cells {
    const type *type;
    void *cells;
    uint32_t count;
} made_cells;

typedef struct image {
    storage *store;
    storage shapes; /* Holds only archetypes, for their layouts. */
    bool is_scene, has_references;
    shoal_load_result result;
    VECTOR(staged_partition) partitions;
    VECTOR(chunk) chunks;
    VECTOR(made_cells) made;
    byte_vector bytes;
    u32_vector open_chunks;
    VECTOR(blob *) blobs;
    u64_vector keys;
    VECTOR(outside_parent) outside_parents;
    entity_vector ids, keyed; /* What a scene's rows and keys become. */
    record_table records;     /* A snapshot's. A live record has its chunk's index plus one. */
    timeline timeline;
} image;

/* The state of reading one. */
typedef struct reader {
    image *image;
    input in;
    schema schema;
    VECTOR(migration) migrations;
    bool keeps_chunks; /* Each saved chunk can come back as it was. */
    uint64_t latest_stamp;
    u32_vector root_order;
    type *instance_type;
} reader;

/* `staged` starts as zero, and needs image_free even after a failure. */
INTERNAL shoal_status image_read(image *staged, storage *store, const call_site *site,
                                 const shoal_load_desc *desc, bool is_scene);
INTERNAL void image_free(image *staged);

/* The steps of image_read. Each leaves the next part in hand. */
INTERNAL shoal_status read_partition(reader *load);
INTERNAL shoal_status read_records(reader *load);
INTERNAL shoal_status read_timeline(reader *load);
INTERNAL shoal_status check_hierarchy(reader *load);
INTERNAL shoal_status check_links_and_names(reader *load);

#endif
