/* Subscribers outside the world. Subscribing and unsubscribing are for any thread. */
#ifndef SHOAL_MESSAGES_SUBSCRIBER_H
#define SHOAL_MESSAGES_SUBSCRIBER_H

#include "messages/queue.h"

/* False without memory. */
INTERNAL bool subscribe(message_layer *messages, message_queue *queue,
                        shoal_subscriber_function *receive, void *context,
                        shoal_subscription *handle);

/* False if there is no such subscription. */
INTERNAL bool unsubscribe(message_layer *messages, shoal_subscription handle);

/* Gives each the messages in hand. False if there was none to give them to. */
INTERNAL bool subscribers_call(message_layer *messages, message_queue *queue);
INTERNAL void subscriptions_destroy(message_layer *messages);

#endif
