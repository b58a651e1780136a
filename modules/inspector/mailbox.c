#include "mailbox.h"

#include <math.h>
#include <time.h>

double shoal_mailbox_now_(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool shoal_mailbox_open_(mailbox *box, double patience) {
    box->patience = patience;
    if (pthread_mutex_init(&box->lock, NULL) != 0) return false;
    if (pthread_cond_init(&box->changed, NULL) == 0) return true;
    pthread_mutex_destroy(&box->lock);
    return false;
}

void shoal_mailbox_destroy_(mailbox *box) {
    pthread_cond_destroy(&box->changed);
    pthread_mutex_destroy(&box->lock);
}

static void announce(mailbox *box) {
    atomic_store(&box->has_mail, box->first != NULL);
    pthread_cond_broadcast(&box->changed);
}

/* Gives up the lock for a while. False, at once, if the deadline has passed. */
static bool wait_for_change(mailbox *box, double deadline) {
    const double seconds = deadline - shoal_mailbox_now_();
    if (seconds <= 0) return false;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(fmin(seconds, 1) * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the callers loop. */
    pthread_cond_timedwait(&box->changed, &box->lock, &until);
    return true;
}

/* The link that points to `wanted`, which is the list's end for null. */
static letter **find_link(mailbox *box, const letter *wanted) {
    letter **link = &box->first;
    while (*link && *link != wanted) link = &(*link)->next;
    return link;
}

void shoal_mailbox_close_(mailbox *box) {
    pthread_mutex_lock(&box->lock);
    box->closed = true;
    announce(box);
    pthread_mutex_unlock(&box->lock);
}

route_answer shoal_mailbox_ask_(void *context, const route_request *request) {
    mailbox *box = context;
    letter mine = {.request = request, .answer.status = 503};
    const double deadline = shoal_mailbox_now_() + box->patience;
    pthread_mutex_lock(&box->lock);
    *find_link(box, NULL) = &mine;
    announce(box);
    while (mine.stage == LETTER_WAITING && !box->closed && wait_for_change(box, deadline)) {
    }
    if (mine.stage == LETTER_WAITING) {
        *find_link(box, &mine) = mine.next;
        announce(box);
    }
    while (mine.stage == LETTER_TAKEN) pthread_cond_wait(&box->changed, &box->lock);
    pthread_mutex_unlock(&box->lock);
    return mine.answer;
}

letter *shoal_mailbox_take_(mailbox *box, double seconds) {
    const double deadline = shoal_mailbox_now_() + seconds;
    pthread_mutex_lock(&box->lock);
    while (!box->first && wait_for_change(box, deadline)) {
    }
    letter *taken = box->first;
    if (taken) {
        taken->stage = LETTER_TAKEN;
        box->first = taken->next;
        atomic_store(&box->has_mail, box->first != NULL);
    }
    pthread_mutex_unlock(&box->lock);
    return taken;
}

void shoal_mailbox_answer_(mailbox *box, letter *taken, route_answer answer) {
    pthread_mutex_lock(&box->lock);
    taken->answer = answer;
    taken->stage = LETTER_ANSWERED;
    announce(box);
    pthread_mutex_unlock(&box->lock);
}
