/* Each deferred operation, in a buffer of one's own. */
#include "buffers.h"

#define PLAY() assert_ok(shoal_commands_play(world, commands))

TEST(single_commands_take_effect_at_playback_and_only_once) {
    shoal_entity entities[5];
    spawn_teams(world, 1, LENGTH(entities), entities);
    shoal_commands *commands = new_buffer(world);
    const uint64_t before = shoal_world_hash(world);
    const shoal_entity placeholder = DEFER_CREATE(commands, NUMBER(SCORE, 7), PLAIN(HEALTH));
    assert_ok(shoal_defer_destroy(commands, entities[0]));
    assert_ok(shoal_defer_add(commands, entities[1], NUMBER(AMMO, 3)));
    assert_ok(shoal_defer_add(commands, entities[1], PLAIN(SCORE)));
    assert_ok(shoal_defer_remove(commands, entities[2], HEALTH));
    assert_ok(shoal_defer_set(commands, entities[3], PLAIN(SCORE)));
    assert_ok(shoal_defer_enable(commands, entities[4], SHIELD, false));
    assert_int_equal(shoal_world_hash(world), before);
    PLAY();
    const shoal_entity created = shoal_commands_resolve(commands, placeholder);
    assert_number(world, created, SCORE, 7);
    assert_number(world, created, HEALTH, HEALTH_DEFAULT);
    assert_false(shoal_alive(world, entities[0]));
    assert_number(world, entities[1], AMMO, 3);
    assert_number(world, entities[1], SCORE, 1);
    assert_false(shoal_has(world, entities[2], HEALTH));
    assert_number(world, entities[3], SCORE, 0);
    assert_false(shoal_enabled(world, entities[4], SHIELD));
    const uint64_t after = shoal_world_hash(world);
    PLAY();
    assert_int_equal(shoal_world_hash(world), after);
}

TEST(recording_copies_values_arrays_and_lists) {
    shoal_commands *commands = new_buffer(world);
    shoal_entity listed = CREATE(world, PLAIN(RED)), placeholders[3];
    const shoal_entity target = listed;
    Number value = 5, scores[] = {0, 1, 2};
    assert_ok(shoal_defer_spawn(commands, &(shoal_spawn_desc){3,
                                                              {SHOAL_VALUE_AT(TEAM, &value)},
                                                              {SHOAL_ARRAY(SCORE, scores)},
                                                              placeholders}));
    assert_ok(
        shoal_defer_bulk_add(commands, shoal_listed(&listed, 1), SHOAL_VALUE_AT(AMMO, &value)));
    value = scores[1] = -1, listed = (shoal_entity){0};
    PLAY();
    assert_number(world, target, AMMO, 5);
    for (uint32_t i = 0; i < LENGTH(placeholders); i++) {
        const shoal_entity entity = shoal_commands_resolve(commands, placeholders[i]);
        assert_number(world, entity, SCORE, i);
        assert_number(world, entity, TEAM, 5);
    }
}

TEST(a_large_aligned_value_is_recorded_whole) {
    static uint8_t bytes[200000];
    for (uint32_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i % 251);
    const shoal_component large = shoal_component_create(
        world, &(shoal_component_desc){.name = "Large", .size = sizeof bytes, .alignment = 64});
    shoal_commands *commands = new_buffer(world);
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    assert_ok(shoal_defer_add(commands, entity, SHOAL_VALUE_AT(large, &bytes)));
    PLAY();
    assert_memory_equal(shoal_get(world, entity, large, sizeof bytes), bytes, sizeof bytes);
}

TEST(bulk_commands_take_a_list_or_pick_a_querys_targets_at_playback) {
    shoal_commands *commands = new_buffer(world);
    const shoal_query reds = QUERY(world, shoal_reads(RED));
    for (int by_query = 0; by_query < 2; by_query++) {
        shoal_entity pair[2];
        SPAWN(world, 2, pair, PLAIN(HEALTH), PLAIN(SHIELD));
        const shoal_entity bystander = CREATE(world, PLAIN(HEALTH));
        const shoal_entity list[] = {pair[0], pair[1], pair[0], {0}};
        const shoal_targets targets = by_query ? shoal_matching(reds) : shoal_listed(list, 4);
        assert_ok(shoal_defer_add(commands, pair[0], PLAIN(RED)));
        assert_ok(shoal_defer_bulk_add(commands, targets, NUMBER(TEAM, 2)));
        assert_ok(shoal_defer_bulk_remove(commands, targets, HEALTH));
        assert_ok(shoal_defer_bulk_set(commands, targets, NUMBER(SCORE, 9)));
        assert_ok(shoal_defer_bulk_enable(commands, targets, SHIELD, false));
        assert_ok(shoal_add(world, pair[1], PLAIN(RED)));
        PLAY();
        for (uint32_t i = 0; i < LENGTH(pair); i++) {
            assert_number(world, pair[i], TEAM, 2);
            assert_number(world, pair[i], SCORE, 9);
            assert_false(shoal_has(world, pair[i], HEALTH) ||
                         shoal_enabled(world, pair[i], SHIELD));
        }
        assert_ok(shoal_defer_bulk_destroy(commands, targets));
        PLAY();
        assert_false(shoal_alive(world, pair[0]) || shoal_alive(world, pair[1]));
        assert_number(world, bystander, HEALTH, HEALTH_DEFAULT);
    }
}

TEST(removing_a_type_that_is_absent_moves_no_row) {
    shoal_entity entities[100];
    SPAWN(world, LENGTH(entities), entities, NUMBER(LAYER, 1));
    shoal_commands *commands = new_buffer(world);
    const uint64_t before = shoal_world_hash(world);
    const shoal_component absent[] = {HEALTH, SHIELD, RED, AWAKE, TEAM, TILE};
    for (uint32_t type = 0; type < LENGTH(absent); type++) {
        for (uint32_t i = 0; i < (type % 2 ? 2 : LENGTH(entities)); i++)
            assert_ok(shoal_defer_remove(commands, entities[i], absent[type]));
        assert_ok(shoal_defer_bulk_remove(commands, shoal_listed(entities, 50), absent[type]));
        PLAY();
        assert_int_equal(shoal_world_hash(world), before);
    }
}

TEST(the_default_shared_value_is_one_value_by_every_route) {
    shoal_entity entities[6];
    SPAWN(world, LENGTH(entities), entities, NUMBER(TEAM, 3));
    shoal_commands *commands = new_buffer(world);
    assert_ok(shoal_set(world, entities[0], NUMBER(TEAM, 0)));
    assert_ok(shoal_defer_set(commands, entities[1], NUMBER(TEAM, 0)));
    assert_ok(shoal_defer_set(commands, entities[2], PLAIN(TEAM)));
    assert_ok(shoal_defer_add(commands, entities[3], NUMBER(TEAM, 0)));
    assert_ok(shoal_defer_bulk_set(commands, shoal_listed(entities + 4, 2), PLAIN(TEAM)));
    DEFER_CREATE(commands, PLAIN(TEAM));
    PLAY();
    assert_int_equal(shoal_inspect_shared(world, TEAM, NULL, 0), 1);
    assert_int_equal(walk(world, QUERY_WITH(world, .filters = {NUMBER(TEAM, 0)}), NULL), 7);
}

TEST(of_two_shared_values_for_one_entity_only_the_later_is_in_use) {
    shoal_commands *commands = new_buffer(world);
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    for (Number route = 0; route < 4; route++) {
        assert_ok(shoal_defer_add(commands, entity, NUMBER(TEAM, 100)));
        const shoal_value later = NUMBER(TEAM, route);
        const shoal_targets one = shoal_listed(&entity, 1);
        assert_ok(route < 2 ? (route ? shoal_defer_add : shoal_defer_set)(commands, entity, later)
                            : (route % 2 ? shoal_defer_bulk_add
                                         : shoal_defer_bulk_set)(commands, one, later));
        PLAY();
        assert_number(world, entity, TEAM, route);
        assert_int_equal(world_info(world).shared_value_count, 1);
    }
}

TEST(adding_and_removing_in_either_order_is_as_if_called_directly) {
    const shoal_component types[] = {HEALTH, SHIELD, TEAM, TILE};
    shoal_commands *commands = new_buffer(world);
    for (uint32_t i = 0; i < 2 * 4 * 4; i++) {
        const shoal_component a = types[i / 8], b = types[i / 2 % 4];
        const bool add_first = i % 2;
        const shoal_entity entity = CREATE(world, NUMBER(a, 1), NUMBER(SCORE, 5));
        if (add_first) assert_ok(shoal_defer_add(commands, entity, NUMBER(b, 2)));
        assert_ok(shoal_defer_remove(commands, entity, a));
        if (!add_first) assert_ok(shoal_defer_add(commands, entity, NUMBER(b, 2)));
        PLAY();
        assert_int_equal(shoal_has(world, entity, a), a.id == b.id && !add_first);
        /* Losing a shared value opens a chunk that starts with the default. */
        const bool reset = add_first && a.id == TEAM.id && b.id == TILE.id;
        if (a.id != b.id || !add_first) assert_number(world, entity, b, reset ? TILE_DEFAULT : 2);
        assert_number(world, entity, SCORE, 5);
        assert_ok(shoal_defer_remove(commands, entity, b));
        assert_ok(shoal_defer_destroy(commands, entity));
        PLAY();
        assert_int_equal(world_info(world).entity_count, 0);
    }
    assert_skipped(world, 0);
}

TEST(a_command_whose_target_died_is_quietly_skipped_and_counted) {
    shoal_entity pair[2];
    spawn_teams(world, 1, 2, pair);
    shoal_commands *commands = new_buffer(world);
    assert_ok(shoal_defer_destroy(commands, pair[0]));
    assert_ok(shoal_defer_add(commands, pair[0], PLAIN(RED)));
    assert_ok(shoal_defer_set(commands, pair[0], PLAIN(SCORE)));
    assert_ok(shoal_defer_remove(commands, pair[0], SCORE));
    assert_ok(shoal_defer_enable(commands, pair[0], SHIELD, false));
    assert_ok(shoal_defer_destroy(commands, pair[0]));
    assert_ok(shoal_defer_add(commands, pair[1], PLAIN(RED)));
    PLAY();
    assert_skipped(world, 5);
    assert_int_equal(world_info(world).commands_played, 2);
    assert_true(shoal_has(world, pair[1], RED));
}

TEST(a_command_that_fails_is_reported_and_the_rest_play) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    const shoal_query query = EVERYTHING(world);
    shoal_commands *commands = new_buffer(world);
    assert_ok(shoal_defer_set(commands, entity, NUMBER(HEALTH, 1)));
    assert_ok(shoal_defer_bulk_destroy(commands, shoal_matching(query)));
    assert_ok(shoal_defer_add(commands, entity, PLAIN(RED)));
    assert_ok(shoal_query_destroy(world, query));
    assert_int_equal(shoal_commands_play(world, commands), SHOAL_ERROR_MISSING_COMPONENT);
    assert_int_equal(error_log_take(&fixture->errors), 2);
    assert_mentions("Health");
    assert_true(shoal_has(world, entity, RED));
    PLAY();
}

TEST(recording_checks_its_arguments_and_keeps_nothing_that_is_refused) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    shoal_commands *commands = new_buffer(world);
    const shoal_value wide = SHOAL_VALUE(SCORE, double, 1);
    const uint64_t before = shoal_world_hash(world);
    assert_fails(shoal_defer_add(commands, entity, wide), SHOAL_ERROR_WRONG_TYPE);
    assert_mentions("shoal_defer_add"), assert_mentions("Score");
    assert_refused(DEFER_CREATE(commands, PLAIN(RED), wide).index, SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_defer_set(commands, entity, PLAIN(GRAVITY)), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_defer_enable(commands, entity, SCORE, false), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_defer_remove(commands, entity, (shoal_component){999}),
                 SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_defer_spawn(commands, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(shoal_defer_create(commands, NULL, 1).index, SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_defer_bulk_destroy(commands, shoal_listed(NULL, 1)),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(shoal_defer_destroy(NULL, entity), SHOAL_ERROR_INVALID_ARGUMENT);
    PLAY();
    assert_int_equal(shoal_world_hash(world), before);
}

TEST(a_buffer_records_during_a_walk_and_plays_after_it) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    shoal_commands *commands = new_buffer(world);
    shoal_batch *batch = shoal_query_begin(world, EVERYTHING(world));
    assert_ok(shoal_defer_destroy(commands, entity));
    assert_fails(shoal_commands_play(world, commands), SHOAL_ERROR_ITERATING);
    shoal_batch_end(batch);
    PLAY();
    assert_false(shoal_alive(world, entity));
}

TEST(what_was_not_played_goes_with_the_buffer_or_the_world) {
    shoal_commands *dropped = new_buffer(world);
    DEFER_CREATE(dropped, NUMBER(TEAM, 1));
    DEFER_CREATE(new_buffer(world), NUMBER(TEAM, 2));
    assert_ok(shoal_commands_destroy(world, dropped));
    assert_fails(shoal_defer_destroy(dropped, (shoal_entity){0}), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_commands_play(world, dropped), SHOAL_ERROR_INVALID_HANDLE);
    run_frame(world);
    assert_int_equal(world_info(world).entity_count, 0);
}

TEST(another_worlds_buffer_is_refused) {
    Fixture other;
    shoal_commands *commands = new_buffer(fixture_open(&other, (FixtureOptions){0}));
    assert_fails(shoal_commands_play(world, commands), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_commands_destroy(world, commands), SHOAL_ERROR_INVALID_HANDLE);
    fixture_close(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(single_commands_take_effect_at_playback_and_only_once),
        CASE(recording_copies_values_arrays_and_lists),
        CASE(a_large_aligned_value_is_recorded_whole),
        CASE(bulk_commands_take_a_list_or_pick_a_querys_targets_at_playback),
        CASE(removing_a_type_that_is_absent_moves_no_row),
        CASE(the_default_shared_value_is_one_value_by_every_route),
        CASE(of_two_shared_values_for_one_entity_only_the_later_is_in_use),
        CASE(adding_and_removing_in_either_order_is_as_if_called_directly),
        CASE(a_command_whose_target_died_is_quietly_skipped_and_counted),
        CASE(a_command_that_fails_is_reported_and_the_rest_play),
        CASE(recording_checks_its_arguments_and_keeps_nothing_that_is_refused),
        CASE(a_buffer_records_during_a_walk_and_plays_after_it),
        CASE(what_was_not_played_goes_with_the_buffer_or_the_world),
        CASE(another_worlds_buffer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
