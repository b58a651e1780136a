#include "schedule/delivery.h"

#include "messages/sender.h"
#include "messages/subscriber.h"
#include "schedule/outbox.h"
#include "schedule/running_jobs.h"
#include "schedule/turn.h"

bool messenger_has_mail(scheduler *schedule, const group_node *group, const group_node *messenger) {
    const message_layer *messages = schedule->messages;
    if (messenger->has_commands) return true;
    for (uint32_t i = 0; i < schedule->changes->tracked.count; i++) {
        if (messenger_of(schedule, schedule->changes->tracked.items[i].message->queue) == messenger)
            return true;
    }
    for (uint32_t i = 0; i < messages->pending.count; i++) {
        if (messenger_of(schedule, messages->pending.items[i]) == messenger) return true;
    }
    for (const shoal_sender *sender = messages->senders; sender; sender = sender->next) {
        if (messenger_of(schedule, sender->queue) == messenger && sender_has_messages(sender))
            return true;
    }
    for (uint32_t i = 0; i < group->ran.count; i++) {
        if (!outboxes_hold_for(group->ran.items[i], messenger, true)) continue;
        running_jobs_wait(schedule, group->ran.items[i]);
        if (outboxes_hold_for(group->ran.items[i], messenger, false)) return true;
    }
    return false;
}

static int compare_queues(const void *a, const void *b) {
    return compare_u64((*(message_queue *const *)a)->type->id,
                       (*(message_queue *const *)b)->type->id);
}

/* Without memory for its start no round begins, so the messages stay where a save finds them. */
static bool reserve_round(scheduler *schedule, group_node *messenger) {
    const queue_vector *pending = &schedule->messages->pending;
    for (uint32_t i = 0; i < pending->count; i++) {
        if (messenger_of(schedule, pending->items[i]) != messenger) continue;
        for (system_node *handler = pending->items[i]->first_handler; handler;
             handler = handler->next_handler) {
            if (handler->node.enabled && !system_reserve_turn(handler)) return false;
        }
    }
    return VECTOR_RESERVE(schedule->store->memory, &messenger->in_hand, pending->count);
}

static bool round_is_suspended(const scheduler *schedule, const group_node *messenger) {
    const queue_vector *pending = &schedule->messages->pending;
    for (uint32_t i = 0; i < pending->count; i++) {
        const message_queue *queue = pending->items[i];
        if (queue->in_hand.count && messenger_of(schedule, queue) == messenger) return true;
    }
    return false;
}

static void take_in_hand(message_queue *queue) {
    const byte_vector empty = queue->in_hand;
    queue->in_hand = queue->waiting;
    queue->waiting = empty;
    queue->subscribers_in_hand = queue->subscriptions.count;
    queue->taken = false;
    for (system_node *handler = queue->first_handler; handler; handler = handler->next_handler)
        handler->is_owed_turn = true;
}

/* Takes the waiting messages in hand, unless a suspended round has some there, and lists their
 * handlers in `awake`. */
static void begin_round(scheduler *schedule, group_node *messenger) {
    queue_vector *pending = &schedule->messages->pending;
    const bool resumes = round_is_suspended(schedule, messenger);
    uint32_t kept = 0;
    messenger->awake.count = 0;
    for (uint32_t i = 0; i < pending->count; i++) {
        message_queue *queue = pending->items[i];
        if (messenger_of(schedule, queue) != messenger || (resumes && !queue->in_hand.count)) {
            pending->items[kept++] = queue;
            continue;
        }
        if (!resumes) take_in_hand(queue);
        queue->is_pending = queue->waiting.count != 0;
        if (queue->is_pending) pending->items[kept++] = queue;
        VECTOR_PUT(&messenger->in_hand, queue);
        for (const system_node *handler = queue->first_handler; handler;
             handler = handler->next_handler)
            VECTOR_PUT(&messenger->awake, handler->node.step);
    }
    pending->count = kept;
    VECTOR_SORT(&messenger->awake, compare_u32_at);
    VECTOR_SORT(&messenger->in_hand, compare_queues);
}

static void end_round(scheduler *schedule, group_node *messenger) {
    message_layer *messages = schedule->messages;
    ATOMIC_SUBTRACT(&schedule->store->busy, BUSY_CALLBACK);
    for (uint32_t i = 0; i < messenger->in_hand.count; i++) {
        message_queue *queue = messenger->in_hand.items[i];
        queue->taken |= subscribers_call(messages, queue);
        *(queue->taken ? &queue->delivered : &queue->dropped) +=
            queue_count(queue, &queue->in_hand);
        queue->in_hand.count = 0;
    }
    ATOMIC_ADD(&schedule->store->busy, BUSY_CALLBACK);
    messenger->in_hand.count = 0;
}

/* The messages stay in hand, for the next delivery to go on with. */
static void suspend_round(scheduler *schedule, group_node *messenger) {
    for (uint32_t i = 0; i < messenger->in_hand.count; i++)
        queue_mark_pending(schedule->messages, messenger->in_hand.items[i]);
    messenger->in_hand.count = 0;
}

/* False if it had no memory to start. */
static bool run_handler(scheduler *schedule, group_node *messenger, uint32_t position,
                        const shoal_batch *timing) {
    system_node *handler = (system_node *)messenger->order.items[position];
    handler->is_owed_turn &= handler->node.enabled;
    if (!handler->is_owed_turn) return true;
    const bool others_wait = messenger->has_commands;
    handler->is_owed_turn =
        !step_take_turn(schedule, &messenger->steps.items[position], &handler, 1, timing);
    group_finish_systems(schedule, messenger);
    if (handler->is_owed_turn) return false;
    handler->body.handles->taken = true;
    if (others_wait || schedule->store->walks) {
        group_play_commands(schedule, messenger);
    } else if (messenger->has_commands) {
        messenger->has_commands = !system_play(handler);
    }
    return true;
}

void messenger_deliver(scheduler *schedule, group_node *messenger, const shoal_batch *timing) {
    message_layer *messages = schedule->messages;
    if (messenger->has_commands) group_play_commands(schedule, messenger);
    for (shoal_sender *sender = messages->senders, *next; sender; sender = next) {
        next = sender->next;
        if (messenger_of(schedule, sender->queue) == messenger)
            (void)check_memory(&schedule->site, sender_collect(sender, true));
    }
    for (uint32_t i = 0; i < schedule->changes->tracked.count; i++) {
        const tracked_type *tracked = &schedule->changes->tracked.items[i];
        if (messenger_of(schedule, tracked->message->queue) == messenger)
            (void)check_memory(&schedule->site, tracking_send(schedule->changes, tracked));
    }
    for (uint32_t round = 0; round < messenger->max_ticks && messages->pending.count; round++) {
        if (check_memory(&schedule->site, reserve_round(schedule, messenger)) != SHOAL_OK) return;
        begin_round(schedule, messenger);
        if (messenger->in_hand.count == 0) return;
        for (uint32_t i = 0; i < messenger->awake.count; i++) {
            if (run_handler(schedule, messenger, messenger->awake.items[i], timing)) continue;
            suspend_round(schedule, messenger);
            return;
        }
        end_round(schedule, messenger);
    }
}

static bool is_undeliverable(const scheduler *schedule, const message_queue *queue,
                             bool after_frame) {
    const group_node *group = messenger_of(schedule, queue);
    if (!after_frame || group->keeps_messages)
        return (!group->node.enabled && !group->keeps_messages) ||
               (!queue->first_handler && !queue->subscriber_count);
    while (group && group->node.enabled) group = group->node.parent;
    return group != NULL;
}

void drop_undeliverable(scheduler *schedule, bool after_frame) {
    message_layer *messages = schedule->messages;
    for (shoal_sender *sender = messages->senders, *next; sender; sender = next) {
        next = sender->next;
        if (is_undeliverable(schedule, sender->queue, after_frame)) sender_collect(sender, false);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < messages->pending.count; i++) {
        message_queue *queue = messages->pending.items[i];
        queue->is_pending = !is_undeliverable(schedule, queue, after_frame);
        if (queue->is_pending) {
            messages->pending.items[kept++] = queue;
        } else {
            queue->dropped +=
                queue_count(queue, &queue->waiting) + queue_count(queue, &queue->in_hand);
            queue->waiting.count = queue->in_hand.count = 0;
        }
    }
    messages->pending.count = kept;
}
