/* The list of systems, their times and their spans. No test depends on how long anything takes. */
#include "frames.h"

#include <string.h>

enum { MAX_SPANS = 512 };
static shoal_span spans[MAX_SPANS];

static void defer_tag(const shoal_batch *batch, void *context) {
    (void)context;
    linger();
    shoal_defer_add(shoal_batch_commands(batch), batch->entities[0], PLAIN(RED));
}

static const char *const names[] = {"work", "fused", "serial", "exclusive"};

static shoal_world *open_busy(Fixture *fixture, shoal_profile_level level) {
    shoal_world *world = reopen_with_workers(fixture, HOST_NONE, 3);
    assert_ok(shoal_profile_set_level(world, level));
    spawn_teams(world, 4, 100, NULL);
    const shoal_placement place = {GROUP(world, "group")};
    SYSTEM(world, names[0], increment, TERMS(shoal_writes(SCORE)), .place = place,
           .parallel = true);
    SYSTEM(world, names[1], defer_tag, TERMS(shoal_reads(SCORE)), .place = place, .parallel = true);
    SYSTEM(world, names[2], increment, TERMS(shoal_writes(SCORE)), .place = place);
    SYSTEM(world, names[3], .place = place, .exclusive = true);
    SYSTEM(world, "idle", TERMS(shoal_reads(BLUE)), .place = place);
    run_frame(world);
    return world;
}

static shoal_system_info info_named(shoal_world *world, const char *name) {
    return system_info(world, shoal_system_find(world, name));
}

TEST(systems_are_listed_in_frame_order_with_each_group_before_its_members) {
    world = open_busy(fixture, SHOAL_PROFILE_OFF);
    shoal_system_info systems[12];
    assert_int_equal(shoal_inspect_systems(world, NULL, 0), LENGTH(systems));
    assert_int_equal(shoal_inspect_systems(world, systems + 10, 2), LENGTH(systems));
    assert_int_equal(shoal_inspect_systems(world, systems, LENGTH(systems)), LENGTH(systems));
    for (shoal_builtin_group which = SHOAL_GROUP_FRAME; which < SHOAL_GROUP_MESSAGES; which++)
        assert_same_system(systems[which].handle, shoal_group_builtin(world, which));
    assert_same_system(systems[10].handle, shoal_group_builtin(world, SHOAL_GROUP_MESSAGES));
    assert_same_system(systems[11].handle, shoal_group_builtin(world, SHOAL_GROUP_PRESENT));
    assert_int_equal(systems[4].kind, SHOAL_SYSTEM_GROUP);
    const shoal_system_kind kinds[] = {SHOAL_SYSTEM_PARALLEL, SHOAL_SYSTEM_PARALLEL,
                                       SHOAL_SYSTEM_SERIAL, SHOAL_SYSTEM_EXCLUSIVE};
    for (uint32_t i = 0; i < LENGTH(names); i++) {
        assert_string_equal(systems[5 + i].name, names[i]);
        assert_int_equal(systems[5 + i].kind, kinds[i]);
        assert_same_system(systems[5 + i].group, systems[4].handle);
        assert_int_equal(systems[5 + i].runs, 1);
    }
}

TEST(each_level_keeps_what_it_says_and_changes_no_result) {
    const uint64_t hash = shoal_world_hash(open_busy(fixture, SHOAL_PROFILE_OFF));
    for (shoal_profile_level level = SHOAL_PROFILE_OFF; level <= SHOAL_PROFILE_SPANS; level++) {
        world = open_busy(fixture, level);
        assert_int_equal(shoal_world_hash(world), hash);
        for (uint32_t i = 0; i < 3; i++)
            assert_int_equal(info_named(world, names[i]).nanoseconds > 0, level > 0);
        assert_int_equal(info_named(world, "idle").nanoseconds, 0);
        assert_int_equal(shoal_profile_take_spans(world, spans, 1), level == SHOAL_PROFILE_SPANS);
    }
    assert_fails(shoal_profile_set_level(world, SHOAL_PROFILE_SPANS + 1),
                 SHOAL_ERROR_INVALID_ARGUMENT);
}

TEST(times_add_up_until_profiling_stops) {
    world = open_busy(fixture, SHOAL_PROFILE_TIMES);
    const uint64_t first = info_named(world, "fused").nanoseconds;
    run_frame(world);
    const uint64_t second = info_named(world, "fused").nanoseconds;
    assert_true(second > first);
    assert_ok(shoal_profile_set_level(world, SHOAL_PROFILE_OFF));
    run_frame(world);
    assert_int_equal(info_named(world, "fused").nanoseconds, second);
}

static const shoal_span *find_span(uint32_t count, const char *name, bool playback) {
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(spans[i].name, name) && spans[i].playback == playback) return &spans[i];
    return NULL;
}

TEST(spans_are_taken_once_and_lie_within_their_groups) {
    world = open_busy(fixture, SHOAL_PROFILE_SPANS);
    uint32_t count = shoal_profile_take_spans(world, spans, 2);
    assert_int_equal(count, 2);
    count += shoal_profile_take_spans(world, spans + 2, MAX_SPANS - 2);
    assert_int_equal(shoal_profile_take_spans(world, spans, MAX_SPANS), 0);
    for (uint32_t i = 0; i < LENGTH(names); i++) assert_non_null(find_span(count, names[i], false));
    assert_non_null(find_span(count, "fused", true));
    assert_null(find_span(count, "idle", false));
    const shoal_span *group = find_span(count, "group", false);
    assert_non_null(group);
    for (const shoal_span *span = spans; span < spans + count; span++) {
        const shoal_system_info info = system_info(world, span->system);
        assert_string_equal(span->name, info.name);
        assert_in_range(span->worker, 0, 2);
        if (info.group.index != group->system.index) continue;
        assert_in_range(span->start, group->start, group->start + group->duration - span->duration);
    }
}

TEST(spans_that_outlast_their_system_have_no_dangling_name) {
    world = open_busy(fixture, SHOAL_PROFILE_SPANS);
    assert_ok(shoal_system_destroy(world, shoal_system_find(world, "serial")));
    SYSTEM(world, "work");
    const uint32_t count = shoal_profile_take_spans(world, spans, MAX_SPANS);
    assert_null(find_span(count, "serial", false));
    assert_non_null(find_span(count, "work", false));
}

TEST(a_capture_takes_one_frame_and_is_no_profile) {
    world = open_busy(fixture, SHOAL_PROFILE_OFF);
    assert_ok(shoal_profile_capture(world));
    run_frame(world);
    assert_int_equal(info_named(world, "fused").nanoseconds, 0);
    assert_int_equal(shoal_profile_take_spans(world, spans, MAX_SPANS), 0);
    assert_non_null(find_span(shoal_profile_take_capture(world, spans, MAX_SPANS), "fused", false));
    run_frame(world);
    assert_int_equal(shoal_profile_take_capture(world, spans, MAX_SPANS), 0);

    assert_ok(shoal_profile_capture(world));
    run_frame(world);
    assert_true(shoal_profile_take_capture(world, spans, 1) > 1);
    assert_int_equal(shoal_profile_take_capture(world, spans, MAX_SPANS), 0);
}

static void dawdle(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
    linger();
}

static void wait_for_a_job(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_batch_wait(batch,
                     shoal_batch_submit(batch, &(shoal_job_desc){.run = dawdle, .count = 4}));
}

TEST(a_job_inside_its_system_is_not_counted_twice) {
    assert_ok(shoal_profile_set_level(world, SHOAL_PROFILE_TIMES));
    SYSTEM(world, "waits", wait_for_a_job);
    run_frame(world);
    assert_in_range(info_named(world, "waits").nanoseconds, 1,
                    info_named(world, "shoal.simulate").nanoseconds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(systems_are_listed_in_frame_order_with_each_group_before_its_members),
        CASE(each_level_keeps_what_it_says_and_changes_no_result),
        CASE(a_capture_takes_one_frame_and_is_no_profile),
        CASE(times_add_up_until_profiling_stops),
        CASE(a_job_inside_its_system_is_not_counted_twice),
        CASE(spans_are_taken_once_and_lie_within_their_groups),
        CASE(spans_that_outlast_their_system_have_no_dangling_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
