/* Profiles ten frames and writes them to frames.json, which Perfetto opens. */
#include <shoal/shoal.h>
#include <shoal/trace.h>

typedef struct {
    float seconds;
} Age;

static void grow_older(const shoal_batch *batch, void *context) {
    (void)context;
    Age *age = SHOAL_WRITE(batch, Age, 0);
    for (uint32_t i = 0; i < batch->count; i++) age[i].seconds += batch->delta_time;
}

int main(void) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.workers = 2});
    shoal_component age = SHOAL_COMPONENT(world, Age);
    shoal_spawn(world, &(shoal_spawn_desc){.count = 500000, .values = {shoal_default(age)}});
    const shoal_system_desc ageing = {.name = "grow older",
                                      .run = grow_older,
                                      .parallel = true,
                                      .query.terms = {shoal_writes(age)}};
    shoal_system_create(world, &ageing);

    shoal_profile_set_level(world, SHOAL_PROFILE_SPANS);
    for (int frame = 0; frame < 10; frame++) shoal_world_update(world, 1.0f / 60);

    const shoal_status status = shoal_trace_write(world, "frames.json");

    shoal_world_destroy(world);
    return status == SHOAL_OK ? 0 : 1;
}
