#include "schedule/profile.h"

enum { MOST_SPANS = 1000000 };

void profile_record(scheduler *schedule, node *member, uint32_t worker, uint64_t start,
                    uint64_t duration, bool playback) {
    if (!playback) ATOMIC_ADD(&member->nanoseconds, duration);
    span_log *log = &schedule->span_logs[worker];
    if (schedule->profile != SHOAL_PROFILE_SPANS || log->spans.count == MOST_SPANS) return;
    /* A span that finds no memory is dropped, since profiling must change no result. */
    (void)VECTOR_PUSH(schedule->store->memory, &log->spans,
                      (shoal_span){NULL, member->handle, worker, playback, start, duration});
}

uint32_t profile_take(scheduler *schedule, shoal_span *spans, uint32_t capacity) {
    uint32_t taken = 0;
    for (uint32_t worker = 0; worker < schedule->jobs->worker_count; worker++) {
        span_log *log = &schedule->span_logs[worker];
        for (; log->spans.count && taken < capacity; taken++) {
            spans[taken] = log->spans.items[--log->spans.count];
            const node *member = handles_get(&schedule->nodes, spans[taken].system.index,
                                             spans[taken].system.generation);
            spans[taken].name = member ? member->name : "(destroyed)";
        }
        if (!log->spans.count && schedule->profile != SHOAL_PROFILE_SPANS)
            VECTOR_FREE(schedule->store->memory, &log->spans);
    }
    return taken;
}
