/* Shoal's forest, placed by the transform module. */
#include "shoal_adapter.h"
#include "trees.h"

static void move_roots(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, 0);
    const Velocity *velocities = SHOAL_READ(batch, Velocity, 1);
    for (uint32_t i = 0; i < batch->count; i++) move_root(&positions[i], &velocities[i]);
}

void shoal_side_prepare_trees(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_entity *entities = trial->entities;
    shoal_transform_types types;
    shoal_transform_register(shoal->world, &types);
    shoal->matrix = types.matrix;
    for (uint32_t i = 0; i < trial->scene->shape.count; i++) {
        const Local local = scene_local(trial->scene, i);
        const shoal_value values[] = {
            SHOAL_VALUE_AT(types.position, &local.position),
            SHOAL_VALUE_AT(types.rotation, &local.rotation),
            SHOAL_VALUE_AT(types.scale, &local.scale),
            shoal_default(types.matrix),
            shoal_default(shoal_node_component()),
            SHOAL_VALUE_AT(shoal->velocity, &trial->scene->velocities[i])};
        entities[i] = shoal_create(shoal->world, values, is_root(i) ? 6 : 5);
        if (!is_root(i)) shoal_set_parent(shoal->world, entities[i], entities[parent_of(i)]);
    }
    shoal_system_create(shoal->world,
                        &(shoal_system_desc){.name = "move_roots",
                                             .run = move_roots,
                                             .query.terms = {shoal_writes(types.position),
                                                             shoal_reads(shoal->velocity)}});
}

void shoal_side_read_matrix(const Shoal *shoal, shoal_entity entity, Row *row) {
    observe_matrix(SHOAL_GET(shoal->world, shoal_matrix, entity, shoal->matrix), row);
}
