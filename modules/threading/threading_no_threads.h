/* threading.h for WebAssembly without threads: nothing starts, so its work is the caller's. */
#ifndef SHOAL_THREADING_THREADING_NO_THREADS_H
#define SHOAL_THREADING_THREADING_NO_THREADS_H

#include <emscripten.h>

struct monitor {
    bool unused;
};
#define STATIC_MONITOR \
    { false }

struct side_thread {
    bool unused;
};

static inline bool monitor_init(monitor *guard) {
    (void)guard;
    return true;
}

static inline void monitor_destroy(monitor *guard) {
    (void)guard;
}

static inline void monitor_lock(monitor *guard) {
    (void)guard;
}

static inline void monitor_unlock(monitor *guard) {
    (void)guard;
}

static inline void monitor_wake(monitor *guard) {
    (void)guard;
}

static inline void monitor_wait(monitor *guard) {
    (void)guard;
}

static inline void monitor_wait_for(monitor *guard, double seconds) {
    (void)guard, (void)seconds;
}

static inline bool side_thread_start(side_thread *thread, void *(*run)(void *), void *argument) {
    (void)thread, (void)run, (void)argument;
    return true;
}

static inline void side_thread_join(side_thread *thread) {
    (void)thread;
}

static inline void sleep_milliseconds(unsigned milliseconds) {
    (void)milliseconds;
}

static inline double seconds_now(void) {
    return emscripten_get_now() * 1e-3;
}

#endif
