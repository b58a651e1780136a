/* A forest in flat arrays, with each parent before its children. */
#include "arrays_adapter.h"
#include "process.h"
#include "trees.h"

void arrays_side_prepare_trees(Trial *trial) {
    Arrays *arrays = trial->world;
    arrays->count = trial->scene->shape.count;
    arrays->locals = allocate(arrays->count, sizeof(Local));
    arrays->matrices = allocate(arrays->count, sizeof(shoal_matrix));
    arrays->parents = allocate(arrays->count, sizeof(uint32_t));
    for (uint32_t i = 0; i < arrays->count; i++) {
        arrays->locals[i] = scene_local(trial->scene, i);
        arrays->parents[i] = is_root(i) ? i : parent_of(i);
        if (is_root(i)) arrays->velocities[i / TREE_SIZE] = trial->scene->velocities[i];
    }
}

void arrays_side_place_trees(Trial *trial) {
    const Arrays arrays = *(Arrays *)trial->world;
    const Velocity *velocity = arrays.velocities;
    for (uint32_t i = 0; i < arrays.count; i++) {
        Local *local = &arrays.locals[i];
        if (arrays.parents[i] == i) {
            move_root(&local->position, velocity++);
            arrays.matrices[i] = compose(&local->position, &local->rotation, &local->scale);
        } else {
            place_child(&arrays.matrices[arrays.parents[i]], &local->position, &local->rotation,
                        &local->scale, &arrays.matrices[i]);
        }
    }
}

void arrays_side_read_matrix(const Arrays *arrays, uint32_t index, Row *row) {
    observe_matrix(&arrays->matrices[index], row);
}
