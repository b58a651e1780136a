/* The geometry: what a view sees of a chunk or of its rows, and at which level of detail. */
#ifndef SHOAL_RENDER_VISIBILITY_H
#define SHOAL_RENDER_VISIBILITY_H

#include <shoal/render.h>

/* Level 0 is the mesh itself. */
enum { LEVELS = 1 + SHOAL_MAX_DETAIL_LEVELS, LEVEL_CULLED = LEVELS, LEVEL_MIXED, PLANES = 6 };

/* If `measured`, each element of each matrix in the chunk lies between these two's. That says
 * nothing of the mesh, so it stays true when the mesh or its description changes. */
typedef struct chunk_bounds {
    shoal_matrix least, most;
    bool measured;
} chunk_bounds;

typedef struct mesh_shape {
    float centre[3], radius; /* The radius is zero if the mesh has no description. */
    uint32_t meshes[LEVELS];
    float squared_ends[LEVELS]; /* Where each level ends; spare ones end with the last. */
} mesh_shape;

/* A point is inside if no plane gives it a negative distance. */
typedef struct frustum {
    float planes[PLANES][4], eye[3];
    uint32_t plane_count;
} frustum;

frustum shoal_render_frustum_(const shoal_view_desc *view);

void shoal_render_measure_(chunk_bounds *bounds, const shoal_matrix *matrices, uint32_t count);

/* The level of all rows, or LEVEL_MIXED. Drops from `sight` the planes that cull no row. */
uint32_t shoal_render_test_chunk_(frustum *sight, const mesh_shape *shape,
                                  const chunk_bounds *bounds);

void shoal_render_test_rows_(const frustum *sight, const mesh_shape *shape,
                             const shoal_matrix *matrices, uint32_t count, uint8_t *levels);

#endif
