/* A world with the boids simulation, in which any reported error fails the test. */
#ifndef TESTS_BOIDS_AQUARIUM_H
#define TESTS_BOIDS_AQUARIUM_H

#include "simulation/systems.h"
#include "support/check.h"

/* Empty, in a tank that reaches `reach` from the origin each way. All work is shared out. */
void aquarium_open(boids_simulation *boids, uint32_t workers, float reach);
void aquarium_close(boids_simulation *boids);
void aquarium_run(const boids_simulation *boids, uint32_t frames);

/* Creatures without a target. */
shoal_entity aquarium_add(const boids_simulation *boids, shoal_entity prefab, vec3s position,
                          vec3s velocity);

/* A point in the cube that reaches this far from the origin. */
vec3s random_point(uint64_t *random, float reach);

vec3s position_of(const boids_simulation *boids, shoal_entity entity);
vec3s velocity_of(const boids_simulation *boids, shoal_entity entity);

#endif
