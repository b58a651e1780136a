/* The forest of the transforms workload. Every side uses the transform module's own arithmetic. */
#ifndef BENCH_TREES_H
#define BENCH_TREES_H

#include "../modules/transform/matrices.h"
#include "side.h"

#include <math.h>

/* The scene's entities come tree by tree, and within a tree level by level. */
enum { FAN_OUT = 3, TREE_SIZE = 1 + 3 + 9 + 27 };

static inline bool is_root(uint32_t index) {
    return index % TREE_SIZE == 0;
}

static inline uint32_t parent_of(uint32_t index) {
    const uint32_t member = index % TREE_SIZE;
    return index - member + (member - 1) / FAN_OUT;
}

typedef struct Local {
    shoal_position position;
    shoal_rotation rotation;
    shoal_scale scale;
} Local;

static inline Local scene_local(const Scene *scene, uint32_t index) {
    const Position at = scene->positions[index];
    const Velocity axis = scene->velocities[index];
    const float length = sqrtf(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z + 1);
    return (Local){{{at.x, at.y, at.z}},
                   {{axis.x / length, axis.y / length, axis.z / length, 1 / length}},
                   {{1 + at.y / 4, 1 + at.z / 4, 1 + at.x / 4}}};
}

static inline void move_root(shoal_position *position, const Velocity *velocity) {
    position->xyz[0] += velocity->x * TIME_STEP;
    position->xyz[1] += velocity->y * TIME_STEP;
    position->xyz[2] += velocity->z * TIME_STEP;
}

static inline void place_child(const shoal_matrix *parent, const shoal_position *position,
                               const shoal_rotation *rotation, const shoal_scale *scale,
                               shoal_matrix *matrix) {
    const shoal_matrix local = compose(position, rotation, scale);
    multiply(parent, &local, matrix);
}

/* Adding zero drops a zero's sign, which depends on whether a root is multiplied by the identity.
 */
static inline void observe_matrix(const shoal_matrix *matrix, Row *row) {
    for (int i = 0; i < 16; i++) row->matrix[i] = matrix->m[i] + 0.0F;
}

#endif
