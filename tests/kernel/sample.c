/* The typical kernel, on the public API, as a user writes it. */
#include <shoal/shoal.h>

typedef struct {
    float x, y, z;
} Position;

typedef struct {
    float x, y, z;
} Velocity;

SHOAL_KERNEL static void move(const shoal_batch *batch, void *context) {
    (void)context;
    Position *position = SHOAL_WRITE(batch, Position, 0);
    const Velocity *velocity = SHOAL_READ(batch, Velocity, 1);
    const float dt = batch->delta_time;
    for (uint32_t i = 0, n = batch->count; i < n; i++) {
        position[i].x += velocity[i].x * dt;
        position[i].y += velocity[i].y * dt;
        position[i].z += velocity[i].z * dt;
    }
}

shoal_batch_function *const sample_kernel = move;
