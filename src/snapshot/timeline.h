/* All of a world's state beside its entities: clocks, what queries have seen, resources, messages.
 */
#ifndef SHOAL_SNAPSHOT_TIMELINE_H
#define SHOAL_SNAPSHOT_TIMELINE_H

#include "schedule/scheduler.h"

/* A group by the hash of its name, or a query by a hash of what identifies it. */
typedef struct kept_clock {
    uint64_t key;
    shoal_clock clock;
} kept_clock;

typedef struct kept_query {
    uint64_t key, last_seen;
} kept_query;

/* A resource's value, or a type's waiting messages, in `bytes`. */
typedef struct kept_values {
    type *type;
    uint64_t stamp;
    uint32_t offset, size;
} kept_values;

/* Starts as zero. `clocks` and `queries` are sorted by key. */
typedef struct timeline {
    bool for_checkpoint;
    uint64_t clock, last_instance;
    VECTOR(kept_clock) clocks;
    VECTOR(kept_query) queries;
    VECTOR(kept_values) values;
    byte_vector bytes;
    VECTOR(struct keyed_query) present; /* Scratch: the world's queries. */
} timeline;

/* These are false without memory. */
INTERNAL bool timeline_capture(scheduler *schedule, timeline *kept);
INTERNAL bool timeline_reserve(scheduler *schedule, timeline *kept);

/* After timeline_reserve. Unless `exact`, every query sees everything as changed. */
INTERNAL void timeline_apply(scheduler *schedule, const timeline *kept, bool exact);
INTERNAL void timeline_free(memory *heap, timeline *kept);

#endif
