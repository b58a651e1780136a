/* What lies where: a river that winds once round the city, centres on its banks, and parks. */
#ifndef CITY_DISTRICTS_H
#define CITY_DISTRICTS_H

#include "plan.h"

#include <stdbool.h>

typedef enum land_use { USE_WATER, USE_PARK, USE_HOUSES, USE_FLATS, USE_TOWERS } land_use;

typedef struct city_block {
    int32_t column, row; /* In the whole city. */
    float x, z;          /* Of its middle. */
    land_use use;
    float density; /* About 0 in the suburbs, and 1 in the heart of a centre. */
} city_block;

/* Also for blocks beyond the city's edge. */
city_block districts_block(const city_plan *plan, int32_t column, int32_t row);

/* The river's mean distance from the middle of the city. */
float districts_river_radius(const city_plan *plan);

/* Whether a road along this line of blocks meets the river squarely enough to cross it. */
bool districts_has_bridges(const city_plan *plan, int32_t road);

/* The x and z that are `outwards` from the river's middle, at an angle round the city. */
void districts_river(const city_plan *plan, float angle, float outwards, float place[2]);

#endif
