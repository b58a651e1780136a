/* How the demo looks. None of it changes what the fish do. */
#ifndef BOIDS_LOOKS_H
#define BOIDS_LOOKS_H

#include "common/demo.h"
#include "simulation/boids.h"

/* Ids of meshes and materials, after the creatures' own. */
enum {
    LOOK_DISTANT_FISH = BOIDS_CREATURES, /* plus the species */
    LOOK_SAND = LOOK_DISTANT_FISH + BOIDS_SHARK,
    LOOK_ROCK,
    LOOK_KELP,
    LOOK_BRANCHING_CORAL,
    LOOK_SPONGE,
    LOOK_CORAL_COLOUR /* the first of CORAL_COLOURS materials */
};
enum { CORAL_COLOURS = 4 };

/* The floor is made of square tiles this wide. */
#define SAND_TILE 80.0f

float sand_height(float x, float z);

/* Meshes and materials. */
bool set_creature_looks(demo_run *run);
bool set_scenery_looks(demo_run *run);

/* Entities for the floor under the tank, and for what grows on it. */
void plant_scenery(demo_run *run, const Tank *tank);

#endif
