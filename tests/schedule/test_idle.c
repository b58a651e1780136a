/* Systems with nothing to do are passed over, and wake as soon as they have. */
#include "frames.h"

static shoal_entity entity;

/* Its `begin` counts the visits, which happen even if no batch follows. */
static void watch(shoal_world *world, atomic_uint *visits, shoal_query_desc query, bool parallel) {
    SYSTEM(world, "watch", .context = visits, .query = query, .parallel = parallel,
           .begin = count_calls);
}

static unsigned visits_in_frame(shoal_world *world, atomic_uint *visits) {
    run_frame(world);
    return atomic_exchange(visits, 0);
}

TEST(a_system_without_a_chunk_is_idle) {
    const shoal_query_desc queries[] = {
        {.terms = {shoal_reads(RED)}},
        {.terms = {shoal_any(shoal_reads(RED)), shoal_any(shoal_reads(AMMO))}},
        {.terms = {shoal_reads(SCORE), shoal_without(BLUE)}},
        {.terms = {shoal_reads(SCORE)}, .filters = {NUMBER(TEAM, 2)}},
    };
    for (uint32_t i = 0; i < 2 * LENGTH(queries); i++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        CREATE(world, PLAIN(SCORE), PLAIN(BLUE), NUMBER(TEAM, 1));
        atomic_uint visits = 0;
        watch(world, &visits, queries[i / 2], i % 2);
        assert_int_equal(visits_in_frame(world, &visits), 0);
        entity = CREATE(world, PLAIN(SCORE), PLAIN(RED), NUMBER(TEAM, 2));
        assert_int_equal(visits_in_frame(world, &visits), 1);
        assert_ok(shoal_add(world, entity, PLAIN(shoal_disabled_tag())));
        assert_int_equal(visits_in_frame(world, &visits), 0);
        assert_ok(shoal_remove(world, entity, shoal_disabled_tag()));
        assert_int_equal(visits_in_frame(world, &visits), 1);
        assert_ok(shoal_destroy(world, entity));
        assert_ok(shoal_world_trim(world));
        assert_int_equal(visits_in_frame(world, &visits), 0);
        assert_int_equal(system_info(world, shoal_system_find(world, "watch")).runs, 2);
    }
}

TEST(a_system_whose_required_type_is_disabled_everywhere_is_idle) {
    shoal_entity all[6];
    spawn_teams(world, 2, 3, all);
    const shoal_targets everyone = shoal_listed(all, LENGTH(all));
    atomic_uint visits = 0;
    for (int parallel = 0; parallel < 2; parallel++) {
        watch(world, &visits, (shoal_query_desc){.terms = {shoal_reads(SHIELD)}}, parallel);
        assert_ok(shoal_bulk_enable(world, everyone, SHIELD, false));
        assert_int_equal(visits_in_frame(world, &visits), 0);
        assert_ok(shoal_enable(world, all[4], SHIELD, true));
        assert_int_equal(visits_in_frame(world, &visits), 1);
        assert_ok(shoal_enable(world, all[4], SHIELD, false));
        assert_int_equal(visits_in_frame(world, &visits), 0);
        entity = CREATE(world, PLAIN(SHIELD));
        assert_int_equal(visits_in_frame(world, &visits), 1);
        assert_ok(shoal_destroy(world, entity));
        assert_int_equal(visits_in_frame(world, &visits), 0);
    }
}

TEST(terms_that_match_disabled_rows_and_always_run_keep_a_system_awake) {
    assert_ok(shoal_enable(world, CREATE(world, PLAIN(SCORE), PLAIN(SHIELD)), SHIELD, false));
    const shoal_term shield = shoal_reads(SHIELD), score = shoal_reads(SCORE);
    TRACED(world, "disabled", TERMS(shoal_when_disabled(shield)));
    TRACED(world, "either", TERMS(shoal_even_disabled(shield)));
    TRACED(world, "without", TERMS(score, shoal_without(SHIELD)));
    TRACED(world, "any", TERMS(shoal_any(shield), shoal_any(score)));
    TRACED(world, "idle once", TERMS(shield), .once = true);
    TRACED(world, "idle exclusive", TERMS(shoal_reads(RED)), .exclusive = true);
    TRACED(world, "always", TERMS(shield, shoal_reads(RED)), .once = true, .always_run = true);
    atomic_uint edges = 0;
    SYSTEM(world, "no batches", count_calls, &edges, TERMS(shoal_reads(RED)), .parallel = true,
           .always_run = true, .begin = count_calls, .end = count_calls);
    assert_frame(world, "disabled either without any always");
    assert_int_equal(edges, 2);
}

static bool wanted;

static void flip_row(const shoal_batch *batch, void *context) {
    (void)context;
    linger();
    assert_ok(shoal_batch_enable(batch, 0, 0, wanted));
}

static void flip_by_lookup(const shoal_batch *batch, void *context) {
    (void)context;
    assert_ok(shoal_lookup_enable(batch, 0, entity, wanted));
}

static void flip_directly(const shoal_batch *batch, void *context) {
    (void)context;
    assert_ok(shoal_enable(shoal_batch_world(batch), entity, SHIELD, wanted));
}

static void flip_in_job(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_batch_submit(batch, &(shoal_job_desc){.run = flip_by_lookup});
}

TEST(a_bit_enabled_earlier_in_the_frame_wakes_a_system) {
    const shoal_term shield = shoal_writes(SHIELD);
    const shoal_system_desc flippers[] = {
        {"serial", flip_row, TERMS(shoal_even_disabled(shield))},
        {"parallel", flip_row, TERMS(shoal_even_disabled(shield)), .parallel = true},
        {"lookup", flip_by_lookup, TERMS(shoal_lookup(shield))},
        {"job", flip_in_job, TERMS(shoal_lookup(shield))},
        {"exclusive", flip_directly, .exclusive = true},
    };
    for (uint32_t i = 0; i < 8 * LENGTH(flippers); i++) {
        world = reopen_with_workers(fixture, HOST_NONE, i & 1 ? 3 : 1);
        entity = CREATE(world, PLAIN(SHIELD));
        atomic_uint calls = 0;
        made(try_system(world, flippers[i / 8]));
        SYSTEM(world, "woken", count_calls, &calls, TERMS(shoal_reads(SHIELD)), .parallel = i & 2,
               .once = i & 4);
        for (uint32_t frame = 0; frame < 4; frame++) {
            wanted = frame % 2;
            assert_int_equal(visits_in_frame(world, &calls), wanted);
        }
    }
}

static void enable_late(const shoal_batch *batch, void *context) {
    (void)context;
    linger();
    shoal_batch_enable(batch, 0, 0, true);
}

TEST(idleness_waits_for_bits_flipped_in_chunks_that_the_system_excludes) {
    for (uint32_t workers = 1; workers <= 2; workers++) {
        atomic_uint calls = 0;
        world = fixture_reopen(
            fixture, (FixtureOptions){.world = {.workers = workers, .inline_nanoseconds = 1}});
        assert_ok(shoal_enable(world, CREATE(world, PLAIN(AWAKE), PLAIN(RED)), AWAKE, false));
        assert_ok(shoal_enable(world, CREATE(world, PLAIN(AWAKE)), AWAKE, false));
        SYSTEM(world, "wake red", enable_late,
               TERMS(shoal_even_disabled(shoal_writes(AWAKE)), shoal_reads(RED)), .parallel = true);
        SYSTEM(world, "others", count_calls, &calls, TERMS(shoal_reads(AWAKE), shoal_without(RED)),
               .once = true);
        run_frame(world);
        assert_int_equal(calls, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_system_without_a_chunk_is_idle),
        CASE(a_system_whose_required_type_is_disabled_everywhere_is_idle),
        CASE(terms_that_match_disabled_rows_and_always_run_keep_a_system_awake),
        CASE(a_bit_enabled_earlier_in_the_frame_wakes_a_system),
        CASE(idleness_waits_for_bits_flipped_in_chunks_that_the_system_excludes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
