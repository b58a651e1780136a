/* The transform, render and stream modules. */
#include "stock.h"

#include <shoal/render.h>
#include <shoal/stream.h>
#include <stdio.h>

enum { DRAWN = 8 };

SWEEP(registering_modules) {
    shoal_transform_types transforms;
    shoal_render_types types;
    RESUMED_STEP(shoal_transform_register(world, &transforms))
    RESUMED_STEP(shoal_render_register(world, &types))
    STEP_THAT(shoal_section_component(world).id)
    assert_ok(shoal_world_update(world, 0));
}

SWEEP(transforming_and_culling) {
    shoal_transform_types transforms;
    shoal_render_types types;
    shoal_entity chain[DRAWN];
    assert_ok(shoal_transform_register(world, &transforms));
    assert_ok(shoal_render_register(world, &types));
    SPAWN(world, DRAWN, chain, SHOAL_VALUE(transforms.position, shoal_position, {0.125F}),
          PLAIN(types.matrix), PLAIN(types.mesh), PLAIN(types.bounds));
    for (uint32_t i = 1; i < DRAWN; i++) assert_ok(shoal_set_parent(world, chain[i], chain[i - 1]));
    const shoal_view_desc view = {*SHOAL_GET(world, shoal_matrix, chain[0], types.matrix)};
    if (PARTIAL_STEP(shoal_world_update(world, 0)) != SHOAL_OK)
        assert_ok(shoal_world_update(world, 0));
    assert_true(SHOAL_GET(world, shoal_matrix, chain[DRAWN - 1], types.matrix)->m[12] == 1);
    shoal_renderer *renderer;
    shoal_draw_list list;
    STEP_THAT(renderer = shoal_renderer_create(world))
    STEP(shoal_renderer_set_mesh(renderer, 0, &(shoal_mesh_desc){.radius = 1}))
    WALKING_STEP(shoal_renderer_cull(renderer, &view, &list))
    assert_int_equal(list.entities_drawn, DRAWN);
    shoal_renderer_destroy(renderer);
}

static const char PATH[] = "failure-section.shoal";

/* One step, since the stream's thread allocates from the request on. */
static shoal_status load(shoal_stream *stream) {
    const shoal_status status = shoal_stream_request(stream, 1, PATH);
    return status == SHOAL_OK ? shoal_stream_finish(stream, 1) : status;
}

SWEEP(streaming) {
    Stock stock;
    stock_fill(&stock, world);
    shoal_stream *stream;
    shoal_section_info info;
    assert_true(shoal_section_component(world).id);
    STEP(shoal_section_save(world, stock.some,
                            &(shoal_section_desc){PATH, .metadata = "M", .metadata_size = 1}))
    STEP(shoal_section_read_info(world, PATH, &info, &(char){0}, 1))
    STEP_THAT(stream = shoal_stream_create(world, NULL))
    STEP(load(stream))
    shoal_stream_destroy(stream);
    stream = shoal_stream_create(world, NULL);
    WALKING_STEP(shoal_stream_rescan(stream))
    STEP(shoal_stream_unload(stream, 1))
    WALKING_STEP(shoal_stream_update(stream, 1))
    assert_int_equal(world_info(world).entity_count, STOCK_COUNT);
    shoal_stream_destroy(stream);
    assert_int_equal(remove(PATH), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(registering_modules),
        cmocka_unit_test(transforming_and_culling),
        cmocka_unit_test(streaming),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
