#include "command.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const readers[] = {"info", "verify", "dump", "diff a"};

static void expect_refused_by_all(const char *path, const char *cause) {
    for (size_t i = 0; i < LENGTH(readers); i++)
        expect_run(text_of("%s %s", readers[i], path), 2, text_of("shoal: %s: %s", path, cause));
}

static void each_command_has_help(void **unused) {
    (void)unused;
    expect_run("--help", 0, "verify  FILE");
    expect_run("info --help", 0, "Usage: shoal info");
    expect_run("verify --help", 0, "Usage: shoal verify");
    expect_run("dump -h", 0, "Usage: shoal dump");
    expect_run("diff --help", 0, "--limit=N");
    expect_run("--version", 0, text_of("shoal %d.", SHOAL_VERSION_MAJOR));
}

static void misuse_is_named(void **unused) {
    (void)unused;
    expect_run("", 2, "Usage: shoal");
    expect_run("list a", 2, "no command 'list'");
    expect_run("info", 2, "takes one file, but got 0");
    expect_run("diff a a a", 2, "takes two files, but got 3");
    expect_run("dump --limit 3 a", 2, "--limit: unknown option");
    expect_run("diff --limit 0 a a", 2, "not '0'");
    expect_run("diff --limit 3x a a", 2, "not '3x'");
}

static void verify_passes_sound_files(void **unused) {
    (void)unused;
    expect_run("verify a", 0, "ok: snapshot, version 2, entities: 10\n");
    expect_run("verify a-scene", 0, "ok: scene, version 2, entities: 4\n");
    expect_run("verify " FIXTURES "/version-1-snapshot.shoal", 0, "entities: 1507\n");
}

static void unsound_files_are_refused(void **unused) {
    (void)unused;
    expect_refused_by_all("missing", shoal_status_name(SHOAL_ERROR_IO));
    write_file("prose", text_of("%200s", "no save"));
    expect_refused_by_all("prose", shoal_status_name(SHOAL_ERROR_DAMAGED));

    save_as("b", false);
    struct stat status;
    assert_int_equal(stat("b", &status), 0);
    FILE *file = fopen("b", "r+b");
    assert_int_equal(fseek(file, status.st_size - 20, SEEK_SET), 0);
    fputs("damage", file);
    assert_int_equal(fclose(file), 0);
    expect_refused_by_all("b", shoal_status_name(SHOAL_ERROR_DAMAGED));
    assert_int_equal(truncate("b", status.st_size - 1), 0);
    expect_refused_by_all("b", shoal_status_name(SHOAL_ERROR_TRUNCATED));
}

static void a_full_disk_is_a_failure(void **unused) {
    (void)unused;
    write_file("script", "exec \"$1\" dump a >/dev/full");
    const outcome result = run_program("sh", "script " SHOAL_PROGRAM);
    assert_int_equal(result.status, 2);
    assert_non_null(strstr(result.complaint, "cannot write the output"));
}

static void info_lists_types_and_archetypes(void **unused) {
    (void)unused;
    expect_run("info a", 0, "chunk bytes: 32768\nentities: 10\n");
    expect_run("info a", 0,
               text_of("hash: %016llx\n", (unsigned long long)shoal_world_hash(sample.world)));
    expect_run("info a", 0, "data            8          6  Position (enableable)\n");
    expect_run("info a", 0, "       4        1         16 ");
    expect_run("info a", 0, "%  (no components)\n");
    expect_run("info a-scene", 0, "outside references: 3\n");
}

static void save_small_groups(const char *name) {
    const shoal_component tile =
        SHOAL_COMPONENT(sample.world, uint32_t, .name = name, .kind = SHOAL_SHARED);
    for (uint32_t i = 0; i < 4000; i++)
        shoal_create(sample.world, &SHOAL_VALUE(tile, uint32_t, i / 4), 1);
    save_as("b", false);
}

static void info_gives_advice(void **unused) {
    (void)unused;
    save_small_groups("Tile");
    expect_run("info b", 0, "\n- Tile has 1,000 values, which leaves 4 entities a chunk");
}

static void advice_on_a_name_that_is_not_utf8_stays_readable(void **unused) {
    (void)unused;
    save_small_groups("Caf\xE9");
    expect_run("info b", 0, "\n- Caf\\xe9 has 1,000 values");
}

static void names_cannot_steer_the_terminal(void **unused) {
    (void)unused;
    shoal_add(sample.world, sample.hero, shoal_default(shoal_tag_create(sample.world, "\x1B[2J")));
    save_as("b", false);
    expect_run("info b", 0, "\"\\u001B[2J\"\n");
    expect_run("diff a b", 1, "components.\"\\u001B[2J\": absent != {}");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(each_command_has_help),
                                       TEST(misuse_is_named),
                                       TEST(verify_passes_sound_files),
                                       TEST(unsound_files_are_refused),
                                       TEST(a_full_disk_is_a_failure),
                                       TEST(info_lists_types_and_archetypes),
                                       TEST(info_gives_advice),
                                       TEST(advice_on_a_name_that_is_not_utf8_stays_readable),
                                       TEST(names_cannot_steer_the_terminal)};
    return cmocka_run_group_tests(tests, enter_scratch_directory, leave_scratch_directory);
}
