/* The road and the landscape. */
#include "models.h"
#include "simulation/runner.h"

#include <math.h>

enum { BARK = 0x6b4630, STONE = 0xa9a4a8, LACQUER = 0xe0402a, SLATE = 0x39343f, GRASS = 0x6fae4e };

#define VERGE (1.5f * LANE_WIDTH + 0.25f)

/* Brightens or darkens a part a little, so that no two look quite alike. */
static demo_part mottled(uint64_t *random, demo_part part) {
    const float shade = demo_random_between(random, 0.9f, 1.05f);
    for (int i = 0; i < 3; i++) part.colour[i] *= shade;
    return part;
}

static void ground(demo_mesh *mesh) {
    BOX(mesh, {0, -0.6f, -110}, {500, 1, 300}, PAINT(GRASS));
    BOX(mesh, {0, -0.55f, -110}, {2 * VERGE, 1, 300}, PAINT(0x8d7868));
}

static void paving(demo_mesh *mesh, uint64_t *random) {
    enum { ROWS = 4 };
    const float length = STRETCH_LENGTH / ROWS;
    for (int row = 0; row < ROWS; row++) {
        const float z = -length * (float)row;
        for (int lane = -1; lane <= 1; lane++)
            demo_mesh_box(mesh,
                          mottled(random, (demo_part){{(float)lane * LANE_WIDTH, -0.05f,
                                                       lane ? z : z - length / 2},
                                                      {LANE_WIDTH - 0.12f, 0.1f, length - 0.08f},
                                                      PAINT(0xd8c3a8)}));
        for (int side = -1; side <= 1; side += 2)
            demo_mesh_box(mesh, mottled(random, (demo_part){{(float)side * VERGE, 0, z},
                                                            {0.42f, 0.36f, length - 0.1f},
                                                            PAINT(STONE)}));
    }
}

static void lantern(demo_mesh *mesh, float x) {
    BOX(mesh, {x, 0.05f, 0}, {0.7f, 0.4f, 0.7f}, PAINT(STONE));
    BOX(mesh, {x, 0.8f, 0}, {0.28f, 1.2f, 0.28f}, PAINT(STONE));
    BOX(mesh, {x, 1.42f, 0}, {0.66f, 0.12f, 0.66f}, PAINT(STONE));
    BOX(mesh, {x, 1.7f, 0}, {0.42f, 0.46f, 0.42f}, PAINT(0xffd27a), .glow = 1);
    CONE(mesh, {x, 2.12f, 0}, {1.2f, 0.42f, 1.2f}, {0, 45}, PAINT(SLATE), .sides = 4,
         .faceted = true);
}

static void gate(demo_mesh *mesh) {
    for (int index = -1; index <= 1; index += 2) {
        const float side = (float)index, x = side * (VERGE + 0.8f);
        DRUM(mesh, {x, 3.7f, 0}, {0.62f, 7.4f, 0.62f}, PAINT(LACQUER));
        DRUM(mesh, {x, 0.35f, 0}, {0.8f, 0.9f, 0.8f}, PAINT(SLATE));
        BOX(mesh, {6 * side, 7.98f, 0}, {1.7f, 0.3f, 0.95f}, {0, 0, 12 * side}, PAINT(SLATE));
        BOX(mesh, {2.4f * side, 5.5f, 0}, {0.26f, 0.86f, 0.26f}, PAINT(SLATE));
        BALL(mesh, {2.4f * side, 5.5f, 0}, {0.6f, 0.75f, 0.6f}, PAINT(0xffd27a), .glow = 1);
    }
    BOX(mesh, {0, 6.1f, 0}, {10.8f, 0.45f, 0.35f}, PAINT(LACQUER));
    BOX(mesh, {0, 7.42f, 0}, {11.6f, 0.5f, 0.65f}, PAINT(LACQUER));
    BOX(mesh, {0, 7.8f, 0}, {10.6f, 0.3f, 0.96f}, PAINT(SLATE));
    BOX(mesh, {0, 6.75f, 0}, {0.8f, 1, 0.42f}, PAINT(GOLD), .glow = 0.3f);
}

static void pine(demo_mesh *mesh, uint64_t *random) {
    DRUM(mesh, {0, 0.8f, 0}, {0.5f, 2, 0.5f}, PAINT(BARK), .sides = 5);
    for (int i = 0; i < 4; i++) {
        const float tier = (float)i, width = 4.4f - 0.85f * tier;
        demo_mesh_cone(mesh, mottled(random, (demo_part){{0, 2.8f + 1.45f * tier, 0},
                                                         {width, 2.8f, width},
                                                         {0, 25 * tier},
                                                         PAINT(0x2f7d58),
                                                         .sides = 7,
                                                         .faceted = true}));
    }
}

static void leafy_tree(demo_mesh *mesh, uint64_t *random, demo_part leaves) {
    DRUM(mesh, {0, 1.4f, 0}, {0.45f, 3.2f, 0.45f}, {0, 0, 5}, PAINT(BARK), .sides = 5);
    DRUM(mesh, {0.55f, 2.6f, 0}, {0.25f, 1.8f, 0.25f}, {0, 0, -42}, PAINT(BARK), .sides = 5);
    leaves.sides = 7;
    leaves.faceted = true;
    for (int i = 0; i < 6; i++) {
        const float angle = 1.26f * (float)i, spread = i ? 1.35f : 0;
        const float size = demo_random_between(random, 2, 2.7f) + (i ? 0 : 0.6f);
        leaves.at[0] = spread * cosf(angle);
        leaves.at[1] = i ? demo_random_between(random, 3.2f, 3.9f) : 4.5f;
        leaves.at[2] = spread * sinf(angle);
        leaves.size[0] = leaves.size[2] = size;
        leaves.size[1] = 0.8f * size;
        leaves.turn[0] = 40 * (float)i;
        demo_mesh_sphere(mesh, mottled(random, leaves));
    }
}

static void flowers(demo_mesh *mesh, uint64_t *random) {
    for (int i = 0; i < 7; i++) {
        const float x = demo_random_between(random, -0.7f, 0.7f);
        const float z = demo_random_between(random, -0.7f, 0.7f);
        CONE(mesh, {x, 0.15f, z}, {0.22f, 0.6f, 0.22f}, {20 * z, 0, -20 * x}, PAINT(0x4f9a40),
             .sides = 3, .faceted = true);
        if (i % 2) continue;
        BOX(mesh, {1.15f * x, 0.42f, 1.15f * z}, {0.15f, 0.15f, 0.15f}, {40, 0, 40},
            PAINT(i % 4 ? 0xfff6e8 : 0xffd84a), .glow = 0.3f);
    }
}

static void mountain(demo_mesh *mesh) {
    CONE(mesh, {0, 17, 0}, {54, 36, 54}, PAINT(0x7a7fae), .sides = 7, .faceted = true);
    CONE(mesh, {0, 29.7f, 0}, {17, 11, 17}, PAINT(0xffffff), .sides = 7, .faceted = true);
    CONE(mesh, {13, 9, 8}, {36, 20, 36}, {0, 20}, PAINT(0x5f8a86), .sides = 6, .faceted = true);
    CONE(mesh, {-12, 6, -10}, {38, 14, 38}, {0, 40}, PAINT(0x55906a), .sides = 6, .faceted = true);
}

void models_build_scenery(demo_mesh meshes[MESHES]) {
    uint64_t random = demo_random_start(0, 0);
    ground(&meshes[MESH_GROUND]);
    paving(&meshes[PREFAB_PAVING], &random);
    lantern(&meshes[PREFAB_LANTERNS], -VERGE - 0.8f);
    lantern(&meshes[PREFAB_LANTERNS], VERGE + 0.8f);
    gate(&meshes[PREFAB_GATE]);
    pine(&meshes[PREFAB_PINE], &random);
    leafy_tree(&meshes[PREFAB_CHERRY], &random, (demo_part){PAINT(0xf5a6c4), .glow = 0.15f});
    leafy_tree(&meshes[PREFAB_MAPLE], &random, (demo_part){PAINT(0xf0902e), .glow = 0.1f});
    flowers(&meshes[PREFAB_FLOWERS], &random);
    BALL(&meshes[PREFAB_ROCK], {0, 0.15f, 0}, {1.7f, 1.2f, 1.3f}, {20, 0, 15}, PAINT(STONE),
         .sides = 5, .faceted = true);
    BALL(&meshes[PREFAB_ROCK], {0.9f, 0.1f, 0.5f}, {1.2f, 0.9f, 1.2f}, PAINT(0x4c9647), .sides = 6,
         .faceted = true);
    mountain(&meshes[PREFAB_MOUNTAIN]);
}
