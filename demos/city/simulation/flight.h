/* The camera follows the river, where no tower is in its way. */
#ifndef CITY_FLIGHT_H
#define CITY_FLIGHT_H

#include "types.h"

/* Sets the eye and the target from the distance flown. */
void flight_aim(city_flight *flight, const city_plan *plan);

shoal_system flight_create_system(shoal_world *world, const city_types *types);

#endif
