/* Moves fish and sharks within the tank, and turns them to face the way they go. */
#include "systems.h"

#include <shoal/kernel.h>

#define WALL_MARGIN 4.0f
#define WALL_STRENGTH 12.0f

enum { VELOCITY, POSITION, TANK };
enum { ROTATION = 1 };

static void swim(const shoal_batch *batch, void *context) {
    (void)context;
    Velocity *velocities = SHOAL_WRITE(batch, Velocity, VELOCITY);
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, POSITION);
    const Tank tank = *SHOAL_READ_RESOURCE(batch, Tank, TANK);
    const float step = batch->delta_time;
    for (int axis = 0; axis < 3; axis++) {
        const float least = tank.least[axis], most = tank.most[axis];
        for (uint32_t i = 0; i < batch->count; i++) {
            float *place = &positions[i].xyz[axis], *speed = &velocities[i].xyz[axis];
            const float clear = glm_clamp(*place, least + WALL_MARGIN, most - WALL_MARGIN);
            *speed += (clear - *place) * WALL_STRENGTH * step;
            *place = glm_clamp(*place + *speed * step, least, most);
        }
    }
}

/* Turns +Z to the velocity by a yaw and a pitch, so that backs stay up. The half angles that a
 * quaternion needs come from square roots, which vectorise where sines would not. */
SHOAL_KERNEL static void face(const shoal_batch *batch, void *context) {
    (void)context;
    const Velocity *velocities = SHOAL_READ(batch, Velocity, VELOCITY);
    shoal_rotation *rotations = SHOAL_WRITE(batch, shoal_rotation, ROTATION);
    const uint32_t count = batch->count;
    for (uint32_t i = 0; i < count; i++) {
        const float x = velocities[i].xyz[0], y = velocities[i].xyz[1], z = velocities[i].xyz[2];
        const float level = sqrtf(x * x + z * z + 1e-12f), speed = sqrtf(level * level + y * y);
        const float yaw_cosine = sqrtf(fabsf(1 + z / level) / 2);
        const float yaw_sine = copysignf(sqrtf(fabsf(1 - z / level) / 2), x);
        const float pitch_cosine = sqrtf((1 + level / speed) / 2);
        const float pitch_sine = -y / (2 * speed * pitch_cosine);
        rotations[i] = (shoal_rotation){{yaw_cosine * pitch_sine, yaw_sine * pitch_cosine,
                                         -yaw_sine * pitch_sine, yaw_cosine * pitch_cosine}};
    }
}

void boids_add_swimming(boids_simulation *boids) {
    const shoal_system_desc swimming = {
        .name = "swim",
        .run = swim,
        .parallel = true,
        .query.terms = {[VELOCITY] = shoal_writes(boids->velocity),
                        [POSITION] = shoal_writes(boids->transforms.position),
                        [TANK] = shoal_reads(boids->tank)},
    };
    const shoal_system_desc facing = {
        .name = "face",
        .run = face,
        .parallel = true,
        .query.terms = {[VELOCITY] = shoal_reads(boids->velocity),
                        [ROTATION] = shoal_writes(boids->transforms.rotation)},
    };
    shoal_system_create(boids->world, &swimming);
    shoal_system_create(boids->world, &facing);
}
