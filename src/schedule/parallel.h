/* Shares a step's parallel systems out among the workers that they repay. */
#ifndef SHOAL_SCHEDULE_PARALLEL_H
#define SHOAL_SCHEDULE_PARALLEL_H

#include "schedule/system.h"

/* Their runs have begun. Work that is not done here becomes a running job. */
INTERNAL void start_parallel(scheduler *schedule, frame_step *taken, system_node **members,
                             uint32_t count);

/* Returns when the messages are handled. */
INTERNAL void handle_in_parallel(scheduler *schedule, frame_step *taken, system_node *handler);

static inline uint32_t messages_in_hand(const system_node *handler) {
    return queue_count(handler->body.handles, &handler->body.handles->in_hand);
}

/* Calls a handler for a range of its messages. */
INTERNAL void hand_over(const system_node *handler, cursor *at, uint32_t first, uint32_t count);

#endif
