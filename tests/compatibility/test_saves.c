/* Saves that the library of 1.0 wrote; write_saves.c shows what is in them. They are never written
 * again. Values are compared by key, since hashes and the order of rows may differ by version. */
#include "game.h"
#include "support/fixture.h"

static const shoal_load_desc snapshot = {.path = SAVES "/1.0-game.shoal"};
static const shoal_load_desc scene = {.path = SAVES "/1.0-tank.shoal"};
static const shoal_entity wreck = {35, 1};

/* Every test is run for each of these ways to come by the world. */
typedef enum { DIRECTLY, SAVED_AGAIN, OVER_A_PLAYED_WORLD, INTO_LARGER_CHUNKS, WAYS } Way;

static Way way;
static Game game;

#define assert_same(a, b) assert_true(shoal_same(a, b))
#define assert_floats(actual, ...) \
    assert_memory_equal(actual, ((float[]){__VA_ARGS__}), sizeof((float[]){__VA_ARGS__}))
#define VALUE(Type, key, component) \
    (*(const Type *)present(shoal_get(game.world, keyed(key), component, sizeof(Type))))
#define ONLY_MESSAGE(Type, message) ((const Type *)waiting(message, 1))

static const void *present(const void *value) {
    assert_non_null(value);
    return value;
}

static shoal_entity keyed(uint64_t key) {
    const shoal_entity entity = game_find(&game, key);
    assert_true(shoal_alive(game.world, entity));
    return entity;
}

static const void *waiting(shoal_component message, uint32_t count) {
    shoal_message_info info;
    assert_ok(shoal_inspect_messages(game.world, message, &info));
    assert_int_equal(info.waiting_count, count);
    return info.waiting;
}

static void open_game(Fixture *fixture) {
    const FixtureOptions options = {.world.chunk_bytes = way == INTO_LARGER_CHUNKS ? 65536 : 0,
                                    .bare = true};
    game_set_up(&game, fixture_reopen(fixture, options), NULL);
}

static void load_whole(const shoal_load_desc *desc) {
    shoal_load_result result;
    assert_ok(shoal_snapshot_load(game.world, desc, &result));
    assert_int_equal(result.entity_count, TANK_PARTS + UNITS + 2);
    assert_int_equal(result.skipped_types, 0);
    assert_int_equal(result.dropped_fields, 0);
    assert_int_equal(result.migrated_types, 0);
    assert_int_equal(result.exact, way != INTO_LARGER_CHUNKS);
}

static void load_game(Fixture *fixture) {
    open_game(fixture);
    if (way == OVER_A_PLAYED_WORLD) {
        load_whole(&snapshot);
        assert_ok(shoal_world_update(game.world, 2.25f));
        assert_ok(shoal_destroy(game.world, keyed(TURRET)));
        game.medic_rows = game.auditor_rows = game.night_watch_rows = 0;
        game.amount_ordered = 0;
    }
    load_whole(&snapshot);
    if (way == SAVED_AGAIN) {
        shoal_bytes bytes = {0};
        assert_ok(shoal_snapshot_save(game.world, &(shoal_save_desc){.bytes = &bytes}));
        assert_ok(shoal_world_clear(game.world));
        load_whole(&(shoal_load_desc){.bytes = bytes.data, .size = bytes.size});
        shoal_bytes_free(&bytes);
    }
}

/* After a load that is not exact, every row counts as changed. */
static uint32_t rows_of_teams(uint32_t teams) {
    return way == INTO_LARGER_CHUNKS ? UNITS : teams * UNITS / TEAMS;
}

static void expect_sound(shoal_blob blob, const char *name) {
    const Sound *sound = present(shoal_blob_get(game.world, blob, NULL));
    assert_string_equal(shoal_blob_items(&sound->name), name);
    assert_int_equal(sound->samples.count, 3);
    assert_memory_equal(shoal_blob_items(&sound->samples), ((int16_t[]){-300, 0, 300}), 6);
}

static void expect_mesh(shoal_render_mesh actual, shoal_render_mesh wanted) {
    assert_int_equal(actual.mesh, wanted.mesh);
    assert_int_equal(actual.material, wanted.material);
    assert_int_equal(actual.casts_shadows, wanted.casts_shadows);
    assert_int_equal(actual.receives_shadows, wanted.receives_shadows);
}

static void expect_clock(shoal_system group, uint64_t tick, double time, double remainder) {
    const shoal_clock clock = shoal_group_clock(game.world, group);
    assert_int_equal(clock.tick, tick);
    assert_true(clock.time == time && clock.remainder == remainder);
}

static void expect_tank(void) {
    shoal_entity children[2];
    assert_int_equal(shoal_children(game.world, keyed(HULL), children, 2), 2);
    assert_same(children[0], keyed(FLAG));
    assert_same(children[1], keyed(TURRET));
    assert_same(shoal_parent(game.world, keyed(BARREL)), keyed(TURRET));
    assert_same(shoal_parent(game.world, keyed(HULL)), keyed(DEPOT));

    const shoal_transform_types types = game.transforms;
    assert_floats(VALUE(shoal_position, HULL, types.position).xyz, 4, 0, 0);
    assert_floats(VALUE(shoal_rotation, TURRET, types.rotation).xyzw, 0, 1, 0, 0);
    assert_floats(VALUE(shoal_scale, TURRET, types.scale).xyz, 1, 2, 3);
    assert_floats(&VALUE(shoal_matrix, BARREL, types.matrix).m[12], 4, 1, 10, 1);
    assert_true(shoal_has(game.world, keyed(FLAG), types.manual));
    expect_mesh(VALUE(shoal_render_mesh, HULL, game.render.mesh),
                (shoal_render_mesh){1, 20, .casts_shadows = true});
    expect_mesh(VALUE(shoal_render_mesh, BARREL, game.render.mesh),
                (shoal_render_mesh){2, 21, .receives_shadows = true});
    assert_true(shoal_has(game.world, keyed(HULL), game.render.bounds));

    assert_string_equal(VALUE(Label, HULL, game.label).text, "Matilda");
    assert_int_equal(VALUE(Ordinal, HULL, game.zone).number, 77);
    assert_same(VALUE(Weapon, BARREL, game.weapon).target, keyed(DEPOT));
    expect_sound(VALUE(Weapon, BARREL, game.weapon).sound, "boom");
    uint32_t count = 0;
    const Mark *path = SHOAL_GET_BUFFER(game.world, Mark, keyed(HULL), game.path, &count);
    assert_int_equal(count, 2);
    assert_memory_equal(path, ((Mark[]){{keyed(TURRET), 1}, {keyed(DEPOT), 2}}), 2 * sizeof *path);
}

TEST(the_saves_are_of_the_first_format) {
    shoal_file_info info;
    assert_ok(shoal_file_read_info(world, &snapshot, &info, NULL, 0));
    assert_int_equal(info.version, 1);
    assert_ok(shoal_file_read_info(world, &scene, &info, NULL, 0));
    assert_int_equal(info.version, 1);
}

TEST(units_have_their_values_bits_buffers_and_blobs) {
    load_game(fixture);
    assert_ok(shoal_world_trim(game.world));
    for (uint32_t i = 0; i < UNITS; i++) {
        const uint64_t key = FIRST_UNIT + i;
        assert_int_equal(VALUE(Health, key, game.health).points, (int)i * 10 - (i < TEAMS));
        assert_true(VALUE(Health, key, game.health).armour == (float)i / 4);
        assert_int_equal(VALUE(Ordinal, key, game.team).number, i % TEAMS);
        assert_int_equal(VALUE(Ordinal, key, game.zone).number, 50 + i % TEAMS);
        assert_same(VALUE(Weapon, key, game.weapon).target, keyed(HULL));
        expect_sound(VALUE(Weapon, key, game.weapon).sound, "bang");
        assert_int_equal(shoal_enabled(game.world, keyed(key), game.weapon), i % 4 != 0);
        assert_int_equal(shoal_enabled(game.world, keyed(key), game.burning), i % 5 == 0);
        uint32_t count = 0;
        const Mark *path = SHOAL_GET_BUFFER(game.world, Mark, keyed(key), game.path, &count);
        assert_int_equal(count, i % (LONG_PATH + 1));
        for (int32_t step = 0; step < (int32_t)count; step++)
            assert_memory_equal(&path[step], (&(Mark){keyed(HULL), step}), sizeof *path);
    }
    assert_true(shoal_has(game.world, keyed(RECRUIT), shoal_disabled_tag()));
    assert_memory_equal(SHOAL_RESOURCE_GET(game.world, Mark, game.leader),
                        (&(Mark){keyed(HULL), 42}), sizeof(Mark));
}

TEST(a_loaded_scene_is_whole_and_can_still_be_unloaded) {
    load_game(fixture);
    expect_tank();
    assert_ok(shoal_instance_unload(game.world, (shoal_instance){1}));
    assert_false(shoal_alive(game.world, game_find(&game, BARREL)));
    assert_int_equal(shoal_children(game.world, keyed(DEPOT), NULL, 0), 0);
}

TEST(a_move_made_before_the_save_reaches_the_matrices_that_are_drawn) {
    load_game(fixture);
    assert_ok(shoal_world_update(game.world, 0));
    assert_floats(&VALUE(shoal_matrix, FLAG, game.transforms.matrix).m[12], 0, 7, 0);

    shoal_renderer *renderer = shoal_renderer_create(game.world);
    for (uint32_t mesh = 1; mesh <= 2; mesh++)
        assert_ok(shoal_renderer_set_mesh(renderer, mesh, &(shoal_mesh_desc){.radius = 1}));
    const shoal_view_desc view = {.view_projection.m = {[0] = 1, [5] = 1, [10] = 1, [15] = 64}};
    shoal_draw_list list;
    assert_ok(shoal_renderer_cull(renderer, &view, &list));
    assert_int_equal(list.draw_count, 2);
    assert_floats(&list.draws[0].matrices->m[12], 4, 0, 32);
    assert_floats(&list.draws[1].matrices->m[12], 4, 1, 26);
    assert_ok(shoal_renderer_destroy(renderer));
}

TEST(nested_groups_go_on_from_their_own_clocks) {
    load_game(fixture);
    expect_clock(shoal_group_builtin(game.world, SHOAL_GROUP_FRAME), 3, 1.875, 0);
    expect_clock(game.season, 3, 1.5, 0.375);
    expect_clock(game.day, 8, 1.5, 0);
    expect_clock(game.night, 1, 0.5, 0);
    assert_ok(shoal_world_update(game.world, 0.125f));
    expect_clock(game.season, 4, 2, 0);
    expect_clock(game.day, 10, 1.875, 0.125);
    expect_clock(game.night, 2, 1, 0);
}

TEST(each_change_filter_sees_what_it_had_not_seen) {
    load_game(fixture);
    assert_int_equal(shoal_query_count(game.world, game.walked), rows_of_teams(1));
    assert_int_equal(shoal_query_count(game.world, game.never_walked), UNITS);
    assert_ok(shoal_world_update(game.world, 0.125f));
    assert_int_equal(game.medic_rows, rows_of_teams(1));
    assert_int_equal(game.auditor_rows, rows_of_teams(2));
    assert_int_equal(game.night_watch_rows, rows_of_teams(3));
}

/* The auditor was off and the medic on, but a save of 1.0 does not say so. */
TEST(systems_stay_switched_as_the_loading_program_has_them) {
    open_game(fixture);
    assert_ok(shoal_system_enable(game.world, game.medic, false));
    load_whole(&snapshot);
    assert_ok(shoal_world_update(game.world, 0.125f));
    assert_int_equal(game.medic_rows, 0);
    assert_int_equal(game.auditor_rows, rows_of_teams(2));
}

TEST(waiting_messages_are_delivered_once_by_their_messenger) {
    load_game(fixture);
    assert_memory_equal(waiting(game.order, 2), ((Mark[]){{keyed(HULL), 5}, {wreck, 70}}),
                        2 * sizeof(Mark));
    assert_string_equal(ONLY_MESSAGE(Label, game.shout)->text, "Charge!");
    assert_ok(shoal_world_update(game.world, 0));
    assert_int_equal(game.amount_ordered, 0);
    assert_ok(shoal_world_update(game.world, 1));
    assert_int_equal(game.amount_ordered, 75);
}

#define DEPARTED(Type, which) (ONLY_MESSAGE(REMOVED(Type), game.removed[which])->value)

TEST(added_and_removed_messages_wait_with_their_values) {
    load_game(fixture);
    assert_false(shoal_alive(game.world, wreck));
    for (Observed which = 0; which < OBSERVED_TYPES; which++) {
        assert_same(*ONLY_MESSAGE(shoal_entity, game.added[which]), keyed(RECRUIT));
        assert_same(*ONLY_MESSAGE(shoal_entity, game.removed[which]), wreck);
    }
    assert_int_equal(DEPARTED(Health, OF_HEALTH).points, -5);
    assert_true(DEPARTED(Health, OF_HEALTH).armour == 0.75f);
    assert_string_equal(DEPARTED(Label, OF_LABEL).text, "casualty");
    assert_same(DEPARTED(Weapon, OF_WEAPON).target, keyed(DEPOT));
    expect_sound(DEPARTED(Weapon, OF_WEAPON).sound, "creak");
    assert_int_equal(DEPARTED(Ordinal, OF_TEAM).number, 9);
    assert_same(DEPARTED(shoal_node, OF_NODE).parent, keyed(DEPOT));
    assert_int_equal(DEPARTED(shoal_key, OF_KEY).value, WRECK);
    assert_int_equal(DEPARTED(shoal_instance, OF_INSTANCE).id, 1);
    assert_floats(DEPARTED(shoal_position, OF_POSITION).xyz, 1, 2, 3);
    expect_mesh(DEPARTED(shoal_render_mesh, OF_MESH), (shoal_render_mesh){3, 22, true, true});
}

TEST(the_scene_joins_a_world_by_key) {
    open_game(fixture);
    SHOAL_CREATE(game.world, SHOAL_VALUE(shoal_key_component(), shoal_key, DEPOT));
    shoal_load_result result;
    assert_ok(shoal_scene_load(game.world, &scene, &result));
    assert_true(result.exact);
    assert_int_equal(result.entity_count, TANK_PARTS);
    assert_int_equal(result.lost_references, 0);
    expect_tank();
}

TEST(a_type_that_changed_since_migrates_with_its_removed_message) {
    typedef struct {
        float armour;
        int32_t shield, hit_points;
    } Wider;
    const shoal_field fields[] = {
        SHOAL_FIELD(Wider, armour, SHOAL_F32),
        SHOAL_FIELD(Wider, shield, SHOAL_I32),
        SHOAL_FIELD(Wider, hit_points, SHOAL_I32, .former_names = "points"),
        {0}};
    game_set_up(&game, fixture_reopen(fixture, (FixtureOptions){.bare = true}),
                &(shoal_component_desc){.name = "Health", .size = sizeof(Wider), .fields = fields});
    shoal_load_result result;
    assert_ok(shoal_snapshot_load(game.world, &snapshot, &result));
    assert_int_equal(result.dropped_fields, 0);
    assert_memory_equal(&VALUE(Wider, FIRST_UNIT + 6, game.health), (&(Wider){1.5f, 0, 60}),
                        sizeof(Wider));
    assert_memory_equal(&DEPARTED(Wider, OF_HEALTH), (&(Wider){0.75f, 0, -5}), sizeof(Wider));
    expect_tank();
}

/* As the shoal command does: it has none of the game's code, and the modules are not registered. */
TEST(a_tool_converts_the_save_for_the_game) {
    shoal_world *tool = fixture_reopen(fixture, (FixtureOptions){.bare = true});
    assert_ok(shoal_file_register_types(tool, &snapshot));
    assert_ok(shoal_snapshot_load(tool, &snapshot, NULL));
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(tool, &(shoal_save_desc){.bytes = &bytes}));
    game_set_up(&game, tool, NULL);
    load_whole(&(shoal_load_desc){.bytes = bytes.data, .size = bytes.size});
    shoal_bytes_free(&bytes);
    expect_tank();
    assert_int_equal(DEPARTED(Health, OF_HEALTH).points, -5);
}

int main(void) {
    const struct CMUnitTest once[] = {
        CASE(the_saves_are_of_the_first_format),
        CASE(systems_stay_switched_as_the_loading_program_has_them),
        CASE(the_scene_joins_a_world_by_key),
        CASE(a_type_that_changed_since_migrates_with_its_removed_message),
        CASE(a_tool_converts_the_save_for_the_game)};
    const struct CMUnitTest each_way[] = {
        CASE(units_have_their_values_bits_buffers_and_blobs),
        CASE(a_loaded_scene_is_whole_and_can_still_be_unloaded),
        CASE(a_move_made_before_the_save_reaches_the_matrices_that_are_drawn),
        CASE(nested_groups_go_on_from_their_own_clocks),
        CASE(each_change_filter_sees_what_it_had_not_seen),
        CASE(waiting_messages_are_delivered_once_by_their_messenger),
        CASE(added_and_removed_messages_wait_with_their_values)};
    const char *const names[WAYS] = {"directly", "saved again", "over a played world",
                                     "into larger chunks"};
    int failures = cmocka_run_group_tests(once, NULL, NULL);
    for (way = 0; way < WAYS; way++) {
        print_message("Loading %s\n", names[way]);
        failures += cmocka_run_group_tests(each_way, NULL, NULL);
    }
    return failures;
}
