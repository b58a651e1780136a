/* Jobs on the built-in pool and on hosts of every temper. */
#include "pools.h"

#include <sched.h>

enum { ITEMS = 1000 };

/* Plain memory, so that ThreadSanitizer checks the ordering that jobs promise. */
typedef struct Ranges {
    uint32_t count, grain, workers;
    uint32_t visits[ITEMS];
    atomic_uint calls, faults;
} Ranges;

static void visit_range(const shoal_batch *batch, void *context) {
    Ranges *ranges = context;
    const uint32_t left = ranges->count - batch->first_row;
    ranges->calls++;
    ranges->faults += batch->total_count != ranges->count ||
                      batch->count != (left < ranges->grain ? left : ranges->grain) ||
                      batch->worker_index >= ranges->workers;
    for (uint32_t i = 0; i < batch->count; i++) ranges->visits[batch->first_row + i]++;
}

static void check_ranges(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    const struct {
        uint32_t count, asked, grain, calls;
    } cases[] = {{0, 0, 0, 1},   {1, 0, 1, 1},       {63, 0, 1, 63},     {64, 0, 1, 64},
                 {65, 0, 2, 33}, {ITEMS, 0, 16, 63}, {ITEMS, 7, 7, 143}, {9, UINT32_MAX, 9, 1}};
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        Ranges ranges = {cases[i].count, cases[i].grain, shoal_world_workers(world)};
        const shoal_job_desc desc = {visit_range, &ranges, cases[i].count, cases[i].asked};
        assert_ok(shoal_job_wait(world, shoal_job_submit(world, &desc)));
        assert_int_equal(ranges.calls, cases[i].calls);
        assert_int_equal(ranges.faults, 0);
        for (uint32_t k = 0; k < ITEMS; k++) assert_int_equal(ranges.visits[k], k < ranges.count);
    }
}

TEST(every_item_runs_once_in_ranges_that_ignore_the_workers) {
    on_every_pool(fixture, check_ranges);
}

enum { STAGES = 100, WIDTH = 8 };

typedef struct Stage {
    const struct Stage *inputs[2];
    uint64_t values[WIDTH];
} Stage;

static void run_stage(const shoal_batch *batch, void *context) {
    Stage *stage = context;
    for (uint32_t i = batch->first_row; i < batch->first_row + batch->count; i++)
        stage->values[i] =
            stage->inputs[0]->values[WIDTH - 1 - i] * 3 + stage->inputs[1]->values[i] + i;
}

static void check_dependencies(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    Stage stages[STAGES] = {0}, expected[STAGES] = {0};
    shoal_job jobs[STAGES] = {0};
    for (uint32_t i = 1; i < STAGES; i++) {
        const uint32_t near = i < 3 ? 0 : i - 3, far = i / 2;
        stages[i] = (Stage){{&stages[near], &stages[far]}};
        expected[i] = (Stage){{&expected[near], &expected[far]}};
        run_stage(&(shoal_batch){.count = WIDTH}, &expected[i]);
        jobs[i] = shoal_job_submit(
            world, &(shoal_job_desc){run_stage, &stages[i], WIDTH, .after_count = 2,
                                     .after = (shoal_job[]){jobs[near], jobs[far]}});
    }
    for (uint32_t i = STAGES - 1; i > 0; i--) {
        assert_ok(shoal_job_wait(world, jobs[i]));
        assert_memory_equal(stages[i].values, expected[i].values, sizeof expected[i].values);
    }
}

TEST(a_job_runs_after_those_it_names) {
    on_every_pool(fixture, check_dependencies);
}

static void count_call(const shoal_batch *batch, void *context) {
    (void)batch;
    atomic_fetch_add((atomic_uint *)context, 1);
}

static void check_unwaited(Fixture *fixture, shoal_world *world) {
    atomic_uint calls = 0;
    shoal_job last = {0};
    for (uint32_t i = 0; i < 300; i++)
        last = shoal_job_submit(world, &(shoal_job_desc){count_call, &calls, 3, 1, &last, i % 2});
    fixture_close(fixture);
    assert_int_equal(calls, 900);
}

TEST(destroying_the_world_finishes_its_jobs) {
    on_every_pool(fixture, check_unwaited);
}

TEST(null_and_finished_jobs_count_as_finished) {
    atomic_uint calls = 0;
    assert_ok(shoal_job_wait(world, (shoal_job){0}));
    const shoal_job first = shoal_job_submit(world, &(shoal_job_desc){count_call, &calls});
    for (uint32_t i = 0; i < 100; i++) {
        assert_ok(shoal_job_wait(world, first));
        const shoal_job_desc desc = {count_call, &calls, .after = &first, .after_count = 1};
        assert_ok(shoal_job_wait(world, shoal_job_submit(world, &desc)));
    }
    assert_int_equal(calls, 101);
}

TEST(threads_really_share_a_job) {
    for (HostKind host = HOST_NONE; host <= HOST_THREADED; host++) {
        world = reopen_with_workers(fixture, host, 2);
        atomic_uint seen = 0;
        const shoal_job_desc desc = {meet_another_worker, &seen, .count = 16};
        assert_ok(shoal_job_wait(world, shoal_job_submit(world, &desc)));
        assert_int_equal(seen, 3);
        assert_int_equal(fixture->host.starts > 0, host == HOST_THREADED);
    }
}

static void create_an_entity(const shoal_batch *batch, void *context) {
    (void)batch;
    shoal_create(context, NULL, 0);
}

static void read_a_column(const shoal_batch *batch, void *context) {
    *(const Number **)context = SHOAL_READ(batch, Number, 0);
}

static void check_reach(Fixture *fixture, shoal_world *world) {
    shoal_job_wait(world, shoal_job_submit(world, &(shoal_job_desc){create_an_entity, world}));
    assert_reported(SHOAL_ERROR_BUSY);
    assert_int_equal(world_info(world).entity_count, 0);
    const Number *column = &(Number){0};
    shoal_job_wait(world, shoal_job_submit(world, &(shoal_job_desc){read_a_column, &column}));
    assert_refused(column, SHOAL_ERROR_UNDECLARED);
}

TEST(a_job_reaches_neither_the_world_nor_columns) {
    on_every_pool(fixture, check_reach);
}

/* Tells that it has started, and then waits to be told to stop. */
static void linger(const shoal_batch *batch, void *context) {
    (void)batch;
    atomic_uint *stage = context;
    *stage = 1;
    while (*stage == 1) sched_yield();
}

TEST(the_worlds_thread_goes_on_while_a_job_runs) {
    world = reopen_with_workers(fixture, HOST_NONE, 2);
    static atomic_uint stage;
    const shoal_job job = shoal_job_submit(world, &(shoal_job_desc){linger, &stage});
    while (stage == 0) sched_yield();
    const Number *score =
        SHOAL_GET(world, Number, shoal_create(world, &NUMBER(SCORE, 4), 1), SCORE);
    stage = 2;
    assert_ok(shoal_job_wait(world, job));
    assert_true(score && *score == 4);
}

TEST(bad_jobs_are_refused) {
    const shoal_job foreign = {9999, 1};
    const shoal_job_desc *bad[] = {NULL, &(shoal_job_desc){0},
                                   &(shoal_job_desc){count_call, .after_count = 1}};
    for (uint32_t i = 0; i < LENGTH(bad); i++)
        assert_refused(shoal_job_submit(world, bad[i]).generation, SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_job_wait(world, foreign), SHOAL_ERROR_INVALID_HANDLE);
    const shoal_job_desc desc = {count_call, .after = &foreign, .after_count = 1};
    assert_refused(shoal_job_submit(world, &desc).generation, SHOAL_ERROR_INVALID_HANDLE);
}

TEST(a_job_runs_even_without_memory) {
    world = reopen_with_workers(fixture, HOST_LAZY, 2);
    atomic_uint calls = 0;
    shoal_job last = {0};
    for (uint32_t i = 0; i < 300; i++) {
        if (i % 5 == 4) test_allocator_fail_after(&fixture->allocator, i / 5 % 2);
        last = shoal_job_submit(world, &(shoal_job_desc){count_call, &calls, 0, 0, &last, 1});
        test_allocator_recover(&fixture->allocator);
    }
    assert_true(fixture->allocator.refusals > 0);
    fixture_close(fixture);
    assert_int_equal(calls, 300);
}

TEST(a_job_without_memory_still_runs_after_those_it_names) {
    world = reopen_with_workers(fixture, HOST_LAZY, 2);
    atomic_uint calls = 0;
    const shoal_job first = shoal_job_submit(world, &(shoal_job_desc){count_call, &calls});
    assert_int_equal(calls, 0);
    test_allocator_fail_after(&fixture->allocator, 0);
    shoal_job_submit(world, &(shoal_job_desc){count_call, &calls, 0, 0, &first, 1});
    assert_int_equal(calls, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_item_runs_once_in_ranges_that_ignore_the_workers),
        CASE(a_job_runs_after_those_it_names),
        CASE(destroying_the_world_finishes_its_jobs),
        CASE(null_and_finished_jobs_count_as_finished),
        CASE(threads_really_share_a_job),
        CASE(a_job_reaches_neither_the_world_nor_columns),
        CASE(the_worlds_thread_goes_on_while_a_job_runs),
        CASE(bad_jobs_are_refused),
        CASE(a_job_runs_even_without_memory),
        CASE(a_job_without_memory_still_runs_after_those_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
