#include "support/host_pool.h"

#include <stdlib.h>

typedef struct Task {
    void (*run)(void *argument);
    void *argument;
    pthread_t thread;
} Task;

static void *run_task(void *token) {
    const Task *task = token;
    task->run(task->argument);
    return NULL;
}

static void *start(void (*run)(void *argument), void *argument, void *context) {
    HostPool *pool = context;
    pool->foreign_calls += !pthread_equal(pool->owner, pthread_self());
    pool->starts++;
    if (pool->kind == HOST_INLINE) run(argument);
    if (pool->kind == HOST_INLINE || pool->kind == HOST_REFUSING) return NULL;

    Task *task = malloc(sizeof *task);
    if (!task) abort();
    *task = (Task){.run = run, .argument = argument};
    if (pool->kind == HOST_THREADED && pthread_create(&task->thread, NULL, run_task, task)) abort();
    pool->unfinished++;
    return task;
}

static void finish(void *token, void *context) {
    HostPool *pool = context;
    Task *task = token;
    pool->foreign_calls += !pthread_equal(pool->owner, pthread_self());
    if (pool->kind == HOST_THREADED) pthread_join(task->thread, NULL);
    if (pool->kind == HOST_LAZY) run_task(task);
    pool->unfinished--;
    free(task);
}

shoal_host_pool host_pool_hooks(HostPool *pool, HostKind kind) {
#ifdef SHOAL_NO_THREADS
    if (kind == HOST_THREADED) kind = HOST_LAZY;
#endif
    *pool = (HostPool){.kind = kind, .owner = pthread_self()};
    return kind == HOST_NONE ? (shoal_host_pool){0} : (shoal_host_pool){start, finish, pool};
}
