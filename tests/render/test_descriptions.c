/* Every type of the core and of these modules is described, and older saves do not mind. */
#include "stage.h"

TEST(every_type_with_a_value_has_fields) {
    world = fixture_reopen(fixture, (FixtureOptions){.bare = true});
    shoal_render_types types;
    assert_ok(shoal_render_register(world, &types));
    for (uint32_t id = 1; id <= world_info(world).component_count; id++) {
        const shoal_component_desc *desc = shoal_inspect_component(world, (shoal_component){id});
        const bool is_text = id == shoal_name_component().id;
        assert_true(desc->kind == SHOAL_TAG || is_text || desc->fields);
    }
}

TEST(bounds_that_were_saved_without_fields_load_exactly) {
    shoal_render_types types;
    assert_ok(shoal_render_register(world, &types));
    shoal_component_desc undescribed = *shoal_inspect_component(world, types.bounds);
    undescribed.fields = NULL;
    shoal_world *old = shoal_world_create(NULL);
    CREATE(old, PLAIN(shoal_component_create(old, &undescribed)));
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(old, &(shoal_save_desc){.bytes = &bytes}));
    const shoal_load_desc save = {.bytes = bytes.data, .size = bytes.size};
    shoal_load_result result;
    assert_ok(shoal_snapshot_load(world, &save, &result));
    assert_true(result.exact);
    assert_int_equal(world_info(world).entity_count, 1);

    world = fixture_reopen(fixture, (FixtureOptions){0});
    assert_ok(shoal_file_register_types(world, &save));
    assert_ok(shoal_render_register(world, &types));
    shoal_bytes_free(&bytes);
    shoal_world_destroy(old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_type_with_a_value_has_fields),
        CASE(bounds_that_were_saved_without_fields_load_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
