#include "flight.h"

#include "districts.h"

#include <math.h>

static const double TURN = 6.283185307179586;

static void over_river(const city_plan *plan, double metres, float height, float place[3]) {
    float ground[2];
    districts_river(plan, (float)fmod(metres / districts_river_radius(plan), TURN), 0, ground);
    place[0] = ground[0];
    place[1] = height;
    place[2] = ground[1];
}

void flight_aim(city_flight *flight, const city_plan *plan) {
    const float ahead = fminf(480, 0.9f * districts_river_radius(plan));
    const float height = 40 + ahead * (0.22f + 0.08f * (float)cos(flight->metres_flown / 500));
    over_river(plan, flight->metres_flown, height, flight->eye);
    over_river(plan, flight->metres_flown + ahead, 0.5f * height, flight->target);
}

static void fly(const shoal_batch *batch, void *context) {
    (void)context;
    city_flight *flight = SHOAL_WRITE_RESOURCE(batch, city_flight, 0);
    flight->metres_flown += flight->metres_a_second * batch->delta_time;
    flight_aim(flight, SHOAL_READ_RESOURCE(batch, city_plan, 1));
}

shoal_system flight_create_system(shoal_world *world, const city_types *types) {
    const shoal_system_desc desc = {
        .name = "city.fly",
        .run = fly,
        .query.terms = {shoal_writes(types->flight), shoal_reads(types->plan)},
        .place.group = shoal_group_builtin(world, SHOAL_GROUP_INITIALISE)};
    return shoal_system_create(world, &desc);
}
