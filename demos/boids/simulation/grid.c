/* The spatial hash's memory, and the jobs that sort it. */
#include "grid.h"

#include <string.h>

/* Enough that no two of the 27 cells around a fish share a bucket. */
enum { LEAST_BUCKETS = 8192 };

void grid_destroy(spatial_grid *grid, shoal_world *world) {
    shoal_module_free(world, grid->unsorted, grid->bytes);
    *grid = (spatial_grid){0};
}

static void *take_words(uint32_t **next, size_t count) {
    *next += count;
    return *next - count;
}

bool grid_resize(spatial_grid *grid, shoal_world *world, uint32_t count) {
    if (grid->unsorted && grid->count == count) return true;
    grid_destroy(grid, world);

    uint32_t bucket_count = LEAST_BUCKETS;
    while (bucket_count / 2 < count && bucket_count < 1u << 31) bucket_count *= 2;
    const size_t column = (size_t)count + GRID_LANES;
    const size_t words = 7 * column + 2 * (size_t)count + bucket_count + 1;
    grid->bytes = count * sizeof(grid_fish) + words * sizeof(uint32_t);
    grid->unsorted = shoal_module_allocate(world, grid->bytes);
    if (!grid->unsorted) return false;

    uint32_t *next = (uint32_t *)(grid->unsorted + count);
    for (int axis = 0; axis < 3; axis++) {
        grid->position[axis] = take_words(&next, column);
        grid->velocity[axis] = take_words(&next, column);
    }
    grid->species = take_words(&next, column);
    grid->buckets = take_words(&next, count);
    grid->partitioned = take_words(&next, count);
    grid->starts = next;
    grid->starts[bucket_count] = count;
    grid->count = count;
    grid->bucket_count = bucket_count;
    /* A slab of cells stays together in memory, and the golden ratio spreads slabs evenly. */
    grid->stride_y = bucket_count / 2048 + 59;
    grid->stride_z = (uint32_t)(bucket_count * 0.6180339887);
    while (bucket_count >> grid->partition_shift > GRID_PARTITIONS) grid->partition_shift++;
    return true;
}

void grid_put(spatial_grid *grid, uint32_t index, const grid_fish *fish) {
    grid->unsorted[index] = *fish;
    grid->buckets[index] = grid_bucket(grid, fish->position);
}

static uint32_t slice_start(const spatial_grid *grid, uint32_t slice) {
    return (uint32_t)((uint64_t)grid->count * slice / GRID_SLICES);
}

static void count_slice(const shoal_batch *batch, void *context) {
    spatial_grid *grid = context;
    const uint32_t slice = batch->first_row, end = slice_start(grid, slice + 1);
    uint32_t counts[GRID_PARTITIONS] = {0};
    for (uint32_t i = slice_start(grid, slice); i < end; i++)
        counts[grid->buckets[i] >> grid->partition_shift]++;
    memcpy(grid->cursors[slice], counts, sizeof counts);
}

/* The only serial step, and its length does not depend on the number of fish. */
static void turn_counts_into_cursors(const shoal_batch *batch, void *context) {
    (void)batch;
    spatial_grid *grid = context;
    uint32_t total = 0;
    for (uint32_t partition = 0; partition < GRID_PARTITIONS; partition++) {
        for (uint32_t slice = 0; slice < GRID_SLICES; slice++) {
            const uint32_t count = grid->cursors[slice][partition];
            grid->cursors[slice][partition] = total;
            total += count;
        }
        grid->partition_starts[partition + 1] = total;
    }
}

static void partition_slice(const shoal_batch *batch, void *context) {
    spatial_grid *grid = context;
    const uint32_t slice = batch->first_row, end = slice_start(grid, slice + 1);
    uint32_t cursors[GRID_PARTITIONS];
    memcpy(cursors, grid->cursors[slice], sizeof cursors);
    for (uint32_t i = slice_start(grid, slice); i < end; i++)
        grid->partitioned[cursors[grid->buckets[i] >> grid->partition_shift]++] = i;
}

static void sort_partition(const shoal_batch *batch, void *context) {
    spatial_grid *grid = context;
    const uint32_t first = grid->partition_starts[batch->first_row];
    const uint32_t end = grid->partition_starts[batch->first_row + 1];
    const uint32_t bucket_count = 1u << grid->partition_shift;
    uint32_t *starts = grid->starts + batch->first_row * bucket_count;

    memset(starts, 0, bucket_count * sizeof *starts);
    for (uint32_t i = first; i < end; i++) grid->starts[grid->buckets[grid->partitioned[i]]]++;
    uint32_t total = first;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        total += starts[bucket];
        starts[bucket] = total;
    }

    /* Filling each bucket from its end leaves `starts` at its start. */
    for (uint32_t i = end; i > first; i--) {
        const uint32_t index = grid->partitioned[i - 1];
        const uint32_t row = --grid->starts[grid->buckets[index]];
        const grid_fish *fish = &grid->unsorted[index];
        for (int axis = 0; axis < 3; axis++) {
            grid->position[axis][row] = fish->position.raw[axis];
            grid->velocity[axis][row] = fish->velocity.raw[axis];
        }
        grid->species[row] = fish->species;
    }
}

void grid_sort(const shoal_batch *batch, void *context) {
    const spatial_grid *grid = context;
    if (grid->count == 0) return;
    const shoal_job_desc steps[] = {
        {.run = count_slice, .count = GRID_SLICES},
        {.run = turn_counts_into_cursors, .count = 1},
        {.run = partition_slice, .count = GRID_SLICES},
        {.run = sort_partition, .count = GRID_PARTITIONS},
    };
    shoal_job previous = {0};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        shoal_job_desc step = steps[i];
        step.context = context;
        step.grain = 1;
        step.after = &previous;
        step.after_count = 1;
        previous = shoal_batch_submit(batch, &step);
        if (previous.generation == 0) return;
    }
}
