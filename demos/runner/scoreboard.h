/* The score as shown. It is outside the world, and knows only what it is told as a subscriber. */
#ifndef RUNNER_SCOREBOARD_H
#define RUNNER_SCOREBOARD_H

#include "simulation/runner.h"

typedef struct {
    ScoreChanged score;
    uint64_t best; /* A rewind does not take it back. */
} Scoreboard;

/* The board must last as long as the world. */
void scoreboard_subscribe(Scoreboard *board, const Runner *runner);

#endif
