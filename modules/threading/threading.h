/* All that the stream and the inspector ask of the OS's threads and clock. It is inline, so that
 * two static libraries never define one name. */
#ifndef SHOAL_THREADING_THREADING_H
#define SHOAL_THREADING_THREADING_H

#include <stdbool.h>

/* A lock, and a condition to wait on while holding it. STATIC_MONITOR initialises a static one. */
typedef struct monitor monitor;

/* After a failure there is nothing to destroy. */
static inline bool monitor_init(monitor *guard);
static inline void monitor_destroy(monitor *guard);
static inline void monitor_lock(monitor *guard);
static inline void monitor_unlock(monitor *guard);
static inline void monitor_wake(monitor *guard);

/* These give up the lock until a wake, or for no reason. `seconds` is at most one. */
static inline void monitor_wait(monitor *guard);
static inline void monitor_wait_for(monitor *guard, double seconds);

/* Stays put until it is joined. */
typedef struct side_thread side_thread;

/* Users' migrations run on it, so it has the stack of a world's worker: this or the platform's
 * default, whichever is more. */
enum { SIDE_THREAD_STACK_BYTES = sizeof(void *) < 8 ? 1 << 20 : 8 << 20 };

/* After a failure there is nothing to join. */
static inline bool side_thread_start(side_thread *thread, void *(*run)(void *), void *argument);
static inline void side_thread_join(side_thread *thread);

/* For less than a second. */
static inline void sleep_milliseconds(unsigned milliseconds);

/* From an arbitrary moment. */
static inline double seconds_now(void);

#if defined(_WIN32)
#include "threading/threading_windows.h"
#elif defined(SHOAL_NO_THREADS)
#include "threading/threading_no_threads.h"
#else
#include "threading/threading_posix.h"
#endif

#endif
