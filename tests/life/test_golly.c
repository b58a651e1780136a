/* shoal-life against bgolly, cell for cell. Both results go through bgolly's writer, so that a
 * fault in this project's reader or writer cannot cancel itself out. */
#include "programs.h"

#include <unistd.h>

#include "files.h"

/* Nothing of Golly's is kept in the repository; a link keeps spaces out of the arguments. */
static void link_pattern(const char *path) {
    remove("pattern.rle");
    assert_int_equal(symlink(path, "pattern.rle"), 0);
}

/* bgolly centres a pattern only on a grid that the file's own header names. */
static char *golly_result_on_grid(const char *grid, uint32_t generation) {
    char *text = read_file("pattern.rle");
    const char *rule = strstr(text, "rule = ");
    assert_non_null(rule);
    const char *line_end = rule + strcspn(rule, "\r\n");
    FILE *stream = fopen("bounded.rle", "wb");
    assert_non_null(stream);
    fprintf(stream, "%.*s%s%s", (int)(line_end - text), text, grid, line_end);
    fclose(stream);
    free(text);
    return golly_result("bounded.rle", generation);
}

static outcome expect_result(const char *expected, const char *options, uint32_t generations) {
    const outcome result =
        play(text_of("pattern.rle --out ours.rle --generations %u %s", generations, options));
    char *ours = golly_result("ours.rle", 0);
    if (strcmp(ours, expected) != 0)
        fail_msg("with '%s', expected\n%.400s\nbut got\n%.400s", options, expected, ours);
    free(ours);
    return result;
}

static void expect_agreement(const char *grid, const char *options, uint32_t generations) {
    char *expected = golly_result_on_grid(grid, generations);
    expect_result(expected, options, generations);
    free(expected);
}

static void known_patterns_agree_for_any_tile_and_workers(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {{"Methuselahs/blom.rle", "784"},
                                           {"Puffers/puffer-train.rle", "2697"},
                                           {"Guns/period-52-glider-gun.rle", "1024"}};
    const uint32_t side = LIGHT_TESTS ? 128 : 512;
    const uint32_t generations = LIGHT_TESTS ? 20 : 1000;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        link_pattern(text_of(GOLLY_PATTERNS "/Life/%s", cases[i][0]));
        char *expected = golly_result_on_grid(text_of(":T%u,%u", side, side), generations);
        for (int tile = 2; tile <= 16; tile *= 8) {
            outcome results[2];
            for (int workers = 1; workers <= 2; workers++)
                results[workers - 1] =
                    expect_result(expected,
                                  text_of("--size %ux%u --wrap --tile %d --workers %d", side, side,
                                          tile, workers),
                                  generations);
            assert_string_equal(value_of(&results[0], "hash"), value_of(&results[1], "hash"));
            if (!LIGHT_TESTS) assert_string_equal(value_of(results, "population"), cases[i][1]);
        }
        free(expected);
    }
}

static void the_r_pentomino_has_121_cells_at_generation_100(void **unused) {
    (void)unused;
    link_pattern(BUNDLED_PATTERNS "/r-pentomino.rle");
    char *expected = golly_result_on_grid(":P100,100", 100);
    const outcome result = expect_result(expected, "--size 100x100", 100);
    assert_string_equal(value_of(&result, "population"), "121");
    free(expected);
}

static void a_dead_border_is_met_at_the_same_place(void **unused) {
    (void)unused;
    link_pattern(BUNDLED_PATTERNS "/acorn.rle");
    expect_agreement(":P41,30", "--size 41x30 --tile 7", 300);
    expect_agreement(":P40,31", "--size 40x31 --tile 2", 300);
    expect_agreement(":T41,31", "--size 41x31 --wrap", 300);
}

static void files_with_their_own_grid_and_rule_agree(void **unused) {
    (void)unused;
    static const char *const names[] = {"Life/Bounded-Grids/agar-p3.rle",
                                        "Life/Bounded-Grids/herringbone-agar-p14.rle",
                                        "Life-Like/ice-nine.rle"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        link_pattern(text_of(GOLLY_PATTERNS "/%s", names[i]));
        expect_agreement("", "--tile 5", 47);
    }
}

static void save_soup(life_bounds bounds, life_rule rule, uint32_t seed) {
    life_state state = random_state(bounds, rule, seed);
    life_error error;
    remove("pattern.rle");
    assert_true(life_file_save("pattern.rle", &state, &error));
    life_grid_destroy(&state.grid);
}

static void random_rules_agree_on_tiny_and_uneven_boards(void **unused) {
    (void)unused;
    static const life_size sizes[] = {{1, 1}, {2, 1}, {1, 5}, {2, 2}, {3, 2}, {17, 33}, {70, 67}};
    static const uint32_t tiles[] = {1, 2, 3, 16, 100};
    for (uint32_t seed = 0; seed < (LIGHT_TESTS ? 35U : 210U); seed++) {
        const uint32_t bits = (seed + 1) * 2654435761U;
        const life_rule rule = {(uint16_t)(bits >> 23), (uint16_t)(bits >> 11 & 511)};
        save_soup((life_bounds){sizes[seed % LENGTH(sizes)], seed % 2}, rule, seed);
        expect_agreement("", text_of("--tile %u --workers 3", tiles[seed % LENGTH(tiles)]),
                         1 + seed % 11);
    }
}

static void both_programs_carry_on_from_a_saved_board(void **unused) {
    (void)unused;
    const life_rule rules[] = {LIFE_CONWAY, {.birth = 1 | 1 << 3, .survival = 1 << 2 | 1 << 3}};
    for (size_t i = 0; i < LENGTH(rules); i++) {
        save_soup((life_bounds){{31, 20}, false}, rules[i], 1);
        char *expected = golly_result("pattern.rle", 16);
        play("pattern.rle --generations 7 --out pattern.rle");
        expect_result(expected, "", 9);
        /* A board saved in an odd generation of an alternating rule says Gen=1. */
        char *continued = golly_result("pattern.rle", life_rule_alternates(rules[i]) ? 10 : 9);
        assert_string_equal(continued, expected);
        free(continued);
        free(expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_patterns_agree_for_any_tile_and_workers),
        cmocka_unit_test(the_r_pentomino_has_121_cells_at_generation_100),
        cmocka_unit_test(a_dead_border_is_met_at_the_same_place),
        cmocka_unit_test(files_with_their_own_grid_and_rule_agree),
        cmocka_unit_test(random_rules_agree_on_tiny_and_uneven_boards),
        cmocka_unit_test(both_programs_carry_on_from_a_saved_board),
    };
    return cmocka_run_group_tests(tests, enter_scratch_directory, leave_scratch_directory);
}
