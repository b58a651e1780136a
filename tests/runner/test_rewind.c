#include "table.h"

enum { FRAMES = 600, KEPT = RUNNER_CHECKPOINTS * FRAMES_PER_CHECKPOINT };

typedef struct {
    uint64_t hash, points;
} Moment;

static Moment now(const Table *table) {
    return (Moment){shoal_world_hash(table->runner.world), table->board.score.points};
}

static void expect_moment(const Table *table, Moment expected) {
    const Moment actual = now(table);
    assert_int_equal(actual.hash, expected.hash);
    assert_int_equal(actual.points, expected.points);
}

static void rewinding_and_replaying_meet_the_same_states_and_scores(void **state) {
    (void)state;
    static Moment moments[FRAMES + 1];
    Table table;
    table_open(&table, (shoal_world_desc){0}, 1, true);
    for (int frame = 1; frame <= FRAMES; frame++) {
        table_play(&table, 1, (Controls){0});
        moments[frame] = now(&table);
    }
    for (int pass = 0; pass < 2; pass++) {
        int frame = FRAMES;
        while (runner_rewind(&table.runner)) {
            frame -= FRAMES_PER_CHECKPOINT;
            assert_true(frame >= FRAMES - KEPT);
            expect_moment(&table, moments[frame]);
        }
        assert_int_equal(frame, FRAMES - KEPT);
        assert_true(table.board.score.points < table.board.best);
        table_play(&table, KEPT, (Controls){0});
        expect_moment(&table, moments[FRAMES]);
    }
    table_close(&table);
}

static void a_crash_can_be_undone_long_afterwards(void **state) {
    (void)state;
    Table table;
    table_open(&table, (shoal_world_desc){0}, 1, false);
    runner_place(&table.runner, PREFAB_CRATES, 0, 0, -10);
    table_play(&table, 2 * KEPT, (Controls){0});
    assert_int_equal(runner_game(&table.runner)->phase, PHASE_OVER);
    for (int i = 0; i < 8; i++) assert_true(runner_rewind(&table.runner));
    table_play(&table, 60, (Controls){.steer = -1});
    assert_int_equal(runner_game(&table.runner)->phase, PHASE_RUNNING);
    table_close(&table);
}

static void there_is_nothing_to_rewind_at_the_start(void **state) {
    (void)state;
    Table table;
    table_open(&table, (shoal_world_desc){0}, 1, false);
    const Moment start = now(&table);
    assert_false(runner_rewind(&table.runner));
    expect_moment(&table, start);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_and_replaying_meet_the_same_states_and_scores),
        cmocka_unit_test(a_crash_can_be_undone_long_afterwards),
        cmocka_unit_test(there_is_nothing_to_rewind_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
