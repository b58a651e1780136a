/* Misuse, and lack of memory. */
#include "stage.h"

#include <math.h>

static Stage stage;

TEST(bad_meshes_are_refused_and_the_old_description_stays) {
    const struct {
        shoal_mesh_desc desc;
        const char *cause;
    } faults[] = {
        {{.radius = 0}, "radius"},
        {{.radius = NAN}, "radius"},
        {{.radius = 1, .centre = {0, INFINITY}}, "centre"},
        {{.radius = 1, .levels = {[1] = {2, 10}}}, "from the start"},
        {{.radius = 1, .levels = {{2, 0}}}, "must rise"},
        {{.radius = 1, .levels = {{2, 10}, {3, 10}}}, "must rise"},
        {{.radius = 1, .levels = {{2, 10}}, .draw_distance = 5}, "draw_distance"},
        {{.radius = 1, .draw_distance = -1}, "draw_distance"},
    };
    stage_open(&stage, fixture, 1, 1);
    for (uint32_t i = 0; i < LENGTH(faults); i++) {
        assert_fails(shoal_renderer_set_mesh(stage.renderer, i % MESHES, &faults[i].desc),
                     SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions(faults[i].cause);
    }
    assert_fails(shoal_renderer_set_mesh(stage.renderer, 0, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_renderer_set_mesh(stage.renderer, SHOAL_MAX_MESHES, stage.meshes),
                 SHOAL_ERROR_LIMIT);
    assert_ok(shoal_renderer_set_mesh(stage.renderer, SHOAL_MAX_MESHES - 1, stage.meshes));
    for (int i = 0; i < 20; i++) stage_add_cluster(&stage, 20, true);
    const shoal_view_desc view = stage_random_view(&stage);
    cull_and_check(&stage, &view);
    stage_close(&stage);
}

static void assert_cull_fails(Fixture *fixture, const shoal_view_desc *view, shoal_status status,
                              const char *cause) {
    shoal_draw_list list = {.draw_count = 1};
    assert_fails(shoal_renderer_cull(stage.renderer, view, &list), status);
    assert_mentions(cause);
    assert_int_equal(list.draw_count, 0);
}

TEST(bad_views_are_refused_with_an_empty_list) {
    stage_open(&stage, fixture, 1, 1);
    const shoal_view_desc good = stage_random_view(&stage);
    assert_cull_fails(fixture, NULL, SHOAL_ERROR_INVALID_ARGUMENT, "null");
    assert_cull_fails(fixture, &(shoal_view_desc){0}, SHOAL_ERROR_INVALID_ARGUMENT, "not set");
    shoal_view_desc view = good;
    view.view_projection.m[5] = NAN;
    assert_cull_fails(fixture, &view, SHOAL_ERROR_INVALID_ARGUMENT, "view_projection must be");
    view = good;
    view.eye[2] = INFINITY;
    assert_cull_fails(fixture, &view, SHOAL_ERROR_INVALID_ARGUMENT, "eye");
    view = good;
    view.slot = SHOAL_MAX_VIEWS;
    assert_cull_fails(fixture, &view, SHOAL_ERROR_LIMIT, "slot");
    assert_fails(shoal_renderer_cull(stage.renderer, &good, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(cull_and_check(&stage, &good).draw_count, 0);
    stage_close(&stage);
}

TEST(null_arguments_are_refused) {
    shoal_render_types types;
    assert_fails(shoal_render_register(world, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(shoal_render_register(NULL, &types), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_null(shoal_renderer_create(NULL));
    assert_int_equal(shoal_renderer_set_mesh(NULL, 0, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(shoal_renderer_cull(NULL, NULL, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    shoal_renderer_destroy(NULL);
}

TEST(a_name_that_is_taken_is_reported) {
    shoal_tag_create(world, "shoal.RenderMesh");
    shoal_render_types types;
    assert_fails(shoal_render_register(world, &types), SHOAL_ERROR_LAYOUT_CHANGED);
    assert_mentions("shoal.RenderMesh");
    assert_int_equal(types.matrix.id, 0);
}

static void cull_in_a_frame(const shoal_batch *batch, void *status) {
    (void)batch;
    const shoal_view_desc view = stage_random_view(&stage);
    *(shoal_status *)status = shoal_renderer_cull(stage.renderer, &view, &(shoal_draw_list){0});
}

TEST(a_cull_from_a_system_is_refused) {
    stage_open(&stage, fixture, 1, 1);
    shoal_status status = SHOAL_OK;
    shoal_system_create(
        stage.world,
        &(shoal_system_desc){.name = "cull", .run = cull_in_a_frame, .context = &status});
    shoal_world_update(stage.world, 0.01F);
    assert_fails(status, SHOAL_ERROR_BUSY);
    assert_mentions("may not be called");
    stage_close(&stage);
}

static shoal_status create_and_describe(shoal_world *world) {
    shoal_renderer *renderer = shoal_renderer_create(world);
    if (!renderer) return shoal_world_last_error(world);
    const shoal_status status =
        shoal_renderer_set_mesh(renderer, 9, &(shoal_mesh_desc){.radius = 1});
    shoal_renderer_destroy(renderer);
    return status;
}

TEST(setting_up_survives_each_failed_allocation) {
    size_t granted = 0;
    for (;; granted++) {
        world = fixture_reopen(fixture, (FixtureOptions){.bare = true});
        test_allocator_fail_after(&fixture->allocator, granted);
        const shoal_status status = create_and_describe(world);
        test_allocator_recover(&fixture->allocator);
        if (status == SHOAL_OK) break;
        assert_fails(status, SHOAL_ERROR_OUT_OF_MEMORY);
        assert_ok(create_and_describe(world));
    }
    assert_true(granted > 4);
}

TEST(a_cull_survives_each_failed_allocation) {
    size_t granted = 0;
    for (shoal_status status = SHOAL_ERROR_OUT_OF_MEMORY; status != SHOAL_OK; granted++) {
        stage_open(&stage, fixture, 2, 3);
        for (int i = 0; i < 20; i++) stage_add_cluster(&stage, 50, true);
        const shoal_view_desc view = stage_random_view(&stage);
        shoal_draw_list list;
        test_allocator_fail_after(&fixture->allocator, granted);
        status = shoal_renderer_cull(stage.renderer, &view, &list);
        test_allocator_recover(&fixture->allocator);
        if (status != SHOAL_OK) {
            assert_fails(status, SHOAL_ERROR_OUT_OF_MEMORY);
            assert_int_equal(list.draw_count + list.entities_drawn, 0);
        }
        assert_true(cull_and_check(&stage, &view).entities_drawn > 0);
        stage_close(&stage);
    }
    assert_true(granted > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(bad_meshes_are_refused_and_the_old_description_stays),
        CASE(bad_views_are_refused_with_an_empty_list),
        CASE(null_arguments_are_refused),
        CASE(a_name_that_is_taken_is_reported),
        CASE(a_cull_from_a_system_is_refused),
        CASE(setting_up_survives_each_failed_allocation),
        CASE(a_cull_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
