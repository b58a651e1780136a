/* A change filter passes entities that begin to match, however old their values are. */
#include "support/shorthand.h"

#define WATCHER(world, ...) QUERY(world, shoal_changed(shoal_reads(SCORE)), __VA_ARGS__)

static void assert_seen_once(shoal_world *world, shoal_query watcher, uint32_t rows) {
    assert_int_equal(walk(world, watcher, NULL), rows);
    assert_int_equal(walk(world, watcher, NULL), 0);
}

TEST(gaining_a_required_type_enters_only_the_queries_that_require_it) {
    const shoal_component types[] = {RED, AWAKE, HEALTH, TEAM, TILE};
    for (uint32_t i = 0; i < 2 * LENGTH(types); i++) {
        const shoal_component gained = types[i / 2];
        const shoal_entity entity = CREATE(world, PLAIN(SCORE));
        const shoal_query watchers[] = {
            WATCHER(world, shoal_reads(gained)),
            WATCHER(world, shoal_any(shoal_reads(gained)), shoal_any(shoal_reads(BLUE))),
            WATCHER(world, shoal_optional(shoal_reads(gained)))};
        for (uint32_t j = 0; j < 3; j++) walk(world, watchers[j], NULL);
        assert_ok(i % 2 ? shoal_add(world, entity, PLAIN(gained))
                        : shoal_bulk_add(world, shoal_listed(&entity, 1), PLAIN(gained)));
        for (uint32_t j = 0; j < 3; j++) assert_seen_once(world, watchers[j], j < 2);
        assert_ok(shoal_world_clear(world));
    }
}

TEST(losing_a_type_that_hides_enters) {
    const shoal_component types[] = {RED, AWAKE, HEALTH, shoal_prefab_tag(), shoal_disabled_tag()};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        const shoal_query watcher = WATCHER(world, shoal_without(i < 3 ? types[i] : BLUE));
        const shoal_entity entity = CREATE(world, PLAIN(SCORE), PLAIN(types[i]));
        assert_int_equal(walk(world, watcher, NULL), 0);
        assert_ok(shoal_remove(world, entity, types[i]));
        assert_seen_once(world, watcher, 1);
        assert_ok(shoal_world_clear(world));
    }
}

TEST(an_entry_follows_its_entity_through_further_moves) {
    const shoal_query watcher = WATCHER(world, shoal_reads(AWAKE), shoal_without(RED));
    const shoal_entity red = CREATE(world, PLAIN(SCORE), PLAIN(AWAKE), PLAIN(RED));
    const shoal_entity asleep = CREATE(world, PLAIN(SCORE), PLAIN(AWAKE));
    assert_ok(shoal_enable(world, asleep, AWAKE, false));
    walk(world, watcher, NULL);
    assert_ok(shoal_enable(world, asleep, AWAKE, true));
    assert_ok(shoal_add(world, asleep, NUMBER(TEAM, 1)));
    assert_seen_once(world, watcher, 1);
    assert_ok(shoal_remove(world, red, RED));
    assert_ok(shoal_add(world, red, PLAIN(BLUE)));
    assert_seen_once(world, watcher, 1);
}

TEST(a_flip_enters_in_one_direction_and_a_write_in_none) {
    const shoal_query on = WATCHER(world, shoal_reads(SHIELD)),
                      off = WATCHER(world, shoal_when_disabled(shoal_reads(SHIELD)));
    shoal_entity entities[3];
    SPAWN(world, 3, entities, PLAIN(SHIELD));
    assert_ok(shoal_enable(world, entities[0], SHIELD, false));
    walk(world, on, NULL), walk(world, off, NULL);
    assert_ok(shoal_set(world, entities[1], NUMBER(SHIELD, 1)));
    assert_seen_once(world, on, 0), assert_seen_once(world, off, 0);
    assert_ok(shoal_enable(world, entities[1], SHIELD, false));
    assert_seen_once(world, on, 0), assert_seen_once(world, off, 2);
    assert_ok(shoal_enable(world, entities[1], SHIELD, true));
    assert_seen_once(world, on, 2), assert_seen_once(world, off, 0);
}

TEST(a_row_that_the_walk_itself_enables_is_seen_by_the_next) {
    const shoal_query watcher =
        WATCHER(world, shoal_reads(AWAKE), shoal_lookup(shoal_writes(AWAKE)));
    CREATE(world, PLAIN(SCORE), PLAIN(AWAKE), PLAIN(RED));
    const shoal_entity asleep = CREATE(world, PLAIN(SCORE), PLAIN(AWAKE));
    CREATE(world, PLAIN(SCORE), PLAIN(AWAKE), PLAIN(BLUE));
    assert_ok(shoal_enable(world, asleep, AWAKE, false));
    for (shoal_batch *batch = shoal_query_begin(world, watcher); shoal_batch_next(batch);) {
        if (batch->chunk_index == 2) assert_ok(shoal_lookup_enable(batch, 2, asleep, true));
    }
    assert_seen_once(world, watcher, 1);
}

TEST(a_shared_value_or_a_filter_that_changes_enters) {
    const shoal_query watcher = QUERY_WITH(world, .terms = {shoal_changed(shoal_reads(SCORE))},
                                           .filters = {NUMBER(TEAM, 1)});
    shoal_entity entities[3];
    SPAWN(world, 3, entities, NUMBER(TEAM, 2));
    walk(world, watcher, NULL);
    assert_ok(shoal_set(world, entities[0], NUMBER(TEAM, 1)));
    assert_seen_once(world, watcher, 1);
    assert_ok(shoal_query_filter(world, watcher, &NUMBER(TEAM, 1), 1));
    assert_seen_once(world, watcher, 0);
    assert_ok(shoal_query_filter(world, watcher, &NUMBER(TEAM, 2), 1));
    assert_seen_once(world, watcher, 2);
}

TEST(a_batch_tells_of_values_that_came_with_entering) {
    const shoal_query watcher = WATCHER(world, shoal_reads(RED));
    const shoal_entity entity = CREATE(world, PLAIN(SCORE));
    walk(world, watcher, NULL);
    assert_ok(shoal_add(world, entity, PLAIN(RED)));
    shoal_batch *batch = shoal_query_begin(world, watcher);
    assert_true(shoal_batch_next(batch) && shoal_batch_changed(batch, 0));
    shoal_batch_end(batch);
}

TEST(a_walk_does_not_see_its_own_write_to_a_resource) {
    const shoal_query watcher = WATCHER(world, shoal_changed(shoal_writes(GRAVITY)));
    const shoal_entity first = CREATE(world, PLAIN(SCORE));
    CREATE(world, PLAIN(SCORE), PLAIN(RED));
    for (uint32_t others_wrote = 0; others_wrote < 2; others_wrote++) {
        walk(world, watcher, NULL);
        assert_ok(others_wrote ? shoal_resource_set(world, PLAIN(GRAVITY))
                               : shoal_set(world, first, PLAIN(SCORE)));
        uint32_t rows = 0;
        for (shoal_batch *batch = shoal_query_begin(world, watcher); shoal_batch_next(batch);
             rows++)
            ++*SHOAL_WRITE_RESOURCE(batch, Number, 1);
        assert_int_equal(rows, 1 + others_wrote);
    }
}

TEST(a_walk_gives_no_more_rows_than_it_counted) {
    const shoal_query watcher =
        QUERY_WITH(world, .terms = {shoal_changed(shoal_reads(SCORE))}, .first_rows = true);
    const shoal_entity first = CREATE(world, PLAIN(SCORE)),
                       later = CREATE(world, PLAIN(SCORE), PLAIN(RED));
    walk(world, watcher, NULL);
    assert_ok(shoal_set(world, first, PLAIN(SCORE)));
    for (shoal_batch *batch = shoal_query_begin(world, watcher); shoal_batch_next(batch);) {
        assert_true(batch->first_row + batch->count <= batch->total_count);
        assert_ok(shoal_set(world, later, PLAIN(SCORE)));
    }
    assert_seen_once(world, watcher, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(gaining_a_required_type_enters_only_the_queries_that_require_it),
        CASE(losing_a_type_that_hides_enters),
        CASE(an_entry_follows_its_entity_through_further_moves),
        CASE(a_flip_enters_in_one_direction_and_a_write_in_none),
        CASE(a_row_that_the_walk_itself_enables_is_seen_by_the_next),
        CASE(a_shared_value_or_a_filter_that_changes_enters),
        CASE(a_batch_tells_of_values_that_came_with_entering),
        CASE(a_walk_does_not_see_its_own_write_to_a_resource),
        CASE(a_walk_gives_no_more_rows_than_it_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
