/* Fused runs, what ends them, and the printed schedule. */
#include "frames.h"

#include <stdio.h>
#include <string.h>

#define PARALLEL(...) TERMS(__VA_ARGS__), .parallel = true
#define assert_contains(text, part) assert_non_null(strstr(text, part))

static const char *schedule_of(shoal_world *world) {
    static char text[4096];
    assert_in_range(shoal_inspect_schedule(world, text, sizeof text), 1, sizeof text - 1);
    return text;
}

static shoal_component ballast[5];

/* A chunk for each team, with so much ballast that no cache holds them. */
static shoal_world *open_large(Fixture *fixture, bool no_fusion, uint32_t teams) {
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){{.no_fusion = no_fusion}});
    shoal_value values[4 + LENGTH(ballast)] = {NOTHING, PLAIN(SCORE), PLAIN(HEALTH), PLAIN(SHIELD)};
    for (uint32_t i = 0; i < LENGTH(ballast); i++) {
        const char name[] = {(char)('A' + i), '\0'};
        ballast[i] = shoal_component_create(world, &(shoal_component_desc){name, .size = 1000000});
        values[4 + i] = PLAIN(ballast[i]);
    }
    for (uint32_t team = 0; team < teams; team++) {
        values[0] = NUMBER(TEAM, team);
        create_entity(world, values, LENGTH(values));
    }
    return world;
}

#define HEAVY(world, ...) traced_with_ballast(world, (shoal_system_desc){.name = __VA_ARGS__})

static shoal_system traced_with_ballast(shoal_world *world, shoal_system_desc desc) {
    shoal_term *term = desc.query.terms;
    while (term->component.id) term++;
    for (uint32_t i = 0; i < LENGTH(ballast); i++) term[i] = shoal_reads(ballast[i]);
    return traced_system(world, desc);
}

TEST(in_a_world_that_fits_the_cache_they_run_one_after_another) {
    spawn_teams(world, 3, 100, NULL);
    TRACED(world, "a", PARALLEL(shoal_writes(SCORE)));
    assert_true(system_info(world, TRACED(world, "b", PARALLEL(shoal_reads(SCORE)))).fused);
    assert_frame(world, "a a a b b b");
}

TEST(so_they_do_in_a_large_one_if_they_share_too_little) {
    world = open_large(fixture, false, 3);
    HEAVY(world, "a", PARALLEL(shoal_writes(SCORE)));
    TRACED(world, "b", PARALLEL(shoal_reads(SCORE)));
    assert_frame(world, "a a a b b b");
}

TEST(fused_systems_take_turns_on_each_chunk_unless_fusion_is_off) {
    for (int off = 0; off < 2; off++) {
        world = open_large(fixture, off, 3);
        const shoal_system a = HEAVY(world, "a", PARALLEL(shoal_writes(SCORE)));
        const shoal_system b = HEAVY(world, "b", PARALLEL(shoal_reads(SCORE)));
        assert_frame(world, off ? "a a a b b b" : "a b a b a b");
        assert_false(system_info(world, a).fused);
        assert_int_equal(system_info(world, b).fused, !off);
        assert_int_equal(system_info(world, b).why_not_fused != NULL, off);
    }
}

static void double_numbers(const shoal_batch *batch, void *context) {
    (void)context;
    Number *numbers = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++) numbers[row] *= 2;
}

static void check_mixed_run(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    shoal_entity teams[3 * 2], reds[3000];
    spawn_teams(world, 3, 2, teams);
    SPAWN(world, LENGTH(reds), reds, PLAIN(RED));
    const shoal_term score = shoal_writes(SCORE);
    SYSTEM(world, "reds", increment, PARALLEL(score, shoal_reads(RED)));
    const shoal_system off = SYSTEM(world, "off", increment, PARALLEL(score));
    SYSTEM(world, "idle", increment, PARALLEL(score, shoal_reads(BLUE)));
    SYSTEM(world, "one team", increment, PARALLEL(score), .query.filters = {NUMBER(TEAM, 1)});
    const shoal_system last = SYSTEM(world, "all", double_numbers, PARALLEL(score));
    assert_ok(shoal_system_enable(world, off, false));
    run_frame(world);
    assert_true(system_info(world, last).fused);
    for (uint32_t i = 0; i < LENGTH(reds); i++) assert_number(world, reds[i], SCORE, 2 * (i + 1));
    for (uint32_t i = 0; i < LENGTH(teams); i++)
        assert_number(world, teams[i], SCORE, 2 * (i % 2 + (i / 2 == 1)));
}

TEST(each_system_of_a_fused_run_keeps_its_own_chunks) {
    on_every_pool(fixture, check_mixed_run);
}

TEST(a_conflict_beyond_the_chunk_ends_a_run_and_is_named) {
    const shoal_term health = shoal_reads(HEALTH), score = shoal_writes(SCORE);
    const shoal_term looked_up = shoal_lookup(shoal_reads(SCORE));
    const shoal_system_desc writer = {PARALLEL(score)};
    const shoal_system_desc filler = {PARALLEL(health, shoal_writes_disjoint(GRAVITY))};
    const shoal_system_desc reader = {PARALLEL(health, shoal_reads(GRAVITY))};
    const struct {
        shoal_system_desc first, last;
        const char *reason;
    } cases[] = {
        {writer, {PARALLEL(health, looked_up)}, "Score"},
        {{PARALLEL(health, looked_up)}, writer, "Score"},
        {writer, {PARALLEL(health), FURTHER(shoal_reads(SCORE))}, "Score"},
        {filler, reader, "Gravity"},
        {reader, filler, "Gravity"},
        {writer, {PARALLEL(health), .query.first_rows = true}, "first"},
        {writer, {PARALLEL(health), .once = true}, "once"},
        {writer, {PARALLEL(score), .begin = do_nothing}, "begin"},
        {writer, {PARALLEL(shoal_reads(SHIELD)), .end = do_nothing}, "enabled"},
    };
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        world = open_large(fixture, false, 2);
        shoal_system_desc first = cases[i].first, last = cases[i].last;
        first.name = "a", last.name = "c";
        traced_with_ballast(world, first);
        HEAVY(world, "b", PARALLEL(health));
        const shoal_system_info info = system_info(world, traced_system(world, last));
        assert_frame(world, last.once ? "a b a b c" : "a b a b c c");
        assert_false(info.fused);
        assert_non_null(info.why_not_fused);
        assert_contains(info.why_not_fused, cases[i].reason);
        assert_contains(schedule_of(world), info.why_not_fused);
    }
}

TEST(a_run_ends_after_an_end_callback_a_system_that_runs_once_or_when_it_is_full) {
    const shoal_term score = shoal_writes(SCORE);
    for (int once = 0; once < 2; once++) {
        SYSTEM(world, "a", PARALLEL(score), .once = once, .end = once ? NULL : do_nothing);
        const shoal_system_info info = system_info(world, SYSTEM(world, "b", PARALLEL(score)));
        assert_false(info.fused);
        assert_contains(info.why_not_fused, once ? "once" : "end callback");
    }
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    for (int i = 0; i < 150; i++) {
        char name[32];
        snprintf(name, sizeof name, "s%d", i);
        SYSTEM(world, name, increment, PARALLEL(score));
    }
    run_frame(world);
    assert_number(world, entity, SCORE, 150);
    assert_contains(schedule_of(world), "the run is full");
}

TEST(lookups_and_resources_that_nobody_writes_end_no_run) {
    const shoal_system_desc desc = {
        PARALLEL(shoal_writes(SCORE), shoal_lookup(shoal_reads(HEALTH)), shoal_reads(GRAVITY))};
    SYSTEM(world, "a", .query = desc.query, .parallel = true);
    assert_true(
        system_info(world, SYSTEM(world, "b", .query = desc.query, .parallel = true)).fused);
}

TEST(another_kind_of_system_or_a_group_ends_a_run_until_it_is_destroyed) {
    world = open_large(fixture, false, 2);
    const shoal_system a = HEAVY(world, "a", PARALLEL(shoal_writes(SCORE)));
    const shoal_system b = HEAVY(world, "b", PARALLEL(shoal_writes(SCORE)));
    const shoal_placement between = {.after = {a}, .before = {b}};
    for (int kind = 0; kind < 3; kind++) {
        const shoal_system middle =
            kind == 2 ? GROUP(world, "middle", between)
                      : SYSTEM(world, "middle", .place = between, .exclusive = kind);
        assert_frame(world, "a a b b");
        assert_false(system_info(world, b).fused);
        assert_null(system_info(world, b).why_not_fused);
        assert_ok(shoal_system_destroy(world, middle));
        assert_frame(world, "a b a b");
    }
}

TEST(the_printed_schedule_is_cut_as_snprintf_cuts) {
    SYSTEM(world, "move", PARALLEL(shoal_writes(SCORE)));
    const char *whole = schedule_of(world);
    char cut[10];
    assert_int_equal(shoal_inspect_schedule(world, NULL, 0), strlen(whole));
    assert_int_equal(shoal_inspect_schedule(world, cut, sizeof cut), strlen(whole));
    assert_int_equal(strlen(cut), sizeof cut - 1);
    assert_memory_equal(cut, whole, sizeof cut - 1);
}

TEST(the_printed_schedule_tells_what_is_fused_waits_and_runs_together) {
    SYSTEM(world, "move", PARALLEL(shoal_writes(SCORE)));
    SYSTEM(world, "clamp", PARALLEL(shoal_writes(SCORE)));
    SYSTEM(world, "follow", PARALLEL(shoal_writes(HEALTH), shoal_lookup(shoal_reads(SCORE))));
    SYSTEM(world, "sound 100%s", TERMS(shoal_reads(AMMO)));
    SYSTEM(world, "draw", TERMS(shoal_reads(HEALTH)));
    assert_string_equal(schedule_of(world),
                        "group 'shoal.frame'\n"
                        "  group 'shoal.initialise'\n"
                        "  group 'shoal.simulate'\n"
                        "    group 'shoal.fixed_step', every 0.0166667 s\n"
                        "    fused: 'move', 'clamp'\n"
                        "    parallel: 'follow'\n"
                        "      starts a new run: a lookup of 'Score' conflicts with 'move'\n"
                        "      waits for 'move' and those fused with it, because of 'Score'\n"
                        "    serial: 'sound 100%s'\n"
                        "      runs together with 'follow'\n"
                        "      runs together with 'move' and those fused with it\n"
                        "    serial: 'draw'\n"
                        "      waits for 'follow', because of 'Health'\n"
                        "  messenger 'shoal.messages'\n"
                        "  group 'shoal.present'\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(in_a_world_that_fits_the_cache_they_run_one_after_another),
        CASE(so_they_do_in_a_large_one_if_they_share_too_little),
        CASE(fused_systems_take_turns_on_each_chunk_unless_fusion_is_off),
        CASE(each_system_of_a_fused_run_keeps_its_own_chunks),
        CASE(a_conflict_beyond_the_chunk_ends_a_run_and_is_named),
        CASE(a_run_ends_after_an_end_callback_a_system_that_runs_once_or_when_it_is_full),
        CASE(lookups_and_resources_that_nobody_writes_end_no_run),
        CASE(another_kind_of_system_or_a_group_ends_a_run_until_it_is_destroyed),
        CASE(the_printed_schedule_is_cut_as_snprintf_cuts),
        CASE(the_printed_schedule_tells_what_is_fused_waits_and_runs_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
