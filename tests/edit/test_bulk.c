/* Bulk calls: their targets, and how they leave chunks. */
#include "support/shorthand.h"

enum { MANY = 10000 };
static shoal_entity entities[MANY], others[MANY];

static shoal_targets all_with(shoal_world *world, shoal_component component) {
    return shoal_matching(QUERY(world, shoal_reads(component)));
}

TEST(a_list_may_hold_duplicates_and_dead_handles) {
    SPAWN(world, 5, entities, PLAIN(SHIELD));
    assert_ok(shoal_destroy(world, entities[4]));
    const shoal_entity heir = CREATE(world, PLAIN(SCORE), PLAIN(SHIELD));
    const shoal_entity list[] = {entities[2], entities[4], entities[0],    {0},
                                 entities[2], entities[0], {UINT32_MAX, 1}};
    const shoal_targets targets = shoal_listed(list, LENGTH(list));
    assert_ok(shoal_bulk_add(world, targets, NUMBER(HEALTH, 1)));
    assert_ok(shoal_bulk_set(world, targets, NUMBER(HEALTH, 2)));
    assert_ok(shoal_bulk_enable(world, targets, SHIELD, false));
    assert_int_equal(walk(world, QUERY(world, shoal_when_disabled(shoal_reads(SHIELD))), NULL), 2);
    assert_number(world, entities[2], HEALTH, 2);
    assert_ok(shoal_bulk_remove(world, targets, HEALTH));
    assert_scores(world, entities, 4);
    assert_ok(shoal_bulk_destroy(world, targets));
    assert_true(shoal_alive(world, heir));
    assert_int_equal(world_info(world).entity_count, 3);
}

TEST(duplicates_do_not_make_a_list_pass_for_a_whole_chunk) {
    SPAWN(world, 3, entities, NOTHING);
    const shoal_entity list[] = {entities[0], entities[1], entities[1]};
    assert_ok(shoal_bulk_add(world, shoal_listed(list, 3), PLAIN(RED)));
    assert_false(shoal_has(world, entities[2], RED));
}

TEST(a_list_may_be_a_chunks_own_handles) {
    SPAWN(world, 100, entities, NOTHING);
    const shoal_entity *handles = chunk_of(world, entities[0]).entities;
    assert_ok(shoal_bulk_add(world, shoal_listed(handles, 60), PLAIN(HEALTH)));
    handles = chunk_of(world, entities[0]).entities;
    assert_ok(shoal_bulk_destroy(world, shoal_listed(handles, 40)));
    for (uint32_t i = 0; i < 100; i++) {
        assert_int_equal(shoal_alive(world, entities[i]), i >= 40);
        assert_int_equal(shoal_has(world, entities[i], HEALTH), i >= 40 && i < 60);
    }
}

TEST(no_targets_leave_nothing_behind) {
    assert_ok(shoal_bulk_add(world, shoal_listed(NULL, 0), NUMBER(TEAM, 1)));
    assert_ok(shoal_bulk_add(world, all_with(world, RED), NUMBER(TEAM, 1)));
    assert_ok(shoal_bulk_destroy(world, shoal_listed(NULL, 0)));
    assert_int_equal(world_info(world).shared_value_count, 0);
}

TEST(a_query_picks_its_targets_once_by_filters_and_bits) {
    SPAWN(world, 3000, entities, NUMBER(TEAM, 1), PLAIN(AWAKE));
    SPAWN(world, 3000, others, NUMBER(TEAM, 2), PLAIN(AWAKE));
    for (uint32_t i = 0; i < 3000; i += 3) assert_ok(shoal_enable(world, entities[i], AWAKE, 0));
    const shoal_targets targets =
        shoal_matching(QUERY_WITH(world, {shoal_reads(AWAKE)}, {NUMBER(TEAM, 1)}));
    assert_ok(shoal_bulk_add(world, targets, PLAIN(HEALTH)));
    assert_ok(shoal_bulk_enable(world, targets, AWAKE, false));
    assert_int_equal(walk(world, targets.query, NULL), 0);
    for (uint32_t i = 0; i < 3000; i++) {
        assert_int_equal(shoal_has(world, entities[i], HEALTH), i % 3 != 0);
        assert_false(shoal_has(world, others[i], HEALTH));
    }
}

TEST(one_target_without_the_component_fails_the_whole_call) {
    SPAWN(world, 2000, entities, PLAIN(SHIELD), PLAIN(TEAM), PLAIN(TILE));
    entities[2000] = CREATE(world, PLAIN(SCORE));
    const uint64_t hash = shoal_world_hash(world);
    const shoal_targets forms[] = {shoal_listed(entities, 2001), all_with(world, SCORE)};
    for (uint32_t i = 0; i < LENGTH(forms); i++) {
        const shoal_status missing = SHOAL_ERROR_MISSING_COMPONENT;
        assert_fails(shoal_bulk_set(world, forms[i], NUMBER(SHIELD, 1)), missing);
        assert_fails(shoal_bulk_set(world, forms[i], NUMBER(TEAM, 1)), missing);
        assert_fails(shoal_bulk_set(world, forms[i], NUMBER(TILE, 1)), missing);
        assert_fails(shoal_bulk_enable(world, forms[i], SHIELD, false), missing);
    }
    assert_int_equal(shoal_world_hash(world), hash);
}

TEST(bad_targets_and_values_are_refused) {
    const shoal_targets targets = all_with(world, SCORE);
    CREATE(world, PLAIN(SCORE));
    assert_fails(shoal_bulk_destroy(world, shoal_listed(NULL, 1)), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_bulk_destroy(world, shoal_matching((shoal_query){0})),
                 SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_bulk_add(world, targets, NUMBER(POSITION, 1)), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_bulk_add(world, targets, PLAIN(GRAVITY)), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_bulk_enable(world, targets, SCORE, false), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_bulk_remove(world, targets, (shoal_component){0}),
                 SHOAL_ERROR_INVALID_HANDLE);
    assert_int_equal(walk(world, targets.query, NULL), 1);
}

TEST(chunks_that_join_an_occupied_archetype_leave_it_fit_for_more) {
    const shoal_component types[] = {RED, AWAKE, POSITION, SHIELD, TEAM, TILE};
    for (uint32_t i = 0; i < 2 * LENGTH(types); i++) {
        assert_ok(shoal_world_clear(world));
        SPAWN(world, 100, others, NOTHING);
        SPAWN(world, 4000, entities, PLAIN(types[i / 2]));
        const shoal_targets targets = i % 2 ? all_with(world, SCORE) : shoal_listed(entities, 4000);
        assert_ok(shoal_bulk_remove(world, targets, types[i / 2]));
        for (uint32_t next = 100; next < 2000; next++)
            others[next] = CREATE(world, NUMBER(SCORE, next));
        assert_int_equal(archetype_info(world, others[0]).entity_count, 6000);
        assert_scores(world, entities, 4000);
        assert_scores(world, others, 2000);
        assert_ok(shoal_world_validate(world));
    }
}

TEST(a_trickle_of_bulk_changes_keeps_chunks_well_filled) {
    const shoal_component types[] = {RED, AWAKE, HEALTH, TEAM};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        assert_ok(shoal_world_clear(world));
        const shoal_targets newcomers = all_with(world, types[i]);
        for (uint32_t frame = 0; frame < MANY; frame++) {
            entities[frame] = CREATE(world, NUMBER(SCORE, frame), PLAIN(types[i]));
            assert_ok(shoal_bulk_remove(world, newcomers, types[i]));
        }
        const shoal_archetype_info settled = archetype_info(world, entities[0]);
        assert_in_range(settled.chunk_count, 1, MANY / settled.chunk_capacity + 1);
        assert_true(settled.utilisation > 0.8f);
        assert_scores(world, entities, MANY);
    }
}

TEST(whole_chunks_are_relabelled_where_they_lie) {
    SPAWN(world, MANY, entities, NUMBER(TEAM, 1));
    const Number *score = SHOAL_GET(world, Number, entities[0], SCORE);
    const uint32_t chunks = world_info(world).chunk_count;
    const shoal_targets forms[] = {all_with(world, SCORE), shoal_listed(entities, MANY)};
    for (uint32_t i = 0; i < LENGTH(forms); i++) {
        assert_ok(shoal_bulk_add(world, forms[i], PLAIN(RED)));
        assert_ptr_equal(SHOAL_GET(world, Number, entities[0], SCORE), score);
        assert_ok(shoal_bulk_set(world, forms[i], NUMBER(TEAM, i + 2)));
        assert_ptr_equal(SHOAL_GET(world, Number, entities[0], SCORE), score);
        assert_ok(shoal_bulk_remove(world, forms[i], RED));
        assert_ptr_equal(SHOAL_GET(world, Number, entities[0], SCORE), score);
        assert_int_equal(world_info(world).chunk_count, chunks);
    }
    assert_scores(world, entities, MANY);
}

TEST(adding_by_query_overwrites_where_the_type_is_present) {
    const shoal_component types[] = {TEAM, HEALTH, TILE};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        assert_ok(shoal_world_clear(world));
        SPAWN(world, 2000, entities, NUMBER(types[i], 3));
        SPAWN(world, 2000, entities + 2000, NOTHING);
        SPAWN(world, 10, entities + 4000, NUMBER(types[i], 5));
        assert_ok(shoal_bulk_add(world, all_with(world, SCORE), NUMBER(types[i], 5)));
        for (uint32_t k = 0; k < 4010; k++) assert_number(world, entities[k], types[i], 5);
        assert_int_equal(archetype_info(world, entities[0]).partition_count, 1);
    }
}

TEST(adding_without_a_value_keeps_those_that_are_there) {
    const shoal_component types[] = {TEAM, SHIELD};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        const shoal_entity pair[] = {CREATE(world, NUMBER(types[i], 3)),
                                     create_entity(world, NULL, 0)};
        assert_ok(shoal_bulk_add(world, shoal_listed(pair, 2), PLAIN(types[i])));
        assert_number(world, pair[0], types[i], 3);
        assert_number(world, pair[1], types[i], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_list_may_hold_duplicates_and_dead_handles),
        CASE(duplicates_do_not_make_a_list_pass_for_a_whole_chunk),
        CASE(a_list_may_be_a_chunks_own_handles),
        CASE(no_targets_leave_nothing_behind),
        CASE(a_query_picks_its_targets_once_by_filters_and_bits),
        CASE(one_target_without_the_component_fails_the_whole_call),
        CASE(bad_targets_and_values_are_refused),
        CASE(chunks_that_join_an_occupied_archetype_leave_it_fit_for_more),
        CASE(a_trickle_of_bulk_changes_keeps_chunks_well_filled),
        CASE(whole_chunks_are_relabelled_where_they_lie),
        CASE(adding_by_query_overwrites_where_the_type_is_present),
        CASE(adding_without_a_value_keeps_those_that_are_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
