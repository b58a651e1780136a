/* A command owns its values until it is played, skipped or thrown away. */
#include "owners.h"

enum { COUNT = 40 };
static shoal_entity entities[COUNT];

/* One of each kind, which hold nine values between them. */
static void record_all(shoal_commands *commands, shoal_entity entity) {
    const Note pair[] = {{(char *)"left"}, {(char *)"right"}};
    assert_ok(shoal_defer_add(commands, entity, NOTE(MEMO, "added")));
    assert_ok(shoal_defer_set(commands, entity, GIFT(MEMO, "set")));
    assert_ok(shoal_defer_add(commands, entity, GIFT(DEED, "deed")));
    assert_ok(shoal_defer_bulk_set(commands, shoal_listed(&entity, 1), NOTE(MEMO, "bulk")));
    const shoal_value gift = GIFT(DEED, "child");
    assert_true(shoal_defer_create_child(commands, entity, &gift, 1).generation);
    assert_ok(shoal_defer_spawn(commands,
                                &(shoal_spawn_desc){3, {NOTE(MEMO, "three")}, .parent = entity}));
    assert_ok(shoal_defer_spawn(
        commands, &(shoal_spawn_desc){2, .arrays = {SHOAL_ARRAY(MEMO, pair)}, .parent = entity}));
    assert_ok(shoal_defer_spawn(commands, &(shoal_spawn_desc){0, {NOTE(MEMO, "none")}}));
    assert_alive(9);
}

TEST(played) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    shoal_commands *commands = shoal_commands_create(world);
    record_all(commands, entity);
    assert_ok(shoal_commands_play(world, commands));
    assert_text(world, entity, MEMO, "bulk");
    assert_text(world, entity, DEED, "deed");
    assert_alive(2 + 1 + 3 + 2);
}

TEST(skipped) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    shoal_commands *commands = shoal_commands_create(world);
    record_all(commands, entity);
    assert_ok(shoal_destroy(world, entity));
    assert_ok(shoal_commands_play(world, commands));
    assert_alive(0);
}

TEST(destroyed_unplayed_or_left_to_the_worlds_end) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    shoal_commands *commands = shoal_commands_create(world);
    record_all(commands, entity);
    assert_ok(shoal_commands_destroy(world, commands));
    assert_alive(0);
    record_all(shoal_commands_create(world), entity);
}

TEST(refused_when_recorded_or_when_played) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    shoal_commands *commands = shoal_commands_create(world);
    assert_fails(shoal_defer_add(commands, entity, NOTE(DEED, "a")), SHOAL_ERROR_CANNOT_COPY);
    assert_fails(shoal_defer_bulk_add(commands, shoal_listed(&entity, 1), GIFT(DEED, "b")),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_ok(shoal_defer_set(commands, entity, GIFT(DEED, "c")));
    assert_fails(shoal_commands_play(world, commands), SHOAL_ERROR_MISSING_COMPONENT);
    assert_ok(shoal_defer_spawn(commands, &(shoal_spawn_desc){5, {NOTE(MEMO, "d")}}));
    assert_ok(shoal_defer_add(commands, entity, NOTE(MEMO, "e")));
    counts.fails_in = 3;
    assert_fails(shoal_commands_play(world, commands), SHOAL_ERROR_HOOK_FAILED);
    assert_text(world, entity, MEMO, "e");
    assert_alive(1);
}

TEST(one_that_waits_for_memory_keeps_its_value) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    shoal_commands *commands = shoal_commands_create(world);
    record_all(commands, entity);
    shoal_status status;
    for (size_t granted = 0;; granted++) {
        test_allocator_fail_after(&fixture->allocator, granted);
        status = shoal_commands_play(world, commands);
        test_allocator_recover(&fixture->allocator);
        if (status != SHOAL_ERROR_OUT_OF_MEMORY) break;
        assert_reported(status);
    }
    assert_ok(status);
    assert_true(fixture->allocator.refusals > 0);
    assert_alive(2 + 1 + 3 + 2);
}

static void annotate(const shoal_batch *batch, void *context) {
    (void)context;
    for (uint32_t row = 0; row < batch->count; row++)
        shoal_defer_add(shoal_batch_commands(batch), batch->entities[row], NOTE(MEMO, "seen"));
}

TEST(workers_record_at_once) {
    world = fixture_reopen(fixture, (FixtureOptions){{.workers = 3, .inline_nanoseconds = 1}});
    register_notes(world);
    for (Number team = 0; team < 50; team++) SPAWN(world, COUNT, entities, NUMBER(TEAM, team));
    shoal_system_create(world, &(shoal_system_desc){"annotate", .run = annotate, .parallel = true,
                                                    .query.terms = {shoal_reads(SCORE)}});
    for (int frame = 0; frame < 2; frame++) assert_ok(shoal_world_update(world, 0));
    assert_text(world, entities[COUNT - 1], MEMO, "seen");
    assert_int_equal(counts.made, 2 * 50 * COUNT);
    assert_alive(50 * COUNT);
}

static void mark_and_annotate(const shoal_batch *batch, void *allocator) {
    shoal_commands *commands = shoal_batch_commands(batch);
    shoal_defer_add(commands, batch->entities[0], PLAIN(RED));
    test_allocator_fail_once(allocator, 0);
    shoal_defer_add(commands, batch->entities[0], NOTE(MEMO, "no room"));
    test_allocator_recover(allocator);
}

TEST(a_system_without_room_for_a_copy_loses_all_its_commands) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    shoal_system_create(world,
                        &(shoal_system_desc){"annotate", mark_and_annotate, &fixture->allocator,
                                             .query.terms = {shoal_reads(SCORE)}});
    assert_fails(shoal_world_update(world, 0), SHOAL_ERROR_OUT_OF_MEMORY);
    assert_false(shoal_has(world, entity, RED));
    assert_alive(0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWNERS(played),
        OWNERS(skipped),
        OWNERS(destroyed_unplayed_or_left_to_the_worlds_end),
        OWNERS(refused_when_recorded_or_when_played),
        OWNERS(one_that_waits_for_memory_keeps_its_value),
        OWNERS(workers_record_at_once),
        OWNERS(a_system_without_room_for_a_copy_loses_all_its_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
