/* Adding, removing, setting and getting on one entity, and resources. */
#include "support/shorthand.h"

#include <stdio.h>

TEST(an_absent_component_is_quietly_null) {
    const shoal_entity entity = CREATE(world, PLAIN(POSITION));
    const shoal_component absent[] = {SCORE, SHIELD, TEAM, TILE};
    for (uint32_t i = 0; i < LENGTH(absent); i++) {
        assert_null(SHOAL_GET(world, Number, entity, absent[i]));
        assert_false(shoal_has(world, entity, absent[i]));
        assert_false(shoal_enabled(world, entity, absent[i]));
    }
    assert_null(SHOAL_MODIFY(world, Number, entity, SCORE));
}

TEST(add_and_set_treat_values_alike_for_every_kind) {
    const Number seven = 7;
    const struct {
        shoal_component component;
        Number by_default;
    } types[] = {
        {SCORE, 0},
        {HEALTH, HEALTH_DEFAULT},
        {SHIELD, 0},
        {TEAM, 0},
        {TILE, TILE_DEFAULT},
        {SHOAL_COMPONENT(world, Number, .kind = SHOAL_SHARED, .default_value = &seven), seven}};
    const shoal_entity entity = CREATE(world, NUMBER(AMMO, 9));
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        const shoal_component type = types[i].component;
        assert_fails(shoal_set(world, entity, NUMBER(type, 1)), SHOAL_ERROR_MISSING_COMPONENT);
        assert_ok(shoal_add(world, entity, PLAIN(type)));
        assert_number(world, entity, type, types[i].by_default);
        assert_ok(shoal_add(world, entity, NUMBER(type, 5)));
        assert_ok(shoal_add(world, entity, PLAIN(type)));
        assert_number(world, entity, type, 5);
        assert_ok(shoal_set(world, entity, PLAIN(type)));
        assert_number(world, entity, type, types[i].by_default);
        assert_ok(shoal_set(world, entity, NUMBER(type, 6)));
        assert_number(world, entity, type, 6);
        assert_ok(shoal_remove(world, entity, type));
        assert_false(shoal_has(world, entity, type));
        assert_ok(shoal_add(world, entity, PLAIN(type)));
        assert_number(world, entity, type, types[i].by_default);
    }
    assert_number(world, entity, AMMO, 9);
}

TEST(removing_an_absent_type_moves_nothing) {
    shoal_entity entities[2];
    SPAWN(world, 2, entities, NUMBER(LAYER, 1));
    const shoal_query query = QUERY_WITH(world, {shoal_reads(SCORE)}, .order_changed = true);
    assert_int_equal(walk(world, query, NULL), 2);
    const uint64_t hash = shoal_world_hash(world);
    const shoal_component absent[] = {POSITION, SHIELD, TEAM, TILE, RED, AWAKE};
    for (uint32_t i = 0; i < LENGTH(absent); i++) {
        assert_ok(shoal_remove(world, entities[0], absent[i]));
        assert_ok(shoal_remove(world, entities[1], absent[i]));
        assert_ok(shoal_bulk_remove(world, shoal_listed(entities, 1), absent[i]));
        assert_ok(
            shoal_bulk_remove(world, shoal_matching(QUERY(world, shoal_reads(SCORE))), absent[i]));
    }
    assert_scores(world, entities, 2);
    assert_int_equal(row_of(world, entities[0]), 0);
    assert_int_equal(shoal_world_hash(world), hash);
    assert_int_equal(walk(world, query, NULL), 0);
}

static shoal_value score_as(shoal_world *world, shoal_entity entity, shoal_component component) {
    return SHOAL_VALUE_AT(component, SHOAL_GET(world, Number, entity, SCORE));
}

TEST(a_value_may_point_into_the_row_being_moved) {
    const shoal_component types[] = {HEALTH, TEAM, TILE};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        const shoal_entity first = CREATE(world, NUMBER(SCORE, 11));
        const shoal_entity last = CREATE(world, NUMBER(SCORE, 22));
        assert_ok(shoal_add(world, first, score_as(world, first, types[i])));
        assert_number(world, first, types[i], 11);
        assert_ok(shoal_add(world, last, score_as(world, last, types[i])));
        assert_number(world, last, types[i], 22);
        assert_ok(shoal_set(world, last, score_as(world, last, SCORE)));
        assert_number(world, last, SCORE, 22);
    }
}

TEST(a_value_may_point_into_a_chunk_that_grows) {
    const shoal_entity first = CREATE(world, NUMBER(SCORE, 42), NUMBER(HEALTH, 42));
    for (uint32_t i = 0; i < 300; i++) {
        const shoal_entity created = CREATE(world, score_as(world, first, SCORE), PLAIN(HEALTH));
        assert_number(world, created, SCORE, 42);
    }
    for (uint32_t i = 0; i < 1000; i++) {
        const shoal_entity moved = CREATE(world, PLAIN(SCORE));
        assert_ok(shoal_add(world, moved, score_as(world, first, HEALTH)));
        assert_number(world, moved, HEALTH, 42);
    }
}

TEST(bulk_values_and_arrays_may_point_into_the_world) {
    static shoal_entity entities[3000], copies[100];
    SPAWN(world, 100, entities, NOTHING);
    const shoal_array scores = SHOAL_ARRAY(SCORE, SHOAL_GET(world, Number, entities[0], SCORE));
    assert_ok(shoal_spawn(world, &(shoal_spawn_desc){100, .arrays = {scores}, .entities = copies}));
    assert_scores(world, copies, 100);
    assert_ok(shoal_spawn(
        world,
        &(shoal_spawn_desc){3000, {score_as(world, copies[7], SCORE)}, .entities = entities}));
    assert_ok(
        shoal_bulk_add(world, shoal_listed(entities, 3000), score_as(world, entities[0], HEALTH)));
    for (uint32_t i = 0; i < 3000; i++) assert_number(world, entities[i], HEALTH, 7);
}

TEST(a_shared_value_may_point_at_the_one_it_replaces) {
    const shoal_entity entity = CREATE(world, NUMBER(TEAM, 3));
    const Number *team = SHOAL_GET(world, Number, entity, TEAM);
    assert_ok(shoal_set(world, entity, SHOAL_VALUE_AT(TEAM, team)));
    assert_ok(shoal_add(world, entity, SHOAL_VALUE_AT(LAYER, team)));
    assert_number(world, entity, TEAM, 3);
    assert_number(world, entity, LAYER, 3);
}

TEST(misuse_is_named_and_changes_nothing) {
    const shoal_entity entity = CREATE(world, PLAIN(POSITION), PLAIN(TEAM), PLAIN(RED));
    const uint64_t hash = shoal_world_hash(world);
    assert_fails(shoal_add(world, entity, NUMBER(VELOCITY, 1)), SHOAL_ERROR_WRONG_TYPE);
    assert_mentions("shoal_add");
    assert_mentions("Velocity");
    assert_fails(shoal_set(world, entity, NUMBER(POSITION, 1)), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_add(world, entity, NUMBER(BLUE, 1)), SHOAL_ERROR_WRONG_TYPE);
    assert_refused(SHOAL_GET(world, Number, entity, POSITION), SHOAL_ERROR_WRONG_TYPE);
    assert_refused(SHOAL_MODIFY(world, Number, entity, POSITION), SHOAL_ERROR_WRONG_TYPE);
    assert_refused(SHOAL_MODIFY(world, Number, entity, TEAM), SHOAL_ERROR_WRONG_KIND);
    assert_refused(shoal_get(world, entity, RED, 0), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_GET(world, Number, entity, GRAVITY), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_add(world, entity, PLAIN(GRAVITY)), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_enable(world, entity, POSITION, false), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_enable(world, entity, SHIELD, false), SHOAL_ERROR_MISSING_COMPONENT);
    assert_mentions("shoal_enable");
    assert_mentions("Shield");
    assert_int_equal(shoal_world_hash(world), hash);
}

TEST(null_and_unknown_components_are_refused) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    const shoal_component unknown[] = {{0}, {world_info(world).component_count + 1}, {UINT32_MAX}};
    for (uint32_t i = 0; i < LENGTH(unknown); i++) {
        const shoal_status status = SHOAL_ERROR_INVALID_HANDLE;
        assert_fails(shoal_add(world, entity, PLAIN(unknown[i])), status);
        assert_fails(shoal_set(world, entity, PLAIN(unknown[i])), status);
        assert_fails(shoal_remove(world, entity, unknown[i]), status);
        assert_fails(shoal_enable(world, entity, unknown[i], true), status);
        assert_refused(shoal_has(world, entity, unknown[i]), status);
        assert_refused(shoal_enabled(world, entity, unknown[i]), status);
        assert_refused(SHOAL_GET(world, Number, entity, unknown[i]), status);
        assert_refused(SHOAL_MODIFY(world, Number, entity, unknown[i]), status);
        assert_refused(SHOAL_RESOURCE_GET(world, Number, unknown[i]), status);
        assert_refused(shoal_inspect_shared(world, unknown[i], NULL, 0), status);
        assert_refused(shoal_inspect_component(world, unknown[i]), status);
    }
}

TEST(an_entity_holds_types_up_to_the_limit) {
    enum { LIMIT = SHOAL_MAX_TYPES_PER_ENTITY };
    shoal_value values[LIMIT + 1];
    Number numbers[LIMIT + 1];
    const shoal_entity entity = create_entity(world, NULL, 0);
    for (uint32_t i = 0; i <= LIMIT; i++) {
        char name[16];
        snprintf(name, sizeof name, "type %u", i);
        const shoal_kind kinds[] = {SHOAL_DATA, SHOAL_DATA, SHOAL_SHARED, SHOAL_CHUNK};
        numbers[i] = (Number)i;
        values[i] = SHOAL_VALUE_AT(SHOAL_COMPONENT(world, Number, .name = name,
                                                   .kind = kinds[i % 4], .enableable = i % 4 == 1),
                                   &numbers[i]);
        if (i < LIMIT) assert_ok(shoal_add(world, entity, values[i]));
    }
    assert_fails(shoal_add(world, entity, values[LIMIT]), SHOAL_ERROR_LIMIT);
    assert_fails(shoal_bulk_add(world, shoal_listed(&entity, 1), PLAIN(RED)), SHOAL_ERROR_LIMIT);
    assert_refused(shoal_create(world, values, LIMIT + 1).generation, SHOAL_ERROR_LIMIT);
    const shoal_entity twin = create_entity(world, values, LIMIT);
    assert_int_equal(chunk_of(world, twin).id, chunk_of(world, entity).id);
    for (uint32_t i = 0; i < LIMIT; i++) assert_number(world, entity, values[i].component, i);
}

TEST(a_resource_starts_at_its_default_and_never_moves) {
    const Number nine = 9;
    const shoal_component wind =
        SHOAL_COMPONENT(world, Number, .kind = SHOAL_RESOURCE, .default_value = &nine);
    const Number *value = SHOAL_RESOURCE_GET(world, Number, wind);
    assert_int_equal(*value, 9);
    for (uint32_t i = 0; i < 200; i++) {
        char name[16];
        snprintf(name, sizeof name, "resource %u", i);
        SHOAL_COMPONENT(world, Number, .name = name, .kind = SHOAL_RESOURCE);
    }
    assert_ok(shoal_world_trim(world));
    assert_ptr_equal(SHOAL_RESOURCE_MODIFY(world, Number, wind), value);
    assert_ok(shoal_resource_set(world, NUMBER(wind, 3)));
    assert_int_equal(*value, 3);
    assert_ok(shoal_resource_set(world, SHOAL_VALUE_AT(wind, value)));
    assert_int_equal(*value, 3);
}

TEST(resource_calls_check_kind_and_size) {
    assert_refused(SHOAL_RESOURCE_GET(world, Number, SCORE), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_resource_set(world, NUMBER(TEAM, 1)), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_RESOURCE_MODIFY(world, Position, GRAVITY), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_resource_set(world, SHOAL_VALUE(GRAVITY, double, 1)),
                 SHOAL_ERROR_WRONG_TYPE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_absent_component_is_quietly_null),
        CASE(add_and_set_treat_values_alike_for_every_kind),
        CASE(removing_an_absent_type_moves_nothing),
        CASE(a_value_may_point_into_the_row_being_moved),
        CASE(a_value_may_point_into_a_chunk_that_grows),
        CASE(bulk_values_and_arrays_may_point_into_the_world),
        CASE(a_shared_value_may_point_at_the_one_it_replaces),
        CASE(misuse_is_named_and_changes_nothing),
        CASE(null_and_unknown_components_are_refused),
        CASE(an_entity_holds_types_up_to_the_limit),
        CASE(a_resource_starts_at_its_default_and_never_moves),
        CASE(resource_calls_check_kind_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
