#include "sections.h"

#include <math.h>
#include <sys/stat.h>

TEST(bounds_and_metadata_are_read_without_loading) {
    shoal_entity entities[5];
    SPAWN(world, 5, entities, PLAIN(RED));
    const shoal_section_desc desc = {.path = "harbour.shoal",
                                     .bounds = {{-1, 2, 3}, {4, 5, INFINITY}},
                                     .metadata = "harbour",
                                     .metadata_size = 8};
    assert_ok(shoal_section_save(world, shoal_listed(entities, 3), &desc));
    world = fixture_reopen(fixture, (FixtureOptions){.bare = true});

    shoal_section_info info;
    char text[] = "............";
    assert_ok(shoal_section_read_info(world, desc.path, &info, text, 4));
    assert_string_equal(text, "harb........");
    assert_ok(shoal_section_read_info(world, desc.path, &info, text, sizeof text));
    assert_memory_equal(text, "harbour\0....", sizeof text);
    assert_memory_equal(&info.bounds, &desc.bounds, sizeof info.bounds);
    assert_int_equal(info.entity_count, 3);
    assert_int_equal(info.metadata_size, 8);
    struct stat file;
    assert_int_equal(stat(desc.path, &file), 0);
    assert_int_equal(info.file_size, file.st_size);
    assert_int_equal(world_info(world).entity_count, 0);
}

TEST(other_files_are_not_taken_for_sections) {
    shoal_section_info info;
    static const char metadata[64] = "something else";
    const shoal_save_desc plain = {
        .path = "plain.shoal", .metadata = metadata, .metadata_size = sizeof metadata};
    assert_ok(shoal_scene_save(world, shoal_subtree(CREATE(world, PLAIN(RED))), &plain));
    assert_fails(shoal_section_read_info(world, plain.path, &info, NULL, 0),
                 SHOAL_ERROR_WRONG_KIND);
    assert_mentions(plain.path);
    assert_fails(shoal_section_read_info(world, "none.shoal", &info, NULL, 0), SHOAL_ERROR_IO);
}

TEST(bad_arguments_are_named) {
    const struct {
        shoal_section_desc desc;
        const char *cause;
    } cases[] = {{{0}, "path"},
                 {{.path = "bad.shoal", .metadata_size = 1}, "metadata"},
                 {{.path = "bad.shoal", .bounds.min = {0, 1, 0}}, "bounds"},
                 {{.path = "bad.shoal", .bounds.max = {0, 0, NAN}}, "bounds"}};
    const shoal_status invalid = SHOAL_ERROR_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        assert_fails(shoal_section_save(world, shoal_listed(NULL, 0), &cases[i].desc), invalid);
        assert_mentions(cases[i].cause);
    }
    shoal_section_info info;
    assert_fails(shoal_section_save(world, shoal_listed(NULL, 0), NULL), invalid);
    assert_fails(shoal_section_read_info(world, NULL, &info, NULL, 0), invalid);
    assert_fails(shoal_section_read_info(world, section_path(1), NULL, NULL, 0), invalid);
    assert_fails(shoal_section_read_info(world, section_path(1), &info, NULL, 1), invalid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(bounds_and_metadata_are_read_without_loading),
        CASE(other_files_are_not_taken_for_sections),
        CASE(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, write_sections, remove_sections);
}
