/* A spatial hash that jobs rebuild every frame, by a stable counting sort in two rounds: first into
 * partitions of the table, and then, within each, into buckets. No two workers write one counter,
 * so there are no atomics and the order does not depend on the workers. */
#ifndef BOIDS_GRID_H
#define BOIDS_GRID_H

#include <cglm/struct.h>
#include <shoal/shoal.h>

/** How far a fish sees, which is also the side of a cell. */
#define GRID_SIGHT 1.6f

enum { GRID_SLICES = 32, GRID_PARTITIONS = 128, GRID_LANES = 8 };

typedef struct grid_fish {
    vec3s position, velocity;
    uint32_t species;
} grid_fish;

/* Once sorted, bucket b holds rows `starts[b]` up to `starts[b + 1]` of the columns, which may be
 * read GRID_LANES rows past their end. Start it as zero. */
typedef struct spatial_grid {
    uint32_t count, bucket_count;
    uint32_t stride_y, stride_z; /* in buckets, from a cell to the next */
    uint32_t *starts;
    float *position[3], *velocity[3];
    uint32_t *species;

    grid_fish *unsorted;
    uint32_t *buckets;     /* of each unsorted fish */
    uint32_t *partitioned; /* their indices, after the first round */
    uint32_t partition_shift;
    uint32_t partition_starts[GRID_PARTITIONS + 1];
    uint32_t cursors[GRID_SLICES][GRID_PARTITIONS];
    size_t bytes;
} spatial_grid;

/** Sums over the other fish in sight. Kin are those of the same species. */
typedef struct grid_neighbours {
    float kin;
    vec3s kin_offset, kin_velocity;
    /** Away from each fish of any species, by its offset times (1 - (distance / sight)^2)^2. */
    vec3s push;
} grid_neighbours;

/** Makes room for exactly `count` fish. False, leaving it empty, if there is no memory. */
bool grid_resize(spatial_grid *grid, shoal_world *world, uint32_t count);
void grid_destroy(spatial_grid *grid, shoal_world *world);

/** Each index below the count is put once, from any worker, before the sort. */
void grid_put(spatial_grid *grid, uint32_t index, const grid_fish *fish);

/** A system's `run`, whose context is the grid. It leaves its jobs running. */
void grid_sort(const shoal_batch *batch, void *context);

/** Passes over fish at exactly this position, such as the one that asks. */
grid_neighbours grid_look(const spatial_grid *grid, vec3s position, uint32_t species);

/* Cells next to each other along X have consecutive buckets, so a look reads nine runs of rows. */
static inline uint32_t grid_bucket(const spatial_grid *grid, vec3s position) {
    const uint32_t x = (uint32_t)lrintf(position.x / GRID_SIGHT);
    const uint32_t y = (uint32_t)lrintf(position.y / GRID_SIGHT);
    const uint32_t z = (uint32_t)lrintf(position.z / GRID_SIGHT);
    return (x + y * grid->stride_y + z * grid->stride_z) & (grid->bucket_count - 1);
}

#endif
