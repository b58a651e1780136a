/* One of each thing that passes by, to be copied. */
#include "parts.h"

static const struct {
    Touchable touchable; /* Scenery has no `top`. */
    Spin spin;
} recipes[PREFABS] = {
    [PREFAB_COIN] = {{KIND_COIN, -0.4f, 0.5f}, {.rate = 4}},
    [PREFAB_HURDLE] = {{KIND_OBSTACLE, 0, 0.75f}},
    [PREFAB_CRATES] = {{KIND_OBSTACLE, 0, 2.6f}},
    [PREFAB_SHIELD] = {{KIND_SHIELD, -0.7f, 0.9f}, {.rate = 2.5f}},
    [PREFAB_MAGNET] = {{KIND_MAGNET, -0.7f, 0.9f}, {.rate = 2.5f}},
    [PREFAB_BOOST] = {{KIND_BOOST, -0.7f, 0.9f}, {.rate = 2.5f}},
};

shoal_entity create_visible(const Runner *runner, const shoal_render_mesh *mesh) {
    const Types *types = &runner->types;
    const shoal_value values[] = {
        shoal_default(types->transform.position), shoal_default(types->transform.rotation),
        shoal_default(types->transform.scale), shoal_default(types->transform.matrix),
        SHOAL_VALUE_AT(types->render.mesh, mesh)};
    return shoal_create(runner->world, values, mesh ? 5 : 4);
}

static shoal_entity create_prefab(const Runner *runner, Prefab prefab) {
    shoal_world *world = runner->world;
    const Types *types = &runner->types;
    const bool spins = recipes[prefab].spin.rate > 0;
    const shoal_render_mesh mesh = {
        .mesh = prefab,
        .material = spins ? MATERIAL_SHINY : MATERIAL_MATT,
        .casts_shadows = prefab != PREFAB_PAVING && prefab != PREFAB_MOUNTAIN,
        .receives_shadows = !spins && prefab != PREFAB_MOUNTAIN,
    };
    const shoal_entity entity = create_visible(runner, &mesh);
    shoal_add(world, entity, shoal_default(shoal_prefab_tag()));
    shoal_add(world, entity, shoal_default(prefab == PREFAB_SPARK ? types->spark : types->scrolls));
    if (spins) shoal_add(world, entity, SHOAL_VALUE_AT(types->spin, &recipes[prefab].spin));
    if (recipes[prefab].touchable.top > 0)
        shoal_add(world, entity, SHOAL_VALUE_AT(types->touchable, &recipes[prefab].touchable));
    return entity;
}

void prefabs_create(const Runner *runner, shoal_entity prefabs[PREFABS]) {
    for (Prefab prefab = 0; prefab < PREFABS; prefab++)
        prefabs[prefab] = create_prefab(runner, prefab);
}

shoal_entity runner_place(const Runner *runner, Prefab prefab, float x, float y, float z) {
    shoal_world *world = runner->world;
    const Types *types = &runner->types;
    shoal_entity copy = {0};
    shoal_instantiate(world, SHOAL_RESOURCE_GET(world, Cast, types->cast)->prefabs[prefab],
                      &(shoal_spawn_desc){.count = 1,
                                          .values = {SHOAL_VALUE(types->transform.position,
                                                                 shoal_position, {x, y, z})},
                                          .entities = &copy});
    return copy;
}
