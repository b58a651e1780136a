/* A graph of jobs, run by the world's thread and its workers. Knows nothing of entities. All calls
 * belong to the world's thread, which is worker 0. */
#ifndef SHOAL_JOBS_JOBS_H
#define SHOAL_JOBS_JOBS_H

#include "base/errors.h"
#include "base/vector.h"
#include <shoal/job.h>

typedef void job_function(const void *payload, uint32_t first, uint32_t count, uint32_t worker);

enum { JOB_PAYLOAD_BYTES = 64, WORKER_WORDS = SHOAL_MAX_WORKERS / 64 };

typedef struct job_request {
    job_function *run;
    const void *payload; /* Copied. */
    size_t payload_size;
    uint32_t count, grain;
    const shoal_job *after;
    uint32_t after_count;
    uint64_t *busy_nanoseconds; /* If not null, gets all workers' time when the job ends. */
    uint32_t workers;           /* From jobs_workers_for. With 0, as many as there are ranges. */
} job_request;

typedef struct job_worker {
    _Alignas(CACHE_LINE) struct job_graph *graph;
    uint32_t index;
    bool working; /* Inside a job, on `thread_id`. */
    bool called;  /* Told to look for work, and not there yet. Atomic: the worker spins on it. */
    os_condition wake;
    os_thread_id thread_id;
    os_thread thread;
    void *host_token;
} job_worker;

typedef struct job_list {
    struct job *first, *last;
} job_list;

typedef struct worker_set {
    uint64_t words[WORKER_WORDS];
} worker_set;

/* `mutex` guards all that follows it. Each unfinished job is in `unfinished`, in the order of
 * submission, and also in `ready` while it may have ranges left and waits for no other. A job has a
 * seat for each helper, a worker other than the world's thread, that it still wants. A worker is in
 * at most one of `spinning` and `asleep`, and in neither once it is called. */
typedef struct job_graph {
    memory *memory;
    shoal_host_pool host;
    uint32_t worker_count, threads_started, conditions_made, inline_nanoseconds;
    bool has_mutex;
    job_worker *workers;
    VECTOR(struct job *) jobs; /* Only the world's thread uses it. */
    _Alignas(CACHE_LINE) os_mutex mutex;
    uint32_t open_seats; /* Of all ready jobs. */
    uint32_t called;     /* Helpers on their way. */
    bool job_ended;      /* On a helper, and the world's thread has not been told. */
    bool stopping;
    struct job *spare;
    job_list unfinished, ready;
    worker_set spinning, asleep; /* On a host's pool, `asleep` are those without a task. */
    uint64_t lanes_probed;       /* Ever; it shows what stealing costs. */
} job_graph;

/* `graph` starts as zero, and needs jobs_destroy even after a failure. */
INTERNAL shoal_status jobs_init(job_graph *graph, memory *heap, const shoal_world_desc *desc);
INTERNAL void jobs_destroy(job_graph *graph);

/* Cannot fail: without memory the job runs at once. A null handle means that it has run. */
INTERNAL shoal_job jobs_submit(job_graph *graph, const job_request *request);

/* Runs the whole job on this thread, after those it follows. */
INTERNAL void jobs_run_here(job_graph *graph, const job_request *request);

/* Helps with the job and those it follows, and with nothing else. */
INTERNAL void jobs_wait(job_graph *graph, shoal_job handle);
INTERNAL void jobs_wait_for_all(job_graph *graph);

static inline shoal_status check_job(const job_graph *graph, const call_site *site,
                                     shoal_job handle) {
    if (handle.index <= graph->jobs.count) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_INVALID_HANDLE, "the job is not of this world");
}

/* The worker that this thread is, if it is inside a job; else null. Any thread. */
INTERNAL const job_worker *jobs_inside(job_graph *graph);
INTERNAL bool jobs_all_finished(job_graph *graph);
INTERNAL bool jobs_finished(job_graph *graph, shoal_job handle);

/* What a piece of work cost when it last ran, to judge whether it repays waking a worker. */
typedef struct work_estimate {
    uint64_t nanoseconds;
    uint32_t items;
} work_estimate;

/* How many workers `items` repay, the world's thread included: one more for each
 * `inline_nanoseconds` that they should take. With 1, run them here. Unmeasured work gets all. */
static inline uint32_t jobs_workers_for(const job_graph *graph, const work_estimate *last,
                                        uint32_t items) {
    if (graph->worker_count == 1 || last->items == 0 || graph->inline_nanoseconds == 1)
        return graph->worker_count;
    const uint64_t expected = last->nanoseconds * items;
    const uint64_t for_one_more = (uint64_t)graph->inline_nanoseconds * last->items;
    if (expected < for_one_more) return 1;
    const uint64_t more = expected / for_one_more;
    return more < graph->worker_count ? (uint32_t)more + 1 : graph->worker_count;
}

/* Ranges small enough to balance `workers`, and large enough to make claiming them free. */
static inline uint32_t jobs_grain(uint32_t items, uint32_t workers) {
    if (workers == 1) return UINT32_MAX;
    return max_u32(1, min_u32(64, items / (workers * 16)));
}

/* A 64th, for ranges that users see and that must therefore not depend on the workers. */
static inline uint32_t jobs_even_grain(uint32_t items) {
    return (max_u32(items, 1) - 1) / 64 + 1;
}

#endif
