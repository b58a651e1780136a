/* Hands requests from the server's threads to the world's, and their answers back. */
#ifndef SHOAL_INSPECTOR_MAILBOX_H
#define SHOAL_INSPECTOR_MAILBOX_H

#include "routes/routes.h"
#include "threading/threading.h"

#include <stdatomic.h>

/* Lives on the asker's stack. The asker may withdraw it until it is taken, and then must wait. */
typedef struct letter {
    const route_request *request;
    route_answer answer;
    enum { LETTER_WAITING, LETTER_TAKEN, LETTER_ANSWERED } stage;
    struct letter *next;
} letter;

/* The lock is never held over a route or a socket. */
typedef struct mailbox {
    atomic_bool has_mail; /* Whether `first` is set, for a look without the lock. */
    monitor guard;
    letter *first;
    bool closed;
    double patience; /* Seconds for which a letter waits to be taken. */
} mailbox;

/* For a zeroed mailbox. After a failure there is nothing to destroy. */
bool shoal_mailbox_open_(mailbox *box, double patience);

/* Turns away those who wait, and all who come later. */
void shoal_mailbox_close_(mailbox *box);
void shoal_mailbox_destroy_(mailbox *box);

/* A web_site's `ask`, whose context is the mailbox. */
route_answer shoal_mailbox_ask_(void *context, const route_request *request);

/* The oldest letter, which must be answered, or null if none comes within the time. */
letter *shoal_mailbox_take_(mailbox *box, double seconds);
void shoal_mailbox_answer_(mailbox *box, letter *taken, route_answer answer);

#endif
