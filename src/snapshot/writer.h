/* Saving: the state of one save. */
#ifndef SHOAL_SNAPSHOT_WRITER_H
#define SHOAL_SNAPSHOT_WRITER_H

#include "snapshot/schema.h"
#include "snapshot/timeline.h"

typedef struct writer {
    storage *store;
    const selection *picked; /* A scene's entities, indexed by chunk. Null for a snapshot. */
    u32_vector first_number; /* For each pick: the number of its first row in the scene. */
    type_vector types;
    u32_vector saved_index; /* By type id: its index in `types` plus one. */
    u64_vector blobs, keys;
    u32_vector scratch;
    timeline timeline;
    output out;
} writer;

/* The rows of a chunk that are saved, as bits_next_run takes them. False if none are. */
static inline bool writer_rows(const writer *save, const chunk *block, const uint64_t **rows,
                               uint32_t *count) {
    const uint32_t index = save->picked ? save->picked->pick_of_chunk.items[block->id] : 0;
    *rows = index ? pick_mask(save->picked, &save->picked->picks.items[index - 1]) : NULL;
    *count = index ? save->picked->picks.items[index - 1].count : block->count;
    return index || !save->picked;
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

/* With its chunks, unless none of its rows is saved. */
INTERNAL void write_partition(writer *save, const partition *part);

/* A snapshot or, if `picked` is not null, a scene of those entities and their descendants. */
INTERNAL shoal_status save_world(scheduler *schedule, const call_site *site, editor *picked,
                                 const shoal_save_desc *desc);

#endif
