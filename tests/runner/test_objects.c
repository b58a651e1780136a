/* What each kind of object does, on a track that holds nothing else. */
#include "table.h"

enum { TO_PASS = 40 }; /* Frames until what `ahead` placed is behind the player. */

static int open_empty_track(void **state) {
    static Table table;
    table_open(&table, (shoal_world_desc){.checks = true}, 1, false);
    const Runner *runner = &table.runner;
    shoal_bulk_destroy(runner->world, shoal_matching(runner->touchables));
    SHOAL_RESOURCE_MODIFY(runner->world, Track, runner->types.track)->next_row_z = -1e6f;
    table_play(&table, 30, (Controls){0}); /* Up to speed. */
    *state = &table;
    return 0;
}

static int close_track(void **state) {
    table_close(*state);
    return 0;
}

static shoal_entity ahead(Table *table, Prefab prefab, float lane) {
    const float y = prefab == PREFAB_HURDLE || prefab == PREFAB_CRATES ? 0 : 1;
    return runner_place(&table->runner, prefab, lane * LANE_WIDTH, y, -5);
}

/* Returns whether the object is still there afterwards. */
static bool meet(Table *table, Prefab prefab, float lane, Controls controls) {
    const shoal_entity object = ahead(table, prefab, lane);
    table_play(table, TO_PASS, controls);
    return shoal_alive(table->runner.world, object);
}

static void run_into(Table *table, Prefab prefab) {
    assert_false(meet(table, prefab, 0, (Controls){0}));
}

static Phase phase(const Table *table) {
    return runner_game(&table->runner)->phase;
}

static void a_coin_pays_only_if_touched(void **state) {
    Table *table = *state;
    assert_true(meet(table, PREFAB_COIN, 1, (Controls){0}));
    assert_int_equal(table->board.score.coins, 0);
    run_into(table, PREFAB_COIN);
    assert_int_equal(table->board.score.coins, 1);
    assert_int_equal(table->board.score.points, table->board.score.metres + COIN_POINTS);
}

static void two_hits_on_one_coin_pay_once(void **state) {
    Table *table = *state;
    const Hit hit = {ahead(table, PREFAB_COIN, 1)};
    for (int i = 0; i < 2; i++)
        shoal_send(table->runner.world, SHOAL_VALUE_AT(table->runner.types.hits[KIND_COIN], &hit));
    table_play(table, 1, (Controls){0});
    assert_int_equal(table->board.score.coins, 1);
}

static void an_obstacle_ends_the_run_until_a_restart(void **state) {
    Table *table = *state;
    run_into(table, PREFAB_COIN);
    const shoal_entity hurdle = ahead(table, PREFAB_HURDLE, 0);
    table_play(table, TO_PASS, (Controls){0});
    assert_int_equal(phase(table), PHASE_OVER);
    const uint64_t points = table->board.score.points;
    table_play(table, 30, (Controls){0});
    assert_int_equal(table->board.score.points, points);

    table_play(table, 1, (Controls){.start = true});
    assert_int_equal(phase(table), PHASE_RUNNING);
    assert_false(shoal_alive(table->runner.world, hurdle));
    assert_int_equal(table->board.score.points, 0);
    assert_int_equal(table->board.best, points);
}

static void a_jump_clears_a_hurdle_but_not_crates(void **state) {
    Table *table = *state;
    assert_true(meet(table, PREFAB_HURDLE, 0, (Controls){.jump = true}));
    assert_int_equal(phase(table), PHASE_RUNNING);
    meet(table, PREFAB_CRATES, 0, (Controls){.jump = true});
    assert_int_equal(phase(table), PHASE_OVER);
}

static void steering_dodges_and_stays_on_the_road(void **state) {
    Table *table = *state;
    assert_true(meet(table, PREFAB_CRATES, 0, (Controls){.steer = 1}));
    assert_int_equal(phase(table), PHASE_RUNNING);
    meet(table, PREFAB_CRATES, 1, (Controls){.steer = 1});
    assert_int_equal(phase(table), PHASE_OVER);
}

static void a_shield_takes_one_crash(void **state) {
    Table *table = *state;
    run_into(table, PREFAB_SHIELD);
    run_into(table, PREFAB_CRATES);
    assert_int_equal(phase(table), PHASE_RUNNING);
    meet(table, PREFAB_CRATES, 0, (Controls){0});
    assert_int_equal(phase(table), PHASE_OVER);
}

static void a_magnet_draws_only_coins_until_it_runs_out(void **state) {
    Table *table = *state;
    run_into(table, PREFAB_MAGNET);
    assert_false(meet(table, PREFAB_COIN, 1, (Controls){0}));
    assert_true(meet(table, PREFAB_SHIELD, 1, (Controls){0}));
    table_play(table, 600, (Controls){0});
    assert_true(meet(table, PREFAB_COIN, 1, (Controls){0}));
    assert_int_equal(table->board.score.coins, 1);
}

static void a_boost_hurries_and_smashes_until_it_runs_out(void **state) {
    Table *table = *state;
    const Game *game = runner_game(&table->runner);
    run_into(table, PREFAB_BOOST);
    run_into(table, PREFAB_CRATES);
    run_into(table, PREFAB_HURDLE);
    assert_true(game->speed > 1.5f * game->pace);
    table_play(table, 200, (Controls){0});
    assert_true(game->speed == game->pace);
    meet(table, PREFAB_CRATES, 0, (Controls){0});
    assert_int_equal(phase(table), PHASE_OVER);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_empty_track, close_track)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_coin_pays_only_if_touched),
        TEST(two_hits_on_one_coin_pay_once),
        TEST(an_obstacle_ends_the_run_until_a_restart),
        TEST(a_jump_clears_a_hurdle_but_not_crates),
        TEST(steering_dodges_and_stays_on_the_road),
        TEST(a_shield_takes_one_crash),
        TEST(a_magnet_draws_only_coins_until_it_runs_out),
        TEST(a_boost_hurries_and_smashes_until_it_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
