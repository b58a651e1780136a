/* Jobs, their dependencies, and who takes part in which. A job that becomes ready opens a seat for
 * each helper that it repays, and idle.c calls that many. The world's thread needs no seat. Whoever
 * joins runs ranges until none is left, and the last to leave ends the job. */
#include "jobs/graph.h"

#include "base/atomics.h"
#include "base/float_mode.h"
#include "jobs/lanes.h"

enum { IN_UNFINISHED, IN_READY };

typedef struct job {
    job_request request;
    uint64_t payload[JOB_PAYLOAD_BYTES / 8];
    shoal_job handle; /* Its generation, which is atomic, moves on when the job ends. */
    uint32_t ranges, waiting_for, participants, seats;
    bool is_ready, needed;
    float_mode mode; /* The submitting thread's, in which every range runs. */
    uint64_t busy_nanoseconds;
    VECTOR(struct job *) dependents;
    struct {
        struct job *previous, *next;
    } links[2];
    job_lanes lanes;
    job_lane lane_room[];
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

/* Without the mutex, only a null answer stays true. */
static job *unfinished_job(const job_graph *graph, shoal_job handle) {
    if (handle.index == 0) return NULL;
    job *found = graph->jobs.items[handle.index - 1];
    return ATOMIC_LOAD(&found->handle.generation) == handle.generation ? found : NULL;
}

static uint32_t workers_wanted(const job_graph *graph, const job_request *request) {
    ASSERT(request->workers <= graph->worker_count);
    return request->workers ? request->workers : graph->worker_count;
}

static void make_ready(job_graph *graph, job *item) {
    item->is_ready = true;
    /* Even a job for one worker gets a seat, since the world's thread may be busy. */
    item->seats = min_u32(item->ranges, max_u32(1, workers_wanted(graph, &item->request) - 1));
    graph->open_seats += item->seats;
    job_list_append(&graph->ready, item, IN_READY);
}

static void leave_seats(job_graph *graph, job *item, uint32_t seats) {
    ASSERT(seats <= item->seats && item->seats <= graph->open_seats);
    graph->open_seats -= item->seats - seats;
    item->seats = seats;
}

/* Nobody else joins: every range is claimed, or will be by those who have joined. */
static void close_job(job_graph *graph, job *item) {
    if (!item->is_ready) return;
    item->is_ready = false;
    leave_seats(graph, item, 0);
    job_list_remove(&graph->ready, item, IN_READY);
}

static void finish_job(job_graph *graph, job *item) {
    if (item->request.busy_nanoseconds) *item->request.busy_nanoseconds = item->busy_nanoseconds;
    for (uint32_t i = 0; i < item->dependents.count; i++) {
        job *dependent = item->dependents.items[i];
        if (--dependent->waiting_for == 0) make_ready(graph, dependent);
    }
    item->dependents.count = 0;
    const uint32_t generation = item->handle.generation + 1;
    ATOMIC_STORE(&item->handle.generation, generation ? generation : 1); /* Zero is null. */
    job_list_remove(&graph->unfinished, item, IN_UNFINISHED);
    item->links[IN_UNFINISHED].next = graph->spare;
    graph->spare = item;
}

static void join_job(job_graph *graph, job *item, job_worker *worker) {
    ASSERT(item->is_ready && (worker->index == 0 || item->seats > 0));
    const uint32_t room = item->ranges - ++item->participants;
    leave_seats(graph, item, min_u32(item->seats - (worker->index != 0), room));
    if (room == 0) close_job(graph, item);
    worker->working = true;
    worker->thread_id = os_this_thread();
}

static void take_part(job_graph *graph, job *item, job_worker *worker) {
    join_job(graph, item, worker);
    graph_unlock(graph);
    const job_request request = item->request;
    const uint64_t start = request.busy_nanoseconds ? os_nanoseconds() : 0;
    const float_mode own_mode = float_mode_exchange(item->mode);
    const uint32_t probes = lanes_run(&item->lanes, &request, worker->index);
    float_mode_exchange(own_mode);
    const uint64_t elapsed = request.busy_nanoseconds ? os_nanoseconds() - start : 0;
    os_lock(&graph->mutex);
    worker->working = false;
    item->busy_nanoseconds += elapsed;
    graph->lanes_probed += probes;
    close_job(graph, item);
    if (--item->participants) return;
    finish_job(graph, item);
    graph->job_ended = worker->index != 0;
}

bool graph_work(job_graph *graph, job_worker *worker) {
    if (worker->index != 0 && graph->open_seats == 0) return false;
    job *chosen = NULL;
    for (job *item = graph->ready.first; item; item = item->links[IN_READY].next) {
        if (worker->index != 0 && item->seats == 0) continue;
        /* A job that nobody has started comes first, so that independent jobs overlap. */
        if (!chosen || item->participants == 0) chosen = item;
        if (item->participants == 0) break;
    }
    if (chosen) take_part(graph, chosen, worker);
    return chosen != NULL;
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
    graph->spare->lanes.items = graph->spare->lane_room;
    return true;
}

static job *add_job(job_graph *graph, const job_request *request) {
    job *item = graph->spare;
    graph->spare = item->links[IN_UNFINISHED].next;
    item->request = *request;
    item->request.payload = memcpy(item->payload, request->payload, request->payload_size);
    item->mode = float_mode_get();
    item->busy_nanoseconds = 0;
    item->ranges = range_count(request);
    lanes_fill(&item->lanes, min_u32(item->ranges, workers_wanted(graph, request)), item->ranges);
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
            if (item->waiting_for == 0) make_ready(graph, item);
            workers_recruit(graph);
        }
        graph_unlock(graph);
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
    if (jobs_finished(graph, handle)) return;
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
            graph_idle(graph, &graph->workers[0]);
        }
        workers_recruit(graph);
    }
    graph_unlock(graph);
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
    return !unfinished_job(graph, handle);
}

void jobs_wait_for_all(job_graph *graph) {
    os_lock(&graph->mutex);
    while (graph->unfinished.first) {
        if (!graph_work(graph, &graph->workers[0])) graph_idle(graph, &graph->workers[0]);
        workers_recruit(graph);
    }
    graph_unlock(graph);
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
    graph_unlock(graph);
}
