#include "thread.h"

#include <time.h>

bool shoal_thread_start(stream_thread *thread, void *(*run)(void *), void *argument) {
    if (pthread_mutex_init(&thread->mutex, NULL) != 0) return false;
    if (pthread_cond_init(&thread->changed, NULL) == 0) {
        if (pthread_create(&thread->handle, NULL, run, argument) == 0) return true;
        pthread_cond_destroy(&thread->changed);
    }
    pthread_mutex_destroy(&thread->mutex);
    return false;
}

void shoal_thread_join(stream_thread *thread) {
    pthread_join(thread->handle, NULL);
    pthread_cond_destroy(&thread->changed);
    pthread_mutex_destroy(&thread->mutex);
}

void shoal_thread_lock(stream_thread *thread) {
    pthread_mutex_lock(&thread->mutex);
}

void shoal_thread_unlock(stream_thread *thread) {
    pthread_mutex_unlock(&thread->mutex);
}

void shoal_thread_sleep(stream_thread *thread) {
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the callers loop. */
    pthread_cond_wait(&thread->changed, &thread->mutex);
}

void shoal_thread_wake(stream_thread *thread) {
    pthread_cond_broadcast(&thread->changed);
}

double shoal_thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
