#include "expect.h"

static void patterns_are_centred_as_golly_centres_them(void **unused) {
    (void)unused;
    static const struct {
        const char *text;
        life_bounds wanted;
        const char *rows;
        bool wrap;
    } cases[] = {
        {"x=1,y=1\no!", {{3, 3}}, ".../.O./.../", false},
        {"x=3,y=1\n3o!", {{4, 2}, true}, "..../.OOO/", true},
        {"OO\n", {{5, 1}}, ".OO../", false},
        {"x=4,y=1\no!", {{6, 1}}, ".O..../", false},
        /* A header that is wrong, or larger than the board, gives way to the live cells. */
        {"x=90,y=90\no!", {{3, 1}}, ".O./", false},
        {"x=0,y=0\n1999999999$1999999999bo!", {{3, 1}}, ".O./", false},
        {"x=1,y=1,rule=B3/S23:T3,1\no!", {{0}}, ".O./", true},
        {"x=1,y=1,rule=B3/S23:P3,1\no!", {{0}}, ".O./", false},
        /* Options outrank the file, each for its own part. */
        {"x=1,y=1,rule=B3/S23:T3,1\no!", {{5, 1}}, "..O../", true},
        {"x=1,y=1,rule=B3/S23:P3,1\no!", {.wrap = true}, ".O./", true},
        {"x=1,y=1,rule=B3/S23:T0,1\no!", {{3, 1}}, ".O./", true},
        /* A position means something only on the file's own grid. */
        {"#CXRLE Pos=-2,0\nx=1,y=1,rule=B3/S23:P4,2\no!", {{0}}, "..../O.../", false},
        {"#CXRLE Pos=-2,0\nx=1,y=1\no!", {{4, 1}}, "..O./", false},
        {"#CXRLE Pos=0,-1\nx=1,y=1,rule=B3/S23:P0,2\no!", {{3, 2}}, ".O./.../", false},
        {"#CXRLE Pos=99999999999999999999,0\nx=1,y=1,rule=B3/S23:P3,1\no!", {{0}}, ".O./", false},
        /* Without a size that fits, the file's own grid is filled from its corner. */
        {"x=0,y=0,rule=B3/S23:P3,2\no!", {{0}}, "O../.../", false},
        {"x=0,y=0,rule=B3/S23:P3,2\no!", {{4, 2}}, "O.../..../", false},
        {"x=0,y=0,rule=B3/S23:P0,2\no!", {{3, 2}}, ".O./.../", false},
        {"rule=B3/S23:P3,2\no!", {{0}}, ".../.O./", false},
        {"x=0,y=0\n!", {{2, 1}}, "../", false},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        life_state state = state_from(cases[i].text, cases[i].wanted);
        expect_cells(&state.grid, cases[i].rows);
        assert_int_equal(state.wrap, cases[i].wrap);
        life_grid_destroy(&state.grid);
    }
}

static void the_default_board_leaves_a_margin(void **unused) {
    (void)unused;
    life_state state = state_from("x=300,y=1\n300o!", (life_bounds){0});
    assert_int_equal(state.grid.size.width, 64 + 300 + 64);
    assert_int_equal(state.grid.size.height, 256);
    life_grid_destroy(&state.grid);
}

static void a_board_that_cannot_be_made_says_why(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"rule=B3/S23:T2,2\n3o!", "the 3x1 pattern does not fit the 2x2 board"},
        {"rule=B3/S23:T0,68\no!", "endless in width"},
        {"rule=B3/S23:P68,0\no!", "endless in height"},
        {"rule=B3/S23:T65536,65536\no!", "past the limit"},
        {"x=1,y=1\n100000o!", "margin"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        life_pattern pattern = pattern_from(cases[i][0]);
        life_state state;
        life_error error;
        assert_false(life_pattern_place(&pattern, (life_bounds){0}, &state, &error));
        expect_reason(error.text, cases[i][1]);
        life_pattern_destroy(&pattern);
    }
}

static char *written(const life_state *state) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_true(life_state_write(state, stream));
    fclose(stream);
    return text;
}

static void the_writer_leaves_out_what_is_implied(void **unused) {
    (void)unused;
    life_state state = state_from("OO.O\n\n.O\n", (life_bounds){{6, 7}, true});
    char *text = written(&state);
    assert_string_equal(text, "x = 6, y = 7, rule = B3/S23:T6,7\n2$b2obo2$2bo!\n");
    free(text);
    life_grid_destroy(&state.grid);
}

static void a_written_board_reads_back_the_same(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 200; seed++) {
        const life_bounds bounds = {{1 + seed * 7 % 90, 1 + seed % 11}, seed % 3 == 0};
        const life_rule rule = {(uint16_t)(seed * 37 % 512), (uint16_t)(seed * 101 % 512)};
        life_state state = random_state(bounds, rule, seed);
        state.odd_generation = life_rule_alternates(rule) && seed % 4 == 1;
        char *text = written(&state);
        for (const char *line = text; *line; line = strchr(line, '\n') + 1)
            assert_true(strcspn(line, "\n") <= 70);
        life_state again = state_from(text, (life_bounds){0});
        assert_memory_equal(&again.grid.size, &bounds.size, sizeof bounds.size);
        assert_memory_equal(again.grid.cells, state.grid.cells, life_area(bounds.size));
        assert_memory_equal(&again.rule, &rule, sizeof rule);
        assert_int_equal(again.wrap, state.wrap);
        assert_int_equal(again.odd_generation, state.odd_generation);
        free(text);
        life_grid_destroy(&again.grid);
        life_grid_destroy(&state.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_are_centred_as_golly_centres_them),
        cmocka_unit_test(the_default_board_leaves_a_margin),
        cmocka_unit_test(a_board_that_cannot_be_made_says_why),
        cmocka_unit_test(the_writer_leaves_out_what_is_implied),
        cmocka_unit_test(a_written_board_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
