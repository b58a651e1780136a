#include "saving.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

Prop scene_prop(const Scene *scene, uint32_t index) {
    const Position at = scene->positions[index];
    const float size = 2 + scene->velocities[index].x;
    return (Prop){.transform = {at, {0, 0, 0, 1}, {size, size, size}},
                  .matrix = {{size, 0, 0, 0, 0, size, 0, 0, 0, 0, size, 0, at.x, at.y, at.z, 1}},
                  .bounds = {{at.x - size, at.y - size, at.z - size},
                             {at.x + size, at.y + size, at.z + size}}};
}

uint32_t scene_look(const Scene *scene, uint32_t index) {
    return (uint32_t)((uint64_t)index * SECTION_LOOKS / scene->shape.count);
}

uint64_t observe_prop(const Prop *prop) {
    return XXH3_64bits(prop, sizeof *prop);
}

Span scene_written(const Scene *scene, uint32_t pass, uint32_t nth) {
    const uint32_t rows = scene->chunk_rows;
    const uint32_t full_chunks = scene->shape.count / rows;
    const uint32_t period = full_chunks < WRITE_PERIOD ? full_chunks : WRITE_PERIOD;
    const uint32_t chunk = pass % period + nth * WRITE_PERIOD;
    return chunk < full_chunks ? (Span){chunk * rows, rows} : (Span){0};
}

void scene_victims(const Scene *scene, uint32_t pass, uint32_t *victims) {
    uint32_t chunks = 1;
    while (scene_written(scene, pass, chunks).count) chunks++;
    for (uint32_t i = 0; i < CHURN; i++)
        victims[i] = scene_written(scene, pass, i % chunks).first + i;
}
