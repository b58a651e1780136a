/* Messages that are plain Numbers, and inboxes that keep what arrives. */
#ifndef TESTS_MESSAGES_POST_H
#define TESTS_MESSAGES_POST_H

#include "schedule/frames.h"

enum { INBOX_CAPACITY = 1 << 18 };

typedef struct Inbox {
    uint32_t count, calls;
    Number numbers[INBOX_CAPACITY];
} Inbox;

extern Inbox inbox, other_inbox;

/* Registers a message type of Numbers, and empties both inboxes. */
shoal_component message_type(shoal_world *world, const char *name);

/* The same, with a handler that fills `inbox`. */
shoal_component collected_type(shoal_world *world);

#define MESSENGER(world, ...) \
    made(shoal_messenger_create(world, &(shoal_messenger_desc){.name = __VA_ARGS__}))

/* Sends from the world's thread. */
void post(shoal_world *world, shoal_component type, Number number);

/* These two add to the Inbox that is their context. */
shoal_batch_function collect;
shoal_subscriber_function receive;

/* Sends the Number that is its context through term 0. */
shoal_batch_function send_context;
/* Sends each row's Number of term 1 through term 0. */
shoal_batch_function send_rows;
/* Sends each item's index in the job or delivery through term 0. */
shoal_batch_function send_indices;

/* These check all that an inbox holds, and empty it. */
#define assert_received(box, ...) \
    expect_numbers(box, (Number[]){__VA_ARGS__}, LENGTH(((Number[]){__VA_ARGS__})))
void expect_numbers(Inbox *box, const Number *numbers, uint32_t count);
/* The numbers from 0 to below `count`. */
void assert_counted_to(Inbox *box, uint32_t count);
#define assert_empty(box) assert_counted_to(box, 0)

#endif
