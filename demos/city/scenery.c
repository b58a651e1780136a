#include "scenery.h"

#include "simulation/kinds.h"
#include "simulation/plan.h"

#include <math.h>

static const demo_material MATERIALS[CITY_MATERIALS] = {
    [MATERIAL_PAINTED] = {{1, 1, 1}},
    [MATERIAL_PAVING] = {{0.46f, 0.43f, 0.43f}},
    [MATERIAL_GRASS] = {{0.33f, 0.5f, 0.25f}},
    [MATERIAL_WATER] = {{0.13f, 0.27f, 0.42f}, .specular = 0.9f, .rim = 0.7f, .emissive = 0.25f},
    [MATERIAL_RIPPLE] =
        {{0.25f, 0.3f, 0.43f}, .specular = 1, .rim = 0.8f, .emissive = 0.3f, .variation = 0.7f},
    [MATERIAL_LEAVES] = {{0.38f, 0.6f, 0.27f}, .variation = 0.6f},
    [MATERIAL_BLOSSOM] = {{0.92f, 0.55f, 0.6f}, .variation = 0.4f},
    [MATERIAL_PLASTER] = {{0.88f, 0.8f, 0.68f},
                          .variation = 0.4f,
                          .window_spacing = 3.5f,
                          .windows_lit = 0.3f},
    [MATERIAL_BRICK] = {{0.62f, 0.36f, 0.28f},
                        .variation = 0.4f,
                        .window_spacing = 3.5f,
                        .windows_lit = 0.35f},
    [MATERIAL_STONE] = {{0.64f, 0.61f, 0.6f},
                        .variation = 0.5f,
                        .window_spacing = 3.5f,
                        .windows_lit = 0.35f},
    [MATERIAL_BLUE_GLASS] = {{0.26f, 0.38f, 0.56f},
                             .specular = 0.7f,
                             .variation = 0.5f,
                             .window_spacing = 3.5f,
                             .windows_lit = 0.4f},
    [MATERIAL_GREEN_GLASS] = {{0.28f, 0.5f, 0.53f},
                              .specular = 0.7f,
                              .variation = 0.4f,
                              .window_spacing = 3.5f,
                              .windows_lit = 0.3f},
    [MATERIAL_PINK_NEON] = {{1, 0.3f, 0.6f}, .emissive = 1},
    [MATERIAL_BLUE_NEON] = {{0.3f, 0.85f, 1}, .emissive = 1},
    [MATERIAL_TAXI] = {{1, 0.8f, 0.3f}},
};

bool scenery_set_materials(demo_run *run) {
    for (uint32_t id = 0; id < CITY_MATERIALS; id++) {
        if (!demo_set_material(run, id, MATERIALS[id])) return false;
    }
    return true;
}

demo_lighting scenery_lighting(float sight) {
    return (demo_lighting){.sun_direction = {-0.62f, 0.11f, 0.78f},
                           .sun = {1.35f, 0.9f, 0.5f},
                           .sky_light = {0.44f, 0.5f, 0.68f},
                           .ground_light = {0.36f, 0.27f, 0.28f},
                           .zenith = {0.02f, 0.12f, 0.36f},
                           .horizon = {0.62f, 0.46f, 0.54f},
                           .nadir = {0.1f, 0.14f, 0.3f},
                           /* Sight is to a section's middle, and its corner is nearer. */
                           .fog_distance = sight - 0.75f * SECTION_LENGTH,
                           .sun_disc = 1,
                           .shadow_radius = fminf(750, sight)};
}
