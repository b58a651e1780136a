/* Which systems are idle, worked out only when that may have changed. */
#ifndef SHOAL_SCHEDULE_AWAKE_H
#define SHOAL_SCHEDULE_AWAKE_H

#include "schedule/system.h"

/* For both, nothing may be running. */
INTERNAL void group_list_awake(scheduler *schedule, group_node *group);

/* In mid-pass: lists from position `first` only as far as the next exclusive system or group, which
 * may change everything again. The list is left out of date. */
INTERNAL void group_list_next_awake(scheduler *schedule, group_node *group, uint32_t first);

/* Never zero. Each part only rises. */
static inline uint64_t awake_key_now(const scheduler *schedule, const group_node *group) {
    return 1 + ATOMIC_PEEK(&schedule->store->activity) +
           (group->has_filters ? schedule->store->chunk_version : 0);
}

static inline bool group_awake_is_current(const scheduler *schedule, const group_node *group) {
    return group->awake_key == awake_key_now(schedule, group);
}

/* Of a system whose query is refreshed. Unless `bits_settled`, its required types count as enabled.
 */
INTERNAL bool system_is_idle(const system_node *system, bool bits_settled);

#endif
