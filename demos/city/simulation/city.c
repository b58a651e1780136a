#include "city.h"

#include "common/demo.h"
#include "flight.h"
#include "traffic.h"

const city_flight *city_camera(const city *town) {
    return SHOAL_RESOURCE_GET(town->world, city_flight, town->types.flight);
}

static void stream_sections(const shoal_batch *batch, void *context) {
    (void)batch;
    city *town = context;
    const double start = demo_now();
    uint32_t missing;
    streaming_step(town->stream, &town->store, city_camera(town)->eye, &missing);
    timings_add(&town->stream_times, 1000 * (demo_now() - start));
}

bool city_open(city *town) {
    shoal_world *world = town->world;
    if (!city_register_types(world, &town->types)) return false;
    town->stream = streaming_create(world);
    const shoal_system fly = flight_create_system(world, &town->types);
    const shoal_system_desc streaming = {
        .name = "city.stream",
        .run = stream_sections,
        .context = town,
        .exclusive = true,
        .place = {.group = shoal_group_builtin(world, SHOAL_GROUP_INITIALISE), .after = {fly}}};
    return town->stream && fly.generation && shoal_system_create(world, &streaming).generation &&
           traffic_create_system(world, &town->types).generation;
}

static bool load_surroundings(city *town) {
    for (uint32_t done = 1, missing = 1; missing; done++) {
        if (streaming_step(town->stream, &town->store, city_camera(town)->eye, &missing) !=
                SHOAL_OK ||
            !progress_report(town->progress, "Loading", done, done + missing))
            return false;
    }
    return true;
}

bool city_start(city *town, uint32_t seed, uint32_t count, float metres_a_second) {
    const city_plan plan = {CITY_EDITION, seed, count};
    if (!store_open(&town->store, town->folder, plan, town->progress)) return false;
    city_flight flight = {.metres_a_second = metres_a_second};
    flight_aim(&flight, &plan);
    return shoal_resource_set(town->world, SHOAL_VALUE_AT(town->types.plan, &plan)) == SHOAL_OK &&
           shoal_resource_set(town->world, SHOAL_VALUE_AT(town->types.flight, &flight)) ==
               SHOAL_OK &&
           load_surroundings(town);
}

bool city_resume(city *town) {
    const city_plan *plan = SHOAL_RESOURCE_GET(town->world, city_plan, town->types.plan);
    return store_open(&town->store, town->folder, *plan, town->progress) &&
           shoal_stream_rescan(town->stream) == SHOAL_OK;
}

void city_close(city *town) {
    shoal_stream_destroy(town->stream);
    town->stream = NULL;
}
