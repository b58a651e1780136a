#include "expect.h"

#include <ftw.h>

#include "files.h"

static const char glider[] = ".O./..O/OOO/";

static void expect_refusal(const void *bytes, size_t size, const char *cause) {
    life_pattern pattern;
    life_error error;
    if (life_pattern_read(&pattern, bytes, size, &error)) fail_msg("read despite: %s", cause);
    expect_reason(error.text, cause);
}

static void every_spelling_of_a_glider_reads_the_same(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "#N Glider\r\n#C caf\xE9\r\n\r\nx = 3, y = 3\r\nbo$2bo$\r\n\r\n3o!\r\n",
        "#C old Mac\rx=3,y=3,rule=23/3\rbo$2bo$3o!",
        "\xEF\xBB\xBFx = 3, y = 3\nbo$2bo$3o!",
        "  X\t=3 ,Y= 3,  RULE = b3 / s23  \n  BO$ 2BO $3 O !",
        "x\xC2\xA0=\xC2\xA0 3, y = 3, rule = Life\nbob$bbo$ooo!",
        "y = 3; x = 3;\nrule = S23/B3 # Conway\nbo$\n#C between rows\n2bo$3o",
        "x = 0, y = 0, rule =\n4$1\n1bo$12bo$10b3o! and words after the end",
        "#R 5 5\n#P 1 1\nx = 1, y = 1\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$3o!",
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = 3/S23\n0b0o0$2b00o$3o0!",
        "!Name: Glider\n!\n.O.\n..O\nOOO\n",
        "\xEF\xBB\xBF!Name: Glider\r\n\r\n.O  \r\n..O\r\n!note\r\nOOO\r\n\r\n\x1A",
        "  .*\n  ..*\n  ***",
        ".o\r\r\n..o\r\r\nooo",
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        life_pattern pattern = pattern_from(spellings[i]);
        expect_cells(&pattern.live, glider);
        assert_string_equal(life_rule_format(pattern.rule).text, "B3/S23");
        life_pattern_destroy(&pattern);
    }
}

static void utf16_is_decoded_in_both_byte_orders(void **state) {
    (void)state;
    static const char text[] = ".O\r\n..O\r\nOOO";
    for (size_t low = 0; low < 2; low++) {
        uint8_t bytes[2 * sizeof text] = {0};
        bytes[low] = 0xFF;
        bytes[1 - low] = 0xFE;
        for (size_t i = 0; text[i]; i++) bytes[2 + 2 * i + low] = (uint8_t)text[i];
        life_pattern pattern;
        life_error error;
        assert_true(life_pattern_read(&pattern, bytes, sizeof bytes, &error));
        expect_cells(&pattern.live, glider);
        life_pattern_destroy(&pattern);
        expect_refusal(bytes, sizeof bytes - 1, "UTF-16");
        expect_refusal(bytes + 2, sizeof bytes - 2, "byte order mark");
    }
}

static void a_blank_line_inside_plaintext_is_an_empty_row(void **state) {
    (void)state;
    life_pattern pattern = pattern_from("\nO\n\n.O\n\n");
    expect_cells(&pattern.live, "O./../.O/");
    life_pattern_destroy(&pattern);
}

static void rules_and_grids_are_read_in_each_notation(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"rule = B36/S23", "B36/S23 0x0"},
        {"rule = 23/36", "B36/S23 0x0"},
        {"rule = s32/b63", "B36/S23 0x0"},
        {"rule = 36/S23", "B36/S23 0x0"},
        {"rule = B3/S23:T,9", "B3/S23 0x9 wrap"},
        {"rule = B36S23", "B36/S23 0x0"},
        {"rule = B36_S23", "B36/S23 0x0"},
        {"#r 23/36\nx = 1", "B36/S23 0x0"},
        {"rule = B2/S", "B2/S 0x0"},
        {"rule = /2", "B2/S 0x0"},
        {"rule = B08/S08", "B08/S08 0x0"},
        {"rule = B3/S23:T30,20", "B3/S23 30x20 wrap"},
        {"rule = 23/3 : p 7, 9", "B3/S23 7x9"},
        {"rule = B3/S23:t10", "B3/S23 10x10 wrap"},
        {"rule = B3/S23:T0,0", "B3/S23 0x0"},
        {"rule = B3/S23:T0,68", "B3/S23 0x68 wrap"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        life_pattern pattern = pattern_from(text_of("%s\no!", cases[i][0]));
        assert_string_equal(text_of("%s %ux%u%s", life_rule_format(pattern.rule).text,
                                    pattern.bounds.size.width, pattern.bounds.size.height,
                                    pattern.bounds.wrap ? " wrap" : ""),
                            cases[i][1]);
        life_pattern_destroy(&pattern);
    }
}

static void each_refusal_names_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "no pattern"},
        {"#C only a comment\n", "no pattern"},
        {"Dear reader\n", "line 1: 'Dear reader' is neither"},
        {".O\n. O\n", "line 2"},
        {".O\n O\n", "line 2 is not indented like line 1"},
        {"\x1F\x8B\x08", "compressed"},
        {"[M2] (golly 2.0)\n$$..*$", "macrocell"},
        {"#Life 1.05\n#P 0 0\n.*\n", "Life 1.05"},
        {"#MCell 4.20\n#L 3A\n", "MCell"},
        {"<!doctype html>\n", "HTML"},
        {"x = -3, y = 3\no!", "line 1: the header"},
        {"x = 99999999999999999999999, y = 3\no!", "sizes from 0 to 2000000000"},
        {"rule = WireWorld\no!", "rule 'WireWorld' is not supported"},
        {"rule = LifeHistory\no!", "two-state"},
        {"rule = 345/3/6\no!", "two-state"},
        {"rule = 23\no!", "two-state"},
        {"rule = B2-a/S12\no!", "non-totalistic"},
        {"rule = B2/S013V\no!", "Moore"},
        {"rule = B245/S3H:T9,9\no!", "Moore"},
        {"rule = B39/S23\no!", "at most 8"},
        {"rule = B3/S23:K30*,20\no!", "torus (:T) or a plane (:P)"},
        {"rule = B3/S23:T30+5,20\no!", "shifted"},
        {"rule = B3/S23:T30,20-2\no!", "shifted"},
        {"rule = B3/S23:T30x20\no!", "bad grid size"},
        {"rule = B3/S23:T4294967297,1\no!", "bad grid size"},
        {"rule = \033[2J\no!", "'?[2J'"},
        {"x = 3, y = 1\n\noCo!", "line 3, column 2"},
        {"x = 3, y = 1\nABA!", "two-state"},
        {"x = 3, y = 1\nopAo!", "two-state"},
        {"x = 3, y = 1\nxAo!", "two-state"},
        {"0110\n1001\n", "line 1: '0110' is neither"},
        {"rule = 3S23\no!", "two-state"},
        {"rule = B3/S23:T30+,20\no!", "bad grid size"},
        {"rule = B3/S23:T0+5,20\no!", "shifted"},
        {"x = 3, y = 1\n1 2o!", "two run counts"},
        {"x = 3, y = 3\nbo$2bo$", "cut short"},
        {"x = 3, y = 1\no2", "cut short"},
        {"x = 1, y = 1\n18446744073709551617o!", "past the limit"},
        {"x = 1, y = 1\n2000000000b2000000000bo!", "past the limit"},
        {"x = 1, y = 1\n2000000000$2000000000$o!", "past the limit"},
        {"x = 1, y = 1\n2000000000o!", "2000000000x1, past the limit"},
        {"x = 1, y = 1\no65535$65535bo!", "65536x65536, past the limit"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        expect_refusal(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

/* Exact-size copies let AddressSanitizer see any read past the end. */
static void no_prefix_of_a_file_is_read_past_its_end(void **state) {
    (void)state;
    static const char text[] = "\xEF\xBB\xBF#CXRLE Pos=-1,-1 Gen=3\r\n"
                               "x = 3, y = 3, rule = B36/S23:T10,12\r\nbo$2bo$3o!";
    for (size_t size = 1; size < sizeof text; size++) {
        char *copy = malloc(size);
        memcpy(copy, text, size);
        life_pattern pattern;
        life_error error = {""};
        const bool read = life_pattern_read(&pattern, copy, size, &error);
        assert_int_equal(read, !error.text[0]);
        if (size >= sizeof text - 2) expect_cells(&pattern.live, glider);
        life_pattern_destroy(&pattern);
        free(copy);
    }
}

static size_t files_read;

static int load_or_refuse(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)walk;
    const char *extension = strrchr(path, '.');
    if (kind != FTW_F || !extension || strcmp(extension, ".rle") != 0) return 0;
    life_state state;
    life_error error;
    if (life_file_load(path, (life_bounds){0}, &state, &error)) {
        assert_non_null(memchr(state.grid.cells, 1, life_area(state.grid.size)));
        life_grid_destroy(&state.grid);
        files_read++;
    } else if (!strstr(error.text, "the limit") && !strstr(error.text, "endless")) {
        expect_reason(error.text, "is not supported");
    }
    return 0;
}

static void gollys_collection_has_no_file_taken_for_malformed(void **state) {
    (void)state;
    if (nftw(GOLLY_PATTERNS, load_or_refuse, 8, 0) != 0) fail_msg("cannot read " GOLLY_PATTERNS);
    assert_true(files_read > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_glider_reads_the_same),
        cmocka_unit_test(utf16_is_decoded_in_both_byte_orders),
        cmocka_unit_test(a_blank_line_inside_plaintext_is_an_empty_row),
        cmocka_unit_test(rules_and_grids_are_read_in_each_notation),
        cmocka_unit_test(each_refusal_names_its_cause),
        cmocka_unit_test(no_prefix_of_a_file_is_read_past_its_end),
        cmocka_unit_test(gollys_collection_has_no_file_taken_for_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
