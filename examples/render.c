/* Culling: a row of trees, of which a camera sees some, the far ones with a coarser mesh. */
#include <shoal/render.h>
#include <shoal/shoal.h>
#include <stdio.h>

enum { TREES = 10000, TREE = 1, TREE_FAR = 2, BARK = 7 };

int main(void) {
    static shoal_matrix places[TREES];
    for (int i = 0; i < TREES; i++)
        places[i] = (shoal_matrix){{[0] = 1, [5] = 1, [10] = 1, [14] = 5000 - (float)i, [15] = 1}};

    shoal_world *world = shoal_world_create(NULL);
    shoal_render_types types;
    shoal_render_register(world, &types);
    const shoal_spawn_desc forest = {
        .count = TREES,
        .values = {shoal_default(types.bounds),
                   SHOAL_VALUE(types.mesh, shoal_render_mesh, .mesh = TREE, .material = BARK)},
        .arrays = {SHOAL_ARRAY(types.matrix, places)},
    };
    shoal_spawn(world, &forest);

    shoal_renderer *renderer = shoal_renderer_create(world);
    const shoal_mesh_desc tree = {
        .radius = 0.5f,
        .levels = {{.mesh = TREE_FAR, .distance = 100}},
        .draw_distance = 1000,
    };
    shoal_renderer_set_mesh(renderer, TREE, &tree);

    /* From the origin along -z, 90 degrees wide, from 1 to no far limit. */
    const shoal_matrix camera = {{[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -2}};

    const shoal_view_desc view = {.view_projection = camera, .eye = {0, 0, 0}};
    shoal_draw_list list;
    shoal_renderer_cull(renderer, &view, &list);
    for (uint32_t i = 0; i < list.draw_count; i++)
        printf("draw mesh %u with %u matrices\n", list.draws[i].mesh.mesh, list.draws[i].count);

    printf("tested %u of %d trees singly\n", list.entities_tested, TREES);
    const bool as_expected = list.draw_count == 2 && list.draws[0].count == 99 &&
                             list.draws[1].count == 900 && list.entities_tested < TREES / 10;
    shoal_renderer_destroy(renderer);
    shoal_world_destroy(world);
    return as_expected ? 0 : 1;
}
