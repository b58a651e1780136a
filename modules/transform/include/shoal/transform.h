/* Position, rotation and scale to world matrices, through the hierarchy. Link shoal::transform.
 *
 * The module writes the matrix of each entity that has one, has at least one of the other three,
 * and lacks the `manual` tag. Any other matrix is yours to write, and its children follow it.
 * Children of a parent without a matrix count as roots. */
#ifndef SHOAL_TRANSFORM_H
#define SHOAL_TRANSFORM_H

#include <shoal/system.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Position, rotation and scale are relative to the parent. One that is absent changes nothing. */
typedef struct shoal_position {
    float xyz[3];
} shoal_position;

/** A unit quaternion. Default: no rotation. */
typedef struct shoal_rotation {
    float xyzw[4];
} shoal_rotation;

/** A factor for each axis. Default: ones. */
typedef struct shoal_scale {
    float xyz[3];
} shoal_scale;

/** Local to world, column by column as OpenGL has it: `m[12]` to `m[14]` are the place. Default:
 *  the identity. */
typedef struct shoal_matrix {
    float m[16];
} shoal_matrix;

/** What shoal_transform_register makes. */
typedef struct shoal_transform_types {
    shoal_component position, rotation, scale, matrix;
    shoal_component manual; /**< A tag: your own system writes this entity's matrix. */
    /** "shoal.transform", first in the present group. Run it by itself with shoal_group_run. */
    shoal_system group;
} shoal_transform_types;

/** Registers the types and the group, and fills in their handles. A second call gives the same
 *  handles. Not during a frame. */
SHOAL_API shoal_status shoal_transform_register(shoal_world *world,
                                                shoal_transform_types *transforms);

#ifdef __cplusplus
}
#endif
#endif
