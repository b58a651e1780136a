#include "spawn.h"

#include "layout.h"

#include <math.h>

typedef struct workbench {
    city_layout layout;
    shoal_matrix matrices[MOST_SECTION_OBJECTS];
    shoal_rotation rotations[MOST_SECTION_OBJECTS];
    city_lane lanes[MOST_SECTION_OBJECTS];
} workbench;

static void fill_row(workbench *bench, uint32_t row, const city_object *object) {
    const float sine = sinf(object->heading), cosine = cosf(object->heading);
    const float *size = object->size, *at = object->at;
    bench->matrices[row] = (shoal_matrix){{[0] = cosine * size[0],
                                           [2] = -sine * size[0],
                                           [5] = size[1],
                                           [8] = sine * size[2],
                                           [10] = cosine * size[2],
                                           [12] = at[0],
                                           [13] = at[1],
                                           [14] = at[2],
                                           [15] = 1}};
    bench->rotations[row] =
        (shoal_rotation){{0, sinf(object->heading / 2), 0, cosf(object->heading / 2)}};
    bench->lanes[row] = (city_lane){{at[0], at[2]}, {sine, cosine}, object->lead};
}

/* What stands still has only a matrix, so the transform module never visits it. */
static bool spawn_kind(shoal_world *world, const city_types *types, workbench *bench,
                       city_kind kind) {
    const shoal_render_mesh look = kind_look(kind);
    shoal_spawn_desc desc = {
        .values = {SHOAL_VALUE_AT(types->render.mesh, &look), shoal_default(types->render.bounds)},
        .arrays = {SHOAL_ARRAY(types->render.matrix, bench->matrices)}};
    if (kind_drives(kind)) {
        desc.values[2] = shoal_default(types->transforms.position);
        desc.arrays[1] = SHOAL_ARRAY(types->transforms.rotation, bench->rotations);
        desc.arrays[2] = SHOAL_ARRAY(types->lane, bench->lanes);
    }
    for (uint32_t i = 0; i < bench->layout.count; i++) {
        const city_object *object = &bench->layout.objects[i];
        if (object->kind == kind) fill_row(bench, desc.count++, object);
    }
    return desc.count == 0 || shoal_spawn(world, &desc) == SHOAL_OK;
}

static shoal_section_bounds bounds_of(const city_layout *layout, uint32_t section) {
    float corner[2], top = BLOCK_LENGTH;
    plan_corner(layout->plan, section, corner);
    for (uint32_t i = 0; i < layout->count; i++)
        top = fmaxf(top, TALLEST_MAST * layout->objects[i].size[1]);
    const float reach = SECTION_LENGTH + ROAD_WIDTH;
    return (shoal_section_bounds){{corner[0] - ROAD_WIDTH, WATER_LEVEL - 1, corner[1] - ROAD_WIDTH},
                                  {corner[0] + reach, top, corner[1] + reach}};
}

bool spawn_section(shoal_world *world, const city_types *types, const city_plan *plan,
                   uint32_t section, shoal_section_bounds *bounds) {
    workbench *bench = shoal_module_allocate(world, sizeof *bench);
    if (!bench) {
        shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                            "no room to lay out a section");
        return false;
    }
    layout_section(&bench->layout, plan, section);
    *bounds = bounds_of(&bench->layout, section);
    bool spawned = true;
    for (city_kind kind = 0; spawned && kind < CITY_KINDS; kind++)
        spawned = spawn_kind(world, types, bench, kind);
    shoal_module_free(world, bench, sizeof *bench);
    return spawned;
}
