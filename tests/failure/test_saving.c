/* Snapshots, scenes and checkpoints. */
#include "stock.h"

static Stock stock;

static void fill_with_belongings(shoal_world *world) {
    stock_fill(&stock, world);
    const shoal_field fields[] = {{"blob", 0, sizeof(shoal_blob), SHOAL_BLOB}, {0}};
    const shoal_component art = SHOAL_COMPONENT(world, shoal_blob, .fields = fields);
    const shoal_blob blob = shoal_blob_create(world, "art", 3);
    assert_ok(shoal_add(world, stock.entities[2], SHOAL_VALUE_AT(art, &blob)));
    assert_ok(shoal_blob_release(world, blob));
    assert_ok(
        shoal_add(world, stock.entities[0], SHOAL_VALUE(shoal_key_component(), shoal_key, 7)));
    assert_ok(shoal_send(world, NUMBER(stock.note, 1)));
}

static void empty(shoal_world *world) {
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_world_update(world, 0));
    assert_ok(shoal_world_trim(world));
}

SWEEP(snapshots) {
    fill_with_belongings(world);
    shoal_bytes bytes = {0};
    shoal_file_info info;
    STEP(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &bytes}))
    const shoal_load_desc from = {.bytes = bytes.data, .size = bytes.size};
    empty(world);
    STEP(shoal_file_read_info(world, &from, &info, NULL, 0))
    STEP(shoal_snapshot_load(world, &from, NULL))
    shoal_bytes_free(&bytes);
}

SWEEP(scenes) {
    fill_with_belongings(world);
    shoal_bytes bytes = {0};
    shoal_scene *scene;
    shoal_load_result result;
    STEP(shoal_scene_save(world, shoal_listed(stock.entities + 1, 5),
                          &(shoal_save_desc){.bytes = &bytes}))
    const shoal_load_desc from = {.bytes = bytes.data, .size = bytes.size};
    STEP(shoal_scene_prepare(world, &from, &scene))
    STEP(shoal_scene_commit(world, scene, &NUMBER(LAYER, 3), 1, &result))
    STEP_THAT(shoal_instance_entities(world, result.instance, NULL, 0) == 5)
    STEP(shoal_instance_unload(world, result.instance))
    shoal_bytes_free(&bytes);
}

/* Saves one entity from a world whose "Mass" is a float, and which has a type of its own. */
static shoal_bytes save_older_scene(void) {
    shoal_world *older = shoal_world_create(NULL);
    const shoal_field fields[] = {{"kilograms", 0, sizeof(float), SHOAL_F32}, {0}};
    const shoal_component mass = SHOAL_COMPONENT(older, float, .name = "Mass", .fields = fields);
    const shoal_entity entity =
        CREATE(older, SHOAL_VALUE(mass, float, 2), PLAIN(shoal_tag_create(older, "Retired")));
    shoal_bytes bytes = {0};
    assert_ok(shoal_scene_save(older, shoal_subtree(entity), &(shoal_save_desc){.bytes = &bytes}));
    assert_ok(shoal_world_destroy(older));
    return bytes;
}

SWEEP(migrating) {
    const shoal_field fields[] = {{"kilograms", 0, sizeof(double), SHOAL_F64}, {0}};
    SHOAL_COMPONENT(world, double, .name = "Mass", .fields = fields);
    shoal_bytes bytes = save_older_scene();
    const shoal_load_desc from = {.bytes = bytes.data, .size = bytes.size, .skip_unknown = true};
    shoal_load_result result;
    STEP(shoal_scene_load(world, &from, &result))
    assert_int_equal(result.migrated_types, 1);
    STEP(shoal_file_register_types(world, &from))
    assert_true(shoal_component_find(world, "Retired").id);
    shoal_bytes_free(&bytes);
}

SWEEP(checkpoints) {
    fill_with_belongings(world);
    shoal_checkpoint first, second;
    STEP_THAT((first = shoal_checkpoint_create(world)).generation)
    empty(world);
    STEP_THAT((second = shoal_checkpoint_create(world)).generation)
    STEP(shoal_checkpoint_restore(world, first))
    STEP(shoal_checkpoint_destroy(world, second))
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots),
        cmocka_unit_test(scenes),
        cmocka_unit_test(migrating),
        cmocka_unit_test(checkpoints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
