/* A sample world with what version 2 added to the format: a switch and a filter that a frame set,
 * entities that entered a query unseen, and siblings whose order is not that of their rows. */
#ifndef TESTS_FORMAT_STEERING_H
#define TESTS_FORMAT_STEERING_H

#include "sample.h"

enum { STEERING_SIBLINGS = 3, STEERING_TEAM = 7 };

typedef struct Steering {
    shoal_world *world;
    shoal_component team;
    shoal_system intro; /* Switches itself off, and filters `of_team`. */
    shoal_query of_team;
    shoal_query entered;                      /* Teams that changed, where Frozen is enabled. */
    shoal_entity siblings[STEERING_SIBLINGS]; /* Of the teams 2, 1 and 0, under the landmark. */
} Steering;

/* Do not move it afterwards. */
void steering_create(Steering *steering, const Sample *sample);
void steering_populate(Steering *steering, const Sample *sample);

#endif
