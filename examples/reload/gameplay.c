/* Built three times. Version 2 changes only code; version 3 also adds a field. */
#include "gameplay.h"

typedef struct {
#if VERSION == 3
    int32_t speed;
#endif
    int32_t distance;
} Fish;

static void swim(const shoal_batch *batch, void *context) {
    (void)context;
    Fish *fish = SHOAL_WRITE(batch, Fish, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
#if VERSION == 1
        fish[i].distance += 1;
#elif VERSION == 2
        fish[i].distance += 10;
#else
        fish[i].distance += fish[i].speed;
#endif
    }
}

static bool set_up(shoal_world *world) {
    Fish usual = {0};
    shoal_field fields[3] = {SHOAL_FIELD(Fish, distance)};
#if VERSION == 3
    usual.speed = 100;
    fields[1] = (shoal_field)SHOAL_FIELD(Fish, speed);
#endif
    shoal_component fish = SHOAL_COMPONENT(world, Fish, .fields = fields, .default_value = &usual);
    if (!fish.id) return false;
    const shoal_system_desc desc = {
        .name = "swim", .run = swim, .query.terms = {shoal_writes(fish)}};
    return shoal_system_create(world, &desc).generation != 0;
}

static int32_t distance(shoal_world *world, shoal_entity entity) {
    const Fish *fish = SHOAL_GET(world, Fish, entity, shoal_component_find(world, "Fish"));
    return fish ? fish->distance : -1;
}

const Gameplay gameplay = {set_up, distance};
