/* Cars drive along their lanes, and the transform module makes their matrices. */
#ifndef CITY_TRAFFIC_H
#define CITY_TRAFFIC_H

#include "types.h"

shoal_system traffic_create_system(shoal_world *world, const city_types *types);

#endif
