/* The objects of one section, as plain data. The same plan always gives the same ones. */
#ifndef CITY_LAYOUT_H
#define CITY_LAYOUT_H

#include "districts.h"
#include "kinds.h"

enum { ROAD_WIDTH = 12, PLOT_LENGTH = 44, WATER_LEVEL = -3 };

#define QUARTER_TURN 1.5707964f

/* How high a tower's mesh may reach, as a share of its size. */
#define TALLEST_MAST 1.25f

typedef struct city_object {
    city_kind kind;
    float at[3]; /* The middle of its base. For a car, where its stretch of lane starts. */
    float size[3];
    float heading; /* Radians about Y. At zero it faces +Z. */
    float lead;    /* A car's: how far along its stretch it is at time zero. */
} city_object;

typedef struct city_layout {
    const city_plan *plan;
    uint64_t random;
    uint32_t count, wanted;
    city_object objects[MOST_SECTION_OBJECTS];
} city_layout;

/* Makes exactly plan_objects of them. */
void layout_section(city_layout *layout, const city_plan *plan, uint32_t section);

/* The rest is for the passes, each of which adds one sort of thing to a block. */

/* Does nothing once the section is full. */
void layout_add(city_layout *layout, city_object object);

float layout_between(city_layout *layout, float least, float most);
bool layout_chance(city_layout *layout, float share);

void lay_roads(city_layout *layout, const city_block *block);
void lay_buildings(city_layout *layout, const city_block *block);
void lay_cars(city_layout *layout, const city_block *block);
void lay_lamps(city_layout *layout, const city_block *block);

#endif
