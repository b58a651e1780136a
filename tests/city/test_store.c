#include "folder.h"
#include "simulation/store.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COUNT = 9000, SECTIONS = 9 };

static const city_plan PLAN = {CITY_EDITION, 1, COUNT};

static city_store open_store(const char *parent, city_plan plan, uint32_t expected_writes) {
    city_store store;
    assert_true(store_open(&store, parent, plan, (city_progress){0}));
    assert_string_equal(store.error, "");
    assert_int_equal(store.sections_written, expected_writes);
    return store;
}

typedef struct path {
    char text[STORE_PATH_BYTES];
} path;

static path path_of(const city_store *store, uint32_t section) {
    path result;
    store_path(store, section, result.text);
    return result;
}

static void write_text(const char *name, const char *mode, long offset) {
    FILE *file = fopen(name, mode);
    assert_non_null(file);
    assert_int_equal(fseek(file, offset, SEEK_SET), 0);
    assert_true(fputs("some words", file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void each_plan_is_written_once(void **state) {
    (void)state;
    for (uint32_t writes = SECTIONS, round = 0; round < 2; round++, writes = 0) {
        open_store("once/in/here", PLAN, writes);
        open_store("once/in/here", (city_plan){CITY_EDITION, 2, COUNT}, writes);
        open_store("once/in/here/", (city_plan){CITY_EDITION, 1, COUNT + 1}, writes);
    }
}

static void missing_damaged_and_foreign_sections_are_written_again(void **state) {
    (void)state;
    const city_store store = open_store("harm", PLAN, SECTIONS);
    const city_store seeded = open_store("harm", (city_plan){CITY_EDITION, 2, COUNT}, SECTIONS);
    const city_store sized = open_store("harm", (city_plan){CITY_EDITION, 1, COUNT + 1}, SECTIONS);
    assert_int_equal(truncate(path_of(&store, 1).text, 30000), 0);
    write_text(path_of(&store, 2).text, "r+b", 30000);
    assert_int_equal(rename(path_of(&seeded, 3).text, path_of(&store, 3).text), 0);
    assert_int_equal(rename(path_of(&sized, 4).text, path_of(&store, 4).text), 0);
    assert_int_equal(rename(path_of(&store, 5).text, path_of(&store, 6).text), 0);
    char notes[STORE_PATH_BYTES];
    snprintf(notes, sizeof notes, "%s/notes.txt", store.folder);
    write_text(notes, "w", 0);

    assert_int_equal(open_store("harm", PLAN, 6).bytes, store.bytes);
    open_store("harm", PLAN, 0);
    assert_int_equal(access(notes, F_OK), 0);
}

static bool stop_at_half(const char *label, float share, void *context) {
    (void)label, (void)context;
    return share < 0.5f;
}

static void a_stopped_build_is_taken_up_again(void **state) {
    (void)state;
    city_store store;
    assert_false(store_open(&store, "half", PLAN, (city_progress){stop_at_half}));
    assert_string_equal(store.error, "");
    open_store("half", PLAN, SECTIONS - 5);
}

static void assert_refusal(const char *parent, city_plan plan, const char *cause) {
    city_store store;
    assert_false(store_open(&store, parent, plan, (city_progress){0}));
    assert_non_null(strstr(store.error, cause));
}

static void failures_name_their_cause(void **state) {
    (void)state;
    write_text("plain", "w", 0);
    assert_refusal("plain", PLAN, "could not make the folder 'plain/");
    assert_refusal("", PLAN, "empty");
    assert_refusal("later", (city_plan){CITY_EDITION + 1, 1, COUNT}, "this version");
    const city_store store = open_store("blocked", PLAN, SECTIONS);
    assert_int_equal(remove(path_of(&store, 2).text), 0);
    assert_int_equal(mkdir(path_of(&store, 2).text, 0777), 0);
    assert_refusal("blocked", PLAN, "section-2.shoal");
}

static void the_default_folder_is_in_the_cache(void **state) {
    (void)state;
    const city_plan plan = {CITY_EDITION, 1, 1};
    char here[1024];
    assert_int_equal(setenv("HOME", "home", 1), 0);
    assert_int_equal(setenv("XDG_CACHE_HOME", "relative", 1), 0);
    open_store(NULL, plan, 1);
    open_store("home/.cache/shoal", plan, 0);
    assert_non_null(getcwd(here, sizeof here));
    assert_int_equal(setenv("XDG_CACHE_HOME", here, 1), 0);
    open_store(NULL, plan, 1);
    open_store("shoal", plan, 0);
    assert_int_equal(unsetenv("XDG_CACHE_HOME") | unsetenv("HOME"), 0);
    assert_refusal(NULL, plan, "HOME");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_plan_is_written_once),
        cmocka_unit_test(missing_damaged_and_foreign_sections_are_written_again),
        cmocka_unit_test(a_stopped_build_is_taken_up_again),
        cmocka_unit_test(failures_name_their_cause),
        cmocka_unit_test(the_default_folder_is_in_the_cache),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
