#include "mailbox.h"

#include <math.h>

bool shoal_mailbox_open_(mailbox *box, double patience) {
    box->patience = patience;
    return monitor_init(&box->guard);
}

void shoal_mailbox_destroy_(mailbox *box) {
    monitor_destroy(&box->guard);
}

static void announce(mailbox *box) {
    atomic_store(&box->has_mail, box->first != NULL);
    monitor_wake(&box->guard);
}

/* Gives up the lock for a while. False, at once, if the deadline has passed. */
static bool wait_for_change(mailbox *box, double deadline) {
    const double seconds = deadline - seconds_now();
    if (seconds <= 0) return false;
    monitor_wait_for(&box->guard, fmin(seconds, 1));
    return true;
}

/* The link that points to `wanted`, which is the list's end for null. */
static letter **find_link(mailbox *box, const letter *wanted) {
    letter **link = &box->first;
    while (*link && *link != wanted) link = &(*link)->next;
    return link;
}

void shoal_mailbox_close_(mailbox *box) {
    monitor_lock(&box->guard);
    box->closed = true;
    announce(box);
    monitor_unlock(&box->guard);
}

route_answer shoal_mailbox_ask_(void *context, const route_request *request) {
    mailbox *box = context;
    letter mine = {.request = request, .answer.status = 503};
    const double deadline = seconds_now() + box->patience;
    monitor_lock(&box->guard);
    *find_link(box, NULL) = &mine;
    announce(box);
    while (mine.stage == LETTER_WAITING && !box->closed && wait_for_change(box, deadline)) {
    }
    if (mine.stage == LETTER_WAITING) {
        *find_link(box, &mine) = mine.next;
        announce(box);
    }
    while (mine.stage == LETTER_TAKEN) monitor_wait(&box->guard);
    monitor_unlock(&box->guard);
    return mine.answer;
}

letter *shoal_mailbox_take_(mailbox *box, double seconds) {
    const double deadline = seconds_now() + seconds;
    monitor_lock(&box->guard);
    while (!box->first && wait_for_change(box, deadline)) {
    }
    letter *taken = box->first;
    if (taken) {
        taken->stage = LETTER_TAKEN;
        box->first = taken->next;
        atomic_store(&box->has_mail, box->first != NULL);
    }
    monitor_unlock(&box->guard);
    return taken;
}

void shoal_mailbox_answer_(mailbox *box, letter *taken, route_answer answer) {
    monitor_lock(&box->guard);
    taken->answer = answer;
    taken->stage = LETTER_ANSWERED;
    announce(box);
    monitor_unlock(&box->guard);
}
