/* Serial, parallel and exclusive systems, per batch and once, and what their batches give. */
#include "frames.h"

enum { TEAMS = 12, ROWS = 5, TOTAL = TEAMS * ROWS };
static shoal_entity entities[TOTAL];

static void list_rows(const shoal_batch *batch, void *context) {
    shoal_entity **next = context;
    assert_int_equal(batch->worker_index, 0);
    for (uint32_t row = 0; row < batch->count; row++) *(*next)++ = batch->entities[row];
}

static void check_serial(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    spawn_teams(world, TEAMS, ROWS, entities);
    shoal_entity seen[TOTAL] = {0}, *next = seen;
    SYSTEM(world, "list", list_rows, &next, TERMS(shoal_reads(SCORE)));
    run_frame(world);
    assert_memory_equal(seen, entities, sizeof seen);
}

TEST(a_serial_system_visits_its_rows_in_order_on_the_callers_thread) {
    on_every_pool(fixture, check_serial);
}

static void check_parallel(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    spawn_teams(world, TEAMS, ROWS, entities);
    for (uint32_t i = 0; i < TOTAL; i += 3)
        assert_ok(shoal_enable(world, entities[i], SHIELD, false));
    SYSTEM(world, "charge", increment, TERMS(shoal_writes(SHIELD)), .parallel = true);
    for (int frame = 0; frame < 3; frame++) run_frame(world);
    for (uint32_t i = 0; i < TOTAL; i++) assert_number(world, entities[i], SHIELD, i % 3 ? 3 : 0);
}

TEST(a_parallel_system_visits_each_matching_row_once) {
    on_every_pool(fixture, check_parallel);
}

static void create_and_count(const shoal_batch *batch, void *context) {
    CREATE(shoal_batch_world(batch), PLAIN(SCORE));
    count_calls(batch, context);
}

TEST(an_exclusive_system_runs_once_and_the_next_system_sees_its_changes) {
    world = reopen_with_workers(fixture, HOST_NONE, 3);
    spawn_teams(world, TEAMS, ROWS, NULL);
    atomic_uint before = 0, calls = 0, after = 0;
    SYSTEM(world, "before", count_rows, &before, TERMS(shoal_reads(SCORE)), .parallel = true);
    SYSTEM(world, "create", create_and_count, &calls, TERMS(shoal_reads(SCORE)), .exclusive = true);
    SYSTEM(world, "after", count_rows, &after, TERMS(shoal_reads(SCORE)), .parallel = true);
    run_frame(world);
    assert_int_equal(before, TOTAL);
    assert_int_equal(calls, 1);
    assert_int_equal(after, TOTAL + 1);
}

TEST(once_is_asked_for_or_implied_by_a_query_without_entities) {
    spawn_teams(world, 2, ROWS, NULL);
    TRACED(world, "batches", TERMS(shoal_reads(SCORE)));
    TRACED(world, "once", TERMS(shoal_reads(SCORE)), .once = true);
    TRACED(world, "parallel", TERMS(shoal_reads(SCORE)), .once = true, .parallel = true);
    TRACED(world, "empty");
    TRACED(world, "resource", TERMS(shoal_reads(GRAVITY)));
    TRACED(world, "lookup", TERMS(shoal_lookup(shoal_reads(SCORE))));
    assert_frame(world, "batches batches once parallel empty resource lookup");
}

static void count_further_rows(const shoal_batch *batch, void *context) {
    for (shoal_batch *inner = shoal_batch_walk(batch, 1); shoal_batch_next(inner);)
        count_rows(inner, context);
}

static void count_pairs(const shoal_batch *batch, void *context) {
    assert_int_equal(batch->count, 0);
    for (shoal_batch *outer = shoal_batch_walk(batch, 0); shoal_batch_next(outer);) {
        assert_true(outer->delta_time == batch->delta_time);
        count_further_rows(batch, context);
    }
}

static void check_walks(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    spawn_teams(world, TEAMS, ROWS, NULL);
    SPAWN(world, 7, NULL, PLAIN(RED));
    atomic_uint rows[4] = {0};
    const char *names[] = {"serial", "parallel", "serial once", "parallel once"};
    for (uint32_t i = 0; i < LENGTH(names); i++)
        SYSTEM(world, names[i], i < 2 ? count_further_rows : count_pairs, &rows[i],
               TERMS(shoal_reads(HEALTH)), FURTHER(shoal_reads(RED)), .parallel = i % 2,
               .once = i >= 2);
    run_frame(world);
    for (uint32_t i = 0; i < LENGTH(names); i++) assert_int_equal(rows[i], TEAMS * 7);
}

TEST(every_kind_of_system_walks_its_further_queries) {
    on_every_pool(fixture, check_walks);
}

static void abandon_walk(const shoal_batch *batch, void *context) {
    shoal_batch *inner = shoal_batch_walk(batch, 0);
    assert_true(shoal_batch_next(inner));
    count_rows(inner, context);
}

TEST(a_walk_left_open_ends_with_the_run) {
    spawn_teams(world, TEAMS, ROWS, entities);
    atomic_uint rows = 0;
    SYSTEM(world, "abandon", abandon_walk, &rows, TERMS(shoal_reads(SCORE)), .once = true);
    SYSTEM(world, "alone", abandon_walk, &rows, TERMS(shoal_reads(SCORE)), .exclusive = true);
    run_frame(world);
    run_frame(world);
    assert_int_equal(rows, 4 * ROWS);
    assert_ok(shoal_destroy(world, entities[0]));
}

static void size_output(const shoal_batch *batch, void *context) {
    assert_int_equal(batch->worker_index, 0);
    assert_int_equal(batch->count, 0);
    assert_int_equal(batch->total_count, TOTAL - 1);
    for (uint32_t i = 0; i < batch->total_count; i++) ((Number *)context)[i] = -1000;
}

static void fill_output(const shoal_batch *batch, void *context) {
    const Number *scores = SHOAL_READ(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++)
        ((Number *)context)[batch->first_row + row] += 1000 + scores[row];
}

static void reduce_output(const shoal_batch *batch, void *context) {
    assert_int_equal(batch->worker_index, 0);
    Number *sum = SHOAL_WRITE_RESOURCE(batch, Number, 1);
    for (uint32_t i = 0; i < batch->total_count; i++) *sum += ((Number *)context)[i];
}

static void copy_sum(const shoal_batch *batch, void *context) {
    *(Number *)context = *SHOAL_READ_RESOURCE(batch, Number, 0);
}

static void check_disjoint(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    spawn_teams(world, TEAMS, ROWS, entities);
    assert_ok(shoal_enable(world, entities[2], SHIELD, false));
    Number output[TOTAL], sum = 0;
    SYSTEM(world, "gather", fill_output, output,
           TERMS(shoal_reads(SCORE), shoal_writes_disjoint(GRAVITY), shoal_reads(SHIELD)),
           .query.first_rows = true, .parallel = true, .begin = size_output, .end = reduce_output);
    SYSTEM(world, "use", copy_sum, &sum, TERMS(shoal_reads(GRAVITY)), .parallel = true);
    run_frame(world);
    assert_int_equal(sum, TEAMS * (0 + 1 + 2 + 3 + 4) - 2);
    for (uint32_t i = 0; i < TOTAL - 1; i++) assert_int_equal(output[i], (i + (i >= 2)) % ROWS);
}

TEST(disjoint_writes_are_sized_in_begin_and_reduced_in_end) {
    on_every_pool(fixture, check_disjoint);
}

/* Even scores get the first state and odd ones the second. */
static void set_bits_twice(const shoal_batch *batch, void *context) {
    const bool *states = context;
    const Number *scores = SHOAL_READ(batch, Number, 1);
    for (uint32_t i = 0; i < 2 * batch->count; i++)
        assert_ok(shoal_batch_enable(batch, 0, i / 2, states[scores[i / 2] % 2]));
}

static void check_repeated_flips(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    spawn_teams(world, TEAMS, ROWS, NULL);
    const shoal_query on = QUERY(world, shoal_reads(SHIELD));
    const shoal_query off = QUERY(world, shoal_when_disabled(shoal_reads(SHIELD)));
    bool states[2];
    atomic_uint rows = 0;
    SYSTEM(world, "flip", set_bits_twice, states,
           TERMS(shoal_even_disabled(shoal_writes(SHIELD)), shoal_reads(SCORE)), .parallel = true);
    SYSTEM(world, "count", count_rows, &rows, TERMS(shoal_reads(SHIELD)), .parallel = true);
    for (uint32_t frame = 0; frame < 16; frame++) {
        states[0] = frame & 2, states[1] = frame & 4;
        run_frame(world);
        const uint32_t enabled = TEAMS * (3u * states[0] + 2u * states[1]);
        assert_int_equal(atomic_exchange(&rows, 0), enabled);
        assert_int_equal(walk(world, on, NULL), enabled);
        assert_int_equal(walk(world, off, NULL), TOTAL - enabled);
    }
}

TEST(setting_a_bit_to_what_it_is_changes_no_count) {
    on_every_pool(fixture, check_repeated_flips);
}

TEST(thousands_of_short_lived_worlds_with_eight_workers_never_hang) {
    for (uint32_t i = 0; i < 2000; i++) {
        world = reopen_with_workers(fixture, i % 8 ? HOST_NONE : HOST_THREADED, 8);
        spawn_teams(world, 8, 1, NULL);
        atomic_uint rows = 0;
        SYSTEM(world, "work", increment, &rows, TERMS(shoal_writes(SCORE)), .parallel = true);
        run_frame(world);
        run_frame(world);
        assert_int_equal(rows, 16);
    }
}

static void count_walked_rows(const shoal_batch *batch, void *rows) {
    for (shoal_batch *walker = shoal_batch_walk(batch, 0); shoal_batch_next(walker);)
        *(uint32_t *)rows += walker->count;
}

static void rebuild_and_submit(const shoal_batch *batch, void *rows) {
    shoal_world *world = shoal_batch_world(batch);
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_world_trim(world));
    spawn_teams(world, 3, 2, NULL);
    shoal_batch_submit(batch, &(shoal_job_desc){.run = count_walked_rows, .context = rows});
}

TEST(an_exclusive_systems_job_walks_the_world_as_it_is_now) {
    uint32_t rows = 0;
    spawn_teams(world, 1, 1, NULL);
    SYSTEM(world, "rebuild", rebuild_and_submit, &rows, TERMS(shoal_reads(SCORE)),
           .exclusive = true);
    run_frame(world);
    assert_int_equal(rows, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_serial_system_visits_its_rows_in_order_on_the_callers_thread),
        CASE(a_parallel_system_visits_each_matching_row_once),
        CASE(an_exclusive_system_runs_once_and_the_next_system_sees_its_changes),
        CASE(once_is_asked_for_or_implied_by_a_query_without_entities),
        CASE(every_kind_of_system_walks_its_further_queries),
        CASE(a_walk_left_open_ends_with_the_run),
        CASE(disjoint_writes_are_sized_in_begin_and_reduced_in_end),
        CASE(setting_a_bit_to_what_it_is_changes_no_count),
        CASE(thousands_of_short_lived_worlds_with_eight_workers_never_hang),
        CASE(an_exclusive_systems_job_walks_the_world_as_it_is_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
