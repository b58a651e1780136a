/* What version 2 added to the format, from its files. */
#include "steering.h"
#include "support/check.h"

static Sample sample;
static Steering steering;

static int open_sample(void **unused) {
    (void)unused;
    sample_create(&sample, NULL);
    steering_create(&steering, &sample);
    return 0;
}

static int close_sample(void **unused) {
    (void)unused;
    assert_int_equal(shoal_world_validate(sample.world), SHOAL_OK);
    assert_int_equal(shoal_world_last_error(sample.world), SHOAL_OK);
    return (int)shoal_world_destroy(sample.world);
}

static void snapshot_has_its_switch_filter_and_entries(void **unused) {
    (void)unused;
    const shoal_load_desc file = {.path = FIXTURES "/version-2-steering-snapshot.shoal"};
    assert_int_equal(shoal_snapshot_load(sample.world, &file, NULL), SHOAL_OK);
    assert_int_equal(shoal_query_count(sample.world, steering.of_team), 1);
    assert_int_equal(shoal_query_count(sample.world, steering.entered), 2);
    assert_int_equal(shoal_query_filter(sample.world, steering.of_team, NULL, 0), SHOAL_OK);
    assert_int_equal(shoal_world_update(sample.world, 0.125f), SHOAL_OK);
    assert_int_equal(shoal_query_count(sample.world, steering.of_team), 7); /* The intro is off. */
}

static void scene_has_the_order_of_its_roots(void **unused) {
    (void)unused;
    const shoal_load_desc file = {.path = FIXTURES "/version-2-steering-scene.shoal"};
    const shoal_entity landmark =
        SHOAL_CREATE(sample.world, SHOAL_VALUE(shoal_key_component(), shoal_key, KEY_LANDMARK));
    assert_int_equal(shoal_scene_load(sample.world, &file, NULL), SHOAL_OK);
    shoal_entity roots[STEERING_SIBLINGS];
    assert_int_equal(shoal_children(sample.world, landmark, roots, LENGTH(roots)), LENGTH(roots));
    for (int32_t i = 0; i < STEERING_SIBLINGS; i++)
        assert_int_equal(SHOAL_GET(sample.world, Amount, roots[i], sample.team)->amount, 2 - i);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_sample, close_sample)

int main(void) {
    const struct CMUnitTest tests[] = {CASE(snapshot_has_its_switch_filter_and_entries),
                                       CASE(scene_has_the_order_of_its_roots)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
