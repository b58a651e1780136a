/* The state beside entities that steers a frame. Every test runs with snapshots and checkpoints. */
#include "marks.h"
#include "schedule/frames.h"

#include <stdio.h>

static void switch_off(const shoal_batch *batch, void *name) {
    shoal_world *world = shoal_batch_world(batch);
    assert_ok(shoal_system_enable(world, shoal_system_find(world, name), false));
}

static void switch_on(const shoal_batch *batch, void *name) {
    shoal_world *world = shoal_batch_world(batch);
    assert_ok(shoal_system_enable(world, shoal_system_find(world, name), true));
}

static void spawn_one_wave(const shoal_batch *batch, void *name) {
    SPAWN(shoal_batch_world(batch), 10, NULL, NOTHING);
    switch_off(batch, name);
}

static void assert_frames_replay(shoal_world *world, int frames) {
    const Mark start = mark(world);
    for (int frame = 0; frame < frames; frame++) run_frame(world);
    const shoal_load_desc *end = snapshot_of(world);
    go_back(world, start);
    for (int frame = 0; frame < frames; frame++) run_frame(world);
    assert_saves_as(world, end);
}

TEST(a_switch_made_in_a_frame_is_rewound) {
    static char name[] = "wave";
    const shoal_system wave =
        SYSTEM(world, name, .run = spawn_one_wave, .context = name, .exclusive = true);
    const Mark before = mark(world);
    assert_frames_replay(world, 2);
    assert_int_equal(world_info(world).entity_count, 10);
    const Mark after = mark(world);
    go_back(world, before);
    assert_true(system_info(world, wave).enabled);
    go_back(world, after);
    assert_false(system_info(world, wave).enabled);
}

TEST(a_switch_made_between_frames_survives) {
    const shoal_system debug = GROUP(world, "debug");
    const Mark while_on = mark(world);
    assert_ok(shoal_system_enable(world, debug, false));
    const Mark while_off = mark(world);
    go_back(world, while_on);
    assert_false(system_info(world, debug).enabled);
    assert_ok(shoal_system_enable(world, debug, true));
    go_back(world, while_off);
    assert_true(system_info(world, debug).enabled);
}

TEST(going_back_before_a_frames_switch_gives_the_hosts) {
    static char name[] = "boss";
    const shoal_system boss = SYSTEM(world, name);
    SYSTEM(world, "trigger", .run = switch_on, .context = name, .exclusive = true);
    const Mark start = mark(world);
    assert_ok(shoal_system_enable(world, boss, false));
    run_frame(world);
    const Mark triggered = mark(world);
    go_back(world, start);
    assert_false(system_info(world, boss).enabled);
    go_back(world, triggered);
    assert_true(system_info(world, boss).enabled);
    assert_ok(shoal_system_enable(world, boss, false));
    go_back(world, triggered);
    /* A save may be another process's, so it cannot know that the host's switch came later. */
    assert_int_equal(system_info(world, boss).enabled, !by_checkpoint);
}

static void count_stop(void *stops) {
    ++*(uint32_t *)stops;
}

TEST(a_system_that_was_started_replays_to_the_same_bytes) {
    static uint32_t stops;
    stops = 0;
    SYSTEM(world, "started", TERMS(shoal_reads(SCORE)), .stop = count_stop, .context = &stops);
    const shoal_entity only = CREATE(world, PLAIN(SCORE));
    run_frame(world);
    assert_ok(shoal_destroy(world, only));
    assert_frames_replay(world, 1);
    assert_int_equal(stops, 1);
}

static shoal_query team_query;
static Number filtered_team;

static void walk_and_refilter(const shoal_batch *batch, void *rows) {
    shoal_world *world = shoal_batch_world(batch);
    *(uint32_t *)rows = walk(world, team_query, NULL);
    assert_ok(shoal_query_filter(world, team_query, &NUMBER(TEAM, filtered_team), 1));
}

TEST(a_filter_set_in_a_frame_is_rewound) {
    static uint32_t rows;
    for (Number team = 1; team <= 3; team++) SPAWN(world, (uint32_t)team, NULL, NUMBER(TEAM, team));
    team_query = QUERY_WITH(world, .filters = {NUMBER(TEAM, 1)});
    SYSTEM(world, "refilter", .run = walk_and_refilter, .context = &rows, .exclusive = true);
    const Mark hosts = mark(world);
    filtered_team = 2;
    run_frame(world);
    const Mark on_team_2 = mark(world);
    filtered_team = 3;
    assert_frames_replay(world, 1);
    assert_int_equal(rows, 2);
    go_back(world, hosts);
    assert_int_equal(shoal_query_count(world, team_query), 1);
    go_back(world, on_team_2);
    assert_int_equal(shoal_query_count(world, team_query), 2);
    assert_ok(shoal_query_filter(world, team_query, NULL, 0));
    go_back(world, hosts);
    assert_int_equal(shoal_query_count(world, team_query), 6);
}

TEST(a_resource_that_nobody_wrote_does_not_look_changed) {
    const shoal_component resources[] = {
        SHOAL_COMPONENT(world, Number, .name = "Outside", .kind = SHOAL_RESOURCE,
                        .outside_checkpoints = true),
        SHOAL_COMPONENT(world, Number, .name = "Fleeting", .kind = SHOAL_RESOURCE,
                        .transient = true),
        shoal_component_create(world,
                               &(shoal_component_desc){.name = "Bare", .kind = SHOAL_RESOURCE})};
    CREATE(world, PLAIN(SCORE));
    for (uint32_t i = 0; i < LENGTH(resources); i++) {
        const shoal_query watcher = QUERY(world, shoal_changed(shoal_reads(resources[i])));
        assert_ok(shoal_resource_set(world, PLAIN(resources[i])));
        const Mark unseen = mark(world);
        assert_int_equal(walk(world, watcher, NULL), 1);
        go_back(world, mark(world));
        assert_int_equal(walk(world, watcher, NULL), 0);
        go_back(world, unseen);
        assert_int_equal(walk(world, watcher, NULL), 1);
    }
}

TEST(an_outside_resource_that_was_written_since_looks_changed) {
    const shoal_component outside = SHOAL_COMPONENT(
        world, Number, .name = "Outside", .kind = SHOAL_RESOURCE, .outside_checkpoints = true);
    const shoal_query watcher = QUERY(world, shoal_changed(shoal_reads(outside)));
    CREATE(world, PLAIN(SCORE));
    walk(world, watcher, NULL);
    const shoal_checkpoint before = take_checkpoint(world);
    assert_ok(shoal_resource_set(world, NUMBER(outside, 2)));
    walk(world, watcher, NULL);
    const Mark after = mark(world);
    for (int again = 0; again < 2; again++) {
        assert_ok(shoal_checkpoint_restore(world, before));
        assert_int_equal(walk(world, watcher, NULL), 1);
    }
    go_back(world, after);
    assert_int_equal(walk(world, watcher, NULL), 0);
}

TEST(rows_that_entered_a_query_unseen_are_still_unseen) {
    const shoal_query watcher =
        QUERY(world, shoal_changed(shoal_reads(SCORE)), shoal_reads(AWAKE), shoal_without(RED));
    const shoal_entity red = CREATE(world, PLAIN(SCORE), PLAIN(AWAKE), PLAIN(RED));
    const shoal_entity asleep = CREATE(world, PLAIN(SCORE), PLAIN(AWAKE), PLAIN(BLUE));
    assert_ok(shoal_enable(world, asleep, AWAKE, false));
    walk(world, watcher, NULL);
    assert_ok(shoal_remove(world, red, RED));
    assert_ok(shoal_enable(world, asleep, AWAKE, true));
    const Mark entered = mark(world);
    assert_int_equal(walk(world, watcher, NULL), 2);
    const Mark seen = mark(world);
    go_back(world, entered);
    assert_int_equal(walk(world, watcher, NULL), 2);
    go_back(world, seen);
    assert_int_equal(walk(world, watcher, NULL), 0);
}

static void walk_further(const shoal_batch *batch, void *rows) {
    for (shoal_batch *walked = shoal_batch_walk(batch, 1); shoal_batch_next(walked);)
        *(atomic_uint *)rows += walked->count;
}

TEST(systems_of_similar_names_keep_what_each_had_seen) {
    static atomic_uint rows;
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    shoal_system late[10];
    for (int i = 0; i < 20; i++) {
        char name[16];
        snprintf(name, sizeof name, "%s%d", i < 10 ? "s" : "ai", i % 10);
        if (i % 2) {
            late[i / 2] = SYSTEM(world, name, .run = count_rows, .context = &rows,
                                 TERMS(shoal_changed(shoal_reads(SCORE))));
        } else {
            SYSTEM(world, name, .run = walk_further, .context = &rows,
                   FURTHER(shoal_changed(shoal_reads(SCORE))));
        }
    }
    run_frame(world);
    assert_ok(shoal_set(world, entity, NUMBER(SCORE, 1)));
    for (int i = 0; i < 10; i++) assert_ok(shoal_system_enable(world, late[i], false));
    run_frame(world);
    go_back(world, mark(world));
    rows = 0;
    run_frame(world);
    assert_int_equal(rows, 0);
    for (int i = 0; i < 10; i++) assert_ok(shoal_system_enable(world, late[i], true));
    run_frame(world);
    assert_int_equal(rows, 10);
}

TEST(a_group_that_a_save_lacks_takes_the_time_of_the_group_around_it) {
    const shoal_system fixed = shoal_group_builtin(world, SHOAL_GROUP_FIXED_STEP);
    const shoal_system paused = GROUP(world, "paused");
    assert_ok(shoal_system_enable(world, paused, false));
    for (int frame = 0; frame < 9; frame++) assert_ok(shoal_world_update(world, 0.125f));
    const Mark earlier = mark(world);
    assert_ok(shoal_system_enable(world, paused, true));
    const shoal_system combat = GROUP(world, "combat", .place.group = fixed);
    const shoal_system slow = GROUP(world, "slow", .fixed_step = 0.5f);
    go_back(world, earlier);
    assert_int_equal(shoal_group_clock(world, paused).tick, 0);
    /* A checkpoint is this program's own, so the groups were made after it and start anew. */
    assert_int_equal(shoal_group_clock(world, combat).tick,
                     by_checkpoint ? 0 : shoal_group_clock(world, fixed).tick);
    assert_int_equal(shoal_group_clock(world, slow).tick, by_checkpoint ? 0 : 2);
    assert_true(shoal_group_clock(world, slow).remainder == (by_checkpoint ? 0 : 0.125));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(a_switch_made_in_a_frame_is_rewound),
        SAVE_CASE(a_switch_made_between_frames_survives),
        SAVE_CASE(going_back_before_a_frames_switch_gives_the_hosts),
        SAVE_CASE(a_system_that_was_started_replays_to_the_same_bytes),
        SAVE_CASE(a_filter_set_in_a_frame_is_rewound),
        SAVE_CASE(a_resource_that_nobody_wrote_does_not_look_changed),
        SAVE_CASE(an_outside_resource_that_was_written_since_looks_changed),
        SAVE_CASE(rows_that_entered_a_query_unseen_are_still_unseen),
        SAVE_CASE(systems_of_similar_names_keep_what_each_had_seen),
        SAVE_CASE(a_group_that_a_save_lacks_takes_the_time_of_the_group_around_it),
    };
    const int failures = cmocka_run_group_tests_name("snapshots", tests, NULL, NULL);
    by_checkpoint = true;
    return failures + cmocka_run_group_tests_name("checkpoints", tests, NULL, NULL);
}
