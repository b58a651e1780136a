#include "mailbox.h"

#include <math.h>

bool shoal_mailbox_open_(mailbox *box, double patience) {
    box->patience = patience;
    return shoal_monitor_init_(&box->guard);
}

void shoal_mailbox_destroy_(mailbox *box) {
    shoal_monitor_destroy_(&box->guard);
}

static void announce(mailbox *box) {
    atomic_store(&box->has_mail, box->first != NULL);
    shoal_monitor_wake_(&box->guard);
}

/* Gives up the lock for a while. False, at once, if the deadline has passed. */
static bool wait_for_change(mailbox *box, double deadline) {
    const double seconds = deadline - shoal_monitor_now_();
    if (seconds <= 0) return false;
    shoal_monitor_wait_(&box->guard, fmin(seconds, 1));
    return true;
}

/* The link that points to `wanted`, which is the list's end for null. */
static letter **find_link(mailbox *box, const letter *wanted) {
    letter **link = &box->first;
    while (*link && *link != wanted) link = &(*link)->next;
    return link;
}

void shoal_mailbox_close_(mailbox *box) {
    shoal_monitor_lock_(&box->guard);
    box->closed = true;
    announce(box);
    shoal_monitor_unlock_(&box->guard);
}

route_answer shoal_mailbox_ask_(void *context, const route_request *request) {
    mailbox *box = context;
    letter mine = {.request = request, .answer.status = 503};
    const double deadline = shoal_monitor_now_() + box->patience;
    shoal_monitor_lock_(&box->guard);
    *find_link(box, NULL) = &mine;
    announce(box);
    while (mine.stage == LETTER_WAITING && !box->closed && wait_for_change(box, deadline)) {
    }
    if (mine.stage == LETTER_WAITING) {
        *find_link(box, &mine) = mine.next;
        announce(box);
    }
    while (mine.stage == LETTER_TAKEN) shoal_monitor_wait_(&box->guard, 1);
    shoal_monitor_unlock_(&box->guard);
    return mine.answer;
}

letter *shoal_mailbox_take_(mailbox *box, double seconds) {
    const double deadline = shoal_monitor_now_() + seconds;
    shoal_monitor_lock_(&box->guard);
    while (!box->first && wait_for_change(box, deadline)) {
    }
    letter *taken = box->first;
    if (taken) {
        taken->stage = LETTER_TAKEN;
        box->first = taken->next;
        atomic_store(&box->has_mail, box->first != NULL);
    }
    shoal_monitor_unlock_(&box->guard);
    return taken;
}

void shoal_mailbox_answer_(mailbox *box, letter *taken, route_answer answer) {
    shoal_monitor_lock_(&box->guard);
    taken->answer = answer;
    taken->stage = LETTER_ANSWERED;
    announce(box);
    shoal_monitor_unlock_(&box->guard);
}
