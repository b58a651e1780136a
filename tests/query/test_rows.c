/* The loop over a batch's matching rows. */
#include "support/shorthand.h"

enum { COUNT = 3000 };
static shoal_entity entities[COUNT];

static bool is_awake(uint32_t score) {
    return score % 7 == 0 || score % 64 == 63 || score >= COUNT - 200;
}

/* Each row must be the next one that is awake. */
static uint32_t follow_rows(shoal_world *world, shoal_query query) {
    uint32_t expected = 0;
    uint32_t batches = 0;
    for (shoal_batch *batch = shoal_query_begin(world, query); shoal_batch_next(batch); batches++) {
        const Number *scores = SHOAL_READ(batch, Number, 0);
        for (shoal_rows rows = shoal_batch_rows(batch); shoal_rows_next(&rows); expected++) {
            while (!is_awake(expected)) expected++;
            assert_int_equal(scores[rows.row], expected);
        }
    }
    assert_int_equal(expected, COUNT);
    return batches;
}

TEST(it_gives_the_same_rows_with_or_without_whole_chunks) {
    SPAWN(world, COUNT, entities, PLAIN(AWAKE));
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ok(shoal_enable(world, entities[i], AWAKE, is_awake(i)));
    const shoal_query whole =
        QUERY_WITH(world, .terms = {shoal_reads(SCORE), shoal_reads(AWAKE)}, .whole_chunks = true);
    assert_int_equal(follow_rows(world, whole), world_info(world).chunk_count);
    assert_true(follow_rows(world, QUERY(world, shoal_reads(SCORE), shoal_reads(AWAKE))) > 400);
}

TEST(flipping_bits_meanwhile_changes_nothing) {
    SPAWN(world, 130, entities, PLAIN(AWAKE));
    shoal_batch *batch = shoal_query_begin(
        world, QUERY_WITH(world, .terms = {shoal_writes(AWAKE)}, .whole_chunks = true));
    assert_true(shoal_batch_next(batch));
    uint32_t seen = 0;
    for (shoal_rows rows = shoal_batch_rows(batch); shoal_rows_next(&rows); seen++)
        assert_ok(shoal_batch_enable(batch, 0, 129 - rows.row, false));
    assert_int_equal(seen, 130);
    assert_false(shoal_batch_next(batch));
}

TEST(a_null_batch_has_no_rows) {
    shoal_rows rows = shoal_batch_rows(NULL);
    assert_false(shoal_rows_next(&rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(it_gives_the_same_rows_with_or_without_whole_chunks),
        CASE(flipping_bits_meanwhile_changes_nothing),
        CASE(a_null_batch_has_no_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
