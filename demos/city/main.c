/* shoal-city: joins the simulation to the demos' viewer. */
#include "scenery.h"
#include "simulation/city.h"
#include "viewer/viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct program {
    city town;
    uint32_t speed;
} program;

static city *city_of(const demo_run *run) {
    return &((program *)run->state)->town;
}

static bool show_progress(const char *label, float share, void *run) {
    return demo_progress(run, label, share);
}

static bool setup(demo_run *run) {
    city *town = city_of(run);
    town->world = run->world;
    town->progress = (city_progress){show_progress, run};
    return city_open(town) && scenery_set_meshes(run) && scenery_set_materials(run);
}

static bool explain_failure(demo_run *run) {
    const char *error = city_of(run)->store.error;
    return *error && demo_fail(run, "%s", error);
}

static bool populate(demo_run *run) {
    const float speed = (float)((const program *)run->state)->speed;
    return city_start(city_of(run), run->options.seed, run->options.count, speed) ||
           explain_failure(run);
}

static bool loaded(demo_run *run) {
    return city_resume(city_of(run)) || explain_failure(run);
}

static bool view(demo_run *run) {
    const city *town = city_of(run);
    const float sight = plan_sight(&town->store.plan);
    demo_camera *camera = &run->picture.camera;
    *camera =
        (demo_camera){.field_of_view = 50, .near_plane = 8, .far_plane = sight, .anchored = true};
    memcpy(camera->eye, city_camera(town)->eye, sizeof camera->eye);
    memcpy(camera->target, city_camera(town)->target, sizeof camera->target);
    run->picture.lighting = scenery_lighting(sight);
    demo_print(run, "on disk    %u", town->store.plan.count);
    demo_print(run, "sections   %u of %u", shoal_stream_sections(town->stream, NULL, 0),
               plan_sections(&town->store.plan));
    return true;
}

static bool report(demo_run *run) {
    const city *town = city_of(run);
    shoal_world_info info;
    if (shoal_inspect_world(run->world, &info) != SHOAL_OK) return false;
    printf("folder: %s\n", town->store.folder);
    printf("objects: %u\n", town->store.plan.count);
    printf("sections: %u\n", plan_sections(&town->store.plan));
    printf("sections_written: %u\n", town->store.sections_written);
    printf("disk_bytes: %" PRIu64 "\n", town->store.bytes);
    printf("metres_flown: %.0f\n", city_camera(town)->metres_flown);
    printf("peak_bytes: %zu\n", info.peak_bytes);
    printf("stream_ms_p99: %.2f\n", timings_percentile(&town->stream_times, 0.99));
    printf("stream_ms_max: %.2f\n", town->stream_times.longest_ms);
    return true;
}

static void cleanup(demo_run *run) {
    city_close(city_of(run));
}

int main(int count, char **arguments) {
    static program state = {.speed = 50};
    const demo_desc desc = {
        .name = "shoal-city",
        .summary = "Flies over a city that is streamed from disk.",
        .keys = "drag: look   wheel: zoom   p: pause   esc: quit",
        .state = &state,
        .count_help = "objects in the city",
        .default_count = 4000000,
        .most_count = MOST_CITY_OBJECTS,
        .options = {{"folder", "where cities are kept (default: shoal in the user's cache)", "DIR",
                     .text = &state.town.folder},
                    {"speed", "of the camera, in metres a second", "N", .number = &state.speed,
                     .most = 600}},
        .culls_headless = true,
        .setup = setup,
        .populate = populate,
        .loaded = loaded,
        .view = view,
        .report = report,
        .cleanup = cleanup};
    return viewer_main(&desc, count, arguments);
}
