/* A job shares out work that is not per chunk. One system leaves it running; the next conflicts
 * with that system through a resource, and so waits for the job. */
#include <shoal/shoal.h>

enum { CELLS = 100000 };

typedef struct {
    uint32_t heights[CELLS];
    uint64_t total;
} Terrain;

static void raise_range(const shoal_batch *batch, void *context) {
    Terrain *terrain = context;
    for (uint32_t i = 0; i < batch->count; i++) terrain->heights[batch->first_row + i]++;
}

static void raise_terrain(const shoal_batch *batch, void *context) {
    const shoal_job_desc job = {.run = raise_range, .context = context, .count = CELLS};
    shoal_batch_submit(batch, &job);
}

static void survey(const shoal_batch *batch, void *context) {
    (void)batch;
    Terrain *terrain = context;
    terrain->total = 0;
    for (uint32_t i = 0; i < CELLS; i++) terrain->total += terrain->heights[i];
}

int main(void) {
    static Terrain terrain;
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.workers = 4});

    /* A resource without a size stands for memory outside the world. */
    shoal_component heights = shoal_component_create(
        world, &(shoal_component_desc){.name = "Heights", .kind = SHOAL_RESOURCE});
    const shoal_system_desc systems[] = {
        {.name = "raise",
         .run = raise_terrain,
         .context = &terrain,
         .query.terms = {shoal_writes(heights)}},
        {.name = "survey",
         .run = survey,
         .context = &terrain,
         .query.terms = {shoal_reads(heights)}},
    };
    shoal_system_create(world, &systems[0]);
    shoal_system_create(world, &systems[1]);

    for (int frame = 0; frame < 3; frame++) shoal_world_update(world, 1.0f / 60);
    shoal_world_destroy(world);
    return terrain.total == 3 * (uint64_t)CELLS ? 0 : 1;
}
