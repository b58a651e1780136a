#include "schedule/profile.h"

enum { MOST_SPANS = 1000000 };

/* A span that finds no memory is dropped, since profiling must change no result. */
static void keep_span(scheduler *schedule, span_list *list, shoal_span span) {
    if (list->count < MOST_SPANS) (void)VECTOR_PUSH(schedule->store->memory, list, span);
}

void profile_record(scheduler *schedule, node *member, uint32_t worker, uint64_t start,
                    uint64_t duration, bool playback) {
    const shoal_span span = {NULL, member->handle, worker, playback, start, duration};
    span_log *log = &schedule->span_logs[worker];
    if (schedule->profile && !playback) ATOMIC_ADD(&member->nanoseconds, duration);
    if (schedule->profile == SHOAL_PROFILE_SPANS) keep_span(schedule, &log->spans, span);
    if (schedule->capturing) keep_span(schedule, &log->captured, span);
}

static uint32_t move_spans(scheduler *schedule, span_list *list, shoal_span *spans, uint32_t taken,
                           uint32_t capacity) {
    for (; list->count && taken < capacity; taken++) {
        spans[taken] = list->items[--list->count];
        const node *member = handles_get(&schedule->nodes, spans[taken].system.index,
                                         spans[taken].system.generation);
        spans[taken].name = member ? member->name : "(destroyed)";
    }
    return taken;
}

uint32_t profile_take(scheduler *schedule, shoal_span *spans, uint32_t capacity) {
    uint32_t taken = 0;
    for (uint32_t worker = 0; worker < schedule->jobs->worker_count; worker++) {
        span_list *list = &schedule->span_logs[worker].spans;
        taken = spans ? move_spans(schedule, list, spans, taken, capacity) : taken + list->count;
        if (!list->count && schedule->profile != SHOAL_PROFILE_SPANS)
            VECTOR_FREE(schedule->store->memory, list);
    }
    return taken;
}

uint32_t profile_take_capture(scheduler *schedule, shoal_span *spans, uint32_t capacity) {
    uint32_t taken = 0, total = 0;
    for (uint32_t worker = 0; worker < schedule->jobs->worker_count; worker++) {
        span_list *list = &schedule->span_logs[worker].captured;
        total += list->count;
        taken = move_spans(schedule, list, spans, taken, capacity);
        VECTOR_FREE(schedule->store->memory, list);
    }
    return total;
}
