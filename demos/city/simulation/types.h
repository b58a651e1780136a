/* The city's components and resources. */
#ifndef CITY_TYPES_H
#define CITY_TYPES_H

#include "plan.h"

#include <shoal/render.h>

/* A car's stretch of lane, one block long. */
typedef struct city_lane {
    float start[2], direction[2]; /* x and z. */
    float lead;                   /* How far along it the car is at time zero. */
} city_lane;

/* The camera, around which sections are streamed. */
typedef struct city_flight {
    double metres_flown;
    float metres_a_second;
    float eye[3], target[3];
} city_flight;

typedef struct city_types {
    shoal_transform_types transforms;
    shoal_render_types render;
    shoal_component lane;
    shoal_component plan, flight; /* Resources. */
} city_types;

/* False if the world has reported an error. */
bool city_register_types(shoal_world *world, city_types *types);

#endif
