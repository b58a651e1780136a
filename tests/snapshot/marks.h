/* A moment to go back to, by a snapshot or by a checkpoint, for tests that run with each. */
#ifndef TESTS_SNAPSHOT_MARKS_H
#define TESTS_SNAPSHOT_MARKS_H

#include "saves.h"

typedef struct Mark {
    shoal_checkpoint checkpoint;
    const shoal_load_desc *snapshot;
} Mark;

extern bool by_checkpoint;

Mark mark(shoal_world *world);
void go_back(shoal_world *world, Mark to);

#endif
