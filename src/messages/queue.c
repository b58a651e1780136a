#include "messages/queue.h"

#include "base/text.h"
#include "messages/sender.h"
#include "messages/subscriber.h"
#include "storage/blob.h"

bool messages_init(message_layer *messages, storage *store) {
    if (!os_mutex_init(&messages->mutex)) return false;
    messages->store = store;
    handles_init(&messages->subscriptions);
    return true;
}

shoal_status messages_register_type(message_layer *messages, const call_site *site,
                                    const shoal_component_desc *desc, type **registered) {
    memory *heap = messages->store->memory;
    if (desc->kind == SHOAL_MESSAGE) {
        if (!messages->spare) messages->spare = memory_new(heap, sizeof(message_queue));
        TRY(check_memory(site,
                         messages->spare && VECTOR_ROOM(heap, &messages->queues, 1) &&
                             VECTOR_RESERVE(heap, &messages->pending, messages->queues.count + 1)));
    }
    os_lock(&messages->store->types.mutex);
    const shoal_status status =
        types_register(&messages->store->types, heap, site, desc, registered);
    os_unlock(&messages->store->types.mutex);
    TRY(status);
    if (desc->kind != SHOAL_MESSAGE || (*registered)->queue) return SHOAL_OK;
    messages->spare->type = *registered;
    (*registered)->queue = messages->spare;
    VECTOR_PUT(&messages->queues, messages->spare);
    messages->spare = NULL;
    return SHOAL_OK;
}

shoal_status messages_register_observer(message_layer *messages, const call_site *site,
                                        type *component, observed_event which,
                                        const shoal_component_desc *desc, type **registered) {
    static const char *const endings[] = {"added", "removed", "changed"};
    storage *store = messages->store;
    byte_vector room = {0};
    TRY(check_memory(site, VECTOR_RESERVE(store->memory, &room,
                                          strlen(component->desc.name) + sizeof ".removed")));
    text name = text_in((char *)room.items, room.capacity);
    text_add(&name, "%s.%s", component->desc.name, endings[which]);
    shoal_component_desc named = *desc;
    named.name = name.buffer;
    os_lock(&store->types.mutex);
    const shoal_status status = messages_register_type(messages, site, &named, registered);
    if (status == SHOAL_OK) ATOMIC_POKE(&component->observers[which], *registered);
    os_unlock(&store->types.mutex);
    VECTOR_FREE(store->memory, &room);
    return status;
}

void messages_drop_types(message_layer *messages, uint32_t count) {
    storage *store = messages->store;
    while (store->types.by_id.count > count) {
        message_queue *queue = store->types.by_id.items[store->types.by_id.count - 1]->queue;
        ASSERT(!queue || !queue->messenger);
        messages->queues.count -= queue != NULL;
        memory_delete(store->memory, queue, sizeof *queue);
        types_drop_last(&store->types, store->memory);
    }
}

void queue_route(message_queue *queue, void *messenger, message_queue **first_routed) {
    if (queue->messenger) {
        *queue->routed_link = queue->next_routed;
        if (queue->next_routed) queue->next_routed->routed_link = queue->routed_link;
    }
    queue->messenger = messenger;
    if (!messenger) return;
    queue->routed_link = first_routed;
    queue->next_routed = *first_routed;
    if (queue->next_routed) queue->next_routed->routed_link = &queue->next_routed;
    *first_routed = queue;
}

bool queue_append(message_layer *messages, message_queue *queue, const void *from, uint64_t bytes) {
    const uintptr_t offset = (uintptr_t)from - (uintptr_t)queue->waiting.items;
    if (!queue_room(messages, queue, bytes)) return false;
    if (offset < queue->waiting.count) from = queue->waiting.items + offset;
    if (bytes) memcpy(queue_put(messages, queue, (size_t)bytes), from, (size_t)bytes);
    return true;
}

bool queue_promise(message_layer *messages, message_queue *queue, uint64_t count) {
    memory *heap = messages->store->memory;
    const byte_vector old = queue->waiting;
    if (queue->promise_serial != messages->promise_serial) queue->promised = 0;
    queue->promise_serial = messages->promise_serial;
    queue->promised += count * queue->type->desc.size;
    if (queue->promised <= old.capacity - old.count) return true;
    byte_vector grown = {0};
    const uint64_t doubled = min_u32(old.capacity, INT32_MAX) * (uint64_t)2;
    if (!VECTOR_ROOM(heap, &messages->outgrown, 1) ||
        !VECTOR_RESERVE(heap, &grown, max_u64(doubled, old.count + queue->promised)))
        return false;
    if (old.count) memcpy(grown.items, old.items, old.count);
    grown.count = old.count;
    queue->waiting = grown;
    VECTOR_PUT(&messages->outgrown, (outgrown_queue){queue, old});
    return true;
}

void messages_settle_promises(message_layer *messages, bool kept) {
    messages->promise_serial++;
    while (messages->outgrown.count) {
        outgrown_queue *old = &messages->outgrown.items[--messages->outgrown.count];
        ASSERT(kept || old->waiting.count == old->queue->waiting.count);
        byte_vector unused = kept ? old->waiting : old->queue->waiting;
        if (!kept) old->queue->waiting = old->waiting;
        VECTOR_FREE(messages->store->memory, &unused);
    }
}

static void trim_messages(const storage *store, const message_queue *queue, byte_vector *bytes) {
    blobs_mark_values(store, queue->type, bytes->items, queue_count(queue, bytes));
    /* A handler may be reading those in hand. */
    if (bytes->count == 0 || bytes != &queue->in_hand) VECTOR_SHRINK(store->memory, bytes);
}

void messages_trim(message_layer *messages) {
    for (uint32_t i = 0; i < messages->queues.count; i++) {
        message_queue *queue = messages->queues.items[i];
        trim_messages(messages->store, queue, &queue->waiting);
        trim_messages(messages->store, queue, &queue->in_hand);
    }
    VECTOR_FREE(messages->store->memory, &messages->outgrown);
    senders_mark_blobs(messages);
}

void messages_destroy(message_layer *messages) {
    if (!messages->store) return;
    memory *heap = messages->store->memory;
    senders_destroy(messages);
    subscriptions_destroy(messages);
    for (uint32_t i = 0; i < messages->queues.count; i++) {
        message_queue *queue = messages->queues.items[i];
        VECTOR_FREE(heap, &queue->waiting);
        VECTOR_FREE(heap, &queue->in_hand);
        VECTOR_FREE(heap, &queue->subscriptions);
        memory_delete(heap, queue, sizeof *queue);
    }
    memory_delete(heap, messages->spare, sizeof(message_queue));
    VECTOR_FREE(heap, &messages->queues);
    VECTOR_FREE(heap, &messages->pending);
    VECTOR_FREE(heap, &messages->outgrown);
    os_mutex_destroy(&messages->mutex);
}
