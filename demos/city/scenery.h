/* How the city looks. */
#ifndef CITY_SCENERY_H
#define CITY_SCENERY_H

#include "common/demo.h"

/* Each with its levels of detail. */
bool scenery_set_meshes(demo_run *run);

bool scenery_set_materials(demo_run *run);

/* Dusk, with fog that closes before sections at `sight` come and go. */
demo_lighting scenery_lighting(float sight);

#endif
