/* What a renderer keeps between culls. */
#ifndef SHOAL_RENDER_RENDERER_H
#define SHOAL_RENDER_RENDERER_H

#include "visibility.h"

#include <math.h>
#include <shoal/shoal.h>

/* Of both queries; the first lacks the mesh. */
enum { TERM_MATRIX, TERM_BOUNDS, TERM_MESH };

/* Memory that only grows. */
typedef struct room {
    void *items;
    size_t bytes;
} room;

typedef struct view_slot {
    room draws, matrices;
} view_slot;

struct shoal_renderer {
    shoal_world *world;
    shoal_query changed, drawable;
    room shapes;                  /* By mesh id. */
    room verdicts, levels, parts; /* One cull's working space. */
    view_slot slots[SHOAL_MAX_VIEWS];
};

/* Makes room for `bytes`, keeping the first `kept`. Without memory it reports, and changes nothing.
 */
shoal_status shoal_render_reserve_(shoal_world *world, const char *call, room *space, size_t bytes,
                                   size_t kept);

/* Null if the mesh has no description. */
static inline const mesh_shape *renderer_shape(const shoal_renderer *renderer, uint32_t mesh) {
    const mesh_shape *shapes = renderer->shapes.items;
    const bool described =
        mesh < renderer->shapes.bytes / sizeof *shapes && shapes[mesh].radius > 0;
    return described ? &shapes[mesh] : NULL;
}

static inline bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}

#endif
