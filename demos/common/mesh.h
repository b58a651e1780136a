/* Meshes made in code. Start one as zero and add parts to it. Triangles run anticlockwise as seen
 * from outside, and their backs are not drawn. */
#ifndef DEMO_MESH_H
#define DEMO_MESH_H

#include <stdbool.h>
#include <stdint.h>

typedef struct demo_vertex {
    float position[3], normal[3];
    float colour[3], glow;
} demo_vertex;

typedef struct demo_mesh {
    demo_vertex *vertices; /**< Yours to bend or paint afterwards. */
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    bool out_of_memory; /**< demo_set_mesh reports it. */
} demo_mesh;

/** Where a shape goes: it is scaled by `size`, turned, and moved to `at`. */
typedef struct demo_part {
    float at[3];
    float size[3];   /**< Positive. A zero is 1. */
    float turn[3];   /**< Degrees about X, then Y, then Z. */
    float colour[3]; /**< All zero is white. */
    float glow;      /**< As a material's `emissive`, for this part alone. */
    uint32_t sides;  /**< Of a round shape. Default 12. */
    bool faceted;    /**< A round shape has flat faces. */
} demo_part;

/** Each fills the cube from -0.5 to 0.5. Round ones have Y as their axis; a cone points up. */
void demo_mesh_box(demo_mesh *mesh, demo_part part);
void demo_mesh_sphere(demo_mesh *mesh, demo_part part);
void demo_mesh_cone(demo_mesh *mesh, demo_part part);
void demo_mesh_cylinder(demo_mesh *mesh, demo_part part);

typedef struct demo_ring {
    float radius, y;
} demo_ring;

/** Spins an outline, listed from the bottom up, about Y. A radius of zero closes an end, and a ring
 *  that is given twice makes a crease. */
void demo_mesh_lathe(demo_mesh *mesh, demo_part part, const demo_ring *rings, uint32_t count);

/** A flat convex polygon of `count` corners, each x, y and z. A fin is `two_sided`. */
void demo_mesh_polygon(demo_mesh *mesh, demo_part part, const float *corners, uint32_t count,
                       bool two_sided);

/** Leaves it zero. */
void demo_mesh_destroy(demo_mesh *mesh);

#endif
