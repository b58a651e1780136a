#include "programs.h"

#include <signal.h>
#include <sys/resource.h>

static int set_up(void **unused) {
    if (enter_scratch_directory(unused) != 0) return -1;
    write_file("blinker.cells", "OOO\n");
    write_file("wires.rle", "x = 1, y = 1, rule = WireWorld\nA!\n");
    return 0;
}

static void expect_file(const char *path, const char *expected) {
    char *text = read_file(path);
    assert_string_equal(text, expected);
    free(text);
}

static void a_run_ends_with_its_figures(void **unused) {
    (void)unused;
    const outcome result = play("--size 10X5 --tile 2 blinker.cells --generations 011 --out b.rle");
    assert_string_equal(value_of(&result, "generations"), "11");
    assert_string_equal(value_of(&result, "population"), "3");
    assert_string_equal(value_of(&result, "entities"), "50");
    assert_string_equal(value_of(&result, "chunks"), "15");
    assert_int_equal(strlen(value_of(&result, "hash")), 16);
    assert_true(strtod(value_of(&result, "bytes_per_entity"), NULL) > 64);
    assert_true(strtod(value_of(&result, "ms_per_frame"), NULL) >= 0);
    assert_null(strchr(result.printed, '\033'));
    expect_file("b.rle", "x = 10, y = 5, rule = B3/S23:P10,5\n$5bo$5bo$5bo!\n");
}

static void the_hash_follows_the_cells(void **unused) {
    (void)unused;
    const outcome flat = play("blinker.cells --size 5x5 --generations 2");
    const outcome upright = play("blinker.cells --size 5x5 --generations 3");
    const outcome flat_again = play("blinker.cells --size 5x5 --generations 4");
    assert_string_equal(value_of(&flat, "hash"), value_of(&flat_again, "hash"));
    assert_string_not_equal(value_of(&flat, "hash"), value_of(&upright, "hash"));
}

static void a_snapshot_brings_its_board_rule_and_parity(void **unused) {
    (void)unused;
    write_file("flashing.rle", "x = 3, y = 2, rule = B026/S1:T90,40\n2o$b2o!");
    const outcome whole = play("flashing.rle --tile 30 --generations 12 --out whole.rle");
    play("flashing.rle --tile 30 --generations 5 --save half");
    const outcome resumed = play("--load half --generations 7 --out resumed.rle");
    assert_string_equal(value_of(&resumed, "hash"), value_of(&whole, "hash"));
    char *expected = read_file("whole.rle");
    expect_file("resumed.rle", expected);
    free(expected);
    const outcome refused = run_program(LIFE_PROGRAM, "--headless --load half --tile 16");
    expect_reason(refused.complaint, "--size 90x40, --tile 30 and --wrap");
}

static void without_a_file_the_seed_makes_a_soup(void **unused) {
    (void)unused;
    const outcome first = play("--size 40x30 --generations 0");
    const outcome second = play("--size 40x30 --generations 0 --seed 2");
    assert_in_range(strtoul(value_of(&first, "population"), NULL, 10), 20, 600);
    assert_string_not_equal(value_of(&first, "hash"), value_of(&second, "hash"));
}

static void misuse_gets_one_line_and_no_run(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"blinker.cells wires.rle", "expected one file"},
        {"blinker.cells --colour", "--colour: unknown option"},
        {"blinker.cells --size", "missing argument"},
        {"blinker.cells --size 10", "WIDTHxHEIGHT"},
        {"blinker.cells --size 0x10", "WIDTHxHEIGHT"},
        {"blinker.cells --size 65536x65536", "limit of 16777216 cells"},
        {"blinker.cells --size 4294967297x1", "limit"},
        {"blinker.cells --size 2x2", "does not fit"},
        {"blinker.cells --size 4096x4096 --tile 1", "raise --tile"},
        {"blinker.cells --generations -1", "--generations takes a whole number"},
        {"blinker.cells --generations 1e3", "not '1e3'"},
        {"blinker.cells --generations=", "--generations"},
        {"blinker.cells --tile 0", "--tile takes"},
        {"blinker.cells --workers 100000", "--workers takes"},
        {"blinker.cells --load saved", "--load brings its own board"},
        {"--load blinker.cells", "blinker.cells"},
        {"absent.rle", "absent.rle: No such file"},
        {".", "Is a directory"},
        {"wires.rle", "wires.rle: rule 'WireWorld'"},
        {"blinker.cells --out absent/b.rle", "cannot write 'absent/b.rle'"},
        {"blinker.cells --out blinker.cells/b.rle", "Not a directory"},
        {"blinker.cells --out .", "names a directory"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const outcome result = run_program(LIFE_PROGRAM, text_of("--headless %s", cases[i][0]));
        expect_reason(result.complaint, cases[i][1]);
        assert_in_range(result.status, 1, 2);
        assert_string_equal(result.printed, "");
    }
}

static void a_failed_save_keeps_the_old_file_and_the_figures(void **unused) {
    (void)unused;
    write_file("replicator.rle", "x = 1, y = 1, rule = B1357/S1357:T70,70\no!");
    write_file("old.rle", "precious");
    /* The program inherits a limit on file size, which stands in for a full disk. */
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){512, limit.rlim_max}), 0);
    const outcome result =
        run_program(LIFE_PROGRAM, "--headless replicator.rle --generations 31 --out old.rle");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
    assert_int_equal(result.status, 1);
    expect_reason(result.complaint, "cannot write 'old.rle'");
    assert_string_equal(value_of(&result, "generations"), "31");
    expect_file("old.rle", "precious");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_with_its_figures),
        cmocka_unit_test(the_hash_follows_the_cells),
        cmocka_unit_test(a_snapshot_brings_its_board_rule_and_parity),
        cmocka_unit_test(without_a_file_the_seed_makes_a_soup),
        cmocka_unit_test(misuse_gets_one_line_and_no_run),
        cmocka_unit_test(a_failed_save_keeps_the_old_file_and_the_figures),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_directory);
}
