/* All of a world's state beside its entities. A replay equals the first run only if everything that
 * can steer a frame comes back, so all of that is listed here: the clocks, resources, waiting
 * messages, changes not yet reported, what queries have seen, and what a frame has switched or
 * filtered.
 *
 * The rest is the host's, and a restore leaves it: code, subscriptions, the host's own switches and
 * filters, and resources outside checkpoints. Storage's `host_serial` tells which of those came
 * after a checkpoint. */
#ifndef SHOAL_SNAPSHOT_TIMELINE_H
#define SHOAL_SNAPSHOT_TIMELINE_H

#include "schedule/scheduler.h"

/* These start with a key, by which their lists are sorted: the hash of a name or, for a query, of
 * what identifies it. The first four are saved as they are. */
typedef struct kept_clock {
    uint64_t key;
    shoal_clock clock;
} kept_clock;

typedef struct kept_query {
    uint64_t key, last_seen;
} kept_query;

typedef struct kept_switch {
    uint64_t key, enabled;
} kept_switch;

/* A type's `move_stamps`, and a resource's last write. */
typedef struct kept_stamps {
    uint64_t key, moved[2], written;
} kept_stamps;

/* `count` of the timeline's `filter_values`. */
typedef struct kept_filters {
    uint64_t key;
    uint32_t first, count;
} kept_filters;

/* A resource's value, a type's waiting messages or unreported changes, or a filter's value, in
 * `bytes`. An owning resource's only borrows. */
typedef struct kept_values {
    type *type;
    uint64_t stamp;
    uint32_t offset, size;
} kept_values;

typedef VECTOR(kept_values) kept_value_vector;

/* Starts as zero. */
typedef struct timeline {
    bool for_checkpoint;
    bool has_first_keys; /* Its queries are known as in version 1 of the format. */
    uint64_t clock, last_instance;
    uint64_t host_serial; /* A checkpoint's. */
    VECTOR(kept_clock) clocks;
    VECTOR(kept_query) queries;
    VECTOR(kept_switch) switches;
    VECTOR(kept_stamps) stamps;
    VECTOR(kept_filters) filters;
    kept_value_vector values, filter_values, unreported;
    byte_vector bytes;
    staged_cells owned; /* The owning resources of a checkpoint, or of a save that was read. */
    VECTOR(struct keyed_query) present; /* Scratch: the world's queries. */
} timeline;

INTERNAL shoal_status timeline_capture(scheduler *schedule, const call_site *site, timeline *kept);

/* Also after a failure, one of the next two follows. */
INTERNAL shoal_status timeline_reserve(scheduler *schedule, const call_site *site, timeline *kept);
INTERNAL void timeline_abandon(scheduler *schedule);

/* Once the chunks are in place. Unless `exact`, every query sees everything as changed. */
INTERNAL void timeline_apply(scheduler *schedule, timeline *kept, bool exact);

/* Marks the blobs that its values hold. */
INTERNAL void timeline_mark_blobs(const storage *store, const timeline *kept);

/* Emptying and then shrinking one frees it. */
INTERNAL void timeline_clear(timeline *kept);
INTERNAL void timeline_shrink(memory *heap, timeline *kept);

static inline void timeline_free(memory *heap, timeline *kept) {
    timeline_clear(kept);
    timeline_shrink(heap, kept);
}

#endif
