/* Reads, writes, syncs and renames that fail, fall short or are interrupted. */
#include "faults.h"
#include "support/folder.h"
#include "support/shorthand.h"

#include <errno.h>
#include <glob.h>
#include <shoal/stream.h>
#include <stdio.h>
#include <string.h>

enum { COUNT = 3000, SHORT_BYTES = 7001 };

static const shoal_save_desc TO = {.path = "save.shoal"};
static const shoal_load_desc FROM = {.path = "save.shoal"};

static size_t count_matches(const char *pattern) {
    glob_t found = {0};
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static size_t open_files(void) {
    return count_matches("/proc/self/fd/*");
}

static uint64_t hash_of_file(void) {
    Fixture reader;
    assert_ok(shoal_snapshot_load(fixture_open(&reader, (FixtureOptions){0}), &FROM, NULL));
    const uint64_t hash = shoal_world_hash(reader.world);
    fixture_close(&reader);
    return hash;
}

/* Saves over an older file, failing each such call in turn. Returns how many saves failed. */
static uint32_t sweep_saves(Fixture *fixture, Fault fault) {
    shoal_world *world = fixture->world;
    assert_ok(shoal_snapshot_save(world, &TO));
    uint64_t saved = shoal_world_hash(world);
    const size_t files = open_files();
    uint32_t failures = 0;
    for (bool struck = true; struck; fault.granted++) {
        CREATE(world, PLAIN(SCORE));
        fault_begin(fault);
        const shoal_status status = shoal_snapshot_save(world, &TO);
        struck = fault_end();
        assert_reported(status);
        if (status == SHOAL_OK) {
            saved = shoal_world_hash(world);
        } else {
            assert_true(struck && status == SHOAL_ERROR_IO);
            assert_mentions(strerror(fault.error));
            assert_mentions(TO.path);
            failures++;
        }
        assert_int_equal(hash_of_file(), saved);
        assert_int_equal(count_matches(".*.tmp"), 0);
        assert_int_equal(open_files(), files);
    }
    assert_true(fault.granted > 1);
    return failures;
}

TEST(a_save_that_fails_leaves_the_old_file_and_nothing_else) {
    SPAWN(world, COUNT, NULL, PLAIN(POSITION));
    assert_true(sweep_saves(fixture, (Fault){CALL_WRITE, 0, ENOSPC, SHORT_BYTES}) > 2);
    /* The second sync and close are the folder's, when the new file is in place. */
    assert_int_equal(sweep_saves(fixture, (Fault){CALL_SYNC, .error = EIO}), 1);
    assert_int_equal(sweep_saves(fixture, (Fault){CALL_CLOSE, .error = EDQUOT}), 1);
    assert_int_equal(sweep_saves(fixture, (Fault){CALL_RENAME, .error = EACCES}), 1);
}

TEST(a_save_goes_on_after_short_and_interrupted_calls) {
    SPAWN(world, COUNT, NULL, PLAIN(POSITION));
    assert_int_equal(sweep_saves(fixture, (Fault){CALL_WRITE, 0, EINTR, SHORT_BYTES}), 0);
    assert_int_equal(sweep_saves(fixture, (Fault){CALL_SYNC, .error = EINTR}), 0);
}

typedef shoal_status Loader(shoal_world *world);

static shoal_status load_snapshot(shoal_world *world) {
    return shoal_snapshot_load(world, &FROM, NULL);
}

static shoal_status load_section(shoal_world *world) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    assert_ok(shoal_stream_request(stream, 1, FROM.path));
    const shoal_status status = shoal_stream_wait(stream);
    assert_int_equal(shoal_stream_status(stream, 1).error, status);
    shoal_stream_destroy(stream);
    return status;
}

static void sweep_loads(Fixture *fixture, Loader *load, int error, shoal_status expected) {
    shoal_world *world = fixture->world;
    const size_t files = open_files();
    Fault fault = {CALL_READ, 0, error, SHORT_BYTES};
    for (bool struck = true; struck; fault.granted++) {
        assert_ok(shoal_world_clear(world));
        CREATE(world, PLAIN(RED));
        const uint64_t before = shoal_world_hash(world);
        fault_begin(fault);
        const shoal_status status = load(world);
        struck = fault_end();
        assert_fails(status, struck ? expected : SHOAL_OK);
        if (status == SHOAL_ERROR_IO) assert_mentions(strerror(error));
        if (status == SHOAL_OK) assert_true(world_info(world).entity_count >= COUNT);
        if (status != SHOAL_OK) assert_int_equal(shoal_world_hash(world), before);
        assert_ok(shoal_world_validate(world));
        assert_int_equal(open_files(), files);
    }
    assert_true(fault.granted > 2);
}

static void sweep_read_faults(Fixture *fixture, Loader *load) {
    sweep_loads(fixture, load, EIO, SHOAL_ERROR_IO);
    sweep_loads(fixture, load, 0, SHOAL_ERROR_TRUNCATED);
    sweep_loads(fixture, load, EINTR, SHOAL_OK);
}

TEST(a_snapshot_that_cannot_be_read_leaves_the_world_as_it_was) {
    SPAWN(world, COUNT, NULL, PLAIN(POSITION));
    assert_ok(shoal_snapshot_save(world, &TO));
    sweep_read_faults(fixture, load_snapshot);
}

TEST(a_section_that_cannot_be_read_leaves_the_world_as_it_was) {
    assert_true(shoal_section_component(world).id);
    SPAWN(world, COUNT, NULL, PLAIN(POSITION));
    assert_ok(shoal_section_save(world, shoal_matching(EVERYTHING(world)),
                                 &(shoal_section_desc){.path = TO.path}));
    sweep_read_faults(fixture, load_section);
}

static int enter_folder(void **state) {
    (void)state;
    enter_new_folder();
    return 0;
}

static int leave_folder(void **state) {
    (void)state;
    const bool only_the_save_was_left = remove(TO.path) == 0 && count_files() == 0;
    leave_new_folder();
    return !only_the_save_was_left;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_save_that_fails_leaves_the_old_file_and_nothing_else),
        CASE(a_save_goes_on_after_short_and_interrupted_calls),
        CASE(a_snapshot_that_cannot_be_read_leaves_the_world_as_it_was),
        CASE(a_section_that_cannot_be_read_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
