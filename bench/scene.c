#include "scene.h"

#include "process.h"

#include <stdlib.h>

static float random_coordinate(unsigned short seed[3]) {
    return (float)(erand48(seed) * 2 - 1);
}

static uint32_t *random_order(uint32_t count, unsigned short seed[3]) {
    uint32_t *order = allocate(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = (uint32_t)nrand48(seed) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

Scene scene_create(Shape shape) {
    unsigned short seed[3] = {1, 2, 3};
    Scene scene = {.shape = shape,
                   .positions = allocate(shape.count, sizeof(Position)),
                   .velocities = allocate(shape.count, sizeof(Velocity))};
    for (uint32_t i = 0; i < shape.count; i++) {
        float values[6];
        for (int j = 0; j < 6; j++) values[j] = random_coordinate(seed);
        scene.positions[i] = (Position){values[0], values[1], values[2]};
        scene.velocities[i] = (Velocity){values[3], values[4], values[5]};
    }
    for (int phase = 0; shape.shuffled && phase < PHASE_COUNT; phase++)
        scene.orders[phase] = random_order(shape.count, seed);
    return scene;
}

void scene_destroy(Scene *scene) {
    free(scene->positions);
    free(scene->velocities);
    for (int phase = 0; phase < PHASE_COUNT; phase++) free(scene->orders[phase]);
}
