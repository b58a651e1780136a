#include "command.h"

/* What the sample's changes since the last call print, in full. */
static void expect_changes(const char *text) {
    save_as("b", false);
    expect_run("diff a b", 1, text);
    char *printed = read_file("printed");
    assert_string_equal(printed, text);
    free(printed);
    save_as("a", false);
}

static void equal_files_are_the_same(void **unused) {
    (void)unused;
    save_as("b", false);
    expect_run("diff a b", 0, "same\n");
    expect_run("diff a-scene a-scene", 0, "same\n");
}

static void fields_are_named(void **unused) {
    (void)unused;
    Everything *value = SHOAL_MODIFY(sample.world, Everything, sample.hero, sample.everything);
    value->corners[1].y = 5;
    value->f32[2] = 0;
    expect_changes("entity 1:1 components.Everything.f32[2]: -0.0 != 0.0\n"
                   "entity 1:1 components.Everything.corners[1].y: 4.0 != 5.0\n");
    value->f32[0] = -value->f32[0];
    expect_changes(
        "entity 1:1 components.Everything.f32[0]: \"nan:7fc00000\" != \"nan:ffc00000\"\n");
    save_as("b-scene", true);
    expect_run("diff a-scene b-scene", 1, "components.Everything.corners[1].y: 4.0 != 5.0\n");
    expect_run("diff a a-scene", 1, "header file: \"snapshot\" != \"scene\"\n");
}

static void bits_buffers_resources_and_messages_are_named(void **unused) {
    (void)unused;
    shoal_enable(sample.world, sample.hero, sample.frozen, true);
    expect_changes("entity 1:1 enabled.Frozen: false != true\n");
    shoal_set(sample.world, sample.sword, shoal_default(sample.route));
    expect_changes("entity 2:1 components.Route[0]: {\"target\":\"1:1\",\"amount\":4} != absent\n");
    shoal_resource_set(sample.world, SHOAL_VALUE(sample.score, Amount, 1));
    expect_changes("resource Score.value.amount: 1234 != 1\n");
    shoal_send(sample.world, shoal_default(sample.hit));
    expect_changes("message Hit.waiting[2]: absent != {\"target\":null,\"amount\":0}\n");
    shoal_world_update(sample.world, 0);
    save_as("b", false);
    expect_run("diff a b", 1, "clock frame.tick: 2 != 3\n");
}

static void entities_on_one_side_are_named(void **unused) {
    (void)unused;
    shoal_destroy(sample.world, (shoal_entity){5, 1});
    shoal_create(sample.world, NULL, 0);
    expect_changes("entity 5:1: {\"components\":{}} != absent\n"
                   "entity 5:2: absent != {\"components\":{}}\n");
}

static void order_and_coming_ids_are_named(void **unused) {
    (void)unused;
    shoal_destroy(sample.world, shoal_create(sample.world, NULL, 0));
    expect_changes("next entity: \"11:2\" != \"11:3\"\n");
    const shoal_entity first = {6, 1};
    shoal_add(sample.world, first, shoal_default(sample.frozen));
    shoal_remove(sample.world, first, sample.frozen);
    save_as("b", false);
    expect_run("diff a b", 1, "order[");
    expect_run("diff a b", 1, "]: {\"entity\":\"6:1\",");
}

static void files_that_differ_unseen_are_not_the_same(void **unused) {
    (void)unused;
    SHOAL_MODIFY(sample.world, Position, sample.hero, sample.position);
    save_as("b", false);
    expect_run("diff a b", 1, "the bytes differ, but no value does");
}

static void the_limit_says_that_there_is_more(void **unused) {
    (void)unused;
    *SHOAL_MODIFY(sample.world, Position, sample.hero, sample.position) = (Position){0, 0};
    save_as("b", false);
    expect_run("diff --limit 1 a b", 1, "Position.x: 1.5 != 0.0\nand more");
    expect_changes("entity 1:1 components.Position.x: 1.5 != 0.0\n"
                   "entity 1:1 components.Position.y: -2.5 != 0.0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(equal_files_are_the_same),
                                       TEST(fields_are_named),
                                       TEST(bits_buffers_resources_and_messages_are_named),
                                       TEST(entities_on_one_side_are_named),
                                       TEST(order_and_coming_ids_are_named),
                                       TEST(files_that_differ_unseen_are_not_the_same),
                                       TEST(the_limit_says_that_there_is_more)};
    return cmocka_run_group_tests(tests, enter_scratch_directory, leave_scratch_directory);
}
