/* What the simulation's files offer each other. */
#ifndef RUNNER_PARTS_H
#define RUNNER_PARTS_H

#include "assets.h"
#include "common/random.h"
#include "runner.h"

#include <cglm/cglm.h>

#define JUMP_SECONDS 0.62f
#define JUMP_HEIGHT 1.7f
#define REACH 0.8f /* The player touches what is this near along the track. */
#define TURN (2 * GLM_PIf)

/* A seed's sequences of random numbers. Each run's track has its own. */
enum { SEQUENCE_SCENERY, SEQUENCE_FIRST_TRACK };

/* Each adds its systems, which run in the order of these calls. */
void autopilot_setup(Runner *runner);
void game_setup(Runner *runner);
void player_setup(Runner *runner);
void motion_setup(Runner *runner);
void sparks_setup(Runner *runner);
void track_setup(Runner *runner);
void scenery_setup(Runner *runner);
void objects_setup(Runner *runner);
void character_setup(Runner *runner);
void score_setup(Runner *runner);

/* Creates each system of an array. */
#define ADD_SYSTEMS(runner, systems)                                          \
    for (size_t each = 0; each < sizeof(systems) / sizeof *(systems); each++) \
    shoal_system_create((runner)->world, &(systems)[each])

/* An entity with a transform. It is drawn unless `mesh` is null. */
shoal_entity create_visible(const Runner *runner, const shoal_render_mesh *mesh);

void prefabs_create(const Runner *runner, shoal_entity prefabs[PREFABS]);
shoal_entity character_create(const Runner *runner);

/* Clears the track and starts that of the game's current run. */
void track_restart(const Runner *runner);

/* Lays scenery up to the horizon. */
void scenery_extend(const Runner *runner);

/* Destroys an object in a shower of sparks. */
void burst(const Runner *runner, shoal_entity object);

/* Call it before each frame. */
void history_record(Runner *runner);

/* Moves `value` towards `goal` by at most `step`. */
static inline float approach(float value, float goal, float step) {
    return glm_clamp(goal, value - step, value + step);
}

#endif
