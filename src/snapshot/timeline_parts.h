/* The parts of a timeline that concern the schedule and queries, and what they share. */
#ifndef SHOAL_SNAPSHOT_TIMELINE_PARTS_H
#define SHOAL_SNAPSHOT_TIMELINE_PARTS_H

#include "snapshot/timeline.h"
#include <stdlib.h>

/* Like all that a timeline lists, it starts with its key. */
typedef struct keyed_query {
    uint64_t key;
    uint32_t age;
    query *query;
} keyed_query;

/* Null if a sorted list has no item of that key. */
#define FIND_BY_KEY(list, key) find_by_key((list)->items, (list)->count, sizeof *(list)->items, key)

static inline const void *find_by_key(const void *items, uint32_t count, size_t size,
                                      uint64_t key) {
    return count ? bsearch(&key, items, count, size, compare_u64_at) : NULL;
}

/* Whether the host did something, which has this serial, after the timeline was taken. A snapshot
 * may come from another process, so it cannot tell. */
static inline bool host_acted_since(const timeline *kept, uint64_t serial) {
    return kept->for_checkpoint && serial > kept->host_serial;
}

/* Those that return a bool are false without memory. */
INTERNAL bool timeline_keep_values(memory *heap, timeline *kept, kept_value_vector *list,
                                   type *component, const void *bytes, uint32_t size);

INTERNAL bool timeline_capture_systems(const scheduler *schedule, timeline *kept);
INTERNAL void timeline_apply_systems(scheduler *schedule, const timeline *kept);

INTERNAL bool timeline_capture_changes(const scheduler *schedule, timeline *kept);
INTERNAL bool timeline_reserve_changes(const scheduler *schedule, const timeline *kept);
INTERNAL void timeline_apply_changes(const scheduler *schedule, const timeline *kept);

INTERNAL bool timeline_capture_queries(const scheduler *schedule, timeline *kept);
INTERNAL bool timeline_reserve_queries(const scheduler *schedule, timeline *kept);
INTERNAL void timeline_apply_queries(const storage *store, const timeline *kept, bool exact);

#endif
