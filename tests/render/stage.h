/* Random scenes and cameras, and a check of a cull against brute force. */
#ifndef TESTS_RENDER_STAGE_H
#define TESTS_RENDER_STAGE_H

#include "support/shorthand.h"

#include <shoal/render.h>

/* The last mesh has no description. */
enum { MESHES = 5, MOST_ENTITIES = 16384 };

typedef struct Stage {
    shoal_world *world;
    shoal_render_types types;
    shoal_renderer *renderer;
    shoal_component district; /* Shared: keeps each cluster in chunks of its own. */
    shoal_query drawable;
    shoal_mesh_desc meshes[MESHES];
    unsigned short seed[3];
    shoal_entity entities[MOST_ENTITIES];
    uint32_t entity_count;
} Stage;

/* Reopens the fixture with a renderer and no entities. */
void stage_open(Stage *stage, Fixture *fixture, uint32_t workers, unsigned short seed);
void stage_close(Stage *stage);

uint32_t stage_roll(Stage *stage, uint32_t bound);
void stage_describe_mesh(Stage *stage, uint32_t mesh);
shoal_render_mesh stage_random_mesh(Stage *stage);
shoal_view_desc stage_random_view(Stage *stage);

/* Rotated, unevenly scaled, and at times mirrored or sheared. */
shoal_matrix stage_random_matrix(Stage *stage, const float *centre, float spread);

void stage_add_cluster(Stage *stage, uint32_t count, bool with_bounds);

/* Culls, and fails the test unless the list is what a look at each entity gives. */
shoal_draw_list cull_and_check(Stage *stage, const shoal_view_desc *view);

#endif
