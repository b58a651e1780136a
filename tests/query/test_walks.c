/* Walking a query: batches, order, shared filters, groups, and what is refused meanwhile. */
#include "support/shorthand.h"

enum { COUNT = 3000 };
static shoal_entity entities[COUNT], found[COUNT];

static void assert_order(shoal_world *world, shoal_query query, const shoal_entity *expected,
                         uint32_t count) {
    assert_int_equal(walk(world, query, found), count);
    assert_memory_equal(found, expected, count * sizeof *found);
}

TEST(with_no_disabled_rows_a_batch_is_a_whole_chunk) {
    SPAWN(world, COUNT, entities, PLAIN(AWAKE));
    const uint32_t chunks = world_info(world).chunk_count;
    uint32_t index = 0;
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_reads(AWAKE)));
    while (shoal_batch_next(batch)) {
        assert_int_equal(batch->count, chunk_of(world, batch->entities[0]).count);
        assert_int_equal(batch->chunk_index, index++);
        assert_int_equal(batch->chunk_count, chunks);
        assert_int_equal(batch->worker_index, 0);
        assert_null(batch->mask);
    }
    assert_int_equal(index, chunks);
}

TEST(batches_are_the_longest_runs_of_matching_rows) {
    SPAWN(world, 300, entities, PLAIN(AWAKE));
    const uint32_t holes[] = {0, 63, 64, 66, 192, 299};
    for (uint32_t i = 0; i < LENGTH(holes); i++)
        assert_ok(shoal_enable(world, entities[holes[i]], AWAKE, false));
    const uint32_t runs[][2] = {{1, 62}, {65, 1}, {67, 125}, {193, 106}};
    shoal_batch *batch = shoal_query_begin(
        world, QUERY_WITH(world, {shoal_reads(SCORE), shoal_reads(AWAKE)}, .first_rows = true));
    for (uint32_t i = 0, before = 0; i < LENGTH(runs); before += runs[i++][1]) {
        assert_true(shoal_batch_next(batch));
        assert_int_equal(SHOAL_READ(batch, Number, 0)[0], runs[i][0]);
        assert_true(shoal_same(batch->entities[0], entities[runs[i][0]]));
        assert_int_equal(batch->count, runs[i][1]);
        assert_int_equal(batch->first_row, before);
        assert_int_equal(batch->total_count, 300 - LENGTH(holes));
    }
    assert_false(shoal_batch_next(batch));
}

TEST(whole_chunks_come_with_a_mask_unless_no_row_matches) {
    SPAWN(world, COUNT, entities, PLAIN(AWAKE));
    const uint32_t rows = chunk_of(world, entities[0]).count;
    assert_ok(shoal_bulk_enable(world, shoal_listed(entities, rows + 70), AWAKE, false));
    shoal_batch *batch =
        shoal_query_begin(world, QUERY_WITH(world, {shoal_reads(AWAKE)}, .whole_chunks = true));
    assert_true(shoal_batch_next(batch));
    assert_int_equal(batch->chunk_index, 1);
    assert_int_equal(batch->count, rows);
    for (uint32_t i = 0; i < rows; i++) assert_int_equal(row_matches(batch, i), i >= 70);
    assert_true(shoal_batch_next(batch));
    assert_non_null(batch->mask);
    shoal_batch_end(batch);
}

TEST(a_chunks_batches_come_from_the_mask_taken_on_entry) {
    SPAWN(world, 5, entities, PLAIN(AWAKE));
    assert_ok(shoal_enable(world, entities[1], AWAKE, false));
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_writes(AWAKE)));
    assert_true(shoal_batch_next(batch));
    assert_ok(shoal_enable(world, entities[1], AWAKE, true));
    assert_ok(shoal_enable(world, entities[3], AWAKE, false));
    assert_true(shoal_batch_next(batch));
    assert_true(shoal_same(batch->entities[0], entities[2]));
    assert_int_equal(batch->count, 3);
    assert_false(shoal_batch_next(batch));
}

TEST(partitions_go_in_the_order_in_which_they_became_occupied) {
    const shoal_query early = QUERY(world, shoal_reads(TEAM));
    const shoal_entity first = CREATE(world, NUMBER(TEAM, 9));
    entities[0] = CREATE(world, NUMBER(TEAM, 5), PLAIN(RED));
    entities[1] = CREATE(world, NUMBER(TEAM, 1));
    entities[2] = CREATE(world, NUMBER(TEAM, 5), PLAIN(POSITION));
    assert_order(world, early, (shoal_entity[]){first, entities[0], entities[1], entities[2]}, 4);
    assert_ok(shoal_destroy(world, first));
    entities[3] = CREATE(world, NUMBER(TEAM, 9));
    assert_order(world, early, entities, 4);
    assert_ok(shoal_world_trim(world));
    assert_order(world, early, entities, 4);
    assert_order(world, QUERY(world, shoal_reads(TEAM)), entities, 4);
}

TEST(order_does_not_depend_on_empty_archetypes) {
    assert_ok(shoal_destroy(world, CREATE(world, PLAIN(BLUE), NUMBER(TEAM, 1))));
    entities[0] = CREATE(world, PLAIN(RED), NUMBER(TEAM, 1));
    entities[1] = CREATE(world, PLAIN(BLUE), NUMBER(TEAM, 1));
    assert_order(world, EVERYTHING(world), entities, 2);
    assert_order(world, QUERY_WITH(world, .filters = {NUMBER(TEAM, 1)}), entities, 2);
}

TEST(shared_filters_must_all_hold_and_can_be_replaced) {
    const shoal_query query = QUERY_WITH(world, {shoal_reads(SCORE), shoal_without(RED)},
                                         {NUMBER(TEAM, 1), NUMBER(LAYER, 2)});
    assert_int_equal(walk(world, query, NULL), 0);
    SPAWN(world, 1, entities, NUMBER(TEAM, 1), NUMBER(LAYER, 2));
    SPAWN(world, 2, NULL, NUMBER(TEAM, 1), NUMBER(LAYER, 1));
    SPAWN(world, 4, NULL, NUMBER(TEAM, 2), NUMBER(LAYER, 2));
    SPAWN(world, 8, NULL, NUMBER(TEAM, 1));
    SPAWN(world, 16, NULL, NOTHING);
    SPAWN(world, 32, NULL, NUMBER(TEAM, 1), NUMBER(LAYER, 2), PLAIN(RED));
    assert_order(world, query, entities, 1);
    assert_ok(shoal_query_filter(world, query, &NUMBER(TEAM, 1), 1));
    assert_int_equal(walk(world, query, NULL), 1 + 2 + 8);
    const shoal_value many[SHOAL_MAX_FILTERS + 1] = {PLAIN(TEAM)};
    assert_fails(shoal_query_filter(world, query, many, LENGTH(many)), SHOAL_ERROR_LIMIT);
    assert_fails(shoal_query_filter(world, query, &NUMBER(SCORE, 1), 1), SHOAL_ERROR_WRONG_KIND);
    assert_int_equal(walk(world, query, NULL), 1 + 2 + 8);
    assert_ok(shoal_query_filter(world, query, NULL, 0));
    assert_int_equal(walk(world, query, NULL), 31);
}

TEST(a_filter_follows_its_value_out_of_use_and_back) {
    const shoal_entity entity = CREATE(world, NUMBER(TEAM, 1));
    const shoal_query query = QUERY_WITH(
        world, .filters = {SHOAL_VALUE_AT(TEAM, SHOAL_GET(world, Number, entity, TEAM))});
    assert_int_equal(walk(world, query, NULL), 1);
    assert_ok(shoal_destroy(world, entity));
    CREATE(world, NUMBER(TEAM, 2));
    assert_int_equal(walk(world, query, NULL), 0);
    entities[0] = CREATE(world, NUMBER(TEAM, 1));
    assert_order(world, query, entities, 1);
}

TEST(groups_bring_a_values_chunks_together_across_archetypes) {
    const Number teams[] = {7, 3, 5};
    const shoal_component types[] = {RED, POSITION, LAYER};
    SPAWN(world, 10, NULL, NOTHING);
    for (uint32_t i = 0; i < 9; i++)
        SPAWN(world, 1000, NULL, NUMBER(TEAM, teams[i % 3]), PLAIN(types[i / 3]));
    shoal_batch *batch = shoal_query_begin(
        world, QUERY_WITH(world, {shoal_optional(shoal_reads(TEAM))}, .group_by = TEAM));
    uint32_t rows[3] = {0}, group = 0;
    while (shoal_batch_next(batch)) {
        assert_in_range(batch->group_index, group, 2);
        group = batch->group_index;
        assert_int_equal(*SHOAL_READ_SHARED(batch, Number, 0), teams[group]);
        rows[group] += batch->count;
    }
    for (uint32_t i = 0; i < 3; i++) assert_int_equal(rows[i], 3000);
}

TEST(structural_changes_are_refused_until_the_last_walk_ends) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE), PLAIN(TEAM));
    const shoal_query query = QUERY(world, shoal_reads(SCORE));
    const shoal_targets targets = shoal_listed(&entity, 1);
    const shoal_status status = SHOAL_ERROR_ITERATING;
    shoal_batch *batch = shoal_query_begin(world, query);
    assert_true(shoal_batch_next(batch));
    assert_int_equal(walk(world, query, NULL), 1);
    assert_refused(shoal_create(world, NULL, 0).generation, status);
    assert_fails(shoal_spawn(world, &(shoal_spawn_desc){1}), status);
    assert_fails(shoal_destroy(world, entity), status);
    assert_fails(shoal_add(world, entity, PLAIN(RED)), status);
    assert_mentions("command");
    assert_fails(shoal_remove(world, entity, SCORE), status);
    assert_fails(shoal_set(world, entity, NUMBER(TEAM, 1)), status);
    assert_fails(shoal_bulk_destroy(world, targets), status);
    assert_fails(shoal_bulk_add(world, targets, PLAIN(RED)), status);
    assert_fails(shoal_bulk_remove(world, targets, SCORE), status);
    assert_fails(shoal_bulk_set(world, targets, NUMBER(TEAM, 1)), status);
    assert_fails(shoal_world_clear(world), status);
    assert_fails(shoal_world_compact(world), status);
    assert_fails(shoal_world_trim(world), status);
    assert_fails(shoal_query_destroy(world, query), status);
    assert_fails(shoal_query_filter(world, query, NULL, 0), status);
    assert_ok(shoal_set(world, entity, NUMBER(SCORE, 1)));
    assert_ok(shoal_bulk_set(world, targets, NUMBER(SCORE, 2)));
    assert_int_equal(SHOAL_READ(batch, Number, 0)[0], 2);
    shoal_batch_end(batch);
    assert_ok(shoal_destroy(world, entity));
}

TEST(walks_nest_and_keep_their_own_places) {
    for (uint32_t i = 0; i < 5; i++) SPAWN(world, 1, NULL, NUMBER(TEAM, i));
    const shoal_query query = QUERY(world, shoal_reads(TEAM));
    shoal_batch *outer = shoal_query_begin(world, query);
    Number pairs = 0;
    while (shoal_batch_next(outer)) {
        shoal_batch *inner = shoal_query_begin(world, query);
        while (shoal_batch_next(inner))
            assert_int_equal(*SHOAL_READ_SHARED(outer, Number, 0) * 5 +
                                 *SHOAL_READ_SHARED(inner, Number, 0),
                             pairs++);
        shoal_batch_end(inner);
        for (uint32_t i = 0; i < 20; i++) QUERY(world, shoal_reads(SCORE));
    }
    assert_int_equal(pairs, 25);
}

TEST(a_null_or_finished_walk_is_over) {
    assert_false(shoal_batch_next(NULL));
    shoal_batch_end(NULL);
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_reads(SCORE)));
    assert_false(shoal_batch_next(batch));
    shoal_batch_end(batch);
    CREATE(world, PLAIN(SCORE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(with_no_disabled_rows_a_batch_is_a_whole_chunk),
        CASE(batches_are_the_longest_runs_of_matching_rows),
        CASE(whole_chunks_come_with_a_mask_unless_no_row_matches),
        CASE(a_chunks_batches_come_from_the_mask_taken_on_entry),
        CASE(partitions_go_in_the_order_in_which_they_became_occupied),
        CASE(order_does_not_depend_on_empty_archetypes),
        CASE(shared_filters_must_all_hold_and_can_be_replaced),
        CASE(a_filter_follows_its_value_out_of_use_and_back),
        CASE(groups_bring_a_values_chunks_together_across_archetypes),
        CASE(structural_changes_are_refused_until_the_last_walk_ends),
        CASE(walks_nest_and_keep_their_own_places),
        CASE(a_null_or_finished_walk_is_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
