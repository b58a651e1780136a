/* A save that a full disk or the end of the process cuts short. */
#include "files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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
        assert_int_equal(count_files(), 1);
    }
    for (uint32_t i = 0; i < LENGTH(limits); i++) {
        const int ending = save_within(fixture, limits[i], die);
        assert_true(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL);
        assert_same_bytes(file_contents(), old);
    }
    assert_int_equal(save_within(fixture, new->size, die), 0);
    assert_same_bytes(file_contents(), new);
}

int main(void) {
    const struct CMUnitTest tests[] = {FILE_CASE(a_full_disk_or_a_kill_leaves_the_old_file_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
