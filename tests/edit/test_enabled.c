/* Enabled bits: how they start, and what they survive. */
#include "support/shorthand.h"

enum { COUNT = 2500 };
static shoal_entity entities[COUNT];

static uint32_t count_disabled(shoal_world *world, shoal_component type) {
    return walk(world, QUERY(world, shoal_when_disabled(shoal_reads(type))), NULL);
}

TEST(a_component_starts_enabled_by_every_route) {
    const shoal_component types[] = {AWAKE, SHIELD};
    const shoal_targets forms[] = {shoal_matching(QUERY(world, shoal_reads(SCORE))),
                                   shoal_listed(entities, COUNT)};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        const shoal_component type = types[i];
        SPAWN(world, COUNT, entities, PLAIN(type));
        for (uint32_t route = 0; route < 3; route++) {
            assert_int_equal(walk(world, QUERY(world, shoal_reads(type)), NULL), COUNT);
            assert_ok(shoal_bulk_enable(world, forms[0], type, false));
            assert_ok(shoal_bulk_remove(world, forms[0], type));
            if (route < 2) assert_ok(shoal_bulk_add(world, forms[route], PLAIN(type)));
            for (uint32_t k = 0; route == 2 && k < COUNT; k++)
                assert_ok(shoal_add(world, entities[k], PLAIN(type)));
        }
        assert_int_equal(count_disabled(world, type), 0);
        assert_ok(shoal_world_clear(world));
    }
}

TEST(a_new_row_does_not_inherit_the_bit_of_the_one_before) {
    SPAWN(world, 100, entities, PLAIN(AWAKE));
    assert_ok(shoal_bulk_enable(world, shoal_listed(entities, 100), AWAKE, false));
    assert_ok(shoal_bulk_destroy(world, shoal_listed(entities + 10, 80)));
    for (uint32_t i = 90; i < 100; i++) assert_ok(shoal_destroy(world, entities[i]));
    CREATE(world, PLAIN(SCORE), PLAIN(AWAKE));
    SPAWN(world, 89, NULL, PLAIN(AWAKE));
    assert_int_equal(count_disabled(world, AWAKE), 10);
}

TEST(a_disabled_component_is_still_present) {
    const shoal_entity entity = CREATE(world, NUMBER(SHIELD, 4), PLAIN(SCORE));
    const Number *shield = SHOAL_GET(world, Number, entity, SHIELD);
    assert_ok(shoal_enable(world, entity, SHIELD, false));
    assert_true(shoal_has(world, entity, SHIELD));
    assert_ptr_equal(SHOAL_GET(world, Number, entity, SHIELD), shield);
    assert_ok(shoal_set(world, entity, NUMBER(SHIELD, 5)));
    assert_number(world, entity, SHIELD, 5);
    assert_ok(shoal_add(world, entity, NUMBER(SHIELD, 6)));
    assert_number(world, entity, SHIELD, 6);
    assert_false(shoal_enabled(world, entity, SHIELD));
    assert_true(shoal_enabled(world, entity, SCORE));
    assert_ok(shoal_remove(world, entity, SHIELD));
    assert_false(shoal_has(world, entity, SHIELD));
}

TEST(setting_a_bit_to_what_it_is_changes_no_count) {
    SPAWN(world, 100, entities, PLAIN(AWAKE));
    for (uint32_t round = 0; round < 2; round++) {
        assert_ok(shoal_enable(world, entities[0], AWAKE, false));
        assert_ok(shoal_enable(world, entities[99], AWAKE, true));
        assert_ok(shoal_bulk_enable(world, shoal_listed(entities, 70), AWAKE, false));
        assert_int_equal(count_disabled(world, AWAKE), 70);
    }
}

static void assert_patterns(shoal_world *world, const shoal_component *types, uint32_t count) {
    for (uint32_t i = 0; i < COUNT; i++) {
        if (!shoal_alive(world, entities[i])) continue;
        assert_number(world, entities[i], SCORE, i);
        for (uint32_t k = 0; k < count; k++)
            assert_int_equal(shoal_enabled(world, entities[i], types[k]), i % types[k].id != 0);
    }
    assert_ok(shoal_world_validate(world));
}

TEST(each_type_keeps_its_own_bits_through_every_move) {
    const shoal_component orders[][3] = {
        {SHIELD, AMMO, AWAKE}, {AMMO, AWAKE, SHIELD}, {AWAKE, SHIELD, AMMO}};
    const shoal_targets all = shoal_matching(QUERY(world, shoal_reads(SCORE)));
    for (uint32_t order = 0; order < LENGTH(orders); order++) {
        const shoal_component *types = orders[order];
        assert_ok(shoal_world_clear(world));
        SPAWN(world, COUNT, entities, PLAIN(SHIELD), PLAIN(AMMO), PLAIN(AWAKE));
        for (uint32_t k = 0; k < 3; k++)
            for (uint32_t i = 0; i < COUNT; i += types[k].id)
                assert_ok(shoal_enable(world, entities[i], types[k], false));
        for (uint32_t i = 0; i < COUNT; i += 11) assert_ok(shoal_destroy(world, entities[i]));
        assert_patterns(world, types, 3);
        for (uint32_t i = 0; i < COUNT; i += 4)
            assert_ok(shoal_remove(world, entities[i], types[2]));
        assert_ok(shoal_bulk_remove(world, all, types[2]));
        assert_patterns(world, types, 2);
        assert_ok(shoal_bulk_add(world, shoal_listed(entities + 70, 1500), PLAIN(POSITION)));
        assert_ok(shoal_bulk_add(world, all, NUMBER(TEAM, 1)));
        assert_ok(shoal_bulk_add(world, all, PLAIN(types[2])));
        assert_ok(shoal_world_compact(world));
        assert_patterns(world, types, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_component_starts_enabled_by_every_route),
        CASE(a_new_row_does_not_inherit_the_bit_of_the_one_before),
        CASE(a_disabled_component_is_still_present),
        CASE(setting_a_bit_to_what_it_is_changes_no_count),
        CASE(each_type_keeps_its_own_bits_through_every_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
