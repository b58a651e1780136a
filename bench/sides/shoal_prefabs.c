/* Shoal's prefab and its copies. */
#include "process.h"
#include "shoal_adapter.h"

void shoal_side_prepare_prefab(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_entity members[PREFAB_SIZE];
    shoal_spawn(
        shoal->world,
        &(shoal_spawn_desc){.count = PREFAB_SIZE,
                            .values = {shoal_default(shoal_prefab_tag())},
                            .arrays = {SHOAL_ARRAY(shoal->position, trial->scene->positions),
                                       SHOAL_ARRAY(shoal->velocity, trial->scene->velocities)},
                            .entities = members});
    shoal->prefab = members[0];
    shoal_bulk_set_parent(shoal->world, shoal_listed(members + 1, PREFAB_CHILDREN), shoal->prefab);
}

void shoal_side_instantiate(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_instantiate(
        shoal->world, shoal->prefab,
        &(shoal_spawn_desc){.count = trial->scene->shape.count, .entities = trial->entities});
}

void shoal_side_read_children(const Shoal *shoal, shoal_entity root, Row *row) {
    shoal_world *world = shoal->world;
    shoal_entity children[PREFAB_CHILDREN];
    if (shoal_children(world, root, children, PREFAB_CHILDREN) != PREFAB_CHILDREN)
        die("a copy in Shoal has the wrong number of children");
    for (uint32_t i = 0; i < PREFAB_CHILDREN; i++) {
        if (!shoal_same(shoal_parent(world, children[i]), root)) continue;
        row->child_positions[i] = *SHOAL_GET(world, Position, children[i], shoal->position);
        row->child_velocities[i] = *SHOAL_GET(world, Velocity, children[i], shoal->velocity);
    }
}
