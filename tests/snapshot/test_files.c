/* Saves on disk. Each test runs in a new, empty folder. */
#include "saves.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATH "sp\xC3\xA4t 100%s.shoal"
static const shoal_save_desc to_file = {.path = PATH};
static const shoal_load_desc from_file = {.path = PATH};
static char folder[32];

static uint32_t count_files(bool remove_them) {
    DIR *listing = opendir(".");
    assert_non_null(listing);
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        if (remove_them) assert_int_equal(remove(entry->d_name), 0);
        count++;
    }
    closedir(listing);
    return count;
}

static int enter_folder(void **state) {
    strcpy(folder, "saves-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) || saves_set_up(state);
}

static int leave_folder(void **state) {
    count_files(true);
    return chdir("..") || rmdir(folder) || saves_tear_down(state);
}

#define FILE_CASE(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)

static const shoal_load_desc *file_contents(void) {
    static char bytes[1 << 20];
    FILE *file = fopen(PATH, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_true(size < sizeof bytes);
    return keep_bytes(bytes, size);
}

TEST(a_file_holds_the_same_bytes_as_memory_and_replaces_a_longer_one) {
    fill_sample(world, MOST_ROWS);
    assert_ok(shoal_snapshot_save(world, &to_file));
    assert_same_bytes(file_contents(), snapshot_of(world));
    shoal_world *other = open_second();
    assert_true(load_snapshot(other, &from_file).exact);
    assert_whole_sample(other, MOST_ROWS);
    assert_ok(shoal_scene_save(world, shoal_subtree(sample[ROOT]), &to_file));
    assert_sample_instance(other, load_scene(other, &from_file).instance, MOST_ROWS);
    assert_ok(shoal_scene_save(world, shoal_subtree(sample[LEAF]), &to_file));
    assert_same_bytes(file_contents(), scene_of(world, shoal_subtree(sample[LEAF])));
    assert_int_equal(count_files(false), 1);
}

TEST(info_and_metadata_are_read_from_the_start_alone) {
    fill_sample(world, 500);
    const shoal_save_desc desc = {PATH, NULL, "harbour", 8};
    for (int scene = 0; scene < 2; scene++) {
        assert_ok(scene ? shoal_scene_save(world, shoal_subtree(sample[FIRST]), &desc)
                        : shoal_snapshot_save(world, &desc));
        const shoal_load_desc *const sources[] = {&from_file, file_contents()};
        ((char *)sources[1]->bytes)[sources[1]->size - 1] ^= 1;
        for (uint32_t i = 0; i < LENGTH(sources); i++) {
            shoal_file_info info;
            char metadata[] = "----------";
            assert_ok(shoal_file_read_info(world, sources[i], &info, metadata, i ? 4 : 10));
            assert_memory_equal(metadata, i ? "harb------" : "harbour\0--", 10);
            assert_true(info.is_scene == scene && info.version == 1 && info.metadata_size == 8);
            assert_int_equal(info.entity_count, scene ? 2 : ROWS + 500);
            assert_int_equal(info.chunk_bytes, 16384);
            assert_int_equal(info.file_size, sources[1]->size);
        }
    }
}

TEST(every_truncation_of_a_file_is_refused_as_one) {
    fill_sample(world, 2);
    assert_ok(shoal_snapshot_save(world, &to_file));
    const shoal_load_desc *before = file_contents();
    for (size_t size = before->size; size--;) {
        assert_int_equal(truncate(PATH, (off_t)size), 0);
        assert_fails(shoal_snapshot_load(world, &from_file, NULL), SHOAL_ERROR_TRUNCATED);
        assert_mentions(PATH);
    }
    assert_saves_as(world, before);
}

TEST(a_path_that_cannot_be_used_is_named) {
    assert_fails(shoal_snapshot_load(world, &from_file, NULL), SHOAL_ERROR_IO);
    assert_mentions(PATH);
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){.path = "absent/a"}),
                 SHOAL_ERROR_IO);
    assert_mentions("absent/a");
    assert_int_equal(mkdir(PATH, 0700), 0);
    assert_fails(shoal_snapshot_save(world, &to_file), SHOAL_ERROR_IO);
    assert_fails(shoal_scene_load(world, &from_file, NULL), SHOAL_ERROR_IO);
    assert_int_equal(count_files(false), 1);
}

static void die(int number) {
    (void)number;
    raise(SIGKILL);
}

/* Saves in a child whose files may not pass `limit` bytes, and returns how the child ended. */
static int save_within(Fixture *fixture, size_t limit, void (*at_limit)(int)) {
    const pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        signal(SIGXFSZ, at_limit);
        if (setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit})) _exit(100);
        const shoal_status status = shoal_snapshot_save(fixture->world, &to_file);
        _exit(fixture->errors.count == (status != SHOAL_OK) ? (int)status : 101);
    }
    int ending;
    assert_int_equal(waitpid(child, &ending, 0), child);
    return ending;
}

TEST(a_full_disk_or_a_kill_leaves_the_old_file_whole) {
    assert_ok(shoal_snapshot_save(world, &to_file));
    const shoal_load_desc *old = file_contents();
    fill_sample(world, MOST_ROWS);
    const shoal_load_desc *new = snapshot_of(world);
    const size_t limits[] = {0, 1, 4096, new->size / 2, new->size - 1};
    for (uint32_t i = 0; i < LENGTH(limits); i++) {
        const int ending = save_within(fixture, limits[i], SIG_IGN);
        assert_true(WIFEXITED(ending));
        assert_int_equal(WEXITSTATUS(ending), SHOAL_ERROR_IO);
        assert_same_bytes(file_contents(), old);
        assert_int_equal(count_files(false), 1);
    }
    for (uint32_t i = 0; i < LENGTH(limits); i++) {
        const int ending = save_within(fixture, limits[i], die);
        assert_true(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL);
        assert_same_bytes(file_contents(), old);
    }
    assert_int_equal(save_within(fixture, new->size, die), 0);
    assert_same_bytes(file_contents(), new);
}

TEST(lack_of_memory_leaves_the_old_file_whole) {
    assert_ok(shoal_snapshot_save(world, &to_file));
    const shoal_load_desc *old = file_contents();
    fill_sample(world, 300);
    uint32_t granted = 0;
    for (;; granted++) {
        test_allocator_fail_after(&fixture->allocator, granted);
        const shoal_status status = shoal_snapshot_save(world, &to_file);
        test_allocator_recover(&fixture->allocator);
        assert_int_equal(count_files(false), 1);
        if (!status) break;
        assert_fails(status, SHOAL_ERROR_OUT_OF_MEMORY);
        assert_same_bytes(file_contents(), old);
    }
    assert_true(granted);
    assert_same_bytes(file_contents(), snapshot_of(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_CASE(a_file_holds_the_same_bytes_as_memory_and_replaces_a_longer_one),
        FILE_CASE(info_and_metadata_are_read_from_the_start_alone),
        FILE_CASE(every_truncation_of_a_file_is_refused_as_one),
        FILE_CASE(a_path_that_cannot_be_used_is_named),
        FILE_CASE(a_full_disk_or_a_kill_leaves_the_old_file_whole),
        FILE_CASE(lack_of_memory_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
