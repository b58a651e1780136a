/* Culls of changing scenes, against brute force. */
#include "stage.h"

static Stage stage, twin;

typedef struct Saves {
    shoal_bytes snapshot;
    shoal_checkpoint checkpoint;
} Saves;

static void add_clusters(Stage *target, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        stage_add_cluster(target, 1 + stage_roll(target, i % 4 ? 40 : 400), i % 5 != 4);
}

static void edit_entity(shoal_entity entity) {
    shoal_world *world = stage.world;
    const shoal_matrix matrix = stage_random_matrix(&stage, (float[3]){0}, 100);
    const shoal_render_mesh mesh = stage_random_mesh(&stage);
    switch (stage_roll(&stage, 5)) {
    case 0: assert_ok(shoal_destroy(world, entity)); break;
    case 1: assert_ok(shoal_set(world, entity, SHOAL_VALUE_AT(stage.types.mesh, &mesh))); break;
    case 2: assert_ok(shoal_add(world, entity, PLAIN(stage.types.bounds))); break;
    case 3: assert_ok(shoal_set(world, entity, NUMBER(stage.district, 0))); break;
    default: assert_ok(shoal_set(world, entity, SHOAL_VALUE_AT(stage.types.matrix, &matrix)));
    }
}

static void load_a_copy(shoal_targets targets) {
    shoal_bytes bytes = {0};
    assert_ok(shoal_scene_save(stage.world, targets, &(shoal_save_desc){.bytes = &bytes}));
    const shoal_load_desc copy = {.bytes = bytes.data, .size = bytes.size};
    assert_ok(shoal_scene_load(stage.world, &copy, NULL));
    shoal_bytes_free(&bytes);
}

static void change_scene(const Saves *saves) {
    shoal_world *world = stage.world;
    const shoal_targets some =
        shoal_listed(stage.entities + stage_roll(&stage, stage.entity_count - 300), 300);
    const shoal_load_desc saved = {.bytes = saves->snapshot.data, .size = saves->snapshot.size};
    const shoal_render_mesh mesh = stage_random_mesh(&stage);
    switch (stage_roll(&stage, 12)) {
    case 0: assert_ok(shoal_snapshot_load(world, &saved, NULL)); break;
    case 1: assert_ok(shoal_checkpoint_restore(world, saves->checkpoint)); break;
    case 2: load_a_copy(some); break;
    case 3: add_clusters(&stage, 2); break;
    case 4: stage_describe_mesh(&stage, stage_roll(&stage, MESHES - 1)); break;
    case 5: assert_ok(shoal_bulk_add(world, some, PLAIN(shoal_disabled_tag()))); break;
    case 6: assert_ok(shoal_bulk_remove(world, some, shoal_disabled_tag())); break;
    case 7: assert_ok(shoal_bulk_set(world, some, SHOAL_VALUE_AT(stage.types.mesh, &mesh))); break;
    case 8: assert_ok(shoal_world_compact(world)); break;
    default:
        for (int i = 0; i < 10; i++) {
            const shoal_entity entity = stage.entities[stage_roll(&stage, stage.entity_count)];
            if (shoal_alive(world, entity)) edit_entity(entity);
        }
    }
}

TEST(random_scenes_and_cameras_agree_with_brute_force) {
    shoal_draw_list total = {0};
    for (unsigned short seed = 0; seed < 8; seed++) {
        stage_open(&stage, fixture, 1 + seed % 2U, seed);
        add_clusters(&stage, 30);
        shoal_view_desc view = stage_random_view(&stage);
        cull_and_check(&stage, &view);
        Saves saves = {.checkpoint = shoal_checkpoint_create(stage.world)};
        assert_ok(shoal_snapshot_save(stage.world, &(shoal_save_desc){.bytes = &saves.snapshot}));
        for (int step = 0; step < 60; step++) {
            change_scene(&saves);
            view = stage_random_view(&stage);
            const shoal_draw_list list = cull_and_check(&stage, &view);
            total.chunks_culled += list.chunks_culled;
            total.chunks_drawn += list.chunks_drawn;
            total.chunks_tested += list.chunks_tested;
        }
        shoal_bytes_free(&saves.snapshot);
        stage_close(&stage);
    }
    assert_true(total.chunks_culled > 1000);
    assert_true(total.chunks_drawn > 1000);
    assert_true(total.chunks_tested > 1000);
}

TEST(one_and_many_workers_give_the_same_list) {
    Fixture other = {0};
    stage_open(&stage, fixture, 1, 9);
    stage_open(&twin, &other, 16, 9);
    for (int step = 0; step < 20; step++) {
        add_clusters(&stage, 4);
        add_clusters(&twin, 4);
        const shoal_view_desc views[] = {stage_random_view(&stage), stage_random_view(&twin)};
        const shoal_draw_list one = cull_and_check(&stage, &views[0]);
        const shoal_draw_list two = cull_and_check(&twin, &views[1]);
        assert_int_equal(one.draw_count, two.draw_count);
        assert_int_equal(one.entities_drawn, two.entities_drawn);
        assert_memory_equal(one.matrices, two.matrices, one.entities_drawn * sizeof(shoal_matrix));
    }
    stage_close(&stage);
    stage_close(&twin);
    fixture_close(&other);
}

/* Sees the cube from -1 to 1. */
static const shoal_view_desc unit_view = {
    .view_projection = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}}};

static void open_with_entities_at_origin(Fixture *fixture, uint32_t count) {
    stage_open(&stage, fixture, 1, 0);
    stage.meshes[0] = (shoal_mesh_desc){.radius = 1};
    assert_ok(shoal_renderer_set_mesh(stage.renderer, 0, &stage.meshes[0]));
    SPAWN(stage.world, count, stage.entities, PLAIN(stage.types.matrix), PLAIN(stage.types.mesh),
          PLAIN(stage.types.bounds));
}

static void put_at(shoal_entity entity, float x) {
    SHOAL_MODIFY(stage.world, shoal_matrix, entity, stage.types.matrix)->m[12] = x;
}

TEST(only_changed_chunks_are_measured_until_a_restore) {
    open_with_entities_at_origin(fixture, 2000);
    const shoal_draw_list first = cull_and_check(&stage, &unit_view);
    assert_true(first.chunks_drawn > 4);
    assert_int_equal(first.chunks_measured, first.chunks_drawn);
    assert_int_equal(first.entities_tested, 0);
    assert_int_equal(cull_and_check(&stage, &unit_view).chunks_measured, 0);

    const shoal_checkpoint before = shoal_checkpoint_create(stage.world);
    put_at(stage.entities[700], 50);
    const shoal_draw_list moved = cull_and_check(&stage, &unit_view);
    assert_int_equal(moved.chunks_measured, 1);
    assert_int_equal(moved.chunks_tested, 1);
    assert_int_equal(moved.entities_culled, 1);

    assert_ok(shoal_checkpoint_restore(stage.world, before));
    assert_int_equal(cull_and_check(&stage, &unit_view).chunks_measured, first.chunks_measured);
    stage_close(&stage);
}

TEST(a_move_while_hidden_is_seen_afterwards) {
    open_with_entities_at_origin(fixture, 1);
    const shoal_targets all = shoal_listed(stage.entities, 1);
    assert_int_equal(cull_and_check(&stage, &unit_view).entities_drawn, 1);
    assert_ok(shoal_bulk_add(stage.world, all, PLAIN(shoal_disabled_tag())));
    put_at(stage.entities[0], 50);
    assert_int_equal(cull_and_check(&stage, &unit_view).draw_count, 0);
    assert_ok(shoal_bulk_remove(stage.world, all, shoal_disabled_tag()));
    assert_int_equal(cull_and_check(&stage, &unit_view).chunks_culled, 1);
    stage_close(&stage);
}

TEST(two_renderers_both_see_a_move) {
    open_with_entities_at_origin(fixture, 1);
    twin = stage;
    twin.renderer = shoal_renderer_create(stage.world);
    assert_ok(shoal_renderer_set_mesh(twin.renderer, 0, &stage.meshes[0]));
    for (uint32_t step = 0; step < 4; step++) {
        put_at(stage.entities[0], step % 2 ? 0 : 50);
        assert_int_equal(cull_and_check(&stage, &unit_view).entities_drawn, step % 2);
        assert_int_equal(cull_and_check(&twin, &unit_view).entities_drawn, step % 2);
    }
    stage_close(&twin);
    stage_close(&stage);
}

TEST(bounds_follow_the_transform_module) {
    open_with_entities_at_origin(fixture, 2);
    shoal_transform_types types;
    assert_ok(shoal_transform_register(stage.world, &types));
    assert_ok(shoal_add(stage.world, stage.entities[1], PLAIN(types.position)));
    const shoal_entity parent = CREATE(stage.world, PLAIN(types.position), PLAIN(types.matrix));
    assert_ok(shoal_set_parent(stage.world, stage.entities[1], parent));
    for (uint32_t step = 0; step < 4; step++) {
        SHOAL_MODIFY(stage.world, shoal_position, parent, types.position)->xyz[0] =
            step % 2 ? 0 : 50;
        assert_ok(shoal_world_update(stage.world, 0.01F));
        assert_int_equal(cull_and_check(&stage, &unit_view).entities_drawn, 1 + step % 2);
    }
    stage_close(&stage);
}

TEST(a_list_outlasts_its_entities_and_other_slots) {
    open_with_entities_at_origin(fixture, 1);
    put_at(stage.entities[0], 0.5F);
    const shoal_draw_list kept = cull_and_check(&stage, &unit_view);
    assert_ok(shoal_world_clear(stage.world));
    assert_ok(shoal_world_trim(stage.world));
    SPAWN(stage.world, 500, NULL, PLAIN(stage.types.matrix), PLAIN(stage.types.mesh));
    shoal_view_desc other = unit_view;
    other.slot = SHOAL_MAX_VIEWS - 1;
    assert_int_equal(cull_and_check(&stage, &other).entities_drawn, 500);
    assert_int_equal(kept.draws[0].count, 1);
    assert_true(kept.draws[0].matrices[0].m[12] == 0.5F);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(random_scenes_and_cameras_agree_with_brute_force),
        CASE(one_and_many_workers_give_the_same_list),
        CASE(only_changed_chunks_are_measured_until_a_restore),
        CASE(a_move_while_hidden_is_seen_afterwards),
        CASE(two_renderers_both_see_a_move),
        CASE(bounds_follow_the_transform_module),
        CASE(a_list_outlasts_its_entities_and_other_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
