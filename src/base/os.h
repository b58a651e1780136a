/* The one layer of calls to the operating system, with a file for each: see cmake/Platform.cmake.
 */
#ifndef SHOAL_BASE_OS_H
#define SHOAL_BASE_OS_H

#include "base/internal.h"

#if defined(_WIN32) || defined(SHOAL_NO_THREADS)
/* Room for what <windows.h> declares, whose macros must not reach the rest of the core. */
typedef struct os_mutex {
    void *room[6];
} os_mutex;
typedef void *os_condition;
typedef uintptr_t os_thread_id, os_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t os_mutex;
typedef pthread_cond_t os_condition;
typedef pthread_t os_thread_id, os_thread_handle;
#endif

#ifdef SHOAL_NO_THREADS
enum { OS_MOST_THREADS = 1 };
#else
enum { OS_MOST_THREADS = SHOAL_MAX_WORKERS };
#endif

typedef struct os_thread {
    os_thread_handle handle;
    void (*run)(void *argument);
    void *argument;
} os_thread;

enum { OS_HUGE_PAGE = 2 << 20 };

/* The thread that holds a mutex may lock it again. */
INTERNAL bool os_mutex_init(os_mutex *mutex);
INTERNAL void os_mutex_destroy(os_mutex *mutex);
INTERNAL void os_lock(os_mutex *mutex);
INTERNAL void os_unlock(os_mutex *mutex);

INTERNAL bool os_condition_init(os_condition *condition);
INTERNAL void os_condition_destroy(os_condition *condition);
INTERNAL void os_condition_wait(os_condition *condition, os_mutex *mutex);

/* Wakes one waiter. The caller need not hold the mutex. */
INTERNAL void os_condition_wake(os_condition *condition);

/* What the platform gives a thread of this program that asks for no size. */
INTERNAL size_t os_usual_stack_bytes(void);

/* `thread` stays where it is until joined. */
INTERNAL bool os_thread_start(os_thread *thread, size_t stack_bytes, void (*run)(void *argument),
                              void *argument);
INTERNAL void os_thread_join(os_thread *thread);
INTERNAL os_thread_id os_this_thread(void);
INTERNAL bool os_is_this_thread(os_thread_id id);
INTERNAL void os_yield(void);

INTERNAL uint64_t os_nanoseconds(void);

/* The default allocator. Multiples of OS_HUGE_PAGE lie on huge pages where the OS has them. */
INTERNAL void *os_allocate(size_t size, size_t alignment, void *context);
INTERNAL void os_free(void *pointer, size_t size, size_t alignment, void *context);

#endif
