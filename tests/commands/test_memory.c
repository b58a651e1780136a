/* Running out of memory while recording and in playback, at every allocation in turn. */
#include "buffers.h"

enum { TEAMS = 4, ROWS = 500, TOTAL = TEAMS * ROWS };
static shoal_entity entities[TOTAL];

static uint32_t count_with(shoal_world *world, shoal_component type) {
    return walk(world, QUERY(world, shoal_reads(type)), NULL);
}

/* Lets memory come back, and takes the reports that a call with this result must have made. */
static bool ran_out(Fixture *fixture, shoal_status status) {
    test_allocator_recover(&fixture->allocator);
    assert_int_equal(error_log_take(&fixture->errors) > 0, status != SHOAL_OK);
    if (status != SHOAL_OK) assert_int_equal(status, SHOAL_ERROR_OUT_OF_MEMORY);
    return status != SHOAL_OK;
}

TEST(a_buffer_of_ones_own_loses_only_the_command_that_found_no_memory) {
    shoal_commands *commands = new_buffer(world);
    const shoal_spawn_desc one = {.count = 1, .values = {NUMBER(SCORE, 1)}};
    assert_ok(shoal_defer_spawn(commands, &one));
    test_allocator_fail_after(&fixture->allocator, 0);
    assert_refused(shoal_commands_create(world), SHOAL_ERROR_OUT_OF_MEMORY);
    uint32_t recorded = 1;
    while (recorded < 1000000 && shoal_defer_spawn(commands, &one) == SHOAL_OK) recorded++;
    assert_reported(SHOAL_ERROR_OUT_OF_MEMORY);
    test_allocator_recover(&fixture->allocator);
    assert_ok(shoal_defer_spawn(commands, &one));
    assert_ok(shoal_commands_play(world, commands));
    assert_int_equal(count_with(world, SCORE), recorded + 1);
}

static void tag_rows(const shoal_batch *batch, void *type) {
    for (uint32_t row = 0; row < batch->count; row++)
        shoal_defer_add(shoal_batch_commands(batch), batch->entities[row],
                        PLAIN(*(shoal_component *)type));
}

typedef struct Shortage {
    TestAllocator *allocator;
    size_t granted;
} Shortage;

static void begin_shortage(const shoal_batch *batch, void *context) {
    (void)batch;
    const Shortage *shortage = context;
    test_allocator_fail_after(shortage->allocator, shortage->granted);
}

static void end_shortage(const shoal_batch *batch, void *allocator) {
    (void)batch;
    test_allocator_recover(allocator);
}

TEST(a_system_whose_recording_runs_out_loses_that_runs_commands_and_no_others) {
    for (uint32_t workers = 0; workers < 4; workers++) {
        Shortage shortage = {&fixture->allocator};
        for (bool failed = true; failed; shortage.granted++) {
            world = reopen_with_workers(fixture, HOST_NONE, workers);
            spawn_teams(world, TEAMS, ROWS, NULL);
            SYSTEM(world, "before", tag_rows, &BLUE, TERMS(shoal_reads(SCORE)));
            const shoal_system starve =
                SYSTEM(world, "starve", begin_shortage, &shortage, .exclusive = true);
            SYSTEM(world, "victim", tag_rows, &RED, TERMS(shoal_reads(SCORE)), .parallel = workers);
            SYSTEM(world, "relieve", end_shortage, &fixture->allocator, .exclusive = true);
            SYSTEM(world, "after", tag_rows, &AWAKE, TERMS(shoal_reads(SCORE)));
            failed = ran_out(fixture, shoal_world_update(world, 0));
            assert_int_equal(count_with(world, RED), failed ? 0 : TOTAL);
            assert_int_equal(count_with(world, BLUE), TOTAL);
            assert_int_equal(count_with(world, AWAKE), TOTAL);
            assert_ok(shoal_system_destroy(world, starve));
            run_frame(world);
            assert_int_equal(count_with(world, RED), TOTAL);
        }
        assert_true(shortage.granted > 1);
    }
}

/* Runs and single commands, which need new archetypes, chunks and shared values. */
static shoal_entity record_script(shoal_commands *commands) {
    const shoal_entity first = DEFER_CREATE(commands, NUMBER(LAYER, 1), NUMBER(AMMO, 1));
    for (uint32_t i = 0; i < TOTAL; i++) shoal_defer_add(commands, entities[i], NUMBER(AMMO, i));
    for (uint32_t i = 0; i < TOTAL; i++) DEFER_CREATE(commands, PLAIN(POSITION), PLAIN(VELOCITY));
    for (uint32_t i = 0; i < ROWS; i++) shoal_defer_destroy(commands, entities[i]);
    shoal_defer_add(commands, entities[0], PLAIN(RED));
    shoal_defer_bulk_add(commands, shoal_listed(entities, TOTAL), NUMBER(LAYER, 2));
    shoal_defer_add(commands, first, PLAIN(RED));
    return first;
}

static void assert_script_is_whole_so_far(shoal_world *world) {
    assert_ok(shoal_world_validate(world));
    for (uint32_t i = 0; i < TOTAL; i++)
        if (shoal_has(world, entities[i], AMMO)) assert_number(world, entities[i], AMMO, i);
    const uint32_t layers = count_with(world, LAYER);
    assert_true(layers <= 1 || layers == 1 + TOTAL - ROWS);
    if (count_with(world, POSITION)) assert_true(shoal_has(world, entities[TOTAL - 1], AMMO));
    if (layers > 1) assert_int_equal(count_with(world, POSITION), TOTAL);
}

static void assert_script_played_once(shoal_world *world) {
    assert_script_is_whole_so_far(world);
    assert_int_equal(world_info(world).entity_count, 1 + 2 * TOTAL - ROWS);
    assert_int_equal(count_with(world, LAYER), 1 + TOTAL - ROWS);
    assert_int_equal(count_with(world, RED), 1);
    assert_skipped(world, 1);
}

TEST(playback_without_memory_stops_between_commands_and_resumes) {
    size_t granted = 0;
    for (bool failed = true; failed; granted++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        spawn_teams(world, TEAMS, ROWS, entities);
        shoal_commands *commands = new_buffer(world);
        const shoal_entity first = record_script(commands);
        test_allocator_fail_after(&fixture->allocator, granted);
        failed = ran_out(fixture, shoal_commands_play(world, commands));
        assert_script_is_whole_so_far(world);
        if (failed) {
            assert_ok(shoal_defer_set(commands, first, NUMBER(AMMO, 2)));
            assert_ok(shoal_commands_play(world, commands));
        }
        assert_script_played_once(world);
        assert_number(world, shoal_commands_resolve(commands, first), AMMO, 1 + failed);
    }
    assert_true(granted > 1);
}

static void record_script_then_starve(const shoal_batch *batch, void *shortage) {
    if (batch->tick > 0) return;
    record_script(shoal_batch_commands(batch));
    begin_shortage(batch, shortage);
}

TEST(a_systems_commands_that_found_no_memory_wait_for_the_next_frame) {
    Shortage shortage = {&fixture->allocator};
    for (bool failed = true; failed; shortage.granted++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        spawn_teams(world, TEAMS, ROWS, entities);
        const shoal_system script = SYSTEM(world, "script", record_script_then_starve, &shortage);
        failed = ran_out(fixture, shoal_world_update(world, 0));
        assert_script_is_whole_so_far(world);
        assert_ok(shoal_system_enable(world, script, shortage.granted % 2));
        run_frame(world);
        assert_script_played_once(world);
    }
    assert_true(shortage.granted > 1);
}

TEST(a_frame_survives_a_failure_of_any_allocation) {
    size_t granted = 0;
    for (bool failed = true; failed; granted++) {
        world = reopen_with_workers(fixture, HOST_NONE, 3);
        spawn_teams(world, TEAMS, ROWS, NULL);
        SYSTEM(world, "bump", increment, TERMS(shoal_writes(SCORE)), .parallel = true);
        SYSTEM(world, "red", tag_rows, &RED, TERMS(shoal_reads(SCORE)), .parallel = true);
        SYSTEM(world, "blue", tag_rows, &BLUE, TERMS(shoal_reads(SCORE)), .query.first_rows = true);
        test_allocator_fail_after(&fixture->allocator, granted);
        failed = ran_out(fixture, shoal_world_update(world, 0));
        run_frame(world);
        assert_int_equal(count_with(world, RED) + count_with(world, BLUE), 2 * TOTAL);
    }
    assert_true(granted > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_buffer_of_ones_own_loses_only_the_command_that_found_no_memory),
        CASE(a_system_whose_recording_runs_out_loses_that_runs_commands_and_no_others),
        CASE(playback_without_memory_stops_between_commands_and_resumes),
        CASE(a_systems_commands_that_found_no_memory_wait_for_the_next_frame),
        CASE(a_frame_survives_a_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
