/* Names and relations, from the files of version 2. */
#include "support/check.h"
#include "village.h"

static const shoal_load_desc snapshot = {.path = FIXTURES "/version-2-village-snapshot.shoal"};
static const shoal_load_desc scene = {.path = FIXTURES "/version-2-village-scene.shoal"};
static const shoal_entity nobody;

static shoal_world *world;
static Village village;

static void ignore_error(const shoal_error *error, void *context) {
    (void)error, (void)context;
}

static int open_world(void **unused) {
    (void)unused;
    world = shoal_world_create(&(shoal_world_desc){.on_error = ignore_error});
    return !world;
}

static int close_world(void **unused) {
    (void)unused;
    assert_int_equal(shoal_world_validate(world), SHOAL_OK);
    return (int)shoal_world_destroy(world);
}

static shoal_entity found(const char *path) {
    const shoal_entity entity = shoal_find(world, nobody, path);
    assert_true(shoal_alive(world, entity));
    return entity;
}

static void expect_links(shoal_entity from, shoal_component relation, shoal_direction direction,
                         const shoal_entity *expected, uint32_t count) {
    shoal_entity linked[4];
    assert_int_equal(shoal_links(world, from, relation, direction, linked, LENGTH(linked)), count);
    assert_memory_equal(linked, expected, count * sizeof *linked);
}

static void expect_village(void) {
    const shoal_entity hall = found("hall"), sword = found(SWORD_NAME);
    const shoal_entity smith = found("hall/" SMITH_NAME), guard = found("hall/" GUARD_NAME);
    expect_links(shoal_find_key(world, KEY_TROLL), village.targets, SHOAL_BACKWARD, &guard, 1);
    expect_links(guard, village.spouse, SHOAL_FORWARD, &smith, 1);
    expect_links(smith, village.spouse, SHOAL_FORWARD, &guard, 1);
    expect_links(smith, village.knows, SHOAL_FORWARD, (shoal_entity[]){guard, hall}, 2);
    expect_links(hall, village.knows, SHOAL_FORWARD, &smith, 1);
    expect_links(sword, village.holds, SHOAL_BACKWARD, &guard, 1);

    uint32_t count = 0;
    const Stack *stacks = shoal_get_buffer(world, guard, village.holds, &count, sizeof *stacks);
    assert_int_equal(count, 2);
    const shoal_entity arrows = stacks[0].target;
    assert_memory_equal(stacks, ((Stack[]){{arrows, 20, 1}, {sword, 1, 2}}), 2 * sizeof *stacks);
    assert_true(shoal_has(world, arrows, village.targets));
    assert_int_equal(shoal_link_target(world, arrows, village.targets).generation, 0);
    assert_null(shoal_name(world, arrows));

    assert_int_equal(shoal_link(world, smith, village.serves, guard), SHOAL_ERROR_CYCLE);
    assert_int_equal(shoal_set(world, guard, shoal_named(SMITH_NAME)), SHOAL_ERROR_NAME_CLASH);
    assert_int_equal(shoal_destroy(world, hall), SHOAL_OK);
    assert_false(shoal_alive(world, sword));
    assert_true(shoal_alive(world, arrows));
}

static void snapshot_has_its_names_and_links(void **unused) {
    (void)unused;
    village_register(&village, world);
    assert_int_equal(shoal_snapshot_load(world, &snapshot, NULL), SHOAL_OK);
    expect_village();
}

static void scene_has_its_names_and_links(void **unused) {
    (void)unused;
    village_register(&village, world);
    SHOAL_CREATE(world, SHOAL_VALUE(shoal_key_component(), shoal_key, KEY_TROLL));
    assert_int_equal(shoal_scene_load(world, &scene, NULL), SHOAL_OK);
    expect_village();
}

/* Registering a type again gives the same one, so the rules in force are those of the file. */
static void the_file_carries_the_rules(void **unused) {
    (void)unused;
    assert_int_equal(shoal_file_register_types(world, &snapshot), SHOAL_OK);
    village_register(&village, world);
    assert_int_equal(shoal_world_last_error(world), SHOAL_OK);
    assert_int_equal(shoal_snapshot_load(world, &snapshot, NULL), SHOAL_OK);
    expect_village();
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {CASE(snapshot_has_its_names_and_links),
                                       CASE(scene_has_its_names_and_links),
                                       CASE(the_file_carries_the_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
