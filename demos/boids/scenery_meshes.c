/* The meshes and materials of the sea floor and of what grows on it. */
#include "looks.h"

enum { SAND_CELLS = 16 };

/* It repeats from tile to tile. */
float sand_height(float x, float z) {
    const float u = x * 2 * GLM_PIf / SAND_TILE, v = z * 2 * GLM_PIf / SAND_TILE;
    return 1.1f * sinf(u + 1.5f * sinf(v)) + 0.6f * sinf(2 * v + u) - 0.5f;
}

static demo_mesh make_sand(void) {
    demo_mesh mesh = {0};
    const float cell = SAND_TILE / SAND_CELLS;
    const float corners[] = {0, 0, 0, 0, 0, cell, cell, 0, cell, cell, 0, 0};
    for (int row = 0; row < SAND_CELLS; row++) {
        for (int column = 0; column < SAND_CELLS; column++) {
            const demo_part part = {.at = {cell * (float)column, 0, cell * (float)row}};
            demo_mesh_polygon(&mesh, part, corners, 4, false);
        }
    }
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        demo_vertex *vertex = &mesh.vertices[i];
        const float x = vertex->position[0], z = vertex->position[2];
        vertex->position[1] = sand_height(x, z);
        glm_vec3_normalize_to((vec3){sand_height(x - 1, z) - sand_height(x + 1, z), 2,
                                     sand_height(x, z - 1) - sand_height(x, z + 1)},
                              vertex->normal);
    }
    return mesh;
}

static demo_mesh make_rock(void) {
    static const demo_part lumps[] = {
        {.size = {1.5f, 1, 1.2f}, .turn = {20, 0, 15}, .sides = 7, .faceted = true},
        {.at = {0.5f, 0, 0.3f}, .size = {0.9f, 0.6f, 1}, .turn = {60}, .sides = 6, .faceted = true},
        {.at = {-0.4f, 0.1f, -0.3f}, .turn = {0, 30, 50}, .sides = 6, .faceted = true},
    };
    demo_mesh mesh = {0};
    for (size_t i = 0; i < sizeof lumps / sizeof *lumps; i++) demo_mesh_sphere(&mesh, lumps[i]);
    return mesh;
}

/* It lies along Z with its root at 0.5, like a fish's nose, so that the same sway moves its tip. */
static demo_mesh make_kelp(void) {
    enum { LEAVES = 26 };
    demo_mesh mesh = {0};
    const float leaf[] = {0, 0, 0, 0.045f, 0.01f, -0.04f, 0.06f, 0, -0.17f, 0.005f, -0.01f, -0.08f};
    for (int i = 0; i < LEAVES; i++) {
        const float height = (float)i / LEAVES;
        const demo_part part = {.at = {0.03f * sinf(7 * height), 0, 0.5f - 0.85f * height},
                                .turn = {0, 0, 137.5f * (float)i},
                                .colour = {0.15f + 0.45f * height, 0.4f + 0.4f * height, 0.2f}};
        demo_mesh_polygon(&mesh, part, leaf, 4, true);
    }
    return mesh;
}

/* A tube from `root`, leaning by `lean` degrees towards the compass bearing `turn`. Gives its tip.
 */
static vec3s add_stalk(demo_mesh *mesh, vec3s root, float lean, float turn, float length,
                       const demo_ring *rings, uint32_t ring_count) {
    const demo_part part = {.at = {root.x, root.y, root.z},
                            .size = {length, length, length},
                            .turn = {lean, turn},
                            .sides = 5};
    demo_mesh_lathe(mesh, part, rings, ring_count);
    const float reach = length * sinf(glm_rad(lean));
    return (vec3s){{root.x + reach * sinf(glm_rad(turn)), root.y + length * cosf(glm_rad(lean)),
                    root.z + reach * cosf(glm_rad(turn))}};
}

static void darken_towards_root(demo_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        glm_vec3_fill(mesh->vertices[i].colour,
                      glm_clamp(0.45f + 0.65f * mesh->vertices[i].position[1], 0, 1));
}

static demo_mesh make_branching_coral(void) {
    static const demo_ring limb[] = {{0.11f, 0}, {0.08f, 1.05f}}, twig[] = {{0.12f, 0}, {0.05f, 1}};
    demo_mesh mesh = {0};
    for (int i = 0; i < 6; i++) {
        const float turn = 137.5f * (float)i, lean = 10 + 10 * (float)i;
        const vec3s fork = add_stalk(&mesh, glms_vec3_zero(), lean, turn, 0.55f, limb, 2);
        for (int side = -1; side <= 1; side++)
            add_stalk(&mesh, fork, side ? lean : lean - 35, turn + 60 * (float)side, 0.4f, twig, 2);
    }
    darken_towards_root(&mesh);
    return mesh;
}

static demo_mesh make_sponge(void) {
    static const demo_ring tube[] = {{0.06f, 0}, {0.14f, 0.6f}, {0.12f, 1}, {0, 0.7f}};
    demo_mesh mesh = {0};
    for (int i = 0; i < 5; i++)
        add_stalk(&mesh, glms_vec3_zero(), 4 + 9 * (float)i, 137.5f * (float)i,
                  1.1f - 0.13f * (float)i, tube, 4);
    darken_towards_root(&mesh);
    return mesh;
}

bool set_scenery_looks(demo_run *run) {
    static const struct {
        uint32_t id;
        demo_mesh (*make)(void);
    } meshes[] = {{LOOK_SAND, make_sand},
                  {LOOK_ROCK, make_rock},
                  {LOOK_KELP, make_kelp},
                  {LOOK_BRANCHING_CORAL, make_branching_coral},
                  {LOOK_SPONGE, make_sponge}};
    static const struct {
        uint32_t id;
        demo_material material;
    } materials[] = {
        {LOOK_SAND, {.colour = {0.42f, 0.56f, 0.55f}, .caustics = 1}},
        {LOOK_ROCK, {.colour = {0.33f, 0.42f, 0.5f}, .variation = 0.4f, .caustics = 0.7f}},
        {LOOK_KELP, {.colour = {0.8f, 0.9f, 0.8f}, .emissive = 0.15f, .sway = 0.07f, 0.15f}},
        {LOOK_CORAL_COLOUR, {.colour = {1, 0.38f, 0.5f}, .emissive = 0.3f}},
        {LOOK_CORAL_COLOUR + 1, {.colour = {1, 0.58f, 0.22f}, .emissive = 0.3f}},
        {LOOK_CORAL_COLOUR + 2, {.colour = {0.68f, 0.4f, 0.95f}, .emissive = 0.3f}},
        {LOOK_CORAL_COLOUR + 3, {.colour = {0.45f, 0.9f, 0.75f}, .emissive = 0.2f}},
    };
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
        demo_mesh mesh = meshes[i].make();
        if (!demo_set_mesh(run, meshes[i].id, &mesh, NULL)) return false;
    }
    for (size_t i = 0; i < sizeof materials / sizeof *materials; i++)
        if (!demo_set_material(run, materials[i].id, materials[i].material)) return false;
    return true;
}
