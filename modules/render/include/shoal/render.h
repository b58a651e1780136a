/* Culling, levels of detail and batches of matrices for any engine to draw. Link shoal::render.
 *
 * An entity is drawn if it has a shoal_matrix and a shoal_render_mesh. Give it the `bounds` chunk
 * component too, and whole chunks are kept or culled without a look at their rows. */
#ifndef SHOAL_RENDER_H
#define SHOAL_RENDER_H

#include <shoal/transform.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SHOAL_MAX_MESHES = 65536, SHOAL_MAX_DETAIL_LEVELS = 4, SHOAL_MAX_VIEWS = 8 };

/** A shared component. What the two ids stand for is up to your engine. */
typedef struct shoal_render_mesh {
    uint32_t mesh, material;
    bool casts_shadows, receives_shadows;
} shoal_render_mesh;

/** What shoal_render_register makes. */
typedef struct shoal_render_types {
    shoal_component matrix; /**< The same as in shoal_transform_types. */
    shoal_component mesh;   /**< shoal_render_mesh. */
    shoal_component bounds; /**< Add it as shoal_default(bounds); its value is the module's own. */
} shoal_render_types;

/** Registers these types, and the transform module too. A second call gives the same handles. Not
 *  during a frame. */
SHOAL_API shoal_status shoal_render_register(shoal_world *world, shoal_render_types *types);

/** Holds the descriptions of meshes and the results of culling, for one world. */
typedef struct shoal_renderer shoal_renderer;

/** Makes a renderer, and registers the types if need be. Null on failure. Not during a frame. */
SHOAL_API shoal_renderer *shoal_renderer_create(shoal_world *world);

/** Ends a renderer and its lists. Call it before the world is destroyed, where the world may be
 *  called. Null is ignored. */
SHOAL_API shoal_status shoal_renderer_destroy(shoal_renderer *renderer);

/** From `distance` on, `mesh` is drawn instead. */
typedef struct shoal_detail_level {
    uint32_t mesh;
    float distance;
} shoal_detail_level;

/** Distances are in world units, from the view's eye to the centre of the entity's sphere. */
typedef struct shoal_mesh_desc {
    /** A sphere, in the mesh's own space, around it and all its levels. The radius is required. */
    float centre[3], radius;
    /** Coarser meshes, filled from the start, with rising distances above zero. */
    shoal_detail_level levels[SHOAL_MAX_DETAIL_LEVELS];
    /** From here on it is not drawn. Beyond the last level's distance. Default: no limit. */
    float draw_distance;
} shoal_mesh_desc;

/** Describes a mesh id below SHOAL_MAX_MESHES, or describes it anew. Entities whose mesh has no
 *  description are never culled. */
SHOAL_API shoal_status shoal_renderer_set_mesh(shoal_renderer *renderer, uint32_t mesh,
                                               const shoal_mesh_desc *desc);

/** A camera or a light to cull for. */
typedef struct shoal_view_desc {
    /** World to clip space, where -w <= x, y, z <= w is seen, as OpenGL has it. */
    shoal_matrix view_projection;
    /** Where distances are measured from. Give a shadow view the camera's, so that levels agree. */
    float eye[3];
    bool shadow_casters_only;
    /** Below SHOAL_MAX_VIEWS. Each slot keeps its own result. */
    uint32_t slot;
} shoal_view_desc;

/** One instanced draw call. `mesh.mesh` is that of the level of detail. */
typedef struct shoal_draw {
    shoal_render_mesh mesh;
    uint32_t count;
    const shoal_matrix *matrices;
} shoal_draw;

/** What one view sees. */
typedef struct shoal_draw_list {
    /** One for each distinct value that is seen, ordered by material, mesh and the two flags. */
    const shoal_draw *draws;
    uint32_t draw_count;
    /** All the draws' matrices, one draw after another: `entities_drawn` of them. */
    const shoal_matrix *matrices;
    /** Chunks whose bounds were worked out anew. */
    uint32_t chunks_measured;
    /** Chunks dropped whole, kept whole, and tested row by row. */
    uint32_t chunks_culled, chunks_drawn, chunks_tested;
    /** Each entity is either culled or drawn; `entities_tested` are those looked at singly. */
    uint32_t entities_culled, entities_drawn, entities_tested;
} shoal_draw_list;

/** Finds what a view sees, on all workers. The same world gives the same list, and its hash does
 *  not change. The list's pointers last until the slot's next cull or the renderer's end, whatever
 *  happens to the world. After a failure the list is empty. Between frames, or from an exclusive
 *  system. */
SHOAL_API shoal_status shoal_renderer_cull(shoal_renderer *renderer, const shoal_view_desc *view,
                                           shoal_draw_list *list);

#ifdef __cplusplus
}
#endif
#endif
