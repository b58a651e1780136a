/* The threads behind the job graph: the built-in pool's, or tasks on a host's. */
#include "jobs/graph.h"

enum { DEFAULT_INLINE_NANOSECONDS = 25000 };

/* Platforms differ widely: a thread gets 8 MiB from glibc, 512 KiB from macOS and 128 KiB from
 * musl. A stack costs only addresses until it is used, but those are scarce with 32 bits. */
enum {
    DEFAULT_STACK_BYTES = sizeof(void *) < 8 ? 1 << 20 : 8 << 20,
    LEAST_STACK_BYTES = 256 << 10
};

static size_t stack_bytes(const shoal_world_desc *desc) {
    if (desc->worker_stack_bytes) return max_u32(desc->worker_stack_bytes, LEAST_STACK_BYTES);
    const size_t usual = os_usual_stack_bytes();
    return usual > DEFAULT_STACK_BYTES ? usual : DEFAULT_STACK_BYTES;
}

static void pool_thread(void *argument) {
    job_worker *worker = argument;
    job_graph *graph = worker->graph;
    os_lock(&graph->mutex);
    while (!graph->stopping) {
        if (!graph_work(graph, worker)) graph_idle(graph, worker);
    }
    graph_unlock(graph);
}

/* Never sleeps, since the thread is the host's. */
static void host_task(void *argument) {
    job_worker *worker = argument;
    job_graph *graph = worker->graph;
    os_lock(&graph->mutex);
    graph_answer(graph, worker);
    while (graph_work(graph, worker) ||
           (graph->unfinished.first && (graph_spin(graph, worker) || graph->open_seats))) {
    }
    graph_retire(graph, worker);
    graph_unlock(graph);
}

void workers_recruit(job_graph *graph) {
    const shoal_host_pool *host = &graph->host;
    if (!host->start) return;
    /* Bounded, since a task may return at once and be wanted again. */
    for (uint32_t starts = 1; starts < graph->worker_count; starts++) {
        job_worker *worker = graph_call_absent(graph);
        if (!worker) return;
        graph_unlock(graph);
        if (worker->host_token) host->finish(worker->host_token, host->context);
        worker->host_token = host->start(host_task, worker, host->context);
        os_lock(&graph->mutex);
        /* A task that has no token and has not answered will never run. */
        if (!worker->host_token && graph_answer(graph, worker)) {
            graph_retire(graph, worker);
            return;
        }
    }
}

shoal_status jobs_init(job_graph *graph, memory *heap, const shoal_world_desc *desc) {
    graph->memory = heap;
    graph->host = desc->host_pool;
    graph->worker_count = max_u32(1, desc->workers);
    graph->inline_nanoseconds =
        desc->inline_nanoseconds ? desc->inline_nanoseconds : DEFAULT_INLINE_NANOSECONDS;
    graph->has_mutex = os_mutex_init(&graph->mutex);
    if (!graph->has_mutex) return SHOAL_ERROR_THREAD;
    graph->workers = memory_new(heap, graph->worker_count * sizeof(job_worker));
    if (!graph->workers) return SHOAL_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < graph->worker_count; i++)
        graph->workers[i] = (job_worker){.graph = graph, .index = i};
    for (uint32_t i = 0; i < graph->worker_count; i++) {
        if (!os_condition_init(&graph->workers[i].wake)) return SHOAL_ERROR_THREAD;
        graph->conditions_made++;
        if (i != 0 && graph->host.start) graph_retire(graph, &graph->workers[i]);
    }
    const uint32_t threads = graph->host.start ? 1 : min_u32(graph->worker_count, OS_MOST_THREADS);
    for (uint32_t i = 1; i < threads; i++) {
        job_worker *worker = &graph->workers[i];
        if (!os_thread_start(&worker->thread, stack_bytes(desc), pool_thread, worker))
            return SHOAL_ERROR_THREAD;
        graph->threads_started++;
    }
    return SHOAL_OK;
}

void jobs_destroy(job_graph *graph) {
    if (graph->workers) {
        graph_drain(graph);
        for (uint32_t i = 1; i < graph->worker_count; i++) {
            job_worker *worker = &graph->workers[i];
            if (i <= graph->threads_started) os_thread_join(&worker->thread);
            if (worker->host_token) graph->host.finish(worker->host_token, graph->host.context);
        }
        /* Only now, since a thread wakes others on its way out. */
        for (uint32_t i = 0; i < graph->conditions_made; i++)
            os_condition_destroy(&graph->workers[i].wake);
        memory_delete(graph->memory, graph->workers, graph->worker_count * sizeof(job_worker));
    }
    if (graph->has_mutex) os_mutex_destroy(&graph->mutex);
}
