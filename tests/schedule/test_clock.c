/* Time: clocks, fixed steps and running a group alone. Steps are exact in binary. */
#include "frames.h"

#include <math.h>

typedef struct Seen {
    uint32_t calls;
    shoal_batch last;
} Seen;

static void see(const shoal_batch *batch, void *context) {
    Seen *seen = context;
    seen->calls++;
    seen->last = *batch;
}

static uint32_t calls_in(shoal_world *world, Seen *seen, float delta_time) {
    seen->calls = 0;
    assert_ok(shoal_world_update(world, delta_time));
    return seen->calls;
}

#define assert_exactly(a, b) assert_float_equal((float)(a), (float)(b), 0)

TEST(a_batch_has_the_step_and_the_clock_before_it) {
    CREATE(world, PLAIN(SCORE));
    Seen seen[3] = {0};
    SYSTEM(world, "once", see, &seen[0]);
    SYSTEM(world, "serial", see, &seen[1], TERMS(shoal_reads(SCORE)));
    SYSTEM(world, "parallel", see, &seen[2], TERMS(shoal_reads(SCORE)), .parallel = true);
    const float steps[] = {0.5f, 0, 0.25f};
    for (uint32_t i = 0; i < LENGTH(steps); i++) assert_ok(shoal_world_update(world, steps[i]));
    for (uint32_t i = 0; i < LENGTH(seen); i++) {
        assert_exactly(seen[i].last.delta_time, 0.25);
        assert_exactly(seen[i].last.time, 0.5);
        assert_int_equal(seen[i].last.tick, 2);
    }
    const shoal_clock clock =
        shoal_group_clock(world, shoal_group_builtin(world, SHOAL_GROUP_SIMULATE));
    assert_exactly(clock.time, 0.75);
    assert_int_equal(clock.tick, 3);
}

TEST(fixed_step_runs_as_many_ticks_as_have_accrued) {
    world = fixture_reopen(fixture, (FixtureOptions){{.fixed_step = 0.25f, .max_ticks = 3}});
    const shoal_system fixed = shoal_group_builtin(world, SHOAL_GROUP_FIXED_STEP);
    Seen tick = {0}, draw = {0};
    SYSTEM(world, "tick", see, &tick, .place.group = fixed);
    SYSTEM(world, "draw", see, &draw,
           .place.group = shoal_group_builtin(world, SHOAL_GROUP_PRESENT));
    const struct {
        float delta_time;
        uint32_t ticks;
        double remainder;
    } frames[] = {{0.125f, 0, 0.125}, {0.125f, 1, 0}, {0.5625f, 2, 0.0625},
                  {100, 3, 0.0625},   {0, 0, 0.0625}, {0.1875f, 1, 0}};
    for (uint32_t i = 0; i < LENGTH(frames); i++) {
        assert_int_equal(calls_in(world, &tick, frames[i].delta_time), frames[i].ticks);
        assert_exactly(shoal_group_clock(world, fixed).remainder, frames[i].remainder);
        assert_exactly(draw.last.fixed_fraction, frames[i].remainder / 0.25);
    }
    assert_exactly(tick.last.delta_time, 0.25);
    assert_exactly(tick.last.time, 1.5);
    assert_int_equal(tick.last.tick, 6);
}

TEST(the_defaults_are_a_sixtieth_and_eight_ticks) {
    Seen builtin = {0}, own = {0};
    SYSTEM(world, "tick", see, &builtin,
           .place.group = shoal_group_builtin(world, SHOAL_GROUP_FIXED_STEP));
    SYSTEM(world, "own", see, &own, .place.group = GROUP(world, "slow", .fixed_step = 1));
    assert_int_equal(calls_in(world, &builtin, 1e30f), 8);
    assert_exactly(builtin.last.delta_time, 1.0f / 60);
    assert_int_equal(own.calls, 8);
}

TEST(fed_its_own_step_a_group_ticks_exactly_once_a_frame) {
    const float steps[] = {1.0f / 60, 1.0f / 30, 1.0f / 144, 0.1f, 0.02f, 1.0f / 3};
    for (uint32_t i = 0; i < LENGTH(steps); i++) {
        const shoal_system group = GROUP(world, "fixed", .fixed_step = steps[i]);
        Seen seen = {0};
        SYSTEM(world, "tick", see, &seen, .place.group = group);
        for (int frame = 0; frame < 10000; frame++)
            assert_int_equal(calls_in(world, &seen, steps[i]), 1);
        assert_ok(shoal_system_destroy(world, group));
    }
}

TEST(a_nested_group_is_fed_the_step_of_the_one_around_it) {
    const shoal_system outer = GROUP(world, "outer", .fixed_step = 1, .max_ticks = 2);
    const shoal_system inner = GROUP(world, "inner", .place.group = outer, .fixed_step = 0.25f);
    Seen fine = {0}, coarse = {0};
    SYSTEM(world, "fine", see, &fine, .place.group = inner);
    SYSTEM(world, "coarse", see, &coarse, .place.group = GROUP(world, "plain", {.group = outer}));
    assert_int_equal(calls_in(world, &fine, 0.75f), 0);
    assert_int_equal(calls_in(world, &fine, 5), 8);
    assert_int_equal(coarse.calls, 2);
    assert_exactly(coarse.last.delta_time, 1);
}

TEST(a_step_that_is_negative_or_not_finite_is_refused) {
    const shoal_system group = GROUP(world, "group");
    TRACED(world, "member", .place.group = group);
    const float steps[] = {-1, NAN, INFINITY};
    for (uint32_t i = 0; i < LENGTH(steps); i++) {
        assert_fails(shoal_world_update(world, steps[i]), SHOAL_ERROR_INVALID_ARGUMENT);
        assert_fails(shoal_group_run(world, group, steps[i]), SHOAL_ERROR_INVALID_ARGUMENT);
        assert_refused(exists(TRY_GROUP(world, "bad", .fixed_step = steps[i])),
                       SHOAL_ERROR_INVALID_ARGUMENT);
        Fixture other;
        const shoal_world_desc desc =
            fixture_prepare(&other, (FixtureOptions){{.fixed_step = steps[i]}});
        assert_null(shoal_world_create(&desc));
        assert_logged(&other.errors, SHOAL_ERROR_INVALID_ARGUMENT);
    }
    assert_trace("");
    assert_int_equal(shoal_group_clock(world, group).tick, 0);
}

TEST(a_group_runs_alone_exactly_once_even_if_disabled_or_fixed) {
    const shoal_system group = GROUP(world, "fixed", .fixed_step = 0.25f);
    Seen seen = {0};
    SYSTEM(world, "member", see, &seen, .place.group = group);
    const shoal_system outsider = TRACED(world, "outsider");
    assert_ok(shoal_system_enable(world, group, false));
    assert_ok(shoal_group_run(world, group, 2));
    assert_trace("");
    assert_int_equal(seen.calls, 1);
    assert_exactly(seen.last.delta_time, 2);
    assert_exactly(shoal_group_clock(world, group).time, 2);
    assert_exactly(shoal_group_clock(world, group).remainder, 0);
    assert_int_equal(shoal_group_clock(world, shoal_group_builtin(world, SHOAL_GROUP_FRAME)).tick,
                     0);
    assert_fails(shoal_group_run(world, outsider, 1), SHOAL_ERROR_WRONG_KIND);
}

static void replay(const shoal_batch *batch, void *context) {
    Fixture *fixture = context;
    shoal_world *world = shoal_batch_world(batch);
    for (int i = 0; i < 2; i++)
        assert_ok(shoal_group_run(world, shoal_system_find(world, "replayed"), 1));
    assert_exactly(batch->delta_time, 0.5);
    assert_fails(shoal_group_run(world, shoal_group_builtin(world, SHOAL_GROUP_SIMULATE), 1),
                 SHOAL_ERROR_BUSY);
    assert_fails(shoal_world_update(world, 1), SHOAL_ERROR_BUSY);
    CREATE(world, PLAIN(RED));
}

TEST(an_exclusive_system_may_run_a_group_that_is_not_running) {
    SYSTEM(world, "rollback", replay, fixture, .exclusive = true);
    TRACED(world, "member", .place.group = GROUP(world, "replayed"));
    TRACED(world, "later", TERMS(shoal_reads(RED)));
    shoal_world_update(world, 0.5f);
    assert_trace("member member member later");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_batch_has_the_step_and_the_clock_before_it),
        CASE(fixed_step_runs_as_many_ticks_as_have_accrued),
        CASE(the_defaults_are_a_sixtieth_and_eight_ticks),
        CASE(fed_its_own_step_a_group_ticks_exactly_once_a_frame),
        CASE(a_nested_group_is_fed_the_step_of_the_one_around_it),
        CASE(a_step_that_is_negative_or_not_finite_is_refused),
        CASE(a_group_runs_alone_exactly_once_even_if_disabled_or_fixed),
        CASE(an_exclusive_system_may_run_a_group_that_is_not_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
