#include "plan.h"

#include <math.h>

static const float LONGEST_SIGHT = 2750;

uint32_t plan_side(const city_plan *plan) {
    return (uint32_t)ceil(sqrt((double)plan->count / MOST_SECTION_OBJECTS));
}

uint32_t plan_sections(const city_plan *plan) {
    return plan_side(plan) * plan_side(plan);
}

uint32_t plan_objects(const city_plan *plan, uint32_t section) {
    const uint32_t sections = plan_sections(plan);
    return plan->count / sections + (section <= plan->count % sections);
}

void plan_corner(const city_plan *plan, uint32_t section, float corner[2]) {
    const uint32_t side = plan_side(plan), column = (section - 1) % side,
                   row = (section - 1) / side;
    corner[0] = (float)(column * SECTION_LENGTH);
    corner[1] = (float)(row * SECTION_LENGTH);
}

float plan_distance(const city_plan *plan, uint32_t section, const float place[3]) {
    float corner[2];
    plan_corner(plan, section, corner);
    const float x = corner[0] + 0.5f * SECTION_LENGTH - place[0];
    const float z = corner[1] + 0.5f * SECTION_LENGTH - place[2];
    return sqrtf(x * x + z * z);
}

float plan_sight(const city_plan *plan) {
    return fminf(LONGEST_SIGHT, (2 + 0.2f * (float)plan_side(plan)) * SECTION_LENGTH);
}
