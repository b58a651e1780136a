#include "jobs/graph.h"

#include "base/atomics.h"
#include "base/float_mode.h"

enum { SPIN_NANOSECONDS = 60000, PAUSES_BETWEEN_YIELDS = 64 };
enum { IN_UNFINISHED, IN_READY };

/* A worker's share of a job's ranges. It starts on its own, so that it meets the same memory from
 * frame to frame, and then takes from the others'. */
typedef struct job_lane {
    _Alignas(CACHE_LINE) uint32_t next; /* Atomic. */
    uint32_t first, end;
} job_lane;

typedef struct job {
    job_request request;
    uint64_t payload[JOB_PAYLOAD_BYTES / 8];
    shoal_job handle; /* Its generation moves on when the job ends. */
    uint32_t waiting_for, participants;
    bool is_ready, needed;
    float_mode mode; /* The submitting thread's, in which every range runs. */
    uint64_t busy_nanoseconds;
    VECTOR(struct job *) dependents;
    struct {
        struct job *previous, *next;
    } links[2];
    job_lane lanes[];
} job;

static size_t job_bytes(const job_graph *graph) {
    return sizeof(job) + graph->worker_count * sizeof(job_lane);
}

static void job_list_append(job_list *list, job *item, int which) {
    item->links[which].previous = list->last;
    item->links[which].next = NULL;
    *(list->last ? &list->last->links[which].next : &list->first) = item;
    list->last = item;
}

static void job_list_remove(job_list *list, job *item, int which) {
    job *previous = item->links[which].previous;
    job *next = item->links[which].next;
    *(previous ? &previous->links[which].next : &list->first) = next;
    *(next ? &next->links[which].previous : &list->last) = previous;
}

static job *unfinished_job(const job_graph *graph, shoal_job handle) {
    if (handle.index == 0) return NULL;
    job *found = graph->jobs.items[handle.index - 1];
    return found->handle.generation == handle.generation ? found : NULL;
}

static uint32_t range_count(const job_request *request) {
    return request->count ? (request->count - 1) / request->grain + 1 : 1;
}

static void run_range(const job_request *request, uint32_t range, uint32_t worker) {
    const uint32_t first = range * request->grain;
    request->run(request->payload, first, min_u32(request->grain, request->count - first), worker);
}

void graph_announce(job_graph *graph) {
    ATOMIC_ADD(&graph->epoch, 1);
    if (graph->sleepers) os_condition_wake_all(&graph->changed);
}

bool graph_spin(job_graph *graph) {
    const uint32_t seen = ATOMIC_PEEK(&graph->epoch);
    os_unlock(&graph->mutex);
    const uint64_t until = os_nanoseconds() + SPIN_NANOSECONDS;
    for (uint32_t spin = 1; ATOMIC_PEEK(&graph->epoch) == seen; spin++) {
        spin_pause();
        if (spin % PAUSES_BETWEEN_YIELDS) continue;
        if (os_nanoseconds() > until) break;
        os_yield();
    }
    os_lock(&graph->mutex);
    return ATOMIC_PEEK(&graph->epoch) != seen;
}

void graph_idle(job_graph *graph) {
    if (graph_spin(graph)) return;
    graph->sleepers++;
    os_condition_wait(&graph->changed, &graph->mutex);
    graph->sleepers--;
}

static void make_ready(job_graph *graph, job *item) {
    item->is_ready = true;
    job_list_append(&graph->ready, item, IN_READY);
}

static void finish_job(job_graph *graph, job *item) {
    if (item->request.busy_nanoseconds) *item->request.busy_nanoseconds = item->busy_nanoseconds;
    for (uint32_t i = 0; i < item->dependents.count; i++) {
        job *dependent = item->dependents.items[i];
        if (--dependent->waiting_for == 0) make_ready(graph, dependent);
    }
    item->dependents.count = 0;
    if (++item->handle.generation == 0) item->handle.generation = 1; /* Zero is null. */
    job_list_remove(&graph->unfinished, item, IN_UNFINISHED);
    item->links[IN_UNFINISHED].next = graph->spare;
    graph->spare = item;
    graph_announce(graph);
}

static void take_part(job_graph *graph, job *item, job_worker *worker) {
    item->participants++;
    worker->working = true;
    worker->thread_id = os_this_thread();
    os_unlock(&graph->mutex);
    const uint64_t start = os_nanoseconds();
    const float_mode own_mode = float_mode_exchange(item->mode);
    for (uint32_t i = 0; i < graph->worker_count; i++) {
        job_lane *share = &item->lanes[(worker->index + i) % graph->worker_count];
        uint32_t range = ATOMIC_PEEK(&share->next);
        while (range < share->end) {
            if (!ATOMIC_REPLACE(&share->next, &range, range + 1)) continue;
            run_range(&item->request, range, worker->index);
            range++;
        }
    }
    float_mode_exchange(own_mode);
    const uint64_t elapsed = os_nanoseconds() - start;
    os_lock(&graph->mutex);
    worker->working = false;
    item->busy_nanoseconds += elapsed;
    if (item->is_ready) job_list_remove(&graph->ready, item, IN_READY);
    item->is_ready = false;
    if (--item->participants == 0) finish_job(graph, item);
}

bool graph_work(job_graph *graph, job_worker *worker) {
    if (!graph->ready.first) return false;
    /* A job that nobody has started comes first, so that independent jobs overlap. */
    job *item = graph->ready.first;
    while (item && item->participants) item = item->links[IN_READY].next;
    take_part(graph, item ? item : graph->ready.first, worker);
    return true;
}

/* Makes sure of a spare job, and of room for it among the dependents of those it follows. */
static bool reserve_job(job_graph *graph, const job_request *request) {
    for (uint32_t i = 0; i < request->after_count; i++) {
        job *before = unfinished_job(graph, request->after[i]);
        if (before && !VECTOR_ROOM(graph->memory, &before->dependents, 1)) return false;
    }
    if (graph->spare) return true;
    if (!VECTOR_ROOM(graph->memory, &graph->jobs, 1)) return false;
    graph->spare = memory_new(graph->memory, job_bytes(graph));
    if (!graph->spare) return false;
    VECTOR_PUT(&graph->jobs, graph->spare);
    graph->spare->handle = (shoal_job){graph->jobs.count, 1};
    return true;
}

static job *add_job(job_graph *graph, const job_request *request) {
    job *item = graph->spare;
    graph->spare = item->links[IN_UNFINISHED].next;
    item->request = *request;
    item->request.payload = memcpy(item->payload, request->payload, request->payload_size);
    item->mode = float_mode_get();
    item->busy_nanoseconds = 0;
    const uint64_t ranges = range_count(request);
    for (uint32_t i = 0; i < graph->worker_count; i++) {
        item->lanes[i].next = item->lanes[i].first = (uint32_t)(ranges * i / graph->worker_count);
        item->lanes[i].end = (uint32_t)(ranges * (i + 1) / graph->worker_count);
    }
    for (uint32_t i = 0; i < request->after_count; i++) {
        job *before = unfinished_job(graph, request->after[i]);
        if (!before) continue;
        const uint32_t known = before->dependents.count;
        if (known && before->dependents.items[known - 1] == item) continue;
        VECTOR_PUT(&before->dependents, item);
        item->waiting_for++;
    }
    job_list_append(&graph->unfinished, item, IN_UNFINISHED);
    return item;
}

shoal_job jobs_submit(job_graph *graph, const job_request *request) {
    ASSERT(request->payload_size <= JOB_PAYLOAD_BYTES);
    shoal_job handle = {0};
    if (graph->worker_count > 1) {
        os_lock(&graph->mutex);
        if (reserve_job(graph, request)) {
            job *item = add_job(graph, request);
            handle = item->handle;
            if (item->waiting_for == 0) {
                make_ready(graph, item);
                graph_announce(graph);
            }
            workers_recruit(graph);
        }
        os_unlock(&graph->mutex);
    }
    if (handle.index == 0) jobs_run_here(graph, request);
    return handle;
}

static void set_caller_working(job_graph *graph, bool working) {
    os_lock(&graph->mutex);
    graph->workers[0].working = working;
    graph->workers[0].thread_id = os_this_thread();
    os_unlock(&graph->mutex);
}

void jobs_run_here(job_graph *graph, const job_request *request) {
    for (uint32_t i = 0; i < request->after_count; i++) jobs_wait(graph, request->after[i]);
    set_caller_working(graph, true);
    const uint64_t start = request->busy_nanoseconds ? os_nanoseconds() : 0;
    for (uint32_t range = 0, ranges = range_count(request); range < ranges; range++)
        run_range(request, range, 0);
    if (request->busy_nanoseconds) *request->busy_nanoseconds = os_nanoseconds() - start;
    set_caller_working(graph, false);
}

/* A job only follows earlier ones, so one pass backwards finds all that `target` needs. */
static void mark_needed(job_graph *graph, const job *target) {
    for (job *item = graph->unfinished.last; item; item = item->links[IN_UNFINISHED].previous) {
        item->needed = item == target;
        for (uint32_t i = 0; i < item->dependents.count && !item->needed; i++)
            item->needed = item->dependents.items[i]->needed;
    }
}

void jobs_wait(job_graph *graph, shoal_job handle) {
    if (handle.index == 0) return;
    os_lock(&graph->mutex);
    const job *target = unfinished_job(graph, handle);
    if (target && target->waiting_for) mark_needed(graph, target);
    const bool alone = target && target->waiting_for == 0;
    while (unfinished_job(graph, handle)) {
        job *item = graph->ready.first;
        while (item && !(alone ? item == target : item->needed)) item = item->links[IN_READY].next;
        if (item) {
            take_part(graph, item, &graph->workers[0]);
        } else {
            graph_idle(graph);
        }
        workers_recruit(graph);
    }
    os_unlock(&graph->mutex);
}

const job_worker *jobs_inside(job_graph *graph) {
    const job_worker *inside = NULL;
    os_lock(&graph->mutex);
    for (uint32_t i = 0; i < graph->worker_count && !inside; i++) {
        if (graph->workers[i].working && os_is_this_thread(graph->workers[i].thread_id))
            inside = &graph->workers[i];
    }
    os_unlock(&graph->mutex);
    return inside;
}

bool jobs_all_finished(job_graph *graph) {
    os_lock(&graph->mutex);
    const bool finished = !graph->unfinished.first;
    os_unlock(&graph->mutex);
    return finished;
}

bool jobs_finished(job_graph *graph, shoal_job handle) {
    os_lock(&graph->mutex);
    const bool finished = !unfinished_job(graph, handle);
    os_unlock(&graph->mutex);
    return finished;
}

void jobs_wait_for_all(job_graph *graph) {
    os_lock(&graph->mutex);
    while (graph->unfinished.first) {
        if (!graph_work(graph, &graph->workers[0])) graph_idle(graph);
    }
    os_unlock(&graph->mutex);
}

void graph_drain(job_graph *graph) {
    jobs_wait_for_all(graph);
    os_lock(&graph->mutex);
    for (uint32_t i = 0; i < graph->jobs.count; i++) {
        VECTOR_FREE(graph->memory, &graph->jobs.items[i]->dependents);
        memory_delete(graph->memory, graph->jobs.items[i], job_bytes(graph));
    }
    VECTOR_FREE(graph->memory, &graph->jobs);
    graph->stopping = true;
    graph_announce(graph);
    os_unlock(&graph->mutex);
}
