/* Files that each version of the format wrote. They are never written again: if a test here fails,
 * people's saves no longer load. */
#include "sample.h"
#include "support/check.h"
#include "support/errors.h"

#include <math.h>
#include <string.h>

/* The samples have a pointer of 64 bits, so elsewhere their type is migrated. */
enum { SAME_POINTERS = sizeof(void *) == 8 };

static uint32_t version;
static shoal_load_desc snapshot, scene;

static Sample sample;
static ErrorLog errors;

static int create_world(void **unused) {
    (void)unused;
    sample_create(&sample,
                  &(shoal_world_desc){.on_error = error_log_record, .error_context = &errors});
    return 0;
}

static int destroy_world(void **unused) {
    (void)unused;
    assert_int_equal(shoal_world_validate(sample.world), SHOAL_OK);
    shoal_world_destroy(sample.world);
    assert_logged(&errors, SHOAL_OK);
    return 0;
}

#define assert_same(a, b) assert_true(shoal_same(a, b))
#define VALUE(Type, entity, component) \
    (*(const Type *)present(shoal_get(sample.world, entity, component, sizeof(Type))))

static const void *present(const void *value) {
    assert_non_null(value);
    return value;
}

static void expect_position(shoal_entity entity, float x, float y) {
    const Position position = VALUE(Position, entity, sample.position);
    assert_true(position.x == x && position.y == y);
}

static void expect_marks(const Mark *marks, uint32_t count, const Mark *wanted, uint32_t total) {
    assert_non_null(marks);
    assert_int_equal(count, total);
    if (total) assert_memory_equal(marks, wanted, total * sizeof *marks);
}

static void expect_route(shoal_entity entity, const Mark *wanted, uint32_t total) {
    uint32_t count = 0;
    const Mark *marks = SHOAL_GET_BUFFER(sample.world, Mark, entity, sample.route, &count);
    expect_marks(marks, count, wanted, total);
}

static void expect_everything(Everything value) {
    assert_true(value.flag && value.i8 == INT8_MIN && value.u8 == UINT8_MAX);
    assert_true(value.i16 == INT16_MIN && value.u16 == UINT16_MAX);
    assert_true(value.i32 == INT32_MIN && value.u32 == UINT32_MAX);
    assert_true(value.i64 == INT64_MIN && value.u64 == UINT64_MAX);
    assert_true(isnan(value.f32[0]) && value.f32[1] == -INFINITY);
    assert_true(value.f32[2] == 0 && signbit(value.f32[2]) && value.f64 == 0.1);
    assert_string_equal(value.name, "Zo\xC3\xAB");
    assert_int_equal(value.mood, -7);
    assert_memory_equal(value.corners, ((Position[]){{1, 2}, {3, 4}}), sizeof value.corners);
    assert_int_equal(value.scratch, 77);
    assert_null(value.pointer);
}

static void expect_hero(shoal_entity stranger) {
    const shoal_entity hero = sample.hero;
    expect_position(hero, 1.5f, -2.5f);
    expect_everything(VALUE(Everything, hero, sample.everything));
    const Links links = VALUE(Links, hero, sample.links);
    assert_same(links.inside, sample.sword);
    assert_same(links.keyed, sample.landmark);
    assert_same(links.unkeyed, stranger);
    size_t size = 0;
    assert_memory_equal(present(shoal_blob_get(sample.world, links.shape, &size)), "circle", 6);
    assert_int_equal(size, 6);
    assert_int_equal(VALUE(Amount, hero, sample.cache).amount, -1);
    assert_int_equal(VALUE(Amount, hero, sample.team).amount, 2);
    assert_int_equal(VALUE(Amount, hero, sample.bounds).amount, 40);
    assert_true(shoal_enabled(sample.world, hero, sample.position));
    assert_true(shoal_has(sample.world, hero, sample.frozen));
    assert_false(shoal_enabled(sample.world, hero, sample.frozen));
    expect_route(hero, (Mark[]){{sample.sword, 1}, {sample.shield, 2}, {hero, 3}}, 3);
}

static void expect_cast(shoal_entity stranger) {
    expect_hero(stranger);
    shoal_entity children[2];
    assert_int_equal(shoal_children(sample.world, sample.hero, children, 2), 2);
    assert_same(children[0], sample.shield);
    assert_same(children[1], sample.sword);
    assert_same(shoal_parent(sample.world, sample.hero), sample.landmark);
    const Mark leader = VALUE(Mark, sample.sword, sample.leader);
    expect_marks(&leader, 1, &(Mark){sample.hero, 6}, 1);
    expect_route(sample.sword, &(Mark){sample.hero, 4}, 1);
    expect_route(sample.shield, NULL, 0);
    assert_true(shoal_has(sample.world, sample.shield, shoal_disabled_tag()));
    assert_true(shoal_has(sample.world, sample.template, shoal_prefab_tag()));
    assert_memory_equal(VALUE(Opaque, sample.template, sample.opaque).bytes, "\x00\x7F\x80\xFF", 4);
}

static void load_snapshot(void) {
    shoal_load_result result;
    assert_int_equal(shoal_snapshot_load(sample.world, &snapshot, &result), SHOAL_OK);
    assert_int_equal(result.exact, SAME_POINTERS);
    assert_int_equal(result.entity_count, 1507);
    sample.landmark = (shoal_entity){0, 1};
    sample.hero = (shoal_entity){1, 1};
    sample.sword = (shoal_entity){2, 1};
    sample.shield = (shoal_entity){3, 1};
    sample.template = (shoal_entity){4, 1};
}

static void headers_tell_of_the_files(void **unused) {
    (void)unused;
    for (int is_scene = 0; is_scene < 2; is_scene++) {
        shoal_file_info info;
        char metadata[16] = {0};
        assert_int_equal(shoal_file_read_info(sample.world, is_scene ? &scene : &snapshot, &info,
                                              metadata, sizeof metadata),
                         SHOAL_OK);
        assert_int_equal(info.is_scene, is_scene);
        assert_int_equal(info.version, version);
        assert_int_equal(info.chunk_bytes, 16384);
        assert_int_equal(info.entity_count, is_scene ? 4 : 1507);
        assert_string_equal(metadata, "level one");
    }
}

static void snapshot_has_its_entities(void **unused) {
    (void)unused;
    load_snapshot();
    expect_cast((shoal_entity){5, 1});
    expect_position(sample.landmark, 8, 10);
    assert_int_equal(VALUE(shoal_key, sample.landmark, shoal_key_component()).value, 105);
    for (uint32_t i = 0; i < 1500; i++) {
        const shoal_entity member = {6 + i, 1};
        expect_position(member, (float)i, -(float)i);
        assert_int_equal(shoal_enabled(sample.world, member, sample.position), i % 3 != 0);
    }
    shoal_entity loaded;
    assert_int_equal(shoal_instance_entities(sample.world, (shoal_instance){1}, &loaded, 1), 1);
    assert_same(loaded, ((shoal_entity){4506, 1}));
}

static void snapshot_has_the_ids_to_come(void **unused) {
    (void)unused;
    load_snapshot();
    shoal_entity ids[3000];
    assert_int_equal(shoal_spawn(sample.world, &(shoal_spawn_desc){.count = 3000, .entities = ids}),
                     SHOAL_OK);
    /* The free list, the rest of the open page, and the page that a trim freed. */
    assert_same(ids[0], ((shoal_entity){4504, 3}));
    assert_same(ids[1], ((shoal_entity){4505, 3}));
    assert_same(ids[1634], ((shoal_entity){1506, 2}));
    assert_same(ids[1635], ((shoal_entity){4507, 1}));
    assert_same(ids[2588], ((shoal_entity){2730, 2}));
    shoal_load_result result;
    assert_int_equal(shoal_scene_load(sample.world, &scene, &result), SHOAL_OK);
    assert_int_equal(result.instance.id, 2);
}

static void snapshot_has_its_resource_and_messages(void **unused) {
    (void)unused;
    load_snapshot();
    assert_int_equal(SHOAL_RESOURCE_GET(sample.world, Amount, sample.score)->amount, 1234);
    shoal_message_info info;
    assert_int_equal(shoal_inspect_messages(sample.world, sample.hit, &info), SHOAL_OK);
    expect_marks(info.waiting, info.waiting_count, (Mark[]){{sample.hero, 11}, {sample.sword, 12}},
                 2);
    assert_int_equal(shoal_inspect_messages(sample.world, sample.opaque_added, &info), SHOAL_OK);
    assert_int_equal(info.waiting_count, 1);
    const shoal_entity *added = info.waiting;
    assert_same(added[0], sample.template);
}

static void snapshot_has_its_clocks_and_unseen_changes(void **unused) {
    (void)unused;
    load_snapshot();
    const shoal_clock clock = shoal_group_clock(sample.world, sample.physics);
    assert_true(clock.tick == 2 && clock.time == 0.5 && clock.remainder == 0.125);
    assert_int_equal(shoal_query_count(sample.world, sample.moved), 1);
    assert_int_equal(shoal_world_update(sample.world, 0.125f), SHOAL_OK);
    assert_int_equal(sample.rows_seen, 1);
}

static void scene_joins_a_world_by_key(void **unused) {
    (void)unused;
    sample.landmark =
        shoal_create(sample.world, &SHOAL_VALUE(shoal_key_component(), shoal_key, 105), 1);
    shoal_load_result result;
    assert_int_equal(shoal_scene_load(sample.world, &scene, &result), SHOAL_OK);
    assert_int_equal(result.exact, SAME_POINTERS);
    assert_int_equal(result.lost_references, 1);
    shoal_entity entities[4];
    assert_int_equal(shoal_instance_entities(sample.world, result.instance, entities, 4), 4);
    shoal_entity *const by_key[] = {&sample.hero, &sample.sword, &sample.shield, &sample.template};
    for (uint32_t i = 0; i < 4; i++) {
        const uint64_t key = VALUE(shoal_key, entities[i], shoal_key_component()).value;
        assert_in_range(key, 101, 104);
        *by_key[key - 101] = entities[i];
    }
    expect_cast((shoal_entity){0});
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, create_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(headers_tell_of_the_files),
                                       TEST(snapshot_has_its_entities),
                                       TEST(snapshot_has_the_ids_to_come),
                                       TEST(snapshot_has_its_resource_and_messages),
                                       TEST(snapshot_has_its_clocks_and_unseen_changes),
                                       TEST(scene_joins_a_world_by_key)};
    static const char *const files[][2] = {
        {FIXTURES "/version-1-snapshot.shoal", FIXTURES "/version-1-scene.shoal"},
        {FIXTURES "/version-2-snapshot.shoal", FIXTURES "/version-2-scene.shoal"}};
    int failures = 0;
    for (version = 1; version <= LENGTH(files); version++) {
        snapshot.path = files[version - 1][0];
        scene.path = files[version - 1][1];
        failures += cmocka_run_group_tests_name(snapshot.path, tests, NULL, NULL);
    }
    return failures;
}
