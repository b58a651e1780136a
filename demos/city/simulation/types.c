#include "types.h"

static const shoal_field LANE_FIELDS[] = {SHOAL_FIELD(city_lane, start, SHOAL_F32),
                                          SHOAL_FIELD(city_lane, direction, SHOAL_F32),
                                          SHOAL_FIELD(city_lane, lead, SHOAL_F32),
                                          {0}};

static const shoal_field PLAN_FIELDS[] = {SHOAL_FIELD(city_plan, edition, SHOAL_U32),
                                          SHOAL_FIELD(city_plan, seed, SHOAL_U32),
                                          SHOAL_FIELD(city_plan, count, SHOAL_U32),
                                          {0}};

static const shoal_field FLIGHT_FIELDS[] = {SHOAL_FIELD(city_flight, metres_flown, SHOAL_F64),
                                            SHOAL_FIELD(city_flight, metres_a_second, SHOAL_F32),
                                            SHOAL_FIELD(city_flight, eye, SHOAL_F32),
                                            SHOAL_FIELD(city_flight, target, SHOAL_F32),
                                            {0}};

bool city_register_types(shoal_world *world, city_types *types) {
    if (shoal_transform_register(world, &types->transforms) != SHOAL_OK ||
        shoal_render_register(world, &types->render) != SHOAL_OK)
        return false;
    types->lane = SHOAL_COMPONENT(world, city_lane, .name = "city.lane", .fields = LANE_FIELDS);
    types->plan = SHOAL_COMPONENT(world, city_plan, .name = "city.plan", .kind = SHOAL_RESOURCE,
                                  .fields = PLAN_FIELDS);
    types->flight = SHOAL_COMPONENT(world, city_flight, .name = "city.flight",
                                    .kind = SHOAL_RESOURCE, .fields = FLIGHT_FIELDS);
    return types->lane.id && types->plan.id && types->flight.id;
}
