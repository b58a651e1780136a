/* The city's map: a square grid of sections, which follows from the seed and the count alone. */
#ifndef CITY_PLAN_H
#define CITY_PLAN_H

#include <stdint.h>

/* Lengths are in metres. Y is up. Roads run along the blocks' edges. */
enum { BLOCK_LENGTH = 64, BLOCKS_ACROSS = 4, SECTION_LENGTH = BLOCK_LENGTH * BLOCKS_ACROSS };

/* A section is committed whole, so its size bounds the time that streaming takes in a frame. */
enum { MOST_SECTION_OBJECTS = 2048, MOST_CITY_OBJECTS = 64000000 };

/* Raise it when a plan comes to mean other objects, so that older files are not used. */
enum { CITY_EDITION = 1 };

typedef struct city_plan {
    uint32_t edition, seed, count;
} city_plan;

/* Sections along one side. Their ids run from 1 to the square of that, row by row. */
uint32_t plan_side(const city_plan *plan);
uint32_t plan_sections(const city_plan *plan);

/* Over all sections these add up to the count. */
uint32_t plan_objects(const city_plan *plan, uint32_t section);

/* Its lowest x and z. */
void plan_corner(const city_plan *plan, uint32_t section, float corner[2]);

/* Along the ground, from a place to the section's middle. */
float plan_distance(const city_plan *plan, uint32_t section, const float place[3]);

/* Sections this near are wanted. A small city has a short sight, so that it streams too. */
float plan_sight(const city_plan *plan);

#endif
