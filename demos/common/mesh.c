#include "mesh.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIDES = 12, MOST_SPHERE_BANDS = 32 };

/* Adds one part's vertices to a mesh. */
typedef struct builder {
    demo_mesh *mesh;
    demo_part part;
    mat4 turn;
} builder;

/* Makes room for this many more vertices and triangles. */
static bool begin(builder *self, demo_mesh *mesh, demo_part part, size_t vertices,
                  size_t triangles) {
    if (!triangles || mesh->out_of_memory) return false;
    demo_vertex *more_vertices =
        realloc(mesh->vertices, (mesh->vertex_count + vertices) * sizeof *more_vertices);
    if (more_vertices) mesh->vertices = more_vertices;
    uint32_t *more_indices =
        realloc(mesh->indices, (mesh->index_count + 3 * triangles) * sizeof *more_indices);
    if (more_indices) mesh->indices = more_indices;
    mesh->out_of_memory = !more_vertices || !more_indices;

    for (int axis = 0; axis < 3; axis++)
        if (part.size[axis] == 0) part.size[axis] = 1;
    if (glm_vec3_eq(part.colour, 0)) glm_vec3_one(part.colour);
    *self = (builder){.mesh = mesh, .part = part};
    glm_vec3_scale(part.turn, GLM_PIf / 180, part.turn);
    glm_euler_zyx(part.turn, self->turn);
    return !mesh->out_of_memory;
}

static uint32_t add_vertex(builder *self, vec3 position, vec3 normal) {
    demo_vertex *vertex = &self->mesh->vertices[self->mesh->vertex_count];
    vec3 scaled;
    glm_vec3_mul(position, self->part.size, scaled);
    glm_mat4_mulv3(self->turn, scaled, 0, vertex->position);
    glm_vec3_add(vertex->position, self->part.at, vertex->position);
    glm_vec3_div(normal, self->part.size, scaled);
    glm_mat4_mulv3(self->turn, scaled, 0, vertex->normal);
    glm_vec3_normalize(vertex->normal);
    glm_vec3_copy(self->part.colour, vertex->colour);
    vertex->glow = self->part.glow;
    return self->mesh->vertex_count++;
}

static void add_triangle(demo_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

static void add_face(demo_mesh *mesh, demo_part part, const float *corners, uint32_t count,
                     bool reversed) {
    builder self;
    if (count < 3 || !begin(&self, mesh, part, count, count - 2)) return;
    vec3 normal = {0}, corner;
    for (uint32_t i = 0; i < count; i++) {
        vec3 next, area;
        memcpy(corner, corners + 3 * i, sizeof corner);
        memcpy(next, corners + 3 * ((i + 1) % count), sizeof next);
        glm_vec3_cross(corner, next, area);
        glm_vec3_muladds(area, reversed ? -1 : 1, normal);
    }
    const uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(corner, corners + 3 * (reversed ? count - 1 - i : i), sizeof corner);
        const uint32_t added = add_vertex(&self, corner, normal);
        if (i >= 2) add_triangle(mesh, first, added - 1, added);
    }
}

void demo_mesh_polygon(demo_mesh *mesh, demo_part part, const float *corners, uint32_t count,
                       bool two_sided) {
    add_face(mesh, part, corners, count, false);
    if (two_sided) add_face(mesh, part, corners, count, true);
}

void demo_mesh_box(demo_mesh *mesh, demo_part part) {
    static const float square[4][2] = {{-.5f, -.5f}, {.5f, -.5f}, {.5f, .5f}, {-.5f, .5f}};
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const bool negative = face % 2;
        float corners[12];
        for (int i = 0; i < 4; i++) {
            corners[3 * i + axis] = negative ? -.5f : .5f;
            corners[3 * i + (axis + 1) % 3] = square[i][0];
            corners[3 * i + (axis + 2) % 3] = square[i][1];
        }
        add_face(mesh, part, corners, 4, negative);
    }
}

/* The outline's normal between two rings, outwards and up; zero if they are the same. */
static void band_normal(const demo_ring *lower, vec2 normal) {
    normal[0] = lower[1].y - lower[0].y;
    normal[1] = lower[0].radius - lower[1].radius;
    glm_vec2_normalize(normal);
}

static void ring_normal(const demo_ring *rings, uint32_t count, uint32_t index, vec2 normal) {
    vec2 below = {0}, above = {0};
    if (index > 0) band_normal(rings + index - 1, below);
    if (index + 1 < count) band_normal(rings + index, above);
    glm_vec2_add(below, above, normal);
}

static uint32_t add_spun_vertex(builder *self, demo_ring ring, float side, const vec2 normal,
                                float normal_side) {
    const float step = 2 * GLM_PIf / (float)self->part.sides;
    const float angle = side * step, facing = normal_side * step;
    return add_vertex(self, (vec3){ring.radius * sinf(angle), ring.y, ring.radius * cosf(angle)},
                      (vec3){normal[0] * sinf(facing), normal[1], normal[0] * cosf(facing)});
}

/* Corners are lower left, lower right, upper left and upper right. */
static void add_band_quad(demo_mesh *mesh, const demo_ring *lower, const uint32_t corners[4]) {
    if (lower[0].radius == lower[1].radius && lower[0].y == lower[1].y) return;
    if (lower[0].radius != 0) add_triangle(mesh, corners[0], corners[1], corners[3]);
    if (lower[1].radius != 0) add_triangle(mesh, corners[0], corners[3], corners[2]);
}

static void spin_faceted(builder *self, const demo_ring *rings, uint32_t count) {
    for (uint32_t band = 0; band + 1 < count; band++) {
        vec2 normal;
        band_normal(rings + band, normal);
        if (normal[0] == 0 && normal[1] == 0) continue;
        for (uint32_t side = 0; side < self->part.sides; side++) {
            uint32_t corners[4];
            for (uint32_t i = 0; i < 4; i++)
                corners[i] = add_spun_vertex(self, rings[band + i / 2], (float)(side + i % 2),
                                             normal, (float)side + .5f);
            add_band_quad(self->mesh, rings + band, corners);
        }
    }
}

static void spin_smooth(builder *self, const demo_ring *rings, uint32_t count) {
    const uint32_t sides = self->part.sides;
    for (uint32_t ring = 0; ring < count; ring++) {
        const uint32_t first = self->mesh->vertex_count;
        vec2 normal;
        ring_normal(rings, count, ring, normal);
        for (uint32_t side = 0; side < sides; side++) {
            const uint32_t here =
                add_spun_vertex(self, rings[ring], (float)side, normal, (float)side);
            const uint32_t next = first + (side + 1) % sides;
            if (ring > 0)
                add_band_quad(self->mesh, rings + ring - 1,
                              (uint32_t[]){here - sides, next - sides, here, next});
        }
    }
}

void demo_mesh_lathe(demo_mesh *mesh, demo_part part, const demo_ring *rings, uint32_t count) {
    if (!part.sides) part.sides = DEFAULT_SIDES;
    const size_t quads = (size_t)part.sides * count;
    builder self;
    if (!begin(&self, mesh, part, 4 * quads, 2 * quads)) return;
    (part.faceted ? spin_faceted : spin_smooth)(&self, rings, count);
}

void demo_mesh_sphere(demo_mesh *mesh, demo_part part) {
    uint32_t bands = ((part.sides ? part.sides : DEFAULT_SIDES) + 1) / 2;
    if (bands > MOST_SPHERE_BANDS) bands = MOST_SPHERE_BANDS;
    demo_ring rings[MOST_SPHERE_BANDS + 1];
    for (uint32_t i = 0; i <= bands; i++) {
        const float angle = GLM_PIf * (float)i / (float)bands;
        rings[i] = (demo_ring){i == bands ? 0 : .5f * sinf(angle), -.5f * cosf(angle)};
    }
    demo_mesh_lathe(mesh, part, rings, bands + 1);
}

void demo_mesh_cone(demo_mesh *mesh, demo_part part) {
    static const demo_ring rings[] = {{0, -.5f}, {.5f, -.5f}, {.5f, -.5f}, {0, .5f}};
    demo_mesh_lathe(mesh, part, rings, 4);
}

void demo_mesh_cylinder(demo_mesh *mesh, demo_part part) {
    static const demo_ring rings[] = {{0, -.5f},  {.5f, -.5f}, {.5f, -.5f},
                                      {.5f, .5f}, {.5f, .5f},  {0, .5f}};
    demo_mesh_lathe(mesh, part, rings, 6);
}

void demo_mesh_destroy(demo_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (demo_mesh){0};
}
