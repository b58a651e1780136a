/* flecs's prefab and its copies, in the hierarchy storage that does not fragment tables. */
#include "flecs_adapter.h"
#include "process.h"

void flecs_side_prepare_prefab(Trial *trial) {
    Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    flecs->prefab = ecs_new_w_id(world, EcsPrefab);
    for (uint32_t i = 0; i < PREFAB_SIZE; i++) {
        const ecs_entity_t member =
            i ? ecs_new_w_parent(world, flecs->prefab, NULL) : flecs->prefab;
        ecs_add_id(world, member, EcsPrefab);
        ecs_set_id(world, member, flecs->position, sizeof(Position), &trial->scene->positions[i]);
        ecs_set_id(world, member, flecs->velocity, sizeof(Velocity), &trial->scene->velocities[i]);
    }
}

void flecs_side_instantiate(Trial *trial) {
    const Flecs *flecs = trial->world;
    const uint32_t count = trial->scene->shape.count;
    ecs_table_t *table = ecs_table_add_id(flecs->world, NULL, ecs_make_pair(EcsIsA, flecs->prefab));
    ecs_entity_t *roots = trial->entities;
    ecs_dim(flecs->world, (int32_t)(count * PREFAB_SIZE));
    for (uint32_t i = 0; i < count; i++) roots[i] = ecs_new_w_table(flecs->world, table);
}

void flecs_side_read_children(const Flecs *flecs, ecs_entity_t root, Row *row) {
    const ecs_world_t *world = flecs->world;
    const ecs_entities_t children = ecs_get_ordered_children(world, root);
    if (children.count != PREFAB_CHILDREN) die("a copy in flecs has the wrong number of children");
    for (uint32_t i = 0; i < PREFAB_CHILDREN; i++) {
        const ecs_entity_t child = children.ids[i];
        if (ecs_get_parent(world, child) != root) continue;
        row->child_positions[i] = *(const Position *)ecs_get_id(world, child, flecs->position);
        row->child_velocities[i] = *(const Velocity *)ecs_get_id(world, child, flecs->velocity);
    }
}
