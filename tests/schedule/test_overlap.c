/* What runs together and what waits. Overlap is shown by two callbacks meeting. */
#include "frames.h"

#include <stdio.h>

static atomic_uint arrived, met, finished;

static shoal_world *open_threaded(Fixture *fixture, bool fusion) {
    arrived = met = finished = 0;
    return fixture_reopen(
        fixture, (FixtureOptions){{.workers = 3, .inline_nanoseconds = 1, .no_fusion = !fusion}});
}

static void meet(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
    arrived++;
    met += reaches(&arrived, 2);
}

static void finish_slowly(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
    linger();
    finished++;
}

static void read_finished(const shoal_batch *batch, void *context) {
    (void)batch;
    *(unsigned *)context = finished;
}

typedef struct Pair {
    shoal_query_desc first, second;
} Pair;

#define ACCESS(...)              \
    {                            \
        .terms = { __VA_ARGS__ } \
    }

TEST(the_chunks_of_a_parallel_system_run_together) {
    world = open_threaded(fixture, true);
    spawn_teams(world, 2, 1, NULL);
    SYSTEM(world, "both", meet, TERMS(shoal_writes(SCORE)), .parallel = true);
    run_frame(world);
    assert_int_equal(met, 2);
}

TEST(a_long_chain_of_conflicting_systems_loses_no_write) {
    enum { SYSTEMS = 150 };
    world = open_threaded(fixture, false);
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    SYSTEM(world, "slow", finish_slowly, TERMS(shoal_writes(SCORE)), .parallel = true);
    for (uint32_t i = 0; i < SYSTEMS; i++) {
        char name[16];
        snprintf(name, sizeof name, "add %u", i);
        SYSTEM(world, name, increment, TERMS(shoal_writes(SCORE)), .parallel = true);
    }
    run_frame(world);
    assert_number(world, entity, SCORE, SYSTEMS);
}

TEST(systems_that_do_not_conflict_overlap) {
    const shoal_term red = shoal_reads(RED), score = shoal_writes(SCORE);
    const Pair pairs[] = {
        {ACCESS(shoal_reads(HEALTH)), ACCESS(shoal_reads(HEALTH))},
        {ACCESS(shoal_reads(GRAVITY)), ACCESS(shoal_reads(GRAVITY))},
        {ACCESS(shoal_reads(HEALTH)), ACCESS(shoal_lookup(shoal_reads(HEALTH)))},
        {ACCESS(shoal_writes(HEALTH)), ACCESS(score, red)},
        {ACCESS(score, red), ACCESS(score, shoal_without(RED))},
    };
    for (uint32_t i = 0; i < 2 * LENGTH(pairs); i++) {
        world = open_threaded(fixture, false);
        CREATE(world, PLAIN(SCORE), PLAIN(HEALTH), PLAIN(RED));
        CREATE(world, PLAIN(SCORE));
        SYSTEM(world, "first", meet, .query = pairs[i / 2].first, .parallel = true);
        SYSTEM(world, "second", meet, .query = pairs[i / 2].second, .parallel = i % 2);
        run_frame(world);
        assert_int_equal(met, 2);
    }
}

static void assert_waits(Fixture *fixture, shoal_system_desc first, shoal_system_desc second) {
    shoal_world *world = open_threaded(fixture, false);
    const shoal_entity entity = CREATE(world, PLAIN(SCORE), PLAIN(HEALTH), PLAIN(SHIELD),
                                       PLAIN(AWAKE), PLAIN(TILE), PLAIN(BLUE));
    assert_ok(shoal_enable(world, entity, AWAKE, false));
    unsigned seen = 0;
    first.name = "first", first.run = finish_slowly, first.parallel = true;
    second.name = "second", second.run = read_finished, second.context = &seen;
    made(try_system(world, first));
    made(try_system(world, second));
    run_frame(world);
    assert_int_equal(seen, 1);
}

TEST(systems_that_may_touch_the_same_value_never_run_together) {
    const shoal_term score = shoal_writes(SCORE), health = shoal_reads(HEALTH);
    const shoal_term red = shoal_reads(RED), awake = shoal_reads(AWAKE);
    const shoal_query_desc not_red = ACCESS(score, shoal_without(RED));
    const Pair pairs[] = {
        {ACCESS(score), ACCESS(score)},
        {ACCESS(score), ACCESS(shoal_reads(SCORE))},
        {ACCESS(score), ACCESS(health, shoal_optional(shoal_reads(SCORE)))},
        {not_red, ACCESS(shoal_reads(BLUE), shoal_lookup(shoal_reads(SCORE)))},
        {not_red, ACCESS(score, shoal_optional(red))},
        {not_red, ACCESS(score, shoal_any(red), shoal_any(health))},
        {ACCESS(score, shoal_even_disabled(awake)), ACCESS(score, shoal_without(AWAKE))},
        {ACCESS(shoal_even_disabled(shoal_writes(AWAKE))), ACCESS(health, shoal_without(AWAKE))},
        {ACCESS(shoal_writes_disjoint(GRAVITY)), ACCESS(shoal_reads(GRAVITY))},
        {ACCESS(shoal_writes_disjoint(GRAVITY)), ACCESS(shoal_writes_disjoint(GRAVITY))},
        {{{shoal_writes(TILE)}, .whole_chunks = true}, ACCESS(shoal_reads(TILE))},
    };
    for (uint32_t i = 0; i < 2 * LENGTH(pairs); i++) {
        const Pair *pair = &pairs[i / 2];
        assert_waits(fixture, (shoal_system_desc){.query = pair->first},
                     (shoal_system_desc){.query = pair->second, .parallel = i % 2});
        assert_waits(fixture, (shoal_system_desc){.query = pair->second},
                     (shoal_system_desc){.query = pair->first, .parallel = i % 2});
    }
}

TEST(further_queries_and_exclusive_systems_are_waited_for_too) {
    const shoal_system_desc writer = {TERMS(shoal_writes(SCORE))};
    const shoal_system_desc reader = {FURTHER(shoal_reads(SCORE)), .parallel = true};
    assert_waits(fixture, writer, reader);
    assert_waits(fixture, reader, writer);
    assert_waits(fixture, writer, (shoal_system_desc){.exclusive = true});
}

TEST(work_does_not_overlap_the_start_or_end_of_a_group) {
    world = open_threaded(fixture, true);
    unsigned at_start = 0, at_end = 0;
    SYSTEM(world, "before", finish_slowly, .parallel = true);
    const shoal_system group = GROUP(world, "group");
    SYSTEM(world, "first", read_finished, &at_start, .place.group = group);
    SYSTEM(world, "last", finish_slowly, .place.group = group, .parallel = true);
    SYSTEM(world, "after", read_finished, &at_end);
    run_frame(world);
    assert_int_equal(at_start, 1);
    assert_int_equal(at_end, 2);
}

static void submit(const shoal_batch *batch, shoal_batch_function *run) {
    const shoal_job job = shoal_batch_submit(batch, &(shoal_job_desc){.run = run});
    assert_true(job.index || job.generation);
}

static void meet_then_write(const shoal_batch *batch, void *context) {
    meet(batch, context);
    *SHOAL_WRITE_RESOURCE(batch, Number, 0) = 7;
    finish_slowly(batch, context);
}

static void leave_meeting_job(const shoal_batch *batch, void *context) {
    (void)context;
    submit(batch, meet_then_write);
}

static void leave_slow_job(const shoal_batch *batch, void *context) {
    (void)context;
    submit(batch, finish_slowly);
}

TEST(a_job_left_running_holds_up_only_what_conflicts_with_its_system) {
    world = open_threaded(fixture, true);
    unsigned seen = 0;
    SYSTEM(world, "leave", leave_meeting_job, TERMS(shoal_writes(GRAVITY)));
    SYSTEM(world, "unrelated", meet);
    SYSTEM(world, "reader", read_finished, &seen, TERMS(shoal_reads(GRAVITY)));
    run_frame(world);
    assert_int_equal(met, 2);
    assert_int_equal(seen, 1);
    assert_int_equal(*SHOAL_RESOURCE_GET(world, Number, GRAVITY), 7);
}

static void check_jobs_are_awaited(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    unsigned seen = 0;
    finished = 0;
    SYSTEM(world, "leave", leave_slow_job, TERMS(shoal_writes(GRAVITY)));
    SYSTEM(world, "reader", read_finished, &seen, TERMS(shoal_reads(GRAVITY)), .parallel = true);
    SYSTEM(world, "leave at the end", .parallel = true, .end = leave_slow_job);
    run_frame(world);
    assert_true(seen >= 1);
    assert_int_equal(finished, 2);
}

TEST(a_parallel_system_and_the_end_of_the_group_wait_for_jobs) {
    on_every_pool(fixture, check_jobs_are_awaited);
}

static void submit_and_look(const shoal_batch *batch, void *context) {
    submit(batch, finish_slowly);
    read_finished(batch, context);
}

TEST(an_exclusive_systems_job_is_finished_at_once) {
    world = open_threaded(fixture, true);
    unsigned seen = 0;
    SYSTEM(world, "alone", submit_and_look, &seen, .exclusive = true);
    run_frame(world);
    assert_int_equal(seen, 1);
}

enum { ITEMS = 40 };

static void sum_by_lookup_and_walk(const shoal_batch *batch, void *context) {
    const shoal_entity *entities = context;
    for (uint32_t i = batch->first_row; i < batch->first_row + batch->count; i++)
        finished += (unsigned)*SHOAL_LOOKUP_READ(batch, Number, 0, entities[i]);
    for (shoal_batch *inner = shoal_batch_walk(batch, 1); shoal_batch_next(inner);)
        count_rows(inner, &arrived);
}

static void submit_and_wait(const shoal_batch *batch, void *context) {
    const shoal_job_desc desc = {sum_by_lookup_and_walk, context, .count = ITEMS, .grain = 10};
    assert_ok(shoal_batch_wait(batch, shoal_batch_submit(batch, &desc)));
    met = finished;
}

static void check_job_access(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    arrived = met = finished = 0;
    shoal_entity entities[ITEMS];
    SPAWN(world, ITEMS, entities, PLAIN(RED));
    SYSTEM(world, "sum", submit_and_wait, entities, TERMS(shoal_lookup(shoal_reads(SCORE))),
           FURTHER(shoal_reads(RED)));
    run_frame(world);
    assert_int_equal(met, ITEMS * (ITEMS - 1) / 2);
    assert_int_equal(arrived, 4 * ITEMS);
}

TEST(a_job_has_its_systems_lookups_and_walks_and_can_be_waited_for) {
    on_every_pool(fixture, check_job_access);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_chunks_of_a_parallel_system_run_together),
        CASE(a_long_chain_of_conflicting_systems_loses_no_write),
        CASE(systems_that_do_not_conflict_overlap),
        CASE(systems_that_may_touch_the_same_value_never_run_together),
        CASE(further_queries_and_exclusive_systems_are_waited_for_too),
        CASE(work_does_not_overlap_the_start_or_end_of_a_group),
        CASE(a_job_left_running_holds_up_only_what_conflicts_with_its_system),
        CASE(a_parallel_system_and_the_end_of_the_group_wait_for_jobs),
        CASE(an_exclusive_systems_job_is_finished_at_once),
        CASE(a_job_has_its_systems_lookups_and_walks_and_can_be_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
