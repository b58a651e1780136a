/* The meshes and materials that the simulation names. */
#ifndef RUNNER_MODELS_H
#define RUNNER_MODELS_H

#include "common/demo.h"
#include "simulation/assets.h"

bool models_create(demo_run *run);

/* Each builds its share of the meshes, which are indexed by id. */
void models_build_fox(demo_mesh meshes[MESHES]);
void models_build_objects(demo_mesh meshes[MESHES]);
void models_build_scenery(demo_mesh meshes[MESHES]);

/* The arguments initialise a demo_part: place, size, turn and the rest. */
#define BOX(mesh, ...) demo_mesh_box(mesh, (demo_part){__VA_ARGS__})
#define BALL(mesh, ...) demo_mesh_sphere(mesh, (demo_part){__VA_ARGS__})
#define CONE(mesh, ...) demo_mesh_cone(mesh, (demo_part){__VA_ARGS__})
#define DRUM(mesh, ...) demo_mesh_cylinder(mesh, (demo_part){__VA_ARGS__})

/* A colour written as 0xRRGGBB. */
#define PAINT(rgb) .colour = {CHANNEL(rgb, 16), CHANNEL(rgb, 8), CHANNEL(rgb, 0)}
#define CHANNEL(rgb, shift) ((float)((rgb) >> (shift)&255) / 255)

enum { GOLD = 0xffc62e, SHIELD_BLUE = 0x3cc8ff, MAGNET_RED = 0xff3558, BOOST_GREEN = 0x7dff4a };

#endif
