/* What shoal_handler_create does with a second handler, and with options that it would fill in. */
#include "post.h"

static const shoal_component_desc hit_desc = {"Hit", "Number", sizeof(Number)};

TEST(a_second_unnamed_handler_is_refused_and_the_first_stays) {
    atomic_uint first = 0, second = 0;
    const shoal_component hit = SHOAL_HANDLER(world, Number, .run = count_rows, .context = &first);
    assert_refused(SHOAL_HANDLER(world, Number, .run = count_calls, .context = &second).id,
                   SHOAL_ERROR_INVALID_ARGUMENT);
    assert_mentions("Number handler");
    assert_true(SHOAL_HANDLER(world, Number, "second", count_calls, &second).id);
    post(world, hit, 1);
    run_frame(world);
    assert_int_equal(first, 1);
    assert_int_equal(second, 1);
}

TEST(after_a_frame_an_unnamed_handler_replaces_the_last) {
    atomic_uint old = 0, fresh = 0;
    const shoal_component hit = SHOAL_HANDLER(world, Number, .run = count_rows, .context = &old);
    const shoal_checkpoint before = shoal_checkpoint_create(world);
    run_frame(world);
    assert_ok(shoal_checkpoint_restore(world, before));
    assert_true(SHOAL_HANDLER(world, Number, .run = count_calls, .context = &fresh).id);
    assert_refused(SHOAL_HANDLER(world, Number, .run = do_nothing).id,
                   SHOAL_ERROR_INVALID_ARGUMENT);
    post(world, hit, 1);
    run_frame(world);
    assert_int_equal(old, 0);
    assert_int_equal(fresh, 1);
}

TEST(a_reloaded_file_replaces_its_handler_without_a_frame) {
    const char files[][8] = {"game.c", "game.c", "sound.c"};
    atomic_uint old = 0, fresh = 0;
    const shoal_system_desc first = {NULL, count_rows, &old}, next = {NULL, count_calls, &fresh};
    const shoal_component hit = shoal_handler_create_from(world, &hit_desc, &first, files[0]);
    assert_refused(shoal_handler_create_from(world, &hit_desc, &next, files[2]).id,
                   SHOAL_ERROR_INVALID_ARGUMENT);
    assert_true(shoal_handler_create_from(world, &hit_desc, &next, files[1]).id);
    post(world, hit, 1);
    run_frame(world);
    assert_int_equal(old, 0);
    assert_int_equal(fresh, 1);
}

TEST(options_that_a_handler_cannot_honour_are_refused) {
    const shoal_system_desc bad[] = {{.run = do_nothing, .handles = message_type(world, "Other")},
                                     {.run = do_nothing, .once = true, .one_at_a_time = true},
                                     {.run = do_nothing, .once = true, .parallel = true}};
    for (uint32_t i = 0; i < LENGTH(bad); i++)
        assert_refused(shoal_handler_create(world, &hit_desc, &bad[i]).id,
                       SHOAL_ERROR_INVALID_ARGUMENT);
    const shoal_component_desc shared = {"Team", .size = 4, .kind = SHOAL_SHARED};
    assert_refused(shoal_handler_create(world, &shared, &(shoal_system_desc){.run = do_nothing}).id,
                   SHOAL_ERROR_WRONG_KIND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_second_unnamed_handler_is_refused_and_the_first_stays),
        CASE(after_a_frame_an_unnamed_handler_replaces_the_last),
        CASE(a_reloaded_file_replaces_its_handler_without_a_frame),
        CASE(options_that_a_handler_cannot_honour_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
