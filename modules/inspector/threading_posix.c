#include "threading.h"

#include <time.h>

bool shoal_monitor_init_(monitor *guard) {
    if (pthread_mutex_init(&guard->lock, NULL) != 0) return false;
    if (pthread_cond_init(&guard->changed, NULL) == 0) return true;
    pthread_mutex_destroy(&guard->lock);
    return false;
}

void shoal_monitor_destroy_(monitor *guard) {
    pthread_cond_destroy(&guard->changed);
    pthread_mutex_destroy(&guard->lock);
}

void shoal_monitor_lock_(monitor *guard) {
    pthread_mutex_lock(&guard->lock);
}

void shoal_monitor_unlock_(monitor *guard) {
    pthread_mutex_unlock(&guard->lock);
}

void shoal_monitor_wake_(monitor *guard) {
    pthread_cond_broadcast(&guard->changed);
}

void shoal_monitor_wait_(monitor *guard, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the callers loop. */
    pthread_cond_timedwait(&guard->changed, &guard->lock, &until);
}

double shoal_monitor_now_(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *run_delayed(void *argument) {
    const errand *delayed = argument;
    nanosleep(&(struct timespec){.tv_nsec = STAGGER_MILLISECONDS * 1000000}, NULL);
    delayed->run(delayed->argument);
    return NULL;
}

void shoal_run_staggered_(errand own, errand delayed) {
    pthread_t thread;
    const bool started = pthread_create(&thread, NULL, run_delayed, &delayed) == 0;
    own.run(own.argument);
    if (started) pthread_join(thread, NULL);
}
