/* Saving over a file that is read-only, or that somebody has open. */
#include "files.h"

#include <sys/stat.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

#define PLAIN_PATH "save.shoal"
static const shoal_save_desc to_plain = {.path = PLAIN_PATH};

/* Opens the file as a load does. On Windows fopen would keep others from replacing it. */
static FILE *open_as_a_load_does(void) {
#ifdef _WIN32
    const HANDLE handle = CreateFileA(PLAIN_PATH, GENERIC_READ,
                                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                      OPEN_EXISTING, 0, NULL);
    assert_true(handle != INVALID_HANDLE_VALUE);
    return _fdopen(_open_osfhandle((intptr_t)handle, _O_RDONLY | _O_BINARY), "rb");
#else
    return open_file(PLAIN_PATH, "rb");
#endif
}

static void assert_holds_and_close(FILE *file, const shoal_load_desc *expected) {
    for (size_t i = 0; i < expected->size; i++)
        assert_int_equal(fgetc(file), ((const uint8_t *)expected->bytes)[i]);
    assert_int_equal(fgetc(file), EOF);
    assert_int_equal(fclose(file), 0);
}

TEST(a_read_only_save_is_refused_and_kept) {
    assert_ok(shoal_snapshot_save(world, &to_plain));
    const shoal_load_desc *old = snapshot_of(world);
    fill_sample(world, 10);
    assert_int_equal(chmod(PLAIN_PATH, 0444), 0);
    assert_fails(shoal_snapshot_save(world, &to_plain), SHOAL_ERROR_IO);
    assert_mentions("read-only");
    assert_mentions(PLAIN_PATH);
    assert_fails(shoal_scene_save(world, shoal_subtree(sample[ROOT]), &to_plain), SHOAL_ERROR_IO);
    assert_holds_and_close(open_file(PLAIN_PATH, "rb"), old);
    assert_int_equal(count_files(), 1);

    assert_int_equal(chmod(PLAIN_PATH, 0644), 0);
    assert_ok(shoal_snapshot_save(world, &to_plain));
    assert_holds_and_close(open_file(PLAIN_PATH, "rb"), snapshot_of(world));
}

TEST(a_file_that_is_being_loaded_is_replaced_and_the_load_reads_the_old_one) {
    assert_ok(shoal_snapshot_save(world, &to_plain));
    const shoal_load_desc *old = snapshot_of(world);
    FILE *reader = open_as_a_load_does();
    fill_sample(world, 10);
    assert_ok(shoal_snapshot_save(world, &to_plain));
    assert_holds_and_close(open_file(PLAIN_PATH, "rb"), snapshot_of(world));
    assert_holds_and_close(reader, old);
    assert_int_equal(count_files(), 1);
}

#ifdef _WIN32
TEST(a_file_that_another_program_keeps_to_itself_stays) {
    assert_ok(shoal_snapshot_save(world, &to_plain));
    const shoal_load_desc *old = snapshot_of(world);
    FILE *holder = open_file(PLAIN_PATH, "rb");
    fill_sample(world, 10);
    assert_fails(shoal_snapshot_save(world, &to_plain), SHOAL_ERROR_IO);
    assert_holds_and_close(holder, old);
    assert_holds_and_close(open_file(PLAIN_PATH, "rb"), old);
    assert_int_equal(count_files(), 1);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_CASE(a_read_only_save_is_refused_and_kept),
        FILE_CASE(a_file_that_is_being_loaded_is_replaced_and_the_load_reads_the_old_one),
#ifdef _WIN32
        FILE_CASE(a_file_that_another_program_keeps_to_itself_stays),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
