/* The fox's parts, each with its joint at the origin, and its auras. It faces -Z. */
#include "models.h"

enum { FUR = 0xf5761c, CREAM = 0xfff4e2, DARK = 0x3a2622, JACKET = 0x1f8fa8, SCARF = 0xffd54a };

static void body(demo_mesh *mesh) {
    BALL(mesh, {0, 0.02f, 0}, {0.54f, 0.4f, 0.42f}, PAINT(FUR));
    BALL(mesh, {0, 0.34f, -0.05f}, {0.64f, 0.74f, 0.5f}, {-10}, PAINT(JACKET));
    BALL(mesh, {0, 0.66f, -0.1f}, {0.52f, 0.18f, 0.48f}, PAINT(SCARF));
    BOX(mesh, {0, 0.4f, 0.22f}, {0.36f, 0.32f, 0.18f}, {-10}, PAINT(0x7a4a2b));
    BOX(mesh, {0, 0.5f, 0.22f}, {0.39f, 0.15f, 0.22f}, {-10}, PAINT(0x99603a));
    BOX(mesh, {0, 0.45f, 0.335f}, {0.07f, 0.09f, 0.03f}, {-10}, PAINT(GOLD));
}

static void head(demo_mesh *mesh) {
    BALL(mesh, {0, 0.27f, 0}, {0.66f, 0.56f, 0.58f}, PAINT(FUR), .sides = 16);
    CONE(mesh, {0, 0.19f, -0.38f}, {0.3f, 0.34f, 0.24f}, {-90}, PAINT(CREAM));
    BALL(mesh, {0, 0.2f, -0.54f}, {0.09f, 0.08f, 0.09f}, PAINT(DARK), .sides = 6);
    for (int index = -1; index <= 1; index += 2) {
        const float side = (float)index;
        CONE(mesh, {0.22f * side, 0.63f, 0}, {0.28f, 0.4f, 0.16f}, {0, 0, -16 * side}, PAINT(FUR));
        CONE(mesh, {0.257f * side, 0.76f, 0}, {0.13f, 0.17f, 0.08f}, {0, 0, -16 * side},
             PAINT(DARK));
        CONE(mesh, {0.34f * side, 0.16f, -0.04f}, {0.22f, 0.24f, 0.24f}, {0, 0, -105 * side},
             PAINT(CREAM));
        BALL(mesh, {0.14f * side, 0.34f, -0.25f}, {0.08f, 0.11f, 0.06f}, PAINT(DARK), .sides = 6);
    }
}

static void limbs(demo_mesh meshes[MESHES]) {
    BALL(&meshes[MESH_UPPER_ARM], {0, -0.13f, 0}, {0.2f, 0.44f, 0.2f}, PAINT(JACKET));
    BALL(&meshes[MESH_FOREARM], {0, -0.1f, 0}, {0.16f, 0.34f, 0.16f}, PAINT(FUR));
    BALL(&meshes[MESH_FOREARM], {0, -0.28f, 0}, {0.18f, 0.18f, 0.18f}, PAINT(DARK));
    BALL(&meshes[MESH_THIGH], {0, -0.17f, 0}, {0.25f, 0.54f, 0.28f}, PAINT(FUR));
    BALL(&meshes[MESH_SHIN], {0, -0.16f, 0}, {0.17f, 0.46f, 0.18f}, PAINT(DARK));
    BALL(&meshes[MESH_SHIN], {0, -0.36f, -0.07f}, {0.21f, 0.16f, 0.38f}, PAINT(CREAM));
    BALL(&meshes[MESH_TAIL], {0, 0.06f, 0.32f}, {0.3f, 0.3f, 0.74f}, {-12}, PAINT(FUR));
    BALL(&meshes[MESH_TAIL_TIP], {0, 0.04f, 0.1f}, {0.35f, 0.35f, 0.52f}, {-20}, PAINT(FUR));
    CONE(&meshes[MESH_TAIL_TIP], {0, 0.16f, 0.42f}, {0.3f, 0.38f, 0.3f}, {70}, PAINT(CREAM));
}

static void hoop(demo_mesh *mesh, demo_part part) {
    static const demo_ring outline[] = {
        {1, -0.025f}, {1.025f, 0}, {1, 0.025f}, {0.975f, 0}, {1, -0.025f}};
    part.sides = 32;
    part.glow = 1;
    demo_mesh_lathe(mesh, part, outline, 5);
}

static void auras(demo_mesh meshes[MESHES]) {
    for (int i = 0; i < 3; i++) {
        const float size = 0.6f + 0.25f * (float)i;
        hoop(
            &meshes[MESH_SHIELD_AURA],
            (demo_part){{0, 1.1f, 0}, {1.15f, 1, 1.15f}, {62, 120 * (float)i}, PAINT(SHIELD_BLUE)});
        hoop(&meshes[MESH_MAGNET_AURA],
             (demo_part){{0, 0.14f, 0}, {size, 1, size}, {4 * (float)i}, PAINT(MAGNET_RED)});
    }
    for (int side = -1; side <= 1; side += 2)
        for (int i = 0; i < 3; i++) {
            const float x = (float)side * (i == 1 ? 0.7f : 0.45f), y = 0.5f + 0.55f * (float)i;
            CONE(&meshes[MESH_BOOST_AURA], {x, y, 1.2f}, {0.1f, 2.4f, 0.1f}, {90},
                 PAINT(BOOST_GREEN), .glow = 1, .sides = 5);
        }
}

void models_build_fox(demo_mesh meshes[MESHES]) {
    body(&meshes[MESH_BODY]);
    head(&meshes[MESH_HEAD]);
    limbs(meshes);
    auras(meshes);
}
