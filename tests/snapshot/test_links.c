/* Saving through symbolic links: it is the file that is written, and the link stays. */
#include "files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const shoal_save_desc to_link = {.path = "link"};

static void assert_is_link(const char *path) {
    struct stat about;
    assert_int_equal(lstat(path, &about), 0);
    assert_true(S_ISLNK(about.st_mode));
}

TEST(a_save_through_a_link_makes_its_target_and_then_replaces_it) {
    assert_int_equal(symlink(PATH, "link"), 0);
    for (int round = 0; round < 2; round++) {
        if (round) fill_sample(world, 10);
        assert_ok(shoal_snapshot_save(world, &to_link));
        assert_is_link("link");
        assert_same_bytes(file_contents(), snapshot_of(world));
        assert_int_equal(count_files(), 2);
    }
}

TEST(each_link_of_a_chain_is_read_from_its_own_folder) {
    char absolute[1024];
    assert_non_null(getcwd(absolute, sizeof absolute - sizeof "/last"));
    memcpy(absolute + strlen(absolute), "/last", sizeof "/last");
    make_folder("inner");
    assert_int_equal(symlink("inner/second", "link"), 0);
    assert_int_equal(symlink("third", "inner/second"), 0);
    assert_int_equal(symlink(absolute, "inner/third"), 0);
    assert_int_equal(symlink(PATH, "last"), 0);
    assert_ok(shoal_snapshot_save(world, &to_link));
    assert_same_bytes(file_contents(), snapshot_of(world));
    const char *const links[] = {"link", "inner/second", "inner/third", "last"};
    for (uint32_t i = 0; i < LENGTH(links); i++) {
        assert_is_link(links[i]);
        assert_int_equal(unlink(links[i]), 0);
    }
}

TEST(a_link_that_leads_nowhere_is_refused_and_kept) {
    const struct {
        const char *target;
        int cause;
    } cases[] = {{"absent/save", ENOENT}, {"link", ELOOP}};
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(symlink(cases[i].target, "link"), 0);
        assert_fails(shoal_snapshot_save(world, &to_link), SHOAL_ERROR_IO);
        assert_mentions(strerror(cases[i].cause));
        assert_is_link("link");
        assert_int_equal(count_files(), 1);
        assert_int_equal(unlink("link"), 0);
    }
}

TEST(a_read_only_save_is_refused_through_a_link_too) {
    assert_ok(shoal_snapshot_save(world, &to_file));
    assert_int_equal(chmod(PATH, 0444), 0);
    assert_int_equal(symlink(PATH, "link"), 0);
    assert_fails(shoal_snapshot_save(world, &to_link), SHOAL_ERROR_IO);
    assert_mentions("read-only");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_CASE(a_save_through_a_link_makes_its_target_and_then_replaces_it),
        FILE_CASE(each_link_of_a_chain_is_read_from_its_own_folder),
        FILE_CASE(a_link_that_leads_nowhere_is_refused_and_kept),
        FILE_CASE(a_read_only_save_is_refused_through_a_link_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
