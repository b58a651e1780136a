/* Each mesh stands on y = 0. Buildings and plants are one unit large; the rest is in metres. */
#include "scenery.h"
#include "simulation/layout.h"

#include <math.h>

#define ROOF .colour = {0.55f, 0.55f, 0.6f}
#define STEEL .colour = {0.3f, 0.3f, 0.34f}
#define WARM_LIGHT .colour = {1, 0.84f, 0.55f}, .glow = 1
#define RED_LIGHT .colour = {1, 0.12f, 0.08f}, .glow = 1

#define BOX(...) demo_mesh_box(mesh, (demo_part){__VA_ARGS__})
#define CONE(...) demo_mesh_cone(mesh, (demo_part){__VA_ARGS__})
#define CYLINDER(...) demo_mesh_cylinder(mesh, (demo_part){__VA_ARGS__})
#define SPHERE(...) demo_mesh_sphere(mesh, (demo_part){__VA_ARGS__})

static void box(demo_mesh *mesh) {
    BOX(.at = {0, 0.5f, 0});
}

static void patch(demo_mesh *mesh, demo_part part) {
    static const float CORNERS[] = {-0.5f, 0, -0.5f, -0.5f, 0, 0.5f, 0.5f, 0, 0.5f, 0.5f, 0, -0.5f};
    demo_mesh_polygon(mesh, part, CORNERS, 4, false);
}

/* The lamps' light is painted on. */
static void light_road(demo_vertex *vertex, float light) {
    vertex->colour[0] = 0.24f + 0.56f * light;
    vertex->colour[1] = 0.22f + 0.3f * light;
    vertex->colour[2] = 0.25f;
    vertex->glow = 0.3f + 0.5f * light;
}

static void far_road(demo_mesh *mesh) {
    patch(mesh, (demo_part){.at = {0, 0.2f, 0}, .size = {ROAD_WIDTH, 1, BLOCK_LENGTH}});
    for (uint32_t i = 0; i < mesh->vertex_count; i++) light_road(&mesh->vertices[i], 0.55f);
}

static void road(demo_mesh *mesh) {
    const float quarter = 0.25f * BLOCK_LENGTH;
    for (int i = 0; i < 4; i++)
        patch(mesh, (demo_part){.at = {0, 0.2f, ((float)i - 1.5f) * quarter},
                                .size = {ROAD_WIDTH, 1, quarter}});
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const float from_lamp = fabsf(fabsf(mesh->vertices[i].position[2]) - quarter) / quarter;
        light_road(&mesh->vertices[i], 0.8f - 0.7f * from_lamp);
    }
    for (int i = -2; i <= 2; i++)
        patch(mesh, (demo_part){.at = {0, 0.3f, 10 * (float)i},
                                .size = {0.4f, 1, 4},
                                .colour = {0.9f, 0.8f, 0.6f},
                                .glow = 0.6f});
}

static void bridge(demo_mesh *mesh) {
    enum { RIBS = 8 };
    const float step = (float)BLOCK_LENGTH / RIBS, rise = 11, half = 0.5f * BLOCK_LENGTH;
    BOX(.at = {0, -0.6f, 0}, .size = {ROAD_WIDTH + 2, 1.2f, BLOCK_LENGTH}, ROOF);
    BOX(.at = {0, -2.5f, half}, .size = {ROAD_WIDTH + 4, 3, 4}, ROOF);
    for (int i = 0; i < 2 * RIBS; i++) {
        const float x = (i < RIBS ? -0.55f : 0.55f) * ROAD_WIDTH;
        const float z = ((float)(i % RIBS) + 0.5f) * step - half;
        const float y = rise * (1 - z * z / (half * half)), slope = 2 * rise * z / (half * half);
        BOX(.at = {x, y, z}, .size = {0.7f, 0.7f, step * hypotf(1, slope)},
            .turn = {atanf(slope) * 90 / QUARTER_TURN}, .colour = {0.75f, 0.9f, 1}, .glow = 0.8f);
        BOX(.at = {x, y / 2, z}, .size = {0.3f, y, 0.3f}, ROOF);
    }
}

static void house(demo_mesh *mesh) {
    static const float SLOPE[] = {0,     1,     -0.55f, 0,     1,     0.55f,
                                  0.58f, 0.56f, 0.55f,  0.58f, 0.56f, -0.55f};
    static const float GABLE[] = {-0.5f, 0.6f, 0.5f, 0.5f, 0.6f, 0.5f, 0, 0.99f, 0.5f};
    BOX(.at = {0, 0.3f, 0}, .size = {1, 0.6f, 1});
    for (int side = 0; side < 2; side++) {
        const float turn = 180 * (float)side;
        demo_mesh_polygon(mesh, (demo_part){.turn = {0, turn}, .colour = {0.9f, 0.55f, 0.45f}},
                          SLOPE, 4, false);
        demo_mesh_polygon(mesh, (demo_part){.turn = {0, turn}}, GABLE, 3, false);
    }
}

static void flats(demo_mesh *mesh) {
    box(mesh);
    patch(mesh, (demo_part){.at = {0, 1.006f, 0}, .size = {0.88f, 1, 0.88f}, ROOF});
    BOX(.at = {0.15f, 1.025f, -0.12f}, .size = {0.34f, 0.05f, 0.4f}, .colour = {0.8f, 0.8f, 0.8f});
}

static void mast(demo_mesh *mesh, float top) {
    CONE(.at = {0, (1 + top) / 2, 0}, .size = {0.07f, top - 1, 0.07f}, .sides = 4, ROOF);
    BOX(.at = {0, top - 0.005f, 0}, .size = {0.05f, 0.01f, 0.05f}, RED_LIGHT);
}

static void stepped_tower(demo_mesh *mesh) {
    BOX(.at = {0, 0.27f, 0}, .size = {1, 0.54f, 1});
    BOX(.at = {0, 0.68f, 0}, .size = {0.78f, 0.28f, 0.78f});
    BOX(.at = {0, 0.9f, 0}, .size = {0.54f, 0.16f, 0.54f});
    BOX(.at = {0, 0.99f, 0}, .size = {0.36f, 0.02f, 0.36f}, WARM_LIGHT);
    mast(mesh, 1.12f);
}

static void round_tower(demo_mesh *mesh) {
    BOX(.at = {0, 0.04f, 0}, .size = {1.05f, 0.08f, 1.05f});
    CYLINDER(.at = {0, 0.48f, 0}, .size = {1, 0.96f, 1}, .sides = 8, .faceted = true);
    CYLINDER(.at = {0, 0.966f, 0}, .size = {0.92f, 0.012f, 0.92f}, .sides = 8,
             .colour = {2, 1.9f, 1.9f}, .glow = 1);
    CYLINDER(.at = {0, 0.985f, 0}, .size = {0.8f, 0.03f, 0.8f}, .sides = 8, .faceted = true, ROOF);
}

static void spire(demo_mesh *mesh) {
    static const demo_ring OUTLINE[] = {{0.68f, 0}, {0.68f, 0.6f}, {0.45f, 0.93f}, {0, 1.05f}};
    demo_mesh_lathe(mesh, (demo_part){.turn = {0, 45}, .sides = 4, .faceted = true}, OUTLINE, 4);
    mast(mesh, TALLEST_MAST);
}

static void far_tree(demo_mesh *mesh) {
    static const demo_ring OUTLINE[] = {{0.45f, 0.3f}, {0.36f, 0.8f}, {0, 1}};
    demo_mesh_lathe(mesh, (demo_part){.sides = 4}, OUTLINE, 3);
}

static void tree(demo_mesh *mesh) {
    CONE(.at = {0, 0.3f, 0}, .size = {0.12f, 0.6f, 0.12f}, .sides = 3,
         .colour = {0.7f, 0.4f, 0.4f});
    SPHERE(.at = {0, 0.62f, 0}, .size = {0.8f, 0.76f, 0.8f}, .sides = 6, .faceted = true);
}

static void far_pine(demo_mesh *mesh) {
    CONE(.at = {0, 0.7f, 0}, .size = {0.6f, 1.3f, 0.6f}, .sides = 4, .colour = {0.6f, 0.75f, 0.9f});
}

static void pine(demo_mesh *mesh) {
    for (int tier = 0; tier < 3; tier++) {
        const float width = 0.7f - 0.17f * (float)tier;
        CONE(.at = {0, 0.4f + 0.32f * (float)tier, 0}, .size = {width, 0.65f, width}, .sides = 6,
             .faceted = true, .colour = {0.6f, 0.75f, 0.9f});
    }
}

static void far_lamp(demo_mesh *mesh) {
    CONE(.at = {0, 7.5f, 0}, .size = {1.9f, 1.3f, 1.9f}, .sides = 3, WARM_LIGHT);
}

static void lamp(demo_mesh *mesh) {
    BOX(.at = {0, 3.5f, 0}, .size = {0.25f, 7, 0.25f}, STEEL);
    BOX(.at = {0, 7.3f, 0}, .size = {1, 0.7f, 1}, WARM_LIGHT);
}

static void far_car(demo_mesh *mesh) {
    BOX(.at = {0, 0.9f, 1.2f}, .size = {2, 1, 2}, .colour = {1, 1, 0.9f}, .glow = 1);
    BOX(.at = {0, 0.9f, -1.2f}, .size = {2, 1, 2}, RED_LIGHT);
}

static void car(demo_mesh *mesh) {
    BOX(.at = {0, 0.8f, 0}, .size = {2, 0.9f, 4.4f}, .colour = {0.85f, 0.87f, 0.92f}, .glow = 0.2f);
    BOX(.at = {0, 1.5f, -0.2f}, .size = {1.7f, 0.6f, 2.2f}, STEEL);
    BOX(.at = {0, 0.95f, 2.1f}, .size = {2.1f, 0.7f, 0.6f}, .colour = {1, 1, 0.9f}, .glow = 1);
    BOX(.at = {0, 0.95f, -2.1f}, .size = {2.1f, 0.7f, 0.6f}, RED_LIGHT);
}

static void boat(demo_mesh *mesh) {
    CYLINDER(.at = {0, 0.6f, 0}, .size = {4.5f, 1.4f, 15}, .sides = 8, .faceted = true);
    BOX(.at = {0, 1.8f, -1}, .size = {2.6f, 1, 6}, WARM_LIGHT);
    BOX(.at = {0, 2.5f, -1}, .size = {3, 0.4f, 6.6f});
}

static void ripple(demo_mesh *mesh) {
    static const float CORNERS[] = {-3, 0, 0, 0, 0, 0.45f, 3, 0, 0, 0, 0, -0.45f};
    demo_mesh_polygon(mesh, (demo_part){.at = {0, 0.1f, 0}}, CORNERS, 4, false);
}

static void person(demo_mesh *mesh) {
    CONE(.at = {0, 0.85f, 0}, .size = {0.7f, 1.5f, 0.7f}, .sides = 3,
         .colour = {0.3f, 0.35f, 0.6f});
    BOX(.at = {0, 1.65f, 0}, .size = {0.3f, 0.3f, 0.3f}, .colour = {0.85f, 0.65f, 0.5f});
}

static const struct {
    void (*build)(demo_mesh *mesh);
    shoal_mesh_desc detail;
} MESHES[CITY_MESHES] = {
    [MESH_BOX] = {box},
    [MESH_ROAD] = {road, {.levels = {{MESH_ROAD_FAR, 900}}}},
    [MESH_ROAD_FAR] = {far_road},
    [MESH_BRIDGE] = {bridge},
    [MESH_HOUSE] = {house},
    [MESH_FLATS] = {flats, {.levels = {{MESH_BOX, 1200}}}},
    [MESH_STEPPED_TOWER] = {stepped_tower},
    [MESH_ROUND_TOWER] = {round_tower},
    [MESH_SPIRE] = {spire},
    [MESH_TREE] = {tree, {.levels = {{MESH_TREE_FAR, 550}}, .draw_distance = 1700}},
    [MESH_TREE_FAR] = {far_tree},
    [MESH_PINE] = {pine, {.levels = {{MESH_PINE_FAR, 550}}, .draw_distance = 1700}},
    [MESH_PINE_FAR] = {far_pine},
    [MESH_SHRUB] = {far_tree, {.draw_distance = 550}},
    [MESH_LAMP] = {lamp, {.levels = {{MESH_LAMP_FAR, 500}}, .draw_distance = 1700}},
    [MESH_LAMP_FAR] = {far_lamp},
    [MESH_CAR] = {car, {.levels = {{MESH_CAR_FAR, 600}}, .draw_distance = 1400}},
    [MESH_CAR_FAR] = {far_car},
    [MESH_BOAT] = {boat, {.draw_distance = 1500}},
    [MESH_RIPPLE] = {ripple, {.draw_distance = 1000}},
    [MESH_PERSON] = {person, {.draw_distance = 420}},
};

bool scenery_set_meshes(demo_run *run) {
    for (uint32_t id = 0; id < CITY_MESHES; id++) {
        demo_mesh mesh = {0};
        MESHES[id].build(&mesh);
        if (!demo_set_mesh(run, id, &mesh, &MESHES[id].detail)) return false;
    }
    return true;
}
