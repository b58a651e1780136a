/* An endless runner, without a window. Failures are reported through the world's error callback. */
#ifndef RUNNER_H
#define RUNNER_H

#include "components.h"

#define LANE_WIDTH 2.2f
#define STRETCH_LENGTH 8.0f /* Scenery is laid in pieces this long. */
#define HORIZON_Z (-190.0f) /* Things appear here. */
#define FIRST_PACE 15.0f
#define TOP_PACE 32.0f

enum {
    COIN_POINTS = 10,
    FRAMES_PER_CHECKPOINT = 3,
    /* Give the world this many `checkpoints`. */
    RUNNER_CHECKPOINTS = 120
};

/* A ring of the latest checkpoints. */
typedef struct {
    shoal_checkpoint checkpoints[RUNNER_CHECKPOINTS];
    uint32_t newest, count;
    uint32_t frames_since; /* The newest was taken or restored. */
} History;

/* Handles only. Systems keep its address, so it must not move. */
typedef struct {
    shoal_world *world;
    Types types;
    shoal_query touchables;
    shoal_system publishing;
    History history;
} Runner;

/* Registers the types and systems. An autopilot overrides the controls. */
void runner_setup(Runner *runner, shoal_world *world, bool autopilot);

/* Creates the first entities. Load a snapshot instead to go on with a saved game. */
void runner_populate(Runner *runner, uint32_t seed);

/* Plays one frame. */
shoal_status runner_step(Runner *runner, Controls controls);

/* Goes back to the checkpoint before now. False if there is none left. */
bool runner_rewind(Runner *runner);

/* Tells the subscribers of ScoreChanged the score without playing a frame, as after a load. */
void runner_publish(Runner *runner);

/* Puts a copy of a prefab on the track. */
shoal_entity runner_place(const Runner *runner, Prefab prefab, float x, float y, float z);

const Game *runner_game(const Runner *runner);
const Powers *runner_powers(const Runner *runner);
shoal_entity runner_player(const Runner *runner);

#endif
