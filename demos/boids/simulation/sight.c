/* Sums over a fish's neighbours, eight at a time. A compiler may not reorder a sum of floats, so
 * the lanes are spelled out; the result is then the same on any instruction set. */
#include "systems.h"

#include <shoal/kernel.h>

enum { LANES = 8, MOST_RUNS = 32, CARRIED_KIND = 3 };

typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t integers __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* Comparing vectors gives all ones where true. */
#define WHERE(mask, values) ((floats)((mask) & (integers)(values)))

/* Flocking reads these copies, so it is free to change velocities in any order. Each axis has a
 * column of its own, to be loaded eight rows at a time. */
void boids_add_sight(boids_simulation *boids) {
    const shoal_space_desc desc = {
        .name = "index fish",
        .position = boids->transforms.position,
        .query.terms = {shoal_reads(boids->velocity), shoal_reads(boids->species)},
        .cell_size = SIGHT,
        .carried = {{boids->velocity, offsetof(Velocity, xyz[0]), sizeof(float)},
                    {boids->velocity, offsetof(Velocity, xyz[1]), sizeof(float)},
                    {boids->velocity, offsetof(Velocity, xyz[2]), sizeof(float)},
                    [CARRIED_KIND] = {boids->species, offsetof(Species, kind), sizeof(int32_t)}},
    };
    boids->fish = shoal_space_create(boids->world, &desc);
}

fish_columns sight_columns(const shoal_space *space) {
    fish_columns fish = {space, .species = SHOAL_SPACE_CARRIED(space, int32_t, CARRIED_KIND)};
    for (uint32_t axis = 0; axis < 3; axis++)
        fish.velocity[axis] = SHOAL_SPACE_CARRIED(space, float, axis);
    return fish;
}

/* Adds neighbouring lanes: those of `a` go to lanes 0, 1, 4 and 5, and those of `b` to the rest. */
#define ADD_PAIRS(a, b)                                         \
    (__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14) + \
     __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15))

/* The totals of three axes and of a fourth sum, all at once. */
static inline vec4s totals(const floats *axes, const floats *fourth) {
    const floats xy = ADD_PAIRS(axes[0], axes[1]), zw = ADD_PAIRS(axes[2], *fourth);
    const floats halves = ADD_PAIRS(xy, zw);
    return (vec4s){{halves[0] + halves[4], halves[1] + halves[5], halves[2] + halves[6],
                    halves[3] + halves[7]}};
}

SHOAL_KERNEL static fish_in_sight sum_runs(const fish_columns *fish, const shoal_run *runs,
                                           uint32_t run_count, vec3s position, int32_t species) {
    const float *const *axes = fish->space->axes;
    const integers lane = {0, 1, 2, 3, 4, 5, 6, 7};
    floats kin = {0}, offsets[3], velocities[3], pushes[3];
    for (int axis = 0; axis < 3; axis++) offsets[axis] = velocities[axis] = pushes[axis] = kin;
    for (const shoal_run *run = runs; run < runs + run_count; run++) {
        for (uint32_t row = run->first; row < run->end; row += LANES) {
            floats offset[3];
            for (int axis = 0; axis < 3; axis++) {
                offset[axis] = *(const floats *)&axes[axis][row] - position.raw[axis];
            }
            const floats square =
                offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
            const floats closeness = SIGHT * SIGHT - square;
            const integers seen =
                (lane < (int32_t)(run->end - row)) & (square > 0) & (closeness > 0);
            const integers alike = seen & (*(const integers *)&fish->species[row] == species);
            const floats crowding = WHERE(seen, closeness * closeness);
            kin += WHERE(alike, (floats){0} + 1);
            for (int axis = 0; axis < 3; axis++) {
                offsets[axis] += WHERE(alike, offset[axis]);
                velocities[axis] += WHERE(alike, *(const floats *)&fish->velocity[axis][row]);
                pushes[axis] -= offset[axis] * crowding;
            }
        }
    }

    const vec4s offset = totals(offsets, &kin);
    return (fish_in_sight){
        offset.w, glms_vec3(offset), glms_vec3(totals(velocities, &kin)),
        glms_vec3_scale(glms_vec3(totals(pushes, &kin)), 1 / (SIGHT * SIGHT * SIGHT * SIGHT))};
}

fish_in_sight sight_look(const fish_columns *fish, vec3s position, uint32_t species) {
    shoal_run runs[MOST_RUNS];
    const uint32_t run_count = shoal_space_runs(fish->space, position.raw, SIGHT, runs, MOST_RUNS);
    return sum_runs(fish, runs, run_count, position, (int32_t)species);
}
