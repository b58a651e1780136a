/* Unusual files, which shoal-life must read and place as bgolly does. */
#include "programs.h"

/* bgolly writes only the live cells, without their place. So the pattern is left to spread, and
 * shows where it was by the borders that it meets. */
#define SPREADING "B12345678/S012345678:P12,11"
#define HEADER "x = 3, y = 3, rule = " SPREADING "\n"
#define CELLS "2o$o!\n"

static void write_pattern(const char *text) {
    FILE *stream = fopen("pattern.rle", "wb");
    assert_non_null(stream);
    fputs(text, stream);
    fclose(stream);
}

/* bgolly counts generations from the file's own `first`. */
static void expect_agreement(const char *text, uint32_t first, uint32_t generations) {
    write_pattern(text);
    char *expected = golly_result("pattern.rle", first + generations);
    play(text_of("pattern.rle --workers 1 --out ours.rle --generations %u", generations));
    char *ours = golly_result("ours.rle", 0);
    if (strcmp(ours, expected) != 0)
        fail_msg("of\n%s\nexpected\n%s\ngot\n%s", text, expected, ours);
    free(ours);
    free(expected);
}

static void expect_same_place(const char *text) {
    expect_agreement(text, 0, 5);
}

/* Without a grid in the file, Shoal adds one, which is all that may differ. */
static void expect_same_cells_and_rule(const char *text) {
    write_pattern(text);
    char *expected = golly_result("pattern.rle", 0);
    play("pattern.rle --workers 1 --out ours.rle --generations 0 --size 20x20");
    char *ours = golly_result("ours.rle", 0);
    const size_t grid = strcspn(ours, ":");
    assert_memory_equal(ours, expected, grid);
    assert_string_equal(strchr(ours, '\n'), expected + grid);
    free(ours);
    free(expected);
}

static void any_size_in_the_header_gives_the_same_place(void **unused) {
    (void)unused;
    static const uint32_t sides[] = {0, 1, 4, 11, 12, 13};
    for (size_t x = 0; x < LENGTH(sides); x++)
        for (size_t y = 0; y < LENGTH(sides); y++)
            expect_same_place(
                text_of("x = %u, y = %u, rule = " SPREADING "\n$b" CELLS, sides[x], sides[y]));
}

static void a_grid_in_a_comment_gives_the_same_place(void **unused) {
    (void)unused;
    expect_same_place("#r " SPREADING "\n4o$o!");
    expect_same_place("#r " SPREADING "\nx = 4, y = 2\n4o$o!");
    expect_same_place("#r " SPREADING "\nx = 0, y = 0\n4o$o!");
    expect_same_place("x = 4, y = 2\n#r " SPREADING "\n4o$o!");
    expect_same_place("#CXRLE Pos=-5,2\n#r " SPREADING "\n4o$o!");
}

static void a_position_counts_only_where_golly_heeds_it(void **unused) {
    (void)unused;
    static const char *const starts[] = {
        "#CXRLE Pos=2,3\n#C note\n",
        "#C note\n#CXRLE Pos=2,3\n",
        "#N name\r\n#CXRLE Pos=2,3\r\n",
        "\n\n#CXRLE Pos=2,3\n",
        "#CXRLE Gen=0\n#CXRLE Pos=2,3\n",
        "#CXRLE Pos=2,3\n#CXRLE Pos=-5,1\n",
        "#CXRLE Pos=2,3\n#CXRLE Pos=-5\n",
        "#CXRLE Pos=2,3\n\n#CXRLE Pos=-5,1\n",
        "#CXRLE Pos=2,3\n#C\n#CXRLE Pos=-5,1\n",
        "#CXRLE Pos = +2, +3\n",
        "#CXRLE Pos=3\n",
        "#CXRLE pos=2,3\n",
        "#CXRLE OldPos=2,3\n",
        "#CXRLEPos=2,3\n",
        "#cxrle Pos=2,3\n",
    };
    for (size_t i = 0; i < LENGTH(starts); i++)
        expect_same_place(text_of("%s" HEADER CELLS, starts[i]));
    expect_same_place(HEADER "#CXRLE Pos=2,3\n" CELLS);
    expect_same_place("#CXRLE Pos=2,3\nx = 0, y = 0, rule = " SPREADING "\n" CELLS);
}

/* A rule with B0 and without S8 acts differently in odd generations. */
static void a_generation_counts_only_where_golly_heeds_it(void **unused) {
    (void)unused;
    static const struct {
        const char *start;
        uint32_t first;
    } cases[] = {{"#CXRLE Gen=7", 7},
                 {"#CXRLE Gen=1,000", 1},
                 {"#CXRLE Gen=1000", 1000},
                 {"#CXRLE gen=7", 0},
                 {"#C note\n#CXRLE Gen=7", 0}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        expect_agreement(
            text_of("%s\nx = 3, y = 3, rule = B013/S23:P12,11\n" CELLS, cases[i].start),
            cases[i].first, 1);
}

static void rle_is_recognised_without_its_header(void **unused) {
    (void)unused;
    static const char *const texts[] = {"12o",    "12o\n$3o!",       "12o\n3o!", "3o\n3o",
                                        "o2o\nb", "#C note\n12o\n!", "$o!",      "ooo\nooo\n"};
    for (size_t i = 0; i < LENGTH(texts); i++) expect_same_cells_and_rule(texts[i]);
}

static void odd_runs_give_the_same_cells(void **unused) {
    (void)unused;
    static const char *const runs[] = {"0o!", "o0bo!",   "o0$o!", "00o!", "02o!",
                                       "o0!", "o0\nbo!", "0 2o!", "oxo!", "2x$by!"};
    for (size_t i = 0; i < LENGTH(runs); i++)
        expect_same_cells_and_rule(text_of("x = 3, y = 1\n%s", runs[i]));
}

static void each_notation_gives_the_same_rule_and_grid(void **unused) {
    (void)unused;
    static const char *const rules[] = {"3/S23", "36/s23", "/S23",    "3/S",      "23/B3",
                                        "S23/3", "B3/23",  "B3/S23:", "B3/S23:P", "B3/S23:T"};
    for (size_t i = 0; i < LENGTH(rules); i++)
        expect_same_cells_and_rule(text_of("x = 3, y = 3, rule = %s\n" CELLS, rules[i]));
    static const char *const grids[] = {"P9", "T9,", "T9+0,8", "T9,8-0", "T9+9,8", "T9,8+16"};
    for (size_t i = 0; i < LENGTH(grids); i++)
        expect_agreement(text_of("x = 3, y = 3, rule = 3/S23:%s\nbo$2bo$3o!", grids[i]), 0, 17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_size_in_the_header_gives_the_same_place),
        cmocka_unit_test(a_grid_in_a_comment_gives_the_same_place),
        cmocka_unit_test(a_position_counts_only_where_golly_heeds_it),
        cmocka_unit_test(a_generation_counts_only_where_golly_heeds_it),
        cmocka_unit_test(rle_is_recognised_without_its_header),
        cmocka_unit_test(odd_runs_give_the_same_cells),
        cmocka_unit_test(each_notation_gives_the_same_rule_and_grid),
    };
    return cmocka_run_group_tests(tests, enter_scratch_directory, leave_scratch_directory);
}
