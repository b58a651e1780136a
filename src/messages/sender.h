/* Senders: a queue from one outside thread to the world's, without a lock. */
#ifndef SHOAL_MESSAGES_SENDER_H
#define SHOAL_MESSAGES_SENDER_H

#include "messages/queue.h"

/* The sending thread owns `last`; the world's owns `first` and `read`, and frees a block once there
 * is a next. A sender stays allocated, and is used again, so that a destroyed one is noticed. */
struct shoal_sender {
    message_layer *messages;
    message_queue *queue;
    error_sink *errors;
    bool open;
    struct sender_block *first;
    uint32_t read;
    shoal_sender *previous, *next;
    _Alignas(CACHE_LINE) struct sender_block *last;
};

/* Null without memory. */
INTERNAL shoal_sender *sender_create(message_layer *messages, message_queue *queue,
                                     error_sink *errors);

/* What it has sent is still delivered. */
INTERNAL void sender_close(shoal_sender *sender);

INTERNAL bool sender_has_messages(const shoal_sender *sender);

/* Moves what was sent to its queue or, unless `keep`, drops it. False if some is left for lack of
 * memory. A closed sender then leaves the list, so take its `next` before. */
INTERNAL bool sender_collect(shoal_sender *sender, bool keep);

INTERNAL void senders_mark_blobs(const message_layer *messages);
INTERNAL void senders_destroy(message_layer *messages);

#endif
