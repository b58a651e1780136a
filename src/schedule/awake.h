/* Which systems are idle, worked out only when that may have changed. */
#ifndef SHOAL_SCHEDULE_AWAKE_H
#define SHOAL_SCHEDULE_AWAKE_H

#include "schedule/system.h"

INTERNAL void group_list_awake(scheduler *schedule, group_node *group);

/* Never zero. Each part only rises. */
static inline uint64_t awake_key_now(const scheduler *schedule, const group_node *group) {
    return 1 + ATOMIC_PEEK(&schedule->store->activity) +
           (group->has_filters ? schedule->store->chunk_version : 0);
}

/* Nothing may be running. True if the list was made anew. */
static inline bool group_update_awake(scheduler *schedule, group_node *group) {
    if (group->awake_key == awake_key_now(schedule, group)) return false;
    group_list_awake(schedule, group);
    return true;
}

/* Of a system whose query is refreshed. Unless `bits_settled`, its required types count as enabled.
 */
INTERNAL bool system_is_idle(const system_node *system, bool bits_settled);

#endif
