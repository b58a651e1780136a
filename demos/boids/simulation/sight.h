/* What a fish sees of the others, through a shoal_space of all fish. */
#ifndef BOIDS_SIGHT_H
#define BOIDS_SIGHT_H

#include <cglm/struct.h>
#include <shoal/shoal.h>
#include <shoal/space.h>

/** How far a fish sees. */
#define SIGHT 1.6f

/** The space's columns, looked up once for a batch. */
typedef struct fish_columns {
    const shoal_space *space;
    const float *velocity[3];
    const int32_t *species;
} fish_columns;

/** Sums over the other fish in sight. Kin are those of the same species. */
typedef struct fish_in_sight {
    float kin;
    vec3s kin_offset, kin_velocity;
    /** Away from each fish of any species, by its offset times (1 - (distance / sight)^2)^2. */
    vec3s push;
} fish_in_sight;

fish_columns sight_columns(const shoal_space *space);

/** Passes over fish at exactly this position, such as the one that asks. */
fish_in_sight sight_look(const fish_columns *fish, vec3s position, uint32_t species);

#endif
