/* Change filters. Groups have 1, 2, 4 and 8 rows, so a count tells which chunks passed. */
#include "support/shorthand.h"

enum { GROUPS = 4, ALL = 15 };
static shoal_entity groups[GROUPS][8];

static void spawn_groups(shoal_world *world) {
    for (uint32_t i = 0; i < GROUPS; i++)
        SPAWN(world, 1u << i, groups[i], NUMBER(TEAM, i), PLAIN(SHIELD), PLAIN(TILE));
}

/* Uses up the first walk, which sees everything. */
static shoal_query primed(shoal_world *world, shoal_query query) {
    assert_int_equal(walk(world, query, NULL), ALL);
    assert_int_equal(walk(world, query, NULL), 0);
    return query;
}

static shoal_query watch(shoal_world *world, shoal_component type) {
    return primed(world, QUERY(world, shoal_changed(shoal_even_disabled(shoal_reads(type)))));
}

static uint32_t write_first_term(shoal_world *world, shoal_query query) {
    uint32_t rows = 0;
    shoal_batch *batch = shoal_query_begin(world, query);
    for (; shoal_batch_next(batch); rows += batch->count)
        assert_non_null(SHOAL_WRITE(batch, Number, 0));
    return rows;
}

TEST(every_way_of_writing_stamps_that_column_of_that_chunk) {
    spawn_groups(world);
    const shoal_query other = watch(world, SCORE);
    const shoal_component types[] = {SHIELD, TILE};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        const shoal_query query = watch(world, types[i]);
        assert_ok(shoal_set(world, groups[0][0], NUMBER(types[i], 1)));
        assert_non_null(SHOAL_MODIFY(world, Number, groups[2][0], types[i]));
        assert_int_equal(walk(world, query, NULL), 1 + 4);
        assert_ok(shoal_add(world, groups[1][0], NUMBER(types[i], 1)));
        assert_ok(shoal_bulk_set(world, shoal_listed(groups[3], 1), NUMBER(types[i], 1)));
        assert_int_equal(walk(world, query, NULL), 2 + 8);
    }
    assert_int_equal(walk(world, other, NULL), 0);
}

TEST(writes_through_a_batch_stamp_when_access_is_taken) {
    spawn_groups(world);
    const shoal_query score = watch(world, SCORE), shield = watch(world, SHIELD);
    const shoal_query tile = watch(world, TILE);
    const shoal_query writer = QUERY_WITH(
        world, {shoal_writes(SCORE), shoal_writes(TILE), shoal_lookup(shoal_writes(SHIELD))},
        .whole_chunks = true);
    shoal_batch *batch = shoal_query_begin(world, writer);
    while (shoal_batch_next(batch)) {
        assert_non_null(SHOAL_READ(batch, Number, 0));
        assert_non_null(SHOAL_READ_CHUNK(batch, Number, 1));
        assert_non_null(SHOAL_LOOKUP_READ(batch, Number, 2, groups[0][0]));
        if (batch->count == 1) assert_non_null(SHOAL_WRITE(batch, Number, 0));
        if (batch->count == 2) assert_non_null(SHOAL_WRITE_CHUNK(batch, Number, 1));
        if (batch->count == 4) assert_non_null(SHOAL_LOOKUP_WRITE(batch, Number, 2, groups[3][0]));
    }
    assert_number(world, groups[3][0], SCORE, 0);
    assert_int_equal(walk(world, score, NULL), 1);
    assert_int_equal(walk(world, tile, NULL), 2);
    assert_int_equal(walk(world, shield, NULL), 8);
}

TEST(flipping_a_bit_is_a_write) {
    spawn_groups(world);
    const shoal_query query = watch(world, SHIELD);
    assert_ok(shoal_enable(world, groups[1][0], SHIELD, false));
    assert_ok(shoal_bulk_enable(world, shoal_listed(groups[2], 2), SHIELD, false));
    assert_int_equal(walk(world, query, NULL), 2 + 4);
}

TEST(a_query_sees_others_writes_but_not_its_own) {
    spawn_groups(world);
    const shoal_query first = QUERY(world, shoal_changed(shoal_writes(SCORE)));
    const shoal_query second = QUERY(world, shoal_changed(shoal_writes(SCORE)));
    assert_int_equal(write_first_term(world, first), ALL);
    assert_int_equal(write_first_term(world, first), 0);
    assert_int_equal(write_first_term(world, second), ALL);
    assert_int_equal(write_first_term(world, first), ALL);
    assert_ok(shoal_set(world, groups[1][0], NUMBER(SCORE, 1)));
    assert_int_equal(write_first_term(world, first), 2);
}

TEST(a_write_by_others_during_a_walk_is_seen_by_the_next) {
    spawn_groups(world);
    const shoal_query query = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    shoal_batch *batch = shoal_query_begin(world, query);
    while (shoal_batch_next(batch))
        if (batch->count == 8) assert_ok(shoal_set(world, groups[1][0], NUMBER(SCORE, 1)));
    assert_int_equal(walk(world, query, NULL), 2);
}

TEST(a_nested_walk_takes_no_change_from_the_one_around_it) {
    spawn_groups(world);
    const shoal_query query = QUERY(world, shoal_changed(shoal_reads(SHIELD)));
    uint32_t rows = 0;
    for (shoal_batch *outer = shoal_query_begin(world, query); shoal_batch_next(outer);
         rows += outer->count)
        walk(world, query, NULL);
    assert_int_equal(rows, ALL);
}

TEST(a_walk_that_ends_early_uses_up_nothing) {
    spawn_groups(world);
    const shoal_query query = watch(world, SCORE);
    for (uint32_t i = 1; i < 3; i++) assert_ok(shoal_set(world, groups[i][0], NUMBER(SCORE, 1)));
    shoal_batch *batch = shoal_query_begin(world, query);
    assert_true(shoal_batch_next(batch));
    assert_int_equal(batch->chunk_index, 1);
    assert_int_equal(batch->chunk_count, GROUPS);
    shoal_batch_end(batch);
    assert_int_equal(walk(world, query, NULL), 2 + 4);
}

TEST(any_one_change_filter_suffices_and_the_batch_tells_which) {
    spawn_groups(world);
    const shoal_query query = primed(
        world, QUERY(world, shoal_changed(shoal_reads(SCORE)), shoal_changed(shoal_reads(SHIELD))));
    assert_ok(shoal_set(world, groups[0][0], NUMBER(SCORE, 1)));
    assert_ok(shoal_set(world, groups[2][0], NUMBER(SHIELD, 1)));
    assert_int_equal(shoal_query_count(world, query), 1 + 4);
    shoal_batch *batch = shoal_query_begin(world, query);
    while (shoal_batch_next(batch)) {
        assert_int_equal(shoal_batch_changed(batch, 0), batch->count == 1);
        assert_int_equal(shoal_batch_changed(batch, 1), batch->count == 4);
    }
}

TEST(a_changed_resource_is_seen_by_the_batch) {
    CREATE(world, PLAIN(SCORE));
    const shoal_query query = QUERY(world, shoal_reads(GRAVITY));
    for (uint32_t round = 0; round < 6; round++) {
        if (round == 2) assert_non_null(SHOAL_RESOURCE_MODIFY(world, Number, GRAVITY));
        if (round == 3) assert_non_null(SHOAL_RESOURCE_GET(world, Number, GRAVITY));
        if (round == 4) assert_ok(shoal_resource_set(world, NUMBER(GRAVITY, 1)));
        shoal_batch *batch = shoal_query_begin(world, query);
        assert_true(shoal_batch_next(batch));
        assert_int_equal(shoal_batch_changed(batch, 0), round % 2 == 0);
        assert_false(shoal_batch_next(batch));
    }
}

static bool yields(shoal_world *world, shoal_query query, shoal_entity entity) {
    static shoal_entity found[4000];
    const uint32_t count = walk(world, query, found);
    for (uint32_t i = 0; i < count; i++)
        if (shoal_same(found[i], entity)) return true;
    return false;
}

TEST(a_pending_change_follows_an_entity_that_moves) {
    for (uint32_t route = 0; route < 6; route++) {
        assert_ok(shoal_world_clear(world));
        spawn_groups(world);
        const shoal_query query = watch(world, SCORE);
        const shoal_entity mover = groups[2][0];
        assert_ok(shoal_set(world, mover, NUMBER(SCORE, 1)));
        if (route == 0) assert_ok(shoal_set(world, mover, NUMBER(TEAM, 3)));
        if (route == 1) assert_ok(shoal_add(world, mover, PLAIN(POSITION)));
        if (route == 2) assert_ok(shoal_bulk_set(world, shoal_listed(&mover, 1), NUMBER(TEAM, 3)));
        if (route == 3) assert_ok(shoal_bulk_add(world, shoal_listed(groups[2], 4), PLAIN(RED)));
        if (route == 4) assert_ok(shoal_bulk_remove(world, shoal_listed(groups[2], 4), SHIELD));
        if (route == 5) assert_ok(shoal_bulk_add(world, shoal_matching(query), PLAIN(AWAKE)));
        assert_true(yields(world, query, mover));
    }
}

TEST(a_pending_change_survives_the_arrival_of_an_unchanged_entity) {
    spawn_groups(world);
    const shoal_query query = watch(world, SCORE);
    assert_ok(shoal_set(world, groups[3][0], NUMBER(SCORE, 1)));
    assert_ok(shoal_set(world, groups[1][0], NUMBER(TEAM, 3)));
    assert_int_equal(walk(world, query, NULL), 8 + 1);
}

TEST(another_shared_value_is_a_change_of_the_chunk_that_is_joined) {
    spawn_groups(world);
    const shoal_query query = watch(world, TEAM);
    assert_ok(shoal_set(world, groups[1][0], NUMBER(TEAM, 3)));
    assert_int_equal(walk(world, query, NULL), 8 + 1);
}

TEST(a_pending_change_survives_compaction) {
    static shoal_entity entities[2000];
    SPAWN(world, 2000, entities, NOTHING);
    assert_ok(shoal_bulk_destroy(world, shoal_listed(entities + 1, 1998)));
    const shoal_query query = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    assert_int_equal(walk(world, query, NULL), 2);
    assert_ok(shoal_set(world, entities[1999], NUMBER(SCORE, 1)));
    assert_ok(shoal_world_compact(world));
    assert_true(yields(world, query, entities[1999]));
}

TEST(a_new_value_counts_as_changed) {
    spawn_groups(world);
    const shoal_query query = watch(world, SHIELD);
    assert_true(
        yields(world, query, CREATE(world, PLAIN(SCORE), PLAIN(TEAM), PLAIN(SHIELD), PLAIN(TILE))));
    assert_ok(shoal_remove(world, groups[1][0], SHIELD));
    assert_false(yields(world, query, groups[1][0]));
    assert_ok(shoal_add(world, groups[1][0], PLAIN(SHIELD)));
    assert_true(yields(world, query, groups[1][0]));
}

TEST(the_order_filter_passes_chunks_that_gained_or_lost_rows) {
    spawn_groups(world);
    const shoal_query query = primed(world, QUERY_WITH(world, .order_changed = true));
    assert_ok(shoal_set(world, groups[0][0], NUMBER(SCORE, 1)));
    assert_ok(shoal_destroy(world, groups[3][7]));
    assert_int_equal(walk(world, query, NULL), 7);
    assert_ok(shoal_set(world, groups[2][0], NUMBER(TEAM, 1)));
    assert_int_equal(walk(world, query, NULL), 3 + 3);
    assert_ok(shoal_bulk_destroy(world, shoal_listed(groups[3], 2)));
    assert_int_equal(walk(world, query, NULL), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_way_of_writing_stamps_that_column_of_that_chunk),
        CASE(writes_through_a_batch_stamp_when_access_is_taken),
        CASE(flipping_a_bit_is_a_write),
        CASE(a_query_sees_others_writes_but_not_its_own),
        CASE(a_write_by_others_during_a_walk_is_seen_by_the_next),
        CASE(a_nested_walk_takes_no_change_from_the_one_around_it),
        CASE(a_walk_that_ends_early_uses_up_nothing),
        CASE(any_one_change_filter_suffices_and_the_batch_tells_which),
        CASE(a_changed_resource_is_seen_by_the_batch),
        CASE(a_pending_change_follows_an_entity_that_moves),
        CASE(a_pending_change_survives_the_arrival_of_an_unchanged_entity),
        CASE(another_shared_value_is_a_change_of_the_chunk_that_is_joined),
        CASE(a_pending_change_survives_compaction),
        CASE(a_new_value_counts_as_changed),
        CASE(the_order_filter_passes_chunks_that_gained_or_lost_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
