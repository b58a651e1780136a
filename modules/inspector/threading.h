/* All that the module asks of the OS's threads and clock. */
#ifndef SHOAL_INSPECTOR_THREADING_H
#define SHOAL_INSPECTOR_THREADING_H

#include <stdbool.h>

/* A lock, and a condition to wait on while holding it. */
#ifdef _WIN32
typedef struct monitor {
    void *lock, *changed;
} monitor;
#define STATIC_MONITOR \
    { 0 }
#else
#include <pthread.h>
typedef struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor;
#define STATIC_MONITOR \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }
#endif

/* After a failure there is nothing to destroy. */
bool shoal_monitor_init_(monitor *guard);
void shoal_monitor_destroy_(monitor *guard);
void shoal_monitor_lock_(monitor *guard);
void shoal_monitor_unlock_(monitor *guard);
void shoal_monitor_wake_(monitor *guard);

/* Gives up the lock until a wake, for at most `seconds` of no more than one, or for no reason. */
void shoal_monitor_wait_(monitor *guard, double seconds);

/* Seconds from an arbitrary moment. */
double shoal_monitor_now_(void);

typedef struct errand {
    void (*run)(void *argument);
    void *argument;
} errand;

/* Runs `own`, and a moment later `delayed` on another thread if one starts. Waits for both. */
void shoal_run_staggered_(errand own, errand delayed);

enum { STAGGER_MILLISECONDS = 5 };

#endif
