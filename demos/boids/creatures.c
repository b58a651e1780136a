/* The meshes and materials of fish and sharks. Each is one unit long and heads for +Z. */
#include "looks.h"

#define DISTANT 42.0f

typedef struct creature_look {
    float width, height, dorsal_fin;
    vec3s back, flank, belly, fins;
    bool banded; /* with the colour of its back */
    float specular, sway_hertz;
} creature_look;

/* clang-format off */
static const creature_look looks[BOIDS_CREATURES] = {
    [BOIDS_SARDINE] = {0.13f, 0.23f, 0.06f, {{0.24f, 0.44f, 0.62f}}, {{0.85f, 0.93f, 1}},
                       {{1, 1, 1}}, {{0.5f, 0.65f, 0.75f}}, false, 1, 3},
    [BOIDS_FUSILIER] = {0.13f, 0.26f, 0.06f, {{0.1f, 0.35f, 1}}, {{0.2f, 0.65f, 1}},
                        {{0.6f, 0.85f, 1}}, {{0.3f, 0.9f, 1}}, false, 0.6f, 2.6f},
    [BOIDS_TANG] = {0.11f, 0.5f, 0.1f, {{1, 0.72f, 0}}, {{1, 0.85f, 0.05f}},
                    {{1, 0.92f, 0.3f}}, {{1, 0.8f, 0.05f}}, false, 0.2f, 2},
    [BOIDS_ANTHIAS] = {0.13f, 0.32f, 0.1f, {{1, 0.28f, 0.12f}}, {{1, 0.48f, 0.15f}},
                       {{1, 0.6f, 0.35f}}, {{1, 0.3f, 0.55f}}, false, 0.2f, 2.8f},
    [BOIDS_BANNERFISH] = {0.11f, 0.52f, 0.34f, {{0.05f, 0.05f, 0.1f}}, {{1, 1, 1}},
                          {{1, 1, 1}}, {{1, 0.85f, 0.15f}}, true, 0.2f, 1.6f},
    [BOIDS_SHARK] = {0.17f, 0.18f, 0.12f, {{0.16f, 0.2f, 0.27f}}, {{0.26f, 0.32f, 0.4f}},
                     {{0.95f, 0.95f, 0.95f}}, {{0.22f, 0.27f, 0.35f}}, false, 0.4f, 0.6f},
};
/* clang-format on */

/* From the tail to the nose. */
static const demo_ring distant_outline[] = {{0, -0.4f}, {0.55f, 0.15f}, {0, 0.5f}};
static const demo_ring outline[] = {{0, -0.4f},     {0.27f, -0.22f}, {0.46f, -0.05f}, {0.5f, 0.12f},
                                    {0.42f, 0.28f}, {0.24f, 0.42f},  {0, 0.5f}};
enum { DISTANT_RINGS = 3, RINGS = sizeof outline / sizeof *outline };

static void add_body(demo_mesh *mesh, const creature_look *look, const demo_ring *rings,
                     uint32_t ring_count, uint32_t sides) {
    const demo_part part = {.size = {look->width, 1, look->height}, .turn = {90}, .sides = sides};
    demo_mesh_lathe(mesh, part, rings, ring_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        demo_vertex *vertex = &mesh->vertices[i];
        const float height = vertex->position[1] / look->height * 2;
        vec3s colour = glms_vec3_lerp(look->flank, height > 0 ? look->back : look->belly,
                                      glm_min(fabsf(height) * 1.3f, 1));
        if (look->banded)
            colour = cosf((vertex->position[2] - 0.28f) * 19) > 0.5f ? look->back : look->flank;
        glm_vec3_copy(colour.raw, vertex->colour);
    }
}

static void add_fin(demo_mesh *mesh, const creature_look *look, const float corners[9]) {
    const demo_part part = {.colour = {look->fins.x, look->fins.y, look->fins.z}};
    demo_mesh_polygon(mesh, part, corners, 3, true);
}

static void add_details(demo_mesh *mesh, const creature_look *look, float tail, float reach) {
    const float back = look->height * 0.44f, side = look->width * 0.4f;
    add_fin(mesh, look, (float[]){0, 0, -0.3f, 0, tail, -0.55f, 0, 0, -0.43f});
    add_fin(mesh, look, (float[]){0, 0, -0.3f, 0, -tail * 0.8f, -0.5f, 0, 0, -0.43f});
    add_fin(mesh, look,
            (float[]){0, back, 0.16f, 0, back + look->dorsal_fin, -0.05f, 0, back * 0.8f, -0.02f});
    add_fin(mesh, look,
            (float[]){0, -back * 0.8f, -0.08f, 0, -back, -0.26f, 0, -back * 0.4f, -0.24f});
    for (int sign = -1; sign <= 1; sign += 2) {
        const float x = (float)sign * side, tip = (float)sign * (side + reach);
        add_fin(mesh, look,
                (float[]){x, -0.03f, 0.25f, tip, -0.03f - reach / 2, 0.05f, x, -0.04f, 0.13f});
        const float eye = look->height * 0.1f;
        demo_mesh_sphere(mesh, (demo_part){.at = {x * 0.72f, eye, 0.38f},
                                           .size = {0.02f, eye, eye},
                                           .colour = {0.02f, 0.02f, 0.04f},
                                           .sides = 4});
    }
}

static bool set_fish(demo_run *run, boids_creature kind) {
    const creature_look *look = &looks[kind];
    const float tail = 0.07f + look->height * 0.25f;
    demo_mesh close = {0}, distant = {0};
    add_body(&close, look, outline, RINGS, 6);
    add_details(&close, look, tail, 0.06f);
    const shoal_mesh_desc desc = {.radius = 0.7f, .levels = {{LOOK_DISTANT_FISH + kind, DISTANT}}};
    if (!demo_set_mesh(run, kind, &close, &desc)) return false;

    if (look->banded)
        add_body(&distant, look, outline, RINGS, 4);
    else
        add_body(&distant, look, distant_outline, DISTANT_RINGS, 4);
    add_fin(&distant, look, (float[]){0, 0, -0.25f, 0, tail, -0.52f, 0, -tail, -0.52f});
    return demo_set_mesh(run, LOOK_DISTANT_FISH + kind, &distant, NULL);
}

static bool set_shark(demo_run *run) {
    demo_mesh mesh = {0};
    add_body(&mesh, &looks[BOIDS_SHARK], outline, RINGS, 16);
    add_details(&mesh, &looks[BOIDS_SHARK], 0.17f, 0.17f);
    return demo_set_mesh(run, BOIDS_SHARK, &mesh, NULL);
}

bool set_creature_looks(demo_run *run) {
    for (boids_creature kind = 0; kind < BOIDS_CREATURES; kind++) {
        const bool shark = kind == BOIDS_SHARK;
        const demo_material material = {.colour = {1, 1, 1},
                                        .specular = looks[kind].specular,
                                        .rim = 0.25f,
                                        .emissive = shark || kind == BOIDS_SARDINE ? 0.14f : 0.25f,
                                        .sway = shark ? 0.07f : 0.12f,
                                        .sway_hertz = looks[kind].sway_hertz,
                                        .caustics = shark ? 0.5f : 0};
        if (!demo_set_material(run, kind, material)) return false;
        if (!(shark ? set_shark(run) : set_fish(run, kind))) return false;
    }
    return true;
}
