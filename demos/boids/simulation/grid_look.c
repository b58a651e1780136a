/* Sums over a fish's neighbours, eight at a time. A compiler may not reorder a sum of floats, so
 * the lanes are spelled out; the result is then the same on any instruction set. */
#include "grid.h"

#include <shoal/kernel.h>

typedef float floats __attribute__((vector_size(4 * GRID_LANES), aligned(4), may_alias));
typedef int32_t integers __attribute__((vector_size(4 * GRID_LANES), aligned(4), may_alias));

/* Comparing vectors gives all ones where true. */
#define WHERE(mask, values) ((floats)((mask) & (integers)(values)))

typedef struct row_run {
    uint32_t first, end;
} row_run;

/* Nine runs of three buckets, of which one may be cut in two by the table's end. */
enum { MOST_RUNS = 10 };

static inline uint32_t find_runs(const spatial_grid *grid, vec3s position, row_run *runs) {
    const uint32_t corner = grid_bucket(grid, position) - 1 - grid->stride_y - grid->stride_z;
    uint32_t count = 0;
    for (uint32_t z = 0; z < 3; z++) {
        for (uint32_t y = 0; y < 3; y++) {
            uint32_t first =
                (corner + y * grid->stride_y + z * grid->stride_z) & (grid->bucket_count - 1);
            uint32_t end = first + 3;
            if (end > grid->bucket_count) {
                runs[count++] = (row_run){grid->starts[first], grid->count};
                first = 0;
                end -= grid->bucket_count;
            }
            runs[count++] = (row_run){grid->starts[first], grid->starts[end]};
        }
    }
    return count;
}

static inline float total(const floats *lanes) {
    const floats v = *lanes;
    return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
}

SHOAL_KERNEL static grid_neighbours sum_runs(const spatial_grid *grid, const row_run *runs,
                                             uint32_t run_count, vec3s position, int32_t species) {
    const integers lane = {0, 1, 2, 3, 4, 5, 6, 7};
    floats kin = {0}, offsets[3], velocities[3], pushes[3];
    for (int axis = 0; axis < 3; axis++) offsets[axis] = velocities[axis] = pushes[axis] = kin;
    for (const row_run *run = runs; run < runs + run_count; run++) {
        for (uint32_t row = run->first; row < run->end; row += GRID_LANES) {
            floats offset[3], square = {0};
            for (int axis = 0; axis < 3; axis++) {
                offset[axis] = *(const floats *)&grid->position[axis][row] - position.raw[axis];
                square += offset[axis] * offset[axis];
            }
            const integers seen = (lane < (int32_t)(run->end - row)) & (square > 0) &
                                  (square < GRID_SIGHT * GRID_SIGHT);
            const integers alike = seen & (*(const integers *)&grid->species[row] == species);
            const floats closeness = 1 - square * (1 / (GRID_SIGHT * GRID_SIGHT));
            const floats crowding = WHERE(seen, closeness * closeness);
            kin += WHERE(alike, (floats){0} + 1);
            for (int axis = 0; axis < 3; axis++) {
                offsets[axis] += WHERE(alike, offset[axis]);
                velocities[axis] += WHERE(alike, *(const floats *)&grid->velocity[axis][row]);
                pushes[axis] -= offset[axis] * crowding;
            }
        }
    }

    grid_neighbours sums = {.kin = total(&kin)};
    for (int axis = 0; axis < 3; axis++) {
        sums.kin_offset.raw[axis] = total(&offsets[axis]);
        sums.kin_velocity.raw[axis] = total(&velocities[axis]);
        sums.push.raw[axis] = total(&pushes[axis]);
    }
    return sums;
}

grid_neighbours grid_look(const spatial_grid *grid, vec3s position, uint32_t species) {
    if (grid->count == 0) return (grid_neighbours){0};
    row_run runs[MOST_RUNS];
    const uint32_t run_count = find_runs(grid, position, runs);
    return sum_runs(grid, runs, run_count, position, (int32_t)species);
}
