#include "schedule/turn.h"

#include "schedule/awake.h"
#include "schedule/checks.h"
#include "schedule/parallel.h"
#include "schedule/profile.h"
#include "schedule/running_jobs.h"

/* Reloaded code replaces its systems, and their queries with them. Type names are still compared as
 * text now and then, for code that is reloaded behind a function that stays. */
enum { RUNS_FOR_A_NAME = 64 };

uint32_t system_next_phase(system_node *system) {
    shoal_commands *own = system->buffers[system->schedule->jobs->worker_count];
    system->phase++;
    if (own) journal_turn_to(&own->log, order_of(system->phase, 0));
    journal *outboxes = system->body.outboxes ? system->body.outboxes[0] : NULL;
    for (uint32_t term = 0; outboxes && term < system_query(system)->term_count; term++)
        outboxes[term].open = false;
    return system->phase;
}

static bool prepare_passes(system_node *system, const shoal_batch *timing, uint64_t stamp) {
    for (uint32_t i = 0; i < system->body.passes.count; i++) {
        pass *run = &system->body.passes.items[i];
        const bool has_chunks = i != 0 || system->body.visits_entities;
        run->site = system_site(system);
        run->owner = system;
        run->phase = &system->phase;
        run->stamp = run->first_stamp = stamp;
        run->visited = false;
        run->blank = *timing;
        if (has_chunks && !query_refresh(run->store, run->query)) return false;
        if (system->node.runs % RUNS_FOR_A_NAME == 0) query_forget_names(run->query);
        if (!pass_prepare(run)) return false;
    }
    return true;
}

bool system_reserve_turn(system_node *system) {
    cursor *spare = cursor_take(&system->schedule->queries->pools[0]);
    if (!spare) return false;
    cursor_return(spare);
    return prepare_passes(system, &(shoal_batch){0}, 0);
}

/* False if the system does not run after all. */
static bool system_begin_run(system_node *system, const shoal_batch *timing, bool waits) {
    scheduler *schedule = system->schedule;
    system->stamp = system->body.handles ? storage_take_stamps(schedule->store, 1)
                                         : group_take_stamps(schedule, system->node.parent,
                                                             system->node.position + 1);
    if (waits) running_jobs_wait_for_conflicts(schedule, system);
    if (!prepare_passes(system, timing, system->stamp)) {
        error_report_memory(&system->body.passes.items[0].site);
        return false;
    }
    const bool idle = system_is_idle(system, waits);
    /* A hook may touch what the system declared. */
    if (idle == system->started && (system->body.start || system->body.stop))
        running_jobs_wait_for_conflicts(schedule, system);
    if (idle) {
        system_stop(system);
        return false;
    }
    if (!system->started && (system->body.start || system->body.stop)) {
        system->started = true;
        system->node.parent->awake_key = 0;
        system_call_hook(system, system->body.start);
    }
    system->node.runs++;
    system->first_phase = system_next_phase(system);
    VECTOR_PUT(&system->node.parent->ran, system);
    return true;
}

/* Calls a function of the system on the world's thread: once or, if it `is_run`, for all its work.
 */
static void call_here(system_node *system, shoal_batch_function *function, bool is_run) {
    const bool per_batch = is_run && !system->body.once;
    scheduler *schedule = system->schedule;
    pass *run = system->body.passes.items;
    if (!function || (is_run && !system_has_news(system))) return;
    cursor *at = cursor_take(&schedule->queries->pools[0]);
    if (check_memory(&run->site, at != NULL) != SHOAL_OK) return;
    const uint64_t start = profile_start(schedule);
    cursor_bind(at, run);
    at->order = ORDER_OF_CALLER;
    if (system->body.handles) at->batch.total_count = messages_in_hand(system);
    const cursor *outer = cursor_activate(at);
    if (is_run && system->body.handles) {
        hand_over(system, at, 0, messages_in_hand(system));
    } else if (per_batch) {
        const batch_callback callback = {function, system->body.context, ORDER_OF_CALLER};
        run->visited |= cursor_visit(at, &callback, 0, at->batch.chunk_count);
    } else {
        function(&at->batch, system->body.context);
    }
    at->pool->active = outer;
    cursor_return(at);
    profile_stop(schedule, &system->node, 0, start, false);
}

static void run_exclusive(system_node *system) {
    storage *store = system->schedule->store;
    const char **blamed = &system->schedule->site.sink->exclusive_system;
    const char *outer = *blamed;
    ATOMIC_POKE(blamed, system->node.name);
    ATOMIC_SUBTRACT(&store->busy, BUSY_CALLBACK);
    call_here(system, system->body.begin, false);
    call_here(system, system->body.run, true);
    call_here(system, system->body.end, false);
    ATOMIC_ADD(&store->busy, BUSY_CALLBACK);
    ATOMIC_POKE(blamed, outer);
    running_jobs_wait(system->schedule, NULL);
    queries_end_walks(system->schedule->queries, system);
}

static void run_members(scheduler *schedule, frame_step *taken, system_node **members,
                        uint32_t count) {
    system_node *first = members[0];
    system_node *last = members[count - 1];
    call_here(first, first->body.begin, false);
    if (first->node.kind == SHOAL_SYSTEM_PARALLEL) {
        /* Batches come after the jobs that `begin` started. */
        if (first->body.begin) running_jobs_wait(schedule, first);
        if (first->body.handles) {
            handle_in_parallel(schedule, taken, first);
        } else {
            start_parallel(schedule, taken, members, count);
        }
    } else {
        call_here(first, first->body.run, true);
    }
    if (last->body.end) running_jobs_wait(schedule, last);
    call_here(last, last->body.end, false);
}

static bool run_checked(scheduler *schedule, frame_step *taken, system_node *system) {
    u64_vector hashes = {0};
    if (check_memory(&system->body.passes.items[0].site, checks_before(system, &hashes)) !=
        SHOAL_OK)
        return false;
    run_members(schedule, taken, &system, 1);
    running_jobs_wait(schedule, NULL);
    checks_after(system, &hashes);
    return true;
}

/* False if it could not run. */
static bool run_step(scheduler *schedule, frame_step *taken, system_node **members,
                     uint32_t count) {
    if (members[0]->node.kind == SHOAL_SYSTEM_EXCLUSIVE) {
        run_exclusive(members[0]);
    } else if (schedule->checks) {
        return run_checked(schedule, taken, members[0]);
    } else {
        run_members(schedule, taken, members, count);
    }
    return true;
}

/* One system at a time, so that a change can be put down to it. */
static bool run_watched(scheduler *schedule, frame_step *taken, system_node **members,
                        uint32_t count) {
    watch_list *watches = &schedule->changes->watches;
    bool ran = true;
    watches_check(watches, NULL, watches->lending_call);
    for (uint32_t i = 0; i < count; i++) {
        watches->lending_call = NULL;
        ran &= run_step(schedule, taken, &members[i], 1);
        running_jobs_wait(schedule, NULL);
        watches_check(watches, members[i]->node.name, watches->lending_call);
    }
    watches->lending_call = NULL;
    return ran;
}

bool step_take_turn(scheduler *schedule, frame_step *taken, system_node **members, uint32_t count,
                    const shoal_batch *timing) {
    const shoal_system_kind kind = members[0]->node.kind;

    uint32_t running = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (system_begin_run(members[i], timing,
                             kind != SHOAL_SYSTEM_PARALLEL || system_looks_first(members[i])))
            members[running++] = members[i];
    }
    if (running == 0) return false;
    return (schedule->changes->watches.count ? run_watched : run_step)(schedule, taken, members,
                                                                       running);
}
