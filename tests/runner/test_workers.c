#include "table.h"

static void two_workers_that_share_everything_give_the_same_game(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        Table table;
        table_open(&table, (shoal_world_desc){.workers = i + 1, .inline_nanoseconds = 1}, 4, true);
        table_play(&table, 1000, (Controls){0});
        hashes[i] = shoal_world_hash(table.runner.world);
        table_close(&table);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_workers_that_share_everything_give_the_same_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
