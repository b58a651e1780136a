#include "table.h"

void table_open(Table *table, shoal_world_desc world, uint32_t seed, bool autopilot) {
    *table = (Table){0};
    world.checkpoints = RUNNER_CHECKPOINTS;
    world.on_error = error_log_record;
    world.error_context = &table->errors;
    runner_setup(&table->runner, shoal_world_create(&world), autopilot);
    scoreboard_subscribe(&table->board, &table->runner);
    runner_populate(&table->runner, seed);
    table_play(table, 1, (Controls){.start = true});
}

void table_close(Table *table) {
    shoal_world_validate(table->runner.world);
    shoal_world_destroy(table->runner.world);
    assert_logged(&table->errors, SHOAL_OK);
}

void table_play(Table *table, uint32_t frames, Controls controls) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        runner_step(&table->runner, frame == 0 ? controls : (Controls){0});
        assert_logged(&table->errors, SHOAL_OK);
    }
}
