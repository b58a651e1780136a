#include "messages/sender.h"

#include "storage/blob.h"
#include "storage/checks.h"

enum { SENDER_BLOCK_BYTES = 8 << 10 };

typedef struct sender_block {
    struct sender_block *next; /* Atomic. */
    uint32_t written;          /* Atomic. */
    uint32_t capacity;
    uint8_t bytes[];
} sender_block;

static sender_block *block_create(memory *heap, uint64_t capacity) {
    sender_block *block =
        capacity <= INT32_MAX
            ? memory_allocate(heap, sizeof(sender_block) + (size_t)capacity, CACHE_LINE)
            : NULL;
    if (block) *block = (sender_block){.capacity = (uint32_t)capacity};
    return block;
}

static void drop_first_block(shoal_sender *sender) {
    sender_block *done = sender->first;
    sender->first = ATOMIC_LOAD(&done->next);
    sender->read = 0;
    memory_free(sender->messages->store->memory, done, sizeof(sender_block) + done->capacity,
                CACHE_LINE);
}

shoal_sender *sender_create(message_layer *messages, message_queue *queue, error_sink *errors) {
    memory *heap = messages->store->memory;
    if (!messages->spare_senders) messages->spare_senders = memory_new(heap, sizeof(shoal_sender));
    shoal_sender *sender = messages->spare_senders;
    sender_block *block = sender ? block_create(heap, 0) : NULL;
    if (!block) return NULL;
    messages->spare_senders = sender->next;
    *sender = (shoal_sender){.messages = messages,
                             .queue = queue,
                             .errors = errors,
                             .open = true,
                             .first = block,
                             .previous = messages->last_sender,
                             .last = block};
    *(sender->previous ? &sender->previous->next : &messages->senders) = sender;
    return messages->last_sender = sender;
}

/* Takes it out of the list that each frame goes through. */
static void retire(shoal_sender *sender) {
    message_layer *messages = sender->messages;
    while (sender->first) drop_first_block(sender);
    *(sender->previous ? &sender->previous->next : &messages->senders) = sender->next;
    *(sender->next ? &sender->next->previous : &messages->last_sender) = sender->previous;
    sender->next = messages->spare_senders;
    messages->spare_senders = sender;
}

void sender_close(shoal_sender *sender) {
    sender->open = false;
    if (!sender_has_messages(sender)) retire(sender);
}

shoal_status shoal_sender_send(shoal_sender *sender, const void *messages, uint32_t count,
                               size_t size) {
    const call_site *site = &(call_site){.sink = sender ? sender->errors : NULL, .call = __func__};
    TRY(check_given(site, sender != NULL, "the sender"));
    if (!sender->open) return FAIL(site, SHOAL_ERROR_INVALID_HANDLE, "the sender is destroyed");
    TRY(check_given(site, messages || !count, "messages"));
    TRY(check_size(site, sender->queue->type, size));
    const uint64_t bytes = (uint64_t)count * size;
    TRY(check_sent(site, sender->queue->type, messages, bytes));
    sender_block *block = sender->last;
    uint32_t written = ATOMIC_PEEK(&block->written);
    if (bytes > block->capacity - written) {
        block = block_create(sender->messages->store->memory, max_u64(bytes, SENDER_BLOCK_BYTES));
        if (!block) return FAIL_MEMORY(site);
        ATOMIC_STORE(&sender->last->next, block);
        sender->last = block;
        written = 0;
    }
    if (bytes) memcpy(block->bytes + written, messages, (size_t)bytes);
    ATOMIC_STORE(&block->written, written + (uint32_t)bytes);
    return SHOAL_OK;
}

bool sender_has_messages(const shoal_sender *sender) {
    return ATOMIC_LOAD(&sender->first->written) != sender->read ||
           ATOMIC_LOAD(&sender->first->next);
}

bool sender_collect(shoal_sender *sender, bool keep) {
    /* Only as far as there is now, or a quick sender could hold the frame up for ever. */
    uint32_t blocks = 0;
    for (const sender_block *block = sender->first; block; block = ATOMIC_LOAD(&block->next))
        blocks++;
    for (; blocks; blocks--) {
        const uint32_t fresh = ATOMIC_LOAD(&sender->first->written) - sender->read;
        if (keep && !queue_append(sender->messages, sender->queue,
                                  sender->first->bytes + sender->read, fresh))
            return false;
        if (!keep) sender->queue->dropped += fresh / sender->queue->type->desc.size;
        sender->read += fresh;
        if (blocks > 1) drop_first_block(sender);
    }
    if (!sender->open) retire(sender);
    return true;
}

void senders_mark_blobs(const message_layer *messages) {
    for (const shoal_sender *sender = messages->senders; sender; sender = sender->next) {
        const type *message = sender->queue->type;
        for (const sender_block *block = sender->first; block; block = ATOMIC_LOAD(&block->next)) {
            const uint32_t read = block == sender->first ? sender->read : 0;
            blobs_mark_values(messages->store, message, block->bytes + read,
                              (ATOMIC_LOAD(&block->written) - read) / message->desc.size);
        }
    }
}

void senders_destroy(message_layer *messages) {
    while (messages->senders) retire(messages->senders);
    while (messages->spare_senders) {
        shoal_sender *doomed = messages->spare_senders;
        messages->spare_senders = doomed->next;
        memory_delete(messages->store->memory, doomed, sizeof *doomed);
    }
}
