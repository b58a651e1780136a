#include "messages/subscriber.h"

typedef struct subscriber {
    shoal_subscriber_function *receive;
    void *context;
    message_queue *queue;
} subscriber;

static subscriber *subscriber_of(const message_layer *messages, shoal_subscription handle) {
    return handles_get(&messages->subscriptions, handle.index, handle.generation);
}

static void forget_ended(const message_layer *messages, message_queue *queue) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->subscriptions.count; i++) {
        if (subscriber_of(messages, queue->subscriptions.items[i]))
            queue->subscriptions.items[kept++] = queue->subscriptions.items[i];
    }
    queue->subscriptions.count = kept;
}

bool subscribe(message_layer *messages, message_queue *queue, shoal_subscriber_function *receive,
               void *context, shoal_subscription *handle) {
    memory *heap = messages->store->memory;
    os_lock(&messages->mutex);
    /* Only once half have ended, so that the pass is paid for by them. */
    if (queue->subscriptions.count / 2 >= queue->subscriber_count && !queue->in_hand.count)
        forget_ended(messages, queue);
    subscriber *fresh =
        handles_room(heap, &messages->subscriptions) && VECTOR_ROOM(heap, &queue->subscriptions, 1)
            ? memory_new(heap, sizeof *fresh)
            : NULL;
    if (fresh) {
        *fresh = (subscriber){receive, context, queue};
        queue->subscriber_count++;
        handles_add(&messages->subscriptions, fresh, &handle->index, &handle->generation);
        VECTOR_PUT(&queue->subscriptions, *handle);
    }
    os_unlock(&messages->mutex);
    return fresh != NULL;
}

bool unsubscribe(message_layer *messages, shoal_subscription handle) {
    os_lock(&messages->mutex);
    subscriber *ended = subscriber_of(messages, handle);
    const bool found = ended != NULL;
    if (found) {
        handles_remove(&messages->subscriptions, handle.index);
        ended->queue->subscriber_count--;
    }
    memory_delete(messages->store->memory, ended, sizeof *ended);
    os_unlock(&messages->mutex);
    return found;
}

/* No system is running now, so only the subscribers themselves can change the list. */
bool subscribers_call(message_layer *messages, message_queue *queue) {
    bool called = false;
    for (uint32_t i = 0; i < queue->subscribers_in_hand && !messages->muted; i++) {
        const subscriber *listening = subscriber_of(messages, queue->subscriptions.items[i]);
        if (!listening) continue;
        listening->receive(queue->in_hand.items, queue_count(queue, &queue->in_hand),
                           listening->context);
        called = true;
    }
    forget_ended(messages, queue);
    return called;
}

void subscriptions_destroy(message_layer *messages) {
    for (uint32_t i = 0; i < messages->subscriptions.slots.count; i++)
        memory_delete(messages->store->memory, messages->subscriptions.slots.items[i].item,
                      sizeof(subscriber));
    VECTOR_FREE(messages->store->memory, &messages->subscriptions.slots);
}
