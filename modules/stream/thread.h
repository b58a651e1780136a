/* All that the module asks of the OS: one thread with its lock, and a clock. */
#ifndef SHOAL_STREAM_THREAD_H
#define SHOAL_STREAM_THREAD_H

#include <stdbool.h>

#if defined(_WIN32) || defined(SHOAL_NO_THREADS)
/* Windows' lock and condition are one pointer each. */
typedef struct stream_thread {
    void *handle, *mutex, *changed;
    void *(*run)(void *);
    void *argument;
} stream_thread;
#else
#include <pthread.h>
typedef struct stream_thread {
    pthread_t handle;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} stream_thread;
#endif

/* After a failure there is nothing to join. */
bool shoal_thread_start(stream_thread *thread, void *(*run)(void *), void *argument);

/* Waits for the thread's end, and ends the lock too. */
void shoal_thread_join(stream_thread *thread);

void shoal_thread_lock(stream_thread *thread);
void shoal_thread_unlock(stream_thread *thread);

/* Gives up the lock until the other side calls wake, or for no reason. */
void shoal_thread_sleep(stream_thread *thread);
void shoal_thread_wake(stream_thread *thread);

double shoal_thread_seconds(void);

#endif
