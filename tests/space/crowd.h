/* A space whose points the test also knows, and checks of its searches by brute force. */
#ifndef TESTS_SPACE_CROWD_H
#define TESTS_SPACE_CROWD_H

#include "support/shorthand.h"

#include <math.h>
#include <shoal/space.h>

/* Member i has the SCORE i, which the space carries. */
typedef struct Crowd {
    shoal_world *world;
    shoal_space *space;
    shoal_space_desc desc;
    uint32_t count;
    shoal_entity *entities;
    uint64_t *keys;
    float (*places)[3];
} Crowd;

/* Reopens the fixture, and fills in the name, the position and what is carried. */
Crowd crowd_open(Fixture *fixture, uint32_t workers, shoal_space_desc desc);
void crowd_close(Crowd *crowd);

/* A key of zero gives no component. */
shoal_entity crowd_add(Crowd *crowd, const float *at, uint64_t key);

void check_rows(const Crowd *crowd);

/* Checks the search within the radius, for the `few` nearest and for runs. Returns the hits. */
uint32_t check_ball(const Crowd *crowd, const float *centre, float radius, shoal_entity except,
                    uint32_t few);
uint32_t check_box(const Crowd *crowd, const float *least, const float *most);
uint32_t check_pairs(const Crowd *crowd, float radius);

uint32_t roll(uint64_t *dice, uint32_t sides);
float between(uint64_t *dice, float least, float most);

#endif
