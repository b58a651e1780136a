#include "space.h"

#include <math.h>

float space_radius(const Scene *scene) {
    const double volume = 8.0 * SPACE_NEIGHBOURS / scene->shape.count;
    return (float)cbrt(volume / (4 * M_PI / 3));
}

void space_crowd_scene(Scene *scene) {
    const float scale = cbrtf(0.01F);
    for (uint32_t i = 0; i < scene->shape.count; i++) {
        const Position at = scene->positions[i];
        if (i % 10) scene->positions[i] = (Position){at.x * scale, at.y * scale, at.z * scale};
    }
}

bool space_read_scene(const Trial *trial, uint32_t index, Row *row) {
    row->position = trial->scene->positions[index];
    row->velocity = trial->scene->velocities[index];
    return true;
}

void space_create_nothing(Trial *trial) {
    (void)trial;
}
