/* Copies the fish into the spatial hash. Flocking reads that copy, so it is free to change
 * velocities in any order. */
#include "systems.h"

enum { POSITION, VELOCITY, SPECIES, GRID };

static void make_room(const shoal_batch *batch, void *context) {
    boids_simulation *boids = context;
    if (!grid_resize(&boids->grid, boids->world, batch->total_count))
        shoal_module_report(boids->world, SHOAL_ERROR_OUT_OF_MEMORY, "gather fish",
                            "there is no memory for the spatial hash");
}

static void gather(const shoal_batch *batch, void *context) {
    boids_simulation *boids = context;
    if (boids->grid.count == 0) return;
    const shoal_position *positions = SHOAL_READ(batch, shoal_position, POSITION);
    const Velocity *velocities = SHOAL_READ(batch, Velocity, VELOCITY);
    const Species *species = SHOAL_READ_SHARED(batch, Species, SPECIES);
    for (uint32_t i = 0; i < batch->count; i++) {
        const grid_fish fish = {vector_of(positions[i].xyz), vector_of(velocities[i].xyz),
                                species->kind};
        grid_put(&boids->grid, batch->first_row + i, &fish);
    }
}

static void release(void *context) {
    boids_simulation *boids = context;
    grid_destroy(&boids->grid, boids->world);
}

void boids_add_hashing(boids_simulation *boids) {
    const shoal_system_desc gathering = {
        .name = "gather fish",
        .begin = make_room,
        .run = gather,
        .destroy = release,
        .context = boids,
        .parallel = true,
        .query.first_rows = true,
        .query.terms = {[POSITION] = shoal_reads(boids->transforms.position),
                        [VELOCITY] = shoal_reads(boids->velocity),
                        [SPECIES] = shoal_reads(boids->species),
                        [GRID] = shoal_writes_disjoint(boids->grid_access)},
    };
    const shoal_system_desc sorting = {
        .name = "sort fish",
        .run = grid_sort,
        .context = &boids->grid,
        .query.terms = {shoal_writes(boids->grid_access)},
    };
    shoal_system_create(boids->world, &gathering);
    shoal_system_create(boids->world, &sorting);
}
