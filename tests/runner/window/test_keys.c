/* Plays the real program with real key events. Each step waits for its line in the log, and keys
 * are pressed only where the game waits for them, so the machine's speed does not matter. */
#include "support/display.h"

#include <signal.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 20000, MOST_POLLS = 3000 };

static process game;
static size_t read_so_far;

/* Waits for the next line that has this state, and returns its score. */
static unsigned long await(const char *state) {
    char start[64];
    snprintf(start, sizeof start, "%s, score ", state);
    for (int poll = 0;; poll++) {
        char *log = printed_so_far(&game);
        const char *line = strstr(log + read_so_far, start);
        if (line && strchr(line, '\n')) {
            const unsigned long score = strtoul(line + strlen(start), NULL, 10);
            read_so_far = (size_t)(strchr(line, '\n') - log);
            free(log);
            return score;
        }
        if (poll == MOST_POLLS) fail_msg("no '%s' at the end of:\n%s", state, log);
        free(log);
        usleep(POLL_MICROSECONDS);
    }
}

static unsigned long press(const char *key, const char *state) {
    send_input(text_of("key %s", key));
    return await(state);
}

static void keys_steer_jump_start_rewind_and_quit(void **unused) {
    (void)unused;
    game = start_program(RUNNER_PROGRAM, "--log --seed 1");
    focus_window("shoal-runner");
    send_input("getwindowfocus windowsize 320 180"); /* Drawing is in software. */
    await("run 0 ready, middle lane");
    press("Left", "run 0 ready, left lane");
    press("d", "run 0 ready, middle lane");
    press("Right", "run 0 ready, right lane");
    press("space", "run 0 ready, right lane, jumping");
    await("run 0 ready, right lane");

    press("Return", "run 1 running, right lane");
    const unsigned long at_crash = await("run 1 over, right lane");
    assert_true(at_crash > 0);
    press("r", "run 1 rewinding, right lane");
    assert_true(await("run 1 running, right lane") < at_crash);
    assert_int_equal(await("run 1 over, right lane"), at_crash);
    assert_int_equal(press("Return", "run 2 running, right lane"), 0);

    send_input("key Escape");
    const outcome result = finish_program(&game);
    game.id = 0;
    assert_int_equal(result.status, 0);
    assert_string_equal(value_of(&result, "runs"), "2");
}

static int stop_game(void **unused) {
    (void)unused;
    return game.id ? kill(game.id, SIGKILL) : 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(keys_steer_jump_start_rewind_and_quit, stop_game),
    };
    return cmocka_run_group_tests(tests, enter_display, leave_display);
}
