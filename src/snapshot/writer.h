/* Saving: the state of one save. */
#ifndef SHOAL_SNAPSHOT_WRITER_H
#define SHOAL_SNAPSHOT_WRITER_H

#include "snapshot/schema.h"
#include "snapshot/timeline.h"

typedef struct writer {
    storage *store;
    const selection *picked;      /* A scene's entities, indexed by chunk. Null for a snapshot. */
    VECTOR(const chunk *) chunks; /* Those with saved rows, in iteration order. */
    u32_vector first_number;      /* For each pick: the number of its first row in the scene. */
    type_vector types;
    u32_vector saved_index; /* By type id: its index in `types` plus one. */
    u64_vector blobs, keys;
    u32_vector scratch;
    timeline timeline;
    output out;
} writer;

/* The rows of one of its chunks that are saved, as bits_next_run takes them. */
static inline const uint64_t *writer_rows(const writer *save, const chunk *block, uint32_t *count) {
    const selection *picked = save->picked;
    const pick *one =
        picked ? &picked->picks.items[picked->pick_of_chunk.items[block->id] - 1] : NULL;
    *count = one ? one->count : block->count;
    return one ? pick_mask(picked, one) : NULL;
}

/* The end of the writer's chunks that are in the same partition as the one at `first`. */
static inline uint32_t writer_partition_end(const writer *save, uint32_t first) {
    const partition *part = save->chunks.items[first]->partition;
    while (first < save->chunks.count && save->chunks.items[first]->partition == part) first++;
    return first;
}

static inline bool writer_keeps(const writer *save, const type *component) {
    return !save->picked || component->id != INSTANCE_ID;
}

/* How a scene refers to an entity; see REFERS_INSIDE. */
INTERNAL shoal_entity reference_in_scene(writer *save, shoal_entity entity);

/* The order in which a scene's roots follow each other under their parents outside it. */
INTERNAL void write_roots(writer *save);

INTERNAL void write_timeline(writer *save);
INTERNAL void write_values(writer *save, const type *component, const void *values, uint32_t count);

/* Writes the partition of these chunks, and then them. */
INTERNAL void write_partition(writer *save, const chunk *const *chunks, uint32_t chunk_count);

/* A snapshot or, if `picked` is not null, a scene of those entities and their descendants. */
INTERNAL shoal_status save_world(scheduler *schedule, const call_site *site, editor *picked,
                                 const shoal_save_desc *desc);

#endif
