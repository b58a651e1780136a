/* The state of the messages layer: a queue for each message type. */
#ifndef SHOAL_MESSAGES_QUEUE_H
#define SHOAL_MESSAGES_QUEUE_H

#include "base/handles.h"
#include "storage/checks.h"
#include "storage/storage.h"
#include <shoal/message.h>

/* While it has waiting messages a queue is in its layer's `pending`. `in_hand` is being delivered;
 * if memory ran out in that round, it stays so and the queue is pending too. */
typedef struct message_queue {
    type *type;
    byte_vector waiting, in_hand;
    bool is_pending;
    bool taken; /* Somebody got those in hand. */
    uint64_t promised, promise_serial;
    uint64_t delivered, dropped;
    VECTOR(shoal_subscription) subscriptions; /* Ended ones too, until the next delivery. */
    uint32_t subscriber_count;                /* Those that have not ended. */
    uint32_t subscribers_in_hand;             /* Those that were there when this round began. */
    void *messenger, *first_handler; /* The scheduler's; a null messenger is the default. */
    /* In the list of the queues that are routed to its messenger: the next, and what leads here. */
    struct message_queue *next_routed, **routed_link;
} message_queue;

typedef VECTOR(message_queue *) queue_vector;

/* Where a queue's waiting messages lay before a promise made room. It is kept until the change
 * ends: a value passed in may point into it, and a change that fails gives it back to the queue. */
typedef struct outgrown_queue {
    message_queue *queue;
    byte_vector waiting;
} outgrown_queue;

typedef struct message_layer {
    storage *store;
    queue_vector queues, pending; /* `pending` has room for all. */
    message_queue *spare;
    uint64_t promise_serial;
    VECTOR(outgrown_queue) outgrown;     /* Empty between calls. */
    shoal_sender *senders, *last_sender; /* Those that are open or have messages, oldest first. */
    shoal_sender *spare_senders;
    bool muted;
    os_mutex mutex; /* Guards all subscriptions. */
    handle_table subscriptions;
} message_layer;

/* `messages` starts as zero. */
INTERNAL bool messages_init(message_layer *messages, storage *store);
INTERNAL void messages_destroy(message_layer *messages);

/* Frees the queues' spare room, and marks the blobs that messages hold. */
INTERNAL void messages_trim(message_layer *messages);

/* types_register, which also gives a message type its queue. */
INTERNAL shoal_status messages_register_type(message_layer *messages, const call_site *site,
                                             const shoal_component_desc *desc, type **registered);

/* The same for the type that tells of an event of a component, after which it is named. */
INTERNAL shoal_status messages_register_observer(message_layer *messages, const call_site *site,
                                                 type *component, observed_event which,
                                                 const shoal_component_desc *desc,
                                                 type **registered);

/* Takes back all but the first `count` registrations, under the same hold of the registry's mutex.
 */
INTERNAL void messages_drop_types(message_layer *messages, uint32_t count);

/* Moves the queue to a messenger and its list, or with two nulls back to the default. */
INTERNAL void queue_route(message_queue *queue, void *messenger, message_queue **first_routed);

static inline uint32_t queue_count(const message_queue *queue, const byte_vector *bytes) {
    return bytes->count / queue->type->desc.size;
}

static inline void queue_mark_pending(message_layer *messages, message_queue *queue) {
    if (!queue->is_pending) VECTOR_PUT(&messages->pending, queue);
    queue->is_pending = true;
}

static inline bool queue_room(const message_layer *messages, message_queue *queue, uint64_t bytes) {
    return VECTOR_ROOM(messages->store->memory, &queue->waiting, bytes);
}

/* Room for one or more messages, which was made before. */
static inline uint8_t *queue_put(message_layer *messages, message_queue *queue, size_t bytes) {
    ASSERT(bytes <= queue->waiting.capacity - queue->waiting.count);
    queue_mark_pending(messages, queue);
    uint8_t *room = queue->waiting.items + queue->waiting.count;
    queue->waiting.count += (uint32_t)bytes;
    return room;
}

/* False without memory. `from` may lie in the queue itself. */
INTERNAL bool queue_append(message_layer *messages, message_queue *queue, const void *from,
                           uint64_t bytes);

/* Promises add up until they are settled, so that one change can make room in many queues, many
 * times, before it does anything. */
INTERNAL bool queue_promise(message_layer *messages, message_queue *queue, uint64_t count);

/* Ends a change, which sent what it promised or, unless `kept`, nothing. */
INTERNAL void messages_settle_promises(message_layer *messages, bool kept);

static inline shoal_status check_sent(const call_site *site, const type *message,
                                      const void *messages, uint64_t bytes) {
    if (bytes <= INT32_MAX) return check_fields_real(site, message, messages, bytes);
    return FAIL(site, SHOAL_ERROR_LIMIT, "one call sends less than 2 GiB of '%s'; check the count",
                message->desc.name);
}

#endif
