/* Creating and destroying entities, and the life of their handles. */
#include "support/shorthand.h"

enum { MANY = 20000 };
static shoal_entity old[MANY], fresh[MANY];

TEST(an_entity_may_have_no_components) {
    const shoal_entity entity = create_entity(world, NULL, 0);
    assert_false(shoal_has(world, entity, SCORE));
    assert_ok(shoal_add(world, entity, NUMBER(SCORE, 4)));
    assert_ok(shoal_remove(world, entity, SCORE));
    assert_true(shoal_alive(world, entity));
    assert_int_equal(archetype_info(world, entity).component_count, 0);
}

TEST(handles_are_the_same_only_in_index_and_generation) {
    assert_true(shoal_same((shoal_entity){1, 2}, (shoal_entity){1, 2}));
    assert_false(shoal_same((shoal_entity){1, 2}, (shoal_entity){1, 3}));
    assert_false(shoal_same((shoal_entity){1, 2}, (shoal_entity){2, 2}));
}

TEST(dead_handles_read_quietly_and_refuse_writes) {
    const shoal_entity destroyed = CREATE(world, PLAIN(SHIELD));
    assert_ok(shoal_destroy(world, destroyed));
    const shoal_entity heir = CREATE(world, NUMBER(SHIELD, 7));
    assert_int_equal(heir.index, destroyed.index);
    const shoal_entity dead[] = {destroyed,
                                 {0},
                                 {heir.index, heir.generation + 1},
                                 {heir.index + 1, 0},
                                 {heir.index + 1, 1},
                                 {UINT32_MAX, 1}};
    for (uint32_t i = 0; i < LENGTH(dead); i++) {
        assert_false(shoal_alive(world, dead[i]));
        assert_false(shoal_has(world, dead[i], SHIELD));
        assert_false(shoal_enabled(world, dead[i], SHIELD));
        assert_null(SHOAL_GET(world, Number, dead[i], SHIELD));
        assert_null(SHOAL_MODIFY(world, Number, dead[i], SHIELD));
        assert_ok(shoal_remove(world, dead[i], SHIELD));
        assert_ok(shoal_destroy(world, dead[i]));
        assert_reported(SHOAL_OK);
        assert_fails(shoal_add(world, dead[i], PLAIN(RED)), SHOAL_ERROR_DEAD_ENTITY);
        assert_fails(shoal_set(world, dead[i], NUMBER(SHIELD, 1)), SHOAL_ERROR_DEAD_ENTITY);
        assert_fails(shoal_enable(world, dead[i], SHIELD, false), SHOAL_ERROR_DEAD_ENTITY);
    }
    assert_number(world, heir, SHIELD, 7);
    assert_true(shoal_enabled(world, heir, SHIELD));
}

TEST(a_free_slot_is_dead_under_every_generation) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    assert_ok(shoal_destroy(world, entity));
    for (uint32_t generation = 0; generation < 8; generation++) {
        assert_false(shoal_alive(world, (shoal_entity){entity.index, generation}));
        assert_null(SHOAL_GET(world, Number, ((shoal_entity){entity.index, generation}), SCORE));
    }
}

typedef enum Route { ONE_BY_ONE, BY_LIST, BY_QUERY, BY_CLEAR, ROUTE_COUNT } Route;

static void destroy_all(shoal_world *world, const shoal_entity *entities, Route route) {
    if (route == ONE_BY_ONE)
        for (uint32_t i = 0; i < MANY; i++) assert_ok(shoal_destroy(world, entities[i]));
    if (route == BY_LIST) assert_ok(shoal_bulk_destroy(world, shoal_listed(entities, MANY)));
    if (route == BY_QUERY)
        assert_ok(shoal_bulk_destroy(world, shoal_matching(QUERY(world, shoal_reads(SCORE)))));
    if (route == BY_CLEAR) assert_ok(shoal_world_clear(world));
    assert_int_equal(world_info(world).entity_count, 0);
}

TEST(destroyed_handles_stay_dead_through_clear_trim_and_reuse) {
    SPAWN(world, MANY, old, PLAIN(RED));
    for (uint32_t round = 0; round < 2 * ROUTE_COUNT; round++) {
        destroy_all(world, round ? fresh : old, (Route)(round / 2));
        if (round % 2 == 0) assert_ok(shoal_world_trim(world));
        assert_ok(shoal_world_validate(world));
        const shoal_entity previous = fresh[MANY / 2];
        SPAWN(world, MANY, fresh, PLAIN(RED));
        assert_scores(world, fresh, MANY);
        assert_false(shoal_alive(world, previous));
        for (uint32_t i = 0; i < MANY; i++) assert_false(shoal_alive(world, old[i]));
    }
}

TEST(survivors_outlive_a_trim_of_the_pages_around_them) {
    SPAWN(world, MANY, old, PLAIN(RED));
    for (uint32_t i = 0; i < MANY; i++)
        if (i % 9999) assert_ok(shoal_destroy(world, old[i]));
    assert_ok(shoal_world_trim(world));
    for (uint32_t i = 0; i < MANY; i++) fresh[i] = CREATE(world, NUMBER(SCORE, i));
    assert_scores(world, fresh, MANY);
    for (uint32_t i = 0; i < MANY; i++) {
        assert_int_equal(shoal_alive(world, old[i]), i % 9999 == 0);
        if (i % 9999 == 0) assert_number(world, old[i], SCORE, i);
    }
}

TEST(removal_fills_the_hole_with_the_last_row) {
    SPAWN(world, 10, old, PLAIN(RED));
    assert_ok(shoal_destroy(world, old[2]));
    assert_int_equal(row_of(world, old[9]), 2);
    assert_ok(shoal_remove(world, old[0], RED));
    assert_int_equal(row_of(world, old[8]), 0);
    assert_int_equal(row_of(world, old[3]), 3);
    assert_number(world, old[9], SCORE, 9);
    assert_number(world, old[8], SCORE, 8);
}

TEST(an_emptied_chunk_is_freed) {
    SPAWN(world, 3000, old, PLAIN(RED));
    const uint32_t chunks = world_info(world).chunk_count;
    const uint32_t rows = chunk_of(world, old[0]).count;
    for (uint32_t i = 0; i < rows; i++) assert_ok(shoal_destroy(world, old[i]));
    assert_int_equal(world_info(world).chunk_count, chunks - 1);
}

TEST(spawn_takes_values_defaults_and_arrays) {
    static Position positions[2000];
    for (uint32_t i = 0; i < LENGTH(positions); i++) positions[i] = (Position){(float)i, 1, 2};
    assert_ok(shoal_spawn(
        world, &(shoal_spawn_desc){.count = LENGTH(positions),
                                   .values = {NUMBER(SCORE, 3), PLAIN(HEALTH), PLAIN(AMMO),
                                              NUMBER(TEAM, 4), NUMBER(TILE, 5), PLAIN(RED)},
                                   .arrays = {SHOAL_ARRAY(POSITION, positions)},
                                   .entities = old}));
    for (uint32_t i = 0; i < LENGTH(positions); i++) {
        assert_memory_equal(SHOAL_GET(world, Position, old[i], POSITION), &positions[i],
                            sizeof(Position));
        assert_number(world, old[i], SCORE, 3);
        assert_number(world, old[i], HEALTH, HEALTH_DEFAULT);
        assert_number(world, old[i], AMMO, 0);
        assert_number(world, old[i], TEAM, 4);
        assert_number(world, old[i], TILE, 5);
        assert_true(shoal_has(world, old[i], RED));
    }
}

TEST(spawning_none_leaves_nothing_behind) {
    SPAWN(world, 0, NULL, NUMBER(TEAM, 1));
    const shoal_world_info info = world_info(world);
    assert_int_equal(info.entity_count + info.chunk_count + info.shared_value_count, 0);
}

TEST(bad_creations_are_refused_whole) {
    const Number numbers[2] = {0};
    const struct {
        shoal_status status;
        shoal_spawn_desc desc;
    } cases[] = {
        {SHOAL_ERROR_LIMIT, {SHOAL_MAX_ENTITIES + 1u}},
        {SHOAL_ERROR_INVALID_HANDLE, {2, {NUMBER(TEAM, 1), {.component = {9999}}}}},
        {SHOAL_ERROR_WRONG_KIND, {2, {NUMBER(TEAM, 1), PLAIN(GRAVITY)}}},
        {SHOAL_ERROR_WRONG_TYPE, {2, {NUMBER(TEAM, 1), NUMBER(POSITION, 1)}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {2, {NUMBER(TEAM, 1), NUMBER(TEAM, 2)}}},
        {SHOAL_ERROR_WRONG_TYPE, {2, .arrays = {SHOAL_ARRAY(POSITION, numbers)}}},
        {SHOAL_ERROR_WRONG_KIND, {2, .arrays = {SHOAL_ARRAY(TEAM, numbers)}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {2, .arrays = {{SCORE, sizeof(Number), NULL}}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {2, {PLAIN(SCORE)}, {SHOAL_ARRAY(SCORE, numbers)}}},
    };
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        const shoal_spawn_desc *desc = &cases[i].desc;
        assert_fails(shoal_spawn(world, desc), cases[i].status);
        if (desc->values[1].component.id)
            assert_refused(shoal_create(world, desc->values, 2).generation, cases[i].status);
    }
    assert_fails(shoal_spawn(world, &(shoal_spawn_desc){1, {NOTHING, PLAIN(RED)}}),
                 SHOAL_ERROR_INVALID_HANDLE);
    const shoal_spawn_desc ends_in_null = {1, {PLAIN(RED), PLAIN((shoal_component){0})}};
    assert_fails(shoal_spawn(world, &ends_in_null), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_spawn(world, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(shoal_create(world, NULL, 1).generation, SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(world_info(world).entity_count + world_info(world).shared_value_count, 0);
}

TEST(the_creating_macros_count_their_values_and_evaluate_each_once) {
    Number next = 1;
    shoal_commands *commands = shoal_commands_create(world);
    const shoal_entity now = SHOAL_CREATE(world, PLAIN(RED), NUMBER(SCORE, next++));
    const shoal_entity later = SHOAL_DEFER_CREATE(commands, NUMBER(SCORE, next++));
    assert_ok(shoal_commands_play(world, commands));
    assert_true(shoal_has(world, now, RED));
    assert_number(world, now, SCORE, 1);
    assert_number(world, shoal_commands_resolve(commands, later), SCORE, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_entity_may_have_no_components),
        CASE(handles_are_the_same_only_in_index_and_generation),
        CASE(dead_handles_read_quietly_and_refuse_writes),
        CASE(a_free_slot_is_dead_under_every_generation),
        CASE(destroyed_handles_stay_dead_through_clear_trim_and_reuse),
        CASE(survivors_outlive_a_trim_of_the_pages_around_them),
        CASE(removal_fills_the_hole_with_the_last_row),
        CASE(an_emptied_chunk_is_freed),
        CASE(spawn_takes_values_defaults_and_arrays),
        CASE(spawning_none_leaves_nothing_behind),
        CASE(the_creating_macros_count_their_values_and_evaluate_each_once),
        CASE(bad_creations_are_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
