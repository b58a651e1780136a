/* What a job costs on many workers, in counts. Its time is given to the graph, not measured. Each
 * worker stays in its first range until all that were asked for have come, as if each had a core.
 */
#include "counts.h"
#include "jobs/jobs.h"
#include "support/fixture.h"

#include <unistd.h>

typedef struct Work {
    const char *name;
    uint32_t chunks, microseconds;
    uint32_t repays; /* Workers, if there are that many. */
} Work;

static const Work TINY = {"tiny", 100, 20, 1}, SMALL = {"small", 100, 30, 2},
                  MEDIUM = {"medium", 1000, 300, 13}, LARGE = {"large", 40000, 10000, 401};
static const uint32_t WORKERS[] = {2, 16, 64, SHOAL_MAX_WORKERS};

/* To join, to leave, and to stop spinning; the world's thread also submits and waits. */
enum { LOCKS_FOR_WORKER = 4, LOCKS_FOR_JOB = 4, PATIENCE_MILLISECONDS = 20000 };

typedef struct Meeting {
    uint32_t expected;
    atomic_uint workers, ranges, items;
    bool came[SHOAL_MAX_WORKERS];
} Meeting;

typedef struct Cost {
    uint32_t workers, ranges, wake_ups, locks, probes, tasks;
} Cost;

typedef struct Pool {
    job_graph graph;
    memory heap;
    HostPool host;
} Pool;

static bool rises_to(atomic_uint *counter, uint32_t goal) {
    for (int waited = 0; *counter < goal && waited < PATIENCE_MILLISECONDS; waited++) usleep(1000);
    return *counter >= goal;
}

static void meet(const void *payload, uint32_t first, uint32_t count, uint32_t worker) {
    (void)first;
    Meeting *meeting = *(Meeting *const *)payload;
    meeting->ranges++;
    meeting->items += count;
    if (meeting->came[worker]) return;
    meeting->came[worker] = true;
    meeting->workers++;
    rises_to(&meeting->workers, meeting->expected);
}

static void settle(Pool *pool) {
    if (!pool->graph.host.start) assert_true(rises_to(&sleepers, pool->graph.worker_count - 1));
}

static void open_pool(Pool *pool, uint32_t workers, HostKind host, uint32_t inline_nanoseconds) {
    *pool = (Pool){0};
    const shoal_world_desc desc = {.workers = workers,
                                   .host_pool = host_pool_hooks(&pool->host, host),
                                   .inline_nanoseconds = inline_nanoseconds,
                                   .worker_stack_bytes = 1};
    memory_init(&pool->heap, &desc);
    assert_ok(jobs_init(&pool->graph, &pool->heap, &desc));
    settle(pool);
}

static uint32_t workers_for(const Pool *pool, Work work) {
    const work_estimate last = {(uint64_t)work.microseconds * 1000, work.chunks};
    return jobs_workers_for(&pool->graph, &last, work.chunks);
}

static shoal_job submit(Pool *pool, Work work, Meeting *meeting, shoal_job after) {
    const uint32_t workers = meeting->expected = workers_for(pool, work);
    return jobs_submit(&pool->graph, &(job_request){.run = meet,
                                                    .payload = &meeting,
                                                    .payload_size = sizeof(Meeting *),
                                                    .count = work.chunks,
                                                    .grain = jobs_grain(work.chunks, workers),
                                                    .after = &after,
                                                    .after_count = 1,
                                                    .workers = workers});
}

static Cost cost_of(Work work, uint32_t workers, HostKind host) {
    Pool pool;
    open_pool(&pool, workers, host, 0);
    Meeting meeting = {0};
    locks = wake_ups = 0;
    jobs_wait(&pool.graph, submit(&pool, work, &meeting, (shoal_job){0}));
    settle(&pool);
    Cost cost = {meeting.workers, meeting.ranges, wake_ups, locks};
    jobs_destroy(&pool.graph);
    cost.probes = (uint32_t)pool.graph.lanes_probed;
    cost.tasks = (uint32_t)pool.host.starts;
    assert_int_equal(meeting.items, work.chunks);
    assert_int_equal(cost.workers, min_u32(work.repays, workers));
    return cost;
}

TEST(a_job_costs_what_its_size_repays_however_many_workers_there_are) {
    const Work works[] = {SMALL, MEDIUM, LARGE};
    for (uint32_t i = 0; i < LENGTH(works) * LENGTH(WORKERS); i++) {
        const Work work = works[i / LENGTH(WORKERS)];
        const uint32_t workers = WORKERS[i % LENGTH(WORKERS)];
        const Cost cost = cost_of(work, workers, HOST_NONE);
        print_message("%s on %u: %u take part, %u wake-ups, %u locks, %u probes, %u ranges\n",
                      work.name, workers, cost.workers, cost.wake_ups, cost.locks, cost.probes,
                      cost.ranges);
        /* The world's thread may sleep too, while others end their last ranges. */
        assert_in_range(cost.wake_ups, cost.workers - 1, cost.workers);
        assert_in_range(cost.locks, cost.workers, LOCKS_FOR_JOB + LOCKS_FOR_WORKER * cost.workers);
        /* A probe finds a range, but for a race. All pairs would be 4,096 on 64 workers. */
        assert_in_range(cost.probes, cost.workers, cost.ranges + cost.workers);
        assert_in_range(cost.ranges, 16 * cost.workers, work.chunks);
    }
}

TEST(a_host_gets_only_the_tasks_that_a_job_repays) {
    const Work works[] = {SMALL, MEDIUM, LARGE};
    for (uint32_t i = 0; i < LENGTH(works) * LENGTH(WORKERS); i++) {
        const Cost cost =
            cost_of(works[i / LENGTH(WORKERS)], WORKERS[i % LENGTH(WORKERS)], HOST_THREADED);
        assert_int_equal(cost.tasks, cost.workers - 1);
    }
}

TEST(small_jobs_after_a_large_one_leave_the_other_workers_alone) {
    enum { JOBS = 50, ALL = 64 };
    Pool pool;
    open_pool(&pool, ALL, HOST_NONE, 0);
    Meeting large = {0}, small[JOBS] = {0};
    locks = 0;
    shoal_job last = submit(&pool, LARGE, &large, (shoal_job){0});
    for (uint32_t i = 0; i < JOBS; i++) last = submit(&pool, SMALL, &small[i], last);
    jobs_wait(&pool.graph, last);
    settle(&pool);
    const uint32_t taken = locks;
    jobs_destroy(&pool.graph);
    assert_int_equal(large.workers, ALL);
    for (uint32_t i = 0; i < JOBS; i++) assert_int_equal(small[i].workers, 2);
    assert_in_range(taken, ALL, LOCKS_FOR_WORKER * (ALL + 2 * JOBS) + LOCKS_FOR_JOB * (1 + JOBS));
}

TEST(tiny_work_stays_on_the_worlds_thread_unless_everything_is_to_be_shared) {
    for (uint32_t inline_nanoseconds = 0; inline_nanoseconds <= 1; inline_nanoseconds++) {
        Pool pool;
        open_pool(&pool, 16, HOST_LAZY, inline_nanoseconds);
        const uint32_t expected = inline_nanoseconds ? 16 : TINY.repays;
        assert_int_equal(workers_for(&pool, TINY), expected);
        assert_int_equal(workers_for(&pool, (Work){.chunks = 1}), expected);
        jobs_destroy(&pool.graph);
    }
}

TEST(asking_after_a_finished_job_takes_no_lock) {
    Pool pool;
    open_pool(&pool, 2, HOST_NONE, 0);
    Meeting meeting = {0};
    const shoal_job job = submit(&pool, SMALL, &meeting, (shoal_job){0});
    jobs_wait(&pool.graph, job);
    settle(&pool);
    locks = 0;
    assert_true(jobs_finished(&pool.graph, job));
    jobs_wait(&pool.graph, job);
    assert_int_equal(locks, 0);
    jobs_destroy(&pool.graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_job_costs_what_its_size_repays_however_many_workers_there_are),
        CASE(a_host_gets_only_the_tasks_that_a_job_repays),
        CASE(small_jobs_after_a_large_one_leave_the_other_workers_alone),
        CASE(tiny_work_stays_on_the_worlds_thread_unless_everything_is_to_be_shared),
        CASE(asking_after_a_finished_job_takes_no_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
