/* What stands on the track. */
#include "models.h"

enum { PLANK = 0xd9994f, BATTEN = 0x8a5429, WHITE = 0xfffaf0, STRIPE = 0xe8352e };

static void coin(demo_mesh *mesh) {
    static const demo_ring outline[] = {{0, -0.03f},     {0.28f, -0.03f}, {0.31f, -0.07f},
                                        {0.39f, -0.05f}, {0.39f, 0.05f},  {0.31f, 0.07f},
                                        {0.28f, 0.03f},  {0, 0.03f}};
    demo_mesh_lathe(mesh, (demo_part){.turn = {90}, PAINT(GOLD), .sides = 14, .faceted = true},
                    outline, 8);
    BOX(mesh, .size = {0.22f, 0.22f, 0.11f}, {0, 0, 45}, PAINT(0xfff0a0), .glow = 0.4f);
}

static void hurdle(demo_mesh *mesh) {
    for (int i = -2; i <= 2; i++) {
        const float x = 0.39f * (float)i;
        BOX(mesh, {x, 0.66f, 0}, {0.39f, 0.3f, 0.12f}, PAINT(i % 2 ? WHITE : STRIPE),
            .glow = 0.25f);
        if (i * i < 4) continue;
        BOX(mesh, {x, 0.42f, -0.1f}, {0.12f, 0.84f, 0.12f}, PAINT(WHITE));
        BOX(mesh, {x, 0.05f, -0.1f}, {0.18f, 0.1f, 0.7f}, PAINT(BATTEN));
    }
    BOX(mesh, {0, 0.28f, -0.1f}, {1.6f, 0.09f, 0.08f}, PAINT(WHITE));
}

/* Its front is at z = 0.3. */
static void crate(demo_mesh *mesh, float x, float floor, float size) {
    const float y = floor + size / 2, z = 0.3f - size / 2, edge = size / 2 - 0.07f;
    BOX(mesh, {x, y, z}, {size - 0.1f, size - 0.1f, size - 0.1f}, PAINT(PLANK));
    BOX(mesh, {x, y, z}, {1.25f * size, 0.15f, size - 0.04f}, {0, 0, 45}, PAINT(BATTEN));
    for (int corner = 0; corner < 4; corner++) {
        const float a = corner & 1 ? edge : -edge, b = corner & 2 ? edge : -edge;
        BOX(mesh, {x, y + a, z + b}, {size, 0.15f, 0.15f}, PAINT(BATTEN));
        BOX(mesh, {x + a, y, z + b}, {0.15f, size, 0.15f}, PAINT(BATTEN));
        BOX(mesh, {x + a, y + b, z}, {0.15f, 0.15f, size}, PAINT(BATTEN));
    }
}

static void shield(demo_mesh *mesh) {
    static const float outline[] = {0, -0.7f, 0, 0.45f,  -0.3f, 0, 0.55f,  0.45f, 0,
                                    0, 0.62f, 0, -0.55f, 0.45f, 0, -0.45f, -0.3f, 0};
    demo_mesh_polygon(mesh, (demo_part){.size = {1.2f, 1.2f}, PAINT(WHITE), .glow = 0.6f}, outline,
                      6, true);
    for (int side = -1; side <= 1; side += 2)
        demo_mesh_polygon(
            mesh, (demo_part){{0, 0, 0.04f * (float)side}, PAINT(SHIELD_BLUE), .glow = 0.6f},
            outline, 6, true);
    BALL(mesh, .size = {0.34f, 0.34f, 0.3f}, PAINT(WHITE));
}

static void magnet(demo_mesh *mesh) {
    BOX(mesh, {0, -0.48f, 0}, {0.48f, 0.3f, 0.3f}, PAINT(MAGNET_RED), .glow = 0.4f);
    for (int index = -1; index <= 1; index += 2) {
        const float side = (float)index;
        BOX(mesh, {0.29f * side, -0.35f, 0}, {0.48f, 0.3f, 0.29f}, {0, 0, 45 * side},
            PAINT(MAGNET_RED), .glow = 0.4f);
        BOX(mesh, {0.42f * side, 0.02f, 0}, {0.3f, 0.64f, 0.3f}, PAINT(MAGNET_RED), .glow = 0.4f);
        BOX(mesh, {0.42f * side, 0.48f, 0}, {0.3f, 0.28f, 0.3f}, PAINT(WHITE), .glow = 0.4f);
    }
}

/* A bolt of lightning. */
static void boost(demo_mesh *mesh) {
    for (int index = -1; index <= 1; index += 2) {
        const float side = (float)index;
        CONE(mesh, {-0.05f * side, 0.36f * side, 0}, {0.55f, 1, 0.3f}, {0, 0, 70 - 90 * side},
             PAINT(BOOST_GREEN), .glow = 0.7f, .sides = 4, .faceted = true);
    }
}

void models_build_objects(demo_mesh meshes[MESHES]) {
    coin(&meshes[PREFAB_COIN]);
    hurdle(&meshes[PREFAB_HURDLE]);
    crate(&meshes[PREFAB_CRATES], 0, 0, 1.6f);
    crate(&meshes[PREFAB_CRATES], 0.12f, 1.6f, 1.05f);
    shield(&meshes[PREFAB_SHIELD]);
    magnet(&meshes[PREFAB_MAGNET]);
    boost(&meshes[PREFAB_BOOST]);
    BOX(&meshes[PREFAB_SPARK], .size = {0.17f, 0.17f, 0.17f}, {35, 20, 45});
}
