/* Timing of systems, on request. Any worker. */
#ifndef SHOAL_SCHEDULE_PROFILE_H
#define SHOAL_SCHEDULE_PROFILE_H

#include "schedule/scheduler.h"

INTERNAL void profile_record(scheduler *schedule, node *member, uint32_t worker, uint64_t start,
                             uint64_t duration, bool playback);

static inline bool profile_is_timing(const scheduler *schedule) {
    return schedule->profile || schedule->capturing;
}

static inline uint64_t profile_start(const scheduler *schedule) {
    return profile_is_timing(schedule) ? os_nanoseconds() : 0;
}

static inline void profile_stop(scheduler *schedule, node *member, uint32_t worker, uint64_t start,
                                bool playback) {
    if (profile_is_timing(schedule))
        profile_record(schedule, member, worker, start, os_nanoseconds() - start, playback);
}

/* The world's thread, between frames. */
INTERNAL uint32_t profile_take(scheduler *schedule, shoal_span *spans, uint32_t capacity);
INTERNAL uint32_t profile_take_capture(scheduler *schedule, shoal_span *spans, uint32_t capacity);

#endif
