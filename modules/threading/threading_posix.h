/* threading.h for POSIX. */
#ifndef SHOAL_THREADING_THREADING_POSIX_H
#define SHOAL_THREADING_THREADING_POSIX_H

#include <pthread.h>
#include <time.h>

struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};
#define STATIC_MONITOR \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }

struct side_thread {
    pthread_t handle;
};

static inline bool monitor_init(monitor *guard) {
    if (pthread_mutex_init(&guard->lock, NULL) != 0) return false;
    if (pthread_cond_init(&guard->changed, NULL) == 0) return true;
    pthread_mutex_destroy(&guard->lock);
    return false;
}

static inline void monitor_destroy(monitor *guard) {
    pthread_cond_destroy(&guard->changed);
    pthread_mutex_destroy(&guard->lock);
}

static inline void monitor_lock(monitor *guard) {
    pthread_mutex_lock(&guard->lock);
}

static inline void monitor_unlock(monitor *guard) {
    pthread_mutex_unlock(&guard->lock);
}

static inline void monitor_wake(monitor *guard) {
    pthread_cond_broadcast(&guard->changed);
}

static inline void monitor_wait(monitor *guard) {
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the callers loop. */
    pthread_cond_wait(&guard->changed, &guard->lock);
}

static inline void monitor_wait_for(monitor *guard, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the callers loop. */
    pthread_cond_timedwait(&guard->changed, &guard->lock, &until);
}

static inline bool side_thread_start(side_thread *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    size_t bytes = 0;
    pthread_attr_getstacksize(&attributes, &bytes);
    if (bytes < SIDE_THREAD_STACK_BYTES) bytes = SIDE_THREAD_STACK_BYTES;
    const bool started = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                         pthread_create(&thread->handle, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static inline void side_thread_join(side_thread *thread) {
    pthread_join(thread->handle, NULL);
}

static inline void sleep_milliseconds(unsigned milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)milliseconds * 1000000}, NULL);
}

static inline double seconds_now(void) {
    struct timespec now;
#ifdef __APPLE__
    clock_gettime(CLOCK_UPTIME_RAW, &now); /* There CLOCK_MONOTONIC counts whole microseconds. */
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
