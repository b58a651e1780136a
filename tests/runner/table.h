/* A game and its scoreboard, in a world whose errors fail the test. */
#ifndef TESTS_RUNNER_TABLE_H
#define TESTS_RUNNER_TABLE_H

#include "scoreboard.h"
#include "support/check.h"
#include "support/errors.h"

typedef struct {
    Runner runner;
    Scoreboard board;
    ErrorLog errors;
} Table;

/* The first run has begun. `world` holds any options of the test's own. */
void table_open(Table *table, shoal_world_desc world, uint32_t seed, bool autopilot);
void table_close(Table *table);

/* The controls are for the first of the frames. */
void table_play(Table *table, uint32_t frames, Controls controls);

#endif
