#include "sections.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static void assert_failed(shoal_stream *stream, uint64_t id, shoal_status error,
                          const char *cause) {
    const shoal_section_status status = shoal_stream_status(stream, id);
    assert_int_equal(status.state, SHOAL_SECTION_FAILED);
    assert_int_equal(status.error, error);
    if (!strstr(status.reason, cause)) fail_msg("'%s' lacks '%s'", status.reason, cause);
}

TEST(a_missing_file_fails_alone_and_can_be_tried_again) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    request_section(stream, 1);
    assert_ok(shoal_stream_request(stream, 2, "missing.shoal"));
    request_section(stream, 3);
    assert_fails(shoal_stream_wait(stream), SHOAL_ERROR_IO);
    assert_mentions("section 2");
    assert_failed(stream, 2, SHOAL_ERROR_IO, "missing.shoal");
    assert_holds(world, stream, 1 << 1 | 1 << 3);
    request_section(stream, 2);
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 1 | 1 << 2 | 1 << 3);
    shoal_stream_destroy(stream);
}

TEST(a_cut_file_leaves_the_world_as_it_was) {
    SPAWN(world, 5000, NULL, PLAIN(POSITION));
    assert_ok(shoal_section_save(world, shoal_matching(EVERYTHING(world)),
                                 &(shoal_section_desc){.path = "cut.shoal"}));
    assert_int_equal(truncate("cut.shoal", 40000), 0);
    shoal_stream *stream = shoal_stream_create(world, NULL);
    const uint64_t hash = shoal_world_hash(world);
    assert_ok(shoal_stream_request(stream, 1, "cut.shoal"));
    assert_fails(shoal_stream_wait(stream), SHOAL_ERROR_TRUNCATED);
    assert_failed(stream, 1, SHOAL_ERROR_TRUNCATED, "cut.shoal");
    assert_int_equal(shoal_world_hash(world), hash);
    assert_ok(shoal_stream_cancel(stream, 1));
    assert_state(stream, 1, ABSENT);
    shoal_stream_destroy(stream);
}

TEST(an_unknown_type_fails_unless_it_is_skipped) {
    world = fixture_reopen(fixture, (FixtureOptions){.bare = true});
    shoal_stream *stream = shoal_stream_create(world, NULL);
    request_section(stream, 1);
    assert_fails(shoal_stream_wait(stream), SHOAL_ERROR_MIGRATION);
    assert_failed(stream, 1, SHOAL_ERROR_MIGRATION, "Position");
    shoal_stream_destroy(stream);

    stream = shoal_stream_create(world, &(shoal_stream_desc){.skip_unknown = true});
    request_section(stream, 1);
    assert_ok(shoal_stream_wait(stream));
    assert_int_equal(shoal_stream_status(stream, 1).result.skipped_types, 3);
    shoal_stream_destroy(stream);
}

TEST(an_update_during_a_walk_is_refused_and_loses_nothing) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    request_section(stream, 1);
    assert_ok(shoal_stream_wait(stream));
    request_section(stream, 2);
    shoal_batch *batch = shoal_query_begin(world, EVERYTHING(world));
    assert_true(shoal_batch_next(batch));
    assert_fails(shoal_stream_wait(stream), SHOAL_ERROR_ITERATING);
    assert_ok(shoal_stream_unload(stream, 1));
    assert_fails(shoal_stream_wait(stream), SHOAL_ERROR_ITERATING);
    shoal_batch_end(batch);
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 2);
    shoal_stream_destroy(stream);
}

/* The stream's thread is idle whenever the allocator's limit is changed. */
TEST(running_out_of_memory_anywhere_loses_nothing) {
    uint32_t failed_sections = 0;
    bool loaded = false;
    for (size_t granted = 0; !loaded; granted++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        test_allocator_fail_after(&fixture->allocator, granted);
        shoal_stream *stream = shoal_stream_create(world, NULL);
        loaded = stream && shoal_stream_request(stream, 3, section_path(3)) == SHOAL_OK &&
                 shoal_stream_wait(stream) == SHOAL_OK;
        test_allocator_recover(&fixture->allocator);
        assert_reported(loaded ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY);
        if (!stream) continue;
        failed_sections += shoal_stream_status(stream, 3).error == SHOAL_ERROR_OUT_OF_MEMORY;
        assert_holds(world, stream, loaded ? 1 << 3 : 0);
        request_section(stream, 3);
        assert_ok(shoal_stream_wait(stream));
        assert_holds(world, stream, 1 << 3);
        shoal_stream_destroy(stream);
    }
    assert_true(failed_sections > 0);
}

TEST(bad_arguments_are_named) {
    const shoal_status invalid = SHOAL_ERROR_INVALID_ARGUMENT;
    assert_refused(shoal_stream_create(world, &(shoal_stream_desc){.converter_count = 1}), invalid);
    shoal_stream *stream = shoal_stream_create(world, NULL);
    assert_fails(shoal_stream_request(stream, 0, section_path(1)), invalid);
    assert_mentions("id is zero");
    assert_fails(shoal_stream_request(stream, 1, ""), invalid);
    assert_mentions("path");
    assert_fails(shoal_stream_update(stream, NAN), invalid);
    assert_mentions("budget");
    assert_refused(shoal_stream_sections(stream, NULL, 1), invalid);
    shoal_stream_destroy(stream);

    assert_null(shoal_stream_create(NULL, NULL));
    assert_int_equal(shoal_stream_unload(NULL, 1), invalid);
    assert_int_equal(shoal_stream_wait(NULL), invalid);
    assert_state(NULL, 1, ABSENT);
    shoal_stream_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_missing_file_fails_alone_and_can_be_tried_again),
        CASE(a_cut_file_leaves_the_world_as_it_was),
        CASE(an_unknown_type_fails_unless_it_is_skipped),
        CASE(an_update_during_a_walk_is_refused_and_loses_nothing),
        CASE(running_out_of_memory_anywhere_loses_nothing),
        CASE(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, write_sections, remove_sections);
}
