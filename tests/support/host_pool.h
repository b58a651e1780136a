/* Stand-ins for a host engine's thread pool, one for each way in which a host may behave. */
#ifndef TESTS_SUPPORT_HOST_POOL_H
#define TESTS_SUPPORT_HOST_POOL_H

#include <shoal/world.h>

#include <pthread.h>

typedef enum HostKind {
    HOST_NONE,     /* Gives no hooks, so the world uses its own pool. */
    HOST_THREADED, /* Starts a thread for each task; is lazy where there are no threads. */
    HOST_INLINE,   /* Runs the task inside `start`. */
    HOST_LAZY,     /* Runs the task inside `finish`. */
    HOST_REFUSING, /* Never runs it. */
    HOST_KIND_COUNT
} HostKind;

typedef struct HostPool {
    HostKind kind;
    pthread_t owner;
    uint32_t starts;
    uint32_t unfinished;    /* Tokens not yet handed to `finish`. */
    uint32_t foreign_calls; /* Calls from another thread than the owner. */
} HostPool;

/* Resets the pool, and makes the calling thread its owner. */
shoal_host_pool host_pool_hooks(HostPool *pool, HostKind kind);

#endif
