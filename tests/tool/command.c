#include "command.h"

Sample sample;

static void fail_test(const shoal_error *error, void *context) {
    (void)context;
    fail_msg("%s", error->message);
}

int create_sample(void **unused) {
    (void)unused;
    sample_create(&sample, &(shoal_world_desc){.on_error = fail_test, .chunk_bytes = 32768});
    sample_populate(&sample, 4);
    save_as("a", false);
    save_as("a-scene", true);
    return 0;
}

int destroy_sample(void **unused) {
    (void)unused;
    return shoal_world_destroy(sample.world) != SHOAL_OK;
}

void save_as(const char *path, bool as_scene) {
    assert_int_equal(sample_save(&sample, as_scene, (shoal_save_desc){.path = path}), SHOAL_OK);
}

void expect_run(const char *arguments, int status, const char *text) {
    const outcome result = run_program(SHOAL_PROGRAM, arguments);
    char *printed = read_file("printed");
    const char *wanted = status == 2 ? result.complaint : printed;
    const char *silent = status == 2 ? printed : result.complaint;
    if (result.status != status || !strstr(wanted, text) || *silent)
        fail_msg("shoal %s: wanted %d and '%s', but got %d and:\n%s%s", arguments, status, text,
                 result.status, result.complaint, printed);
    free(printed);
}

void expect_quoted(const char *arguments, int status, const char *text) {
    char *wanted = strdup(text);
    for (char *at = wanted; (at = strchr(at, '\''));) *at = '"';
    expect_run(arguments, status, wanted);
    free(wanted);
}
