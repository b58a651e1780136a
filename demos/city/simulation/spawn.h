/* From a section's layout to entities. */
#ifndef CITY_SPAWN_H
#define CITY_SPAWN_H

#include "types.h"

#include <shoal/module.h>
#include <shoal/stream.h>

/* Gives the bounds of its blocks and roads too. False if the world has reported an error. */
bool spawn_section(shoal_world *world, const city_types *types, const city_plan *plan,
                   uint32_t section, shoal_section_bounds *bounds);

#endif
