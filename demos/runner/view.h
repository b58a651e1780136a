/* The light, the camera and the text. */
#ifndef RUNNER_VIEW_H
#define RUNNER_VIEW_H

#include "common/demo.h"
#include "scoreboard.h"

void view_setup(demo_picture *picture);
void view_update(demo_run *run, const Runner *runner, const Scoreboard *board, bool rewinding);

#endif
