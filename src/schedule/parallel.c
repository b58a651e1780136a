#include "schedule/parallel.h"

#include "schedule/fused.h"
#include "schedule/profile.h"
#include "schedule/running_jobs.h"
#include "schedule/turn.h"

enum { MOST_MESSAGES_IN_A_RANGE = 1024 };

/* Systems, as `count` pieces of a job that takes a pointer to `subject`. */
typedef struct parallel_work {
    job_function *run;
    const void *subject;
    uint32_t pieces;
    system_node *const *systems; /* They outlast the job. */
    uint32_t system_count;
} parallel_work;

static uint64_t start_timing(const job_graph *jobs) {
    return jobs->worker_count > 1 ? os_nanoseconds() : 0;
}

static void stop_timing(const job_graph *jobs, work_estimate *estimate, uint64_t start) {
    if (jobs->worker_count > 1) estimate->nanoseconds = os_nanoseconds() - start;
}

static void start_work(scheduler *schedule, const parallel_work *work, uint32_t workers,
                       work_estimate *estimate) {
    job_graph *jobs = schedule->jobs;
    shoal_job after[MOST_RUNNING_JOBS];
    const uint32_t after_count =
        running_jobs_conflicting(schedule, work->systems, work->system_count, after);
    if (workers == 1 && !after_count) {
        const uint64_t start = start_timing(jobs);
        work->run(&work->subject, 0, work->pieces, 0);
        stop_timing(jobs, estimate, start);
        return;
    }
    const job_request request = {.run = work->run,
                                 .payload = &work->subject,
                                 .payload_size = sizeof work->subject,
                                 .count = work->pieces,
                                 .grain = jobs_grain(work->pieces, workers),
                                 .after = after,
                                 .after_count = after_count,
                                 .busy_nanoseconds = &estimate->nanoseconds,
                                 .workers = workers};
    running_jobs_add(schedule, jobs_submit(jobs, &request), work->systems, work->system_count);
}

static uint32_t workers_for(const job_graph *jobs, work_estimate *estimate, uint64_t turns) {
    const uint32_t items = (uint32_t)min_u64(turns, UINT32_MAX);
    const uint32_t workers = jobs_workers_for(jobs, estimate, items);
    estimate->items = items;
    return workers;
}

static void start_alone(scheduler *schedule, system_node *system) {
    work_estimate *estimate = &system_query(system)->estimate;
    const parallel_work work = {system_run_range, system, system_turns(system), &system->self, 1};
    start_work(schedule, &work, workers_for(schedule->jobs, estimate, work.pieces), estimate);
}

static void run_one_by_one(scheduler *schedule, frame_step *taken, system_node **members,
                           uint32_t count) {
    const uint64_t start = start_timing(schedule->jobs);
    for (uint32_t i = 0; i < count; i++)
        system_run_range(&members[i], 0, system_turns(members[i]), 0);
    stop_timing(schedule->jobs, &taken->estimate, start);
}

/* The estimate of a step whose members went each for itself the last time. */
static void add_up_estimates(frame_step *taken, system_node *const *members, uint32_t count) {
    taken->estimate = (work_estimate){0};
    for (uint32_t i = 0; i < count; i++) {
        taken->estimate.nanoseconds += system_query(members[i])->estimate.nanoseconds;
        taken->estimate.items += system_query(members[i])->estimate.items;
    }
}

/* Fusing pays in two ways: members share what they load, or a job that each is too small for.
 * False if they had better go each for itself, which gives the same result. */
static bool start_together(scheduler *schedule, frame_step *taken, system_node **members,
                           uint32_t count, uint64_t turns) {
    storage *store = schedule->store;
    const job_graph *jobs = schedule->jobs;
    if (taken->went_apart) add_up_estimates(taken, members, count);
    const uint32_t workers_for_each =
        jobs_workers_for(jobs, &taken->estimate, (uint32_t)(turns / count));
    const uint32_t workers = workers_for(jobs, &taken->estimate, turns);
    shoal_job after[MOST_RUNNING_JOBS];
    if (workers == 1 && world_fits_last_cache(store) &&
        !running_jobs_conflicting(schedule, members, count, after)) {
        run_one_by_one(schedule, taken, members, count);
        return true;
    }
    if (!plan_update(store, &taken->plan, members, count, turns)) return false;
    fused_plan *plan = taken->plan;
    const bool shares_everything = jobs->inline_nanoseconds == 1 && workers > 1;
    if (!plan->saves_loads && workers_for_each == workers && !shares_everything) return false;
    /* Filters can leave the members few of the plan's chunks. */
    if (!plan_list_chunks(store, plan) || turns < plan->all.chunks.count) return false;
    const parallel_work work = {plan_run, plan, plan->all.chunks.count, plan->members.items, count};
    start_work(schedule, &work, workers, &taken->estimate);
    return true;
}

void start_parallel(scheduler *schedule, frame_step *taken, system_node **members, uint32_t count) {
    uint64_t turns = 0;
    for (uint32_t i = 0; i < count; i++) {
        members[i]->batch_phase = system_next_phase(members[i]);
        system_next_phase(members[i]);
        turns += system_turns(members[i]);
    }
    taken->went_apart = count == 1 || !start_together(schedule, taken, members, count, turns);
    for (uint32_t i = 0; taken->went_apart && i < count; i++) start_alone(schedule, members[i]);
}

void hand_over(const system_node *handler, cursor *at, uint32_t first, uint32_t count) {
    at->has_messages = true;
    at->batch.count = handler->body.one_at_a_time ? 1 : count;
    for (at->batch.first_row = first; at->batch.first_row < first + count;
         at->batch.first_row += at->batch.count)
        handler->body.run(&at->batch, handler->body.context);
}

static void handle_range(const void *payload, uint32_t first, uint32_t count, uint32_t worker) {
    system_node *handler = *(system_node *const *)payload;
    cursor *at = handler->schedule->queries->pools[worker].for_ranges;
    const uint64_t start = profile_start(handler->schedule);
    const cursor *outer = cursor_activate(at);
    cursor_bind(at, handler->body.passes.items);
    at->order = order_of(handler->batch_phase, first);
    at->batch.total_count = messages_in_hand(handler);
    if (system_has_news(handler)) hand_over(handler, at, first, count);
    at->pool->active = outer;
    profile_stop(handler->schedule, &handler->node, worker, start, false);
}

/* A handler sees where its ranges end, so that must not depend on the workers. */
void handle_in_parallel(scheduler *schedule, frame_step *taken, system_node *handler) {
    const uint32_t count = messages_in_hand(handler);
    const uint32_t workers = jobs_workers_for(schedule->jobs, &taken->estimate, count);
    const job_request request = {.run = handle_range,
                                 .payload = &handler,
                                 .payload_size = sizeof(system_node *),
                                 .count = count,
                                 .grain = min_u32(jobs_even_grain(count), MOST_MESSAGES_IN_A_RANGE),
                                 .busy_nanoseconds = &taken->estimate.nanoseconds,
                                 .workers = workers};
    handler->batch_phase = system_next_phase(handler);
    system_next_phase(handler);
    if (count > 1 && workers > 1) {
        jobs_wait(schedule->jobs, jobs_submit(schedule->jobs, &request));
    } else {
        jobs_run_here(schedule->jobs, &request);
    }
    taken->estimate.items = count;
}
