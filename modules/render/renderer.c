/* The module's types, a renderer's life, and its descriptions of meshes. */
#include "renderer.h"

#include <string.h>

static const shoal_field mesh_fields[] = {SHOAL_FIELD(shoal_render_mesh, mesh),
                                          SHOAL_FIELD(shoal_render_mesh, material),
                                          SHOAL_FIELD(shoal_render_mesh, casts_shadows),
                                          SHOAL_FIELD(shoal_render_mesh, receives_shadows),
                                          {0}};

static const shoal_field matrix_fields[] = {SHOAL_FIELD(shoal_matrix, m), {0}};
static const shoal_field bounds_fields[] = {
    SHOAL_FIELD(chunk_bounds, least, .fields = matrix_fields),
    SHOAL_FIELD(chunk_bounds, most, .fields = matrix_fields),
    SHOAL_FIELD(chunk_bounds, measured),
    {0}};

static shoal_component register_bounds(shoal_world *world) {
    static const char name[] = "shoal.RenderBounds";
    /* shoal_file_register_types takes it without fields from a save of version 1.0. */
    const shoal_component known = shoal_component_find(world, name);
    const bool undescribed = known.id && !shoal_inspect_component(world, known)->fields;
    return SHOAL_COMPONENT(world, chunk_bounds, .name = name, .kind = SHOAL_CHUNK,
                           .transient = true, .fields = undescribed ? NULL : bounds_fields);
}

shoal_status shoal_render_register(shoal_world *world, shoal_render_types *types) {
    if (!types)
        return shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, __func__, "types is null");
    *types = (shoal_render_types){0};
    const shoal_status timely = shoal_module_check(world, SHOAL_NEED_NO_FRAME, __func__);
    if (timely != SHOAL_OK) return timely;
    shoal_transform_types transforms;
    const shoal_status status = shoal_transform_register(world, &transforms);
    if (status != SHOAL_OK) return status;

    const shoal_component mesh =
        SHOAL_COMPONENT(world, shoal_render_mesh, .name = "shoal.RenderMesh", .kind = SHOAL_SHARED,
                        .fields = mesh_fields);
    if (!mesh.id) return shoal_world_last_error(world);
    const shoal_component bounds = register_bounds(world);
    if (!bounds.id) return shoal_world_last_error(world);
    *types = (shoal_render_types){transforms.matrix, mesh, bounds};
    return SHOAL_OK;
}

shoal_status shoal_render_reserve_(shoal_world *world, const char *call, room *space, size_t bytes,
                                   size_t kept) {
    if (bytes <= space->bytes) return SHOAL_OK;
    bytes += bytes / 2;
    void *items = shoal_module_allocate(world, bytes);
    if (!items)
        return shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, call,
                                   "there is no memory for the renderer's lists");
    if (kept) memcpy(items, space->items, kept);
    shoal_module_free(world, space->items, space->bytes);
    *space = (room){items, bytes};
    return SHOAL_OK;
}

static bool create_queries(shoal_renderer *renderer, shoal_render_types types) {
    /* Hidden chunks too, or a change made meanwhile would be used up unseen. */
    const shoal_query_desc changed = {
        .terms = {shoal_changed(shoal_reads(types.matrix)), shoal_writes(types.bounds),
                  shoal_optional(shoal_reads(shoal_disabled_tag())),
                  shoal_optional(shoal_reads(shoal_prefab_tag()))},
        .order_changed = true,
        .whole_chunks = true,
        .sees_restores = true,
    };
    const shoal_query_desc drawable = {
        .terms = {shoal_reads(types.matrix), shoal_optional(shoal_writes(types.bounds)),
                  shoal_reads(types.mesh)},
        .group_by = types.mesh,
        .whole_chunks = true,
        .first_rows = true,
    };
    renderer->changed = shoal_query_create(renderer->world, &changed);
    if (!renderer->changed.index) return false;
    renderer->drawable = shoal_query_create(renderer->world, &drawable);
    return renderer->drawable.index != 0;
}

shoal_renderer *shoal_renderer_create(shoal_world *world) {
    if (shoal_module_check(world, SHOAL_NEED_NO_FRAME, __func__) != SHOAL_OK) return NULL;
    shoal_render_types types;
    if (shoal_render_register(world, &types) != SHOAL_OK) return NULL;
    shoal_renderer *renderer = shoal_module_allocate(world, sizeof *renderer);
    if (!renderer) {
        shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                            "there is no memory for a renderer");
        return NULL;
    }
    renderer->world = world;
    if (create_queries(renderer, types)) return renderer;
    shoal_renderer_destroy(renderer);
    return NULL;
}

static void release(shoal_world *world, room space) {
    shoal_module_free(world, space.items, space.bytes);
}

shoal_status shoal_renderer_destroy(shoal_renderer *renderer) {
    if (!renderer) return SHOAL_OK;
    shoal_world *world = renderer->world;
    const shoal_status timely = shoal_module_check(world, SHOAL_NEED_ACCESS, __func__);
    if (timely != SHOAL_OK) return timely;
    if (renderer->changed.index) shoal_query_destroy(world, renderer->changed);
    if (renderer->drawable.index) shoal_query_destroy(world, renderer->drawable);
    release(world, renderer->shapes);
    release(world, renderer->verdicts);
    release(world, renderer->levels);
    release(world, renderer->parts);
    for (int i = 0; i < SHOAL_MAX_VIEWS; i++) {
        release(world, renderer->slots[i].draws);
        release(world, renderer->slots[i].matrices);
    }
    shoal_module_free(world, renderer, sizeof *renderer);
    return SHOAL_OK;
}

/* Returns what is wrong with the descriptor, or null. */
static const char *resolve_shape(uint32_t mesh, const shoal_mesh_desc *desc, mesh_shape *shape) {
    if (!desc) return "the descriptor is null";
    if (!all_finite(desc->centre, 3)) return "the centre must be finite";
    if (!isfinite(desc->radius) || desc->radius <= 0)
        return "the radius must be finite and above zero";
    *shape = (mesh_shape){.radius = desc->radius, .meshes = {mesh}};
    memcpy(shape->centre, desc->centre, sizeof shape->centre);

    float last = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < SHOAL_MAX_DETAIL_LEVELS; i++) {
        const shoal_detail_level level = desc->levels[i];
        if (!level.mesh && level.distance == 0) continue;
        if (count != i) return "the levels must be filled from the start";
        if (!(level.distance > last)) return "the levels' distances must rise from above zero";
        last = level.distance;
        shape->squared_ends[i] = last * last;
        shape->meshes[++count] = level.mesh;
    }
    const float end = desc->draw_distance == 0 ? INFINITY : desc->draw_distance;
    for (uint32_t i = count; i < LEVELS; i++) shape->squared_ends[i] = end * end;
    return end > last ? NULL : "draw_distance must be above zero and beyond the last level";
}

shoal_status shoal_renderer_set_mesh(shoal_renderer *renderer, uint32_t mesh,
                                     const shoal_mesh_desc *desc) {
    if (!renderer)
        return shoal_module_report(NULL, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                                   "the renderer is null");
    shoal_world *world = renderer->world;
    if (mesh >= SHOAL_MAX_MESHES)
        return shoal_module_report(world, SHOAL_ERROR_LIMIT, __func__,
                                   "the mesh id must be below SHOAL_MAX_MESHES");
    mesh_shape shape;
    const char *fault = resolve_shape(mesh, desc, &shape);
    if (fault) return shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, __func__, fault);

    room *shapes = &renderer->shapes;
    const shoal_status status =
        shoal_render_reserve_(world, __func__, shapes, (mesh + 1) * sizeof shape, shapes->bytes);
    if (status == SHOAL_OK) ((mesh_shape *)shapes->items)[mesh] = shape;
    return status;
}
