/* Long runs. */
#include "table.h"

enum { MINUTE = 3600 };

/* Its powers are taken away, so that every row has to be passed honestly. */
static void the_track_is_passable_at_the_first_and_the_top_pace(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 2; seed++) {
        Table table;
        table_open(&table, (shoal_world_desc){0}, seed, true);
        const Runner *runner = &table.runner;
        for (int frame = 0; frame < 2 * MINUTE; frame++) {
            shoal_resource_set(runner->world, shoal_default(runner->types.powers));
            table_play(&table, 1, (Controls){0});
            assert_int_equal(runner_game(runner)->phase, PHASE_RUNNING);
        }
        assert_true(runner_game(runner)->speed == TOP_PACE);
        assert_true(table.board.score.coins > 100);
        table_close(&table);
    }
}

static void expect_all_near_the_origin(const Runner *runner) {
    const shoal_query_desc placed = {.terms = {shoal_reads(runner->types.transform.position)}};
    shoal_batch *batch =
        shoal_query_begin(runner->world, shoal_query_create(runner->world, &placed));
    while (shoal_batch_next(batch)) {
        const shoal_position *positions = SHOAL_READ(batch, shoal_position, 0);
        for (uint32_t i = 0; i < batch->count; i++)
            assert_true(positions[i].xyz[2] > 1.1f * HORIZON_Z && positions[i].xyz[2] < 30);
    }
}

static void a_long_run_does_not_grow(void **state) {
    (void)state;
    Table table;
    table_open(&table, (shoal_world_desc){0}, 3, true);
    shoal_world_info early, late;
    table_play(&table, MINUTE, (Controls){0});
    shoal_inspect_world(table.runner.world, &early);
    table_play(&table, 3 * MINUTE, (Controls){0});
    shoal_inspect_world(table.runner.world, &late);
    assert_true(table.board.score.metres > 6000);
    assert_in_range(late.entity_count, 100, early.entity_count * 5 / 4);
    assert_in_range(late.peak_bytes, 1, early.peak_bytes * 5 / 4);
    expect_all_near_the_origin(&table.runner);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_track_is_passable_at_the_first_and_the_top_pace),
        cmocka_unit_test(a_long_run_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
