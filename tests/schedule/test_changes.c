/* Change filters in systems, serial and parallel, fused and not. */
#include "frames.h"

enum { TEAMS = 4, ROWS = 3, ALL = TEAMS * ROWS };
static shoal_entity entities[ALL];
static atomic_uint rows, other_rows;
static bool parallel;

static void in_every_mode(Fixture *fixture, void (*check)(shoal_world *world)) {
    for (uint32_t mode = 0; mode < 16; mode++) {
        parallel = mode & 1;
        const shoal_world_desc desc = {.workers = mode & 2 ? 3 : 1,
                                       .inline_nanoseconds = 1,
                                       .no_fusion = mode & 4,
                                       .checks = mode & 8};
        shoal_world *world = fixture_reopen(fixture, (FixtureOptions){desc});
        spawn_teams(world, TEAMS, ROWS, entities);
        rows = other_rows = 0;
        check(world);
    }
}

static unsigned rows_in_frame(shoal_world *world) {
    rows = other_rows = 0;
    run_frame(world);
    return rows;
}

static shoal_system watch(shoal_world *world, const char *name, atomic_uint *counter) {
    return SYSTEM(world, name, count_rows, counter, TERMS(shoal_changed(shoal_reads(SCORE))),
                  .parallel = parallel);
}

static void touch(shoal_world *world, uint32_t team) {
    assert_ok(shoal_set(world, entities[team * ROWS], NUMBER(SCORE, 9)));
}

static void read_only(const shoal_batch *batch, void *context) {
    (void)context;
    assert_non_null(SHOAL_READ(batch, Number, 0));
}

static void check_own_writes(shoal_world *world) {
    SYSTEM(world, "bump", increment, &rows, TERMS(shoal_changed(shoal_writes(SCORE))),
           .parallel = parallel);
    SYSTEM(world, "could write", read_only, TERMS(shoal_writes(SCORE)), .parallel = parallel);
    assert_int_equal(rows_in_frame(world), ALL);
    assert_int_equal(rows_in_frame(world), 0);
    touch(world, 1);
    assert_int_equal(rows_in_frame(world), ROWS);
    assert_int_equal(rows_in_frame(world), 0);
    assert_ok(shoal_add(world, entities[0], PLAIN(BLUE)));
    rows_in_frame(world);
    touch(world, 2);
    assert_ok(shoal_add(world, entities[2 * ROWS], PLAIN(RED)));
    assert_int_equal(rows_in_frame(world), ROWS);
}

TEST(a_system_sees_everything_and_then_only_what_others_wrote) {
    in_every_mode(fixture, check_own_writes);
}

static void check_neighbours(shoal_world *world) {
    watch(world, "earlier", &rows);
    const shoal_system writer = SYSTEM(world, "writer", increment, TERMS(shoal_writes(SCORE)),
                                       .query.filters = {NUMBER(TEAM, 1)}, .parallel = parallel);
    watch(world, "later", &other_rows);
    const shoal_query outside = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    const struct {
        bool writes;
        unsigned earlier, later;
    } frames[] = {{false, ALL, ALL}, {true, 0, ROWS}, {false, ROWS, 0}, {false, 0, 0}};
    for (uint32_t i = 0; i < LENGTH(frames); i++) {
        assert_ok(shoal_system_enable(world, writer, frames[i].writes));
        assert_int_equal(rows_in_frame(world), frames[i].earlier);
        assert_int_equal(other_rows, frames[i].later);
        assert_int_equal(walk(world, outside, NULL), frames[i].later);
    }
}

TEST(a_write_is_seen_once_by_later_systems_now_and_by_earlier_ones_next_frame) {
    in_every_mode(fixture, check_neighbours);
}

static void check_skipping(shoal_world *world) {
    const shoal_entity gate = CREATE(world, PLAIN(SHIELD));
    const shoal_system group = GROUP(world, "group");
    const shoal_system watcher =
        SYSTEM(world, "watch", count_rows, &rows, .place.group = group, .parallel = parallel,
               TERMS(shoal_changed(shoal_reads(SCORE)), shoal_reads(SHIELD)));
    assert_int_equal(rows_in_frame(world), ALL);
    const shoal_system switches[] = {watcher, group};
    for (uint32_t i = 0; i < LENGTH(switches); i++) {
        assert_ok(shoal_system_enable(world, switches[i], false));
        touch(world, i);
        assert_int_equal(rows_in_frame(world), 0);
        assert_ok(shoal_system_enable(world, switches[i], true));
        assert_int_equal(rows_in_frame(world), ROWS);
    }
    assert_ok(shoal_destroy(world, gate));
    assert_ok(shoal_bulk_enable(world, shoal_listed(entities, ALL), SHIELD, false));
    touch(world, 3);
    assert_int_equal(rows_in_frame(world), 0);
    assert_ok(shoal_bulk_enable(world, shoal_listed(entities, ALL), SHIELD, true));
    assert_int_equal(rows_in_frame(world), ALL); /* They all enter its query. */
    assert_int_equal(rows_in_frame(world), 0);
}

TEST(a_disabled_or_idle_system_loses_nothing) {
    in_every_mode(fixture, check_skipping);
}

static void check_replacing(shoal_world *world) {
    watch(world, "watch", &rows);
    assert_int_equal(rows_in_frame(world), ALL);
    touch(world, 0);
    watch(world, "watch", &rows);
    assert_int_equal(rows_in_frame(world), ROWS);
    SYSTEM(world, "watch", count_rows, &rows, TERMS(shoal_changed(shoal_reads(HEALTH))));
    assert_int_equal(rows_in_frame(world), ALL);
}

TEST(a_replacement_keeps_what_was_seen_if_its_terms_are_the_same) {
    in_every_mode(fixture, check_replacing);
}

static void increment_in_walk(const shoal_batch *batch, void *context) {
    for (shoal_batch *inner = shoal_batch_walk(batch, 0); shoal_batch_next(inner);)
        increment(inner, context);
}

static void count_in_further_walk(const shoal_batch *batch, void *context) {
    for (shoal_batch *inner = shoal_batch_walk(batch, 1); shoal_batch_next(inner);)
        count_rows(inner, context);
}

static void check_walks(shoal_world *world) {
    SYSTEM(world, "bump", increment_in_walk, &rows, TERMS(shoal_changed(shoal_writes(SCORE))),
           .once = true, .parallel = parallel);
    SYSTEM(world, "further", count_in_further_walk, &other_rows,
           FURTHER(shoal_changed(shoal_reads(SCORE))), .parallel = parallel);
    const unsigned expected[] = {ALL, 0, ROWS, 0};
    for (uint32_t frame = 0; frame < LENGTH(expected); frame++) {
        if (frame == 2) touch(world, 1);
        assert_int_equal(rows_in_frame(world), expected[frame]);
        assert_int_equal(other_rows, expected[frame]);
    }
}

TEST(a_systems_walks_follow_the_same_rules) {
    in_every_mode(fixture, check_walks);
}

static void touch_directly(const shoal_batch *batch, void *context) {
    (void)context;
    touch(shoal_batch_world(batch), 0);
}

static void touch_by_command(const shoal_batch *batch, void *context) {
    (void)context;
    assert_ok(shoal_defer_set(shoal_batch_commands(batch), entities[ROWS], NUMBER(SCORE, 1)));
}

static void check_other_writers(shoal_world *world) {
    watch(world, "earlier", &rows);
    assert_int_equal(rows_in_frame(world), ALL);
    const shoal_system group = GROUP(world, "writers");
    SYSTEM(world, "direct", touch_directly, .exclusive = true, .place.group = group);
    SYSTEM(world, "deferred", touch_by_command, .place.group = group);
    watch(world, "later", &other_rows);
    assert_int_equal(rows_in_frame(world), 0);
    assert_int_equal(rows_in_frame(world), 2 * ROWS);
    assert_int_equal(other_rows, 2 * ROWS);
    assert_ok(shoal_system_destroy(world, group));
    assert_int_equal(rows_in_frame(world), 2 * ROWS);
    assert_int_equal(other_rows, 0);
}

TEST(exclusive_systems_and_commands_count_as_other_writers) {
    in_every_mode(fixture, check_other_writers);
}

static void write_everything(const shoal_batch *batch) {
    for (shoal_batch *walker = shoal_batch_walk(batch, 1); shoal_batch_next(walker);)
        increment(walker, NULL);
}

static void run_group_and_write(const shoal_batch *batch, void *group) {
    assert_ok(shoal_group_run(shoal_batch_world(batch), *(shoal_system *)group, 0));
    write_everything(batch);
}

static void walk_query_and_write(const shoal_batch *batch, void *query) {
    walk(shoal_batch_world(batch), *(shoal_query *)query, NULL);
    write_everything(batch);
}

TEST(what_ran_inside_an_exclusive_system_sees_what_that_writes_afterwards) {
    atomic_uint seen = 0;
    shoal_system inner = GROUP(world, "inner");
    shoal_query changed = QUERY(world, shoal_changed(shoal_reads(HEALTH)));
    spawn_teams(world, 1, 1, NULL);
    assert_ok(shoal_system_enable(world, inner, false));
    SYSTEM(world, "watch", count_rows, &seen, TERMS(shoal_changed(shoal_reads(SCORE))),
           .place.group = inner);
    SYSTEM(world, "run", run_group_and_write, &inner, FURTHER(shoal_writes(SCORE)),
           .exclusive = true);
    SYSTEM(world, "walk", walk_query_and_write, &changed, FURTHER(shoal_writes(HEALTH)),
           .exclusive = true);
    run_frame(world);
    run_frame(world);
    assert_int_equal(seen, 2);
    assert_int_equal(shoal_query_count(world, changed), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_system_sees_everything_and_then_only_what_others_wrote),
        CASE(a_write_is_seen_once_by_later_systems_now_and_by_earlier_ones_next_frame),
        CASE(a_disabled_or_idle_system_loses_nothing),
        CASE(a_replacement_keeps_what_was_seen_if_its_terms_are_the_same),
        CASE(a_systems_walks_follow_the_same_rules),
        CASE(exclusive_systems_and_commands_count_as_other_writers),
        CASE(what_ran_inside_an_exclusive_system_sees_what_that_writes_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
