/* How the trace module opens its file. It is here because this part needs no Jansson, and so runs
 * on every platform. */
#include "support/check.h"
#include "support/folder.h"
#include "trace/files.h"

#include <errno.h>

#define PATH "sp\xC3\xA4t \xE9\xAD\x9A.json"

static void write_letter(const char *mode, char letter) {
    FILE *file = shoal_trace_open_(PATH, mode);
    assert_non_null(file);
    assert_int_equal(fputc(letter, file), letter);
    assert_int_equal(fclose(file), 0);
}

static void assert_holds(const char *expected) {
    char text[8] = "";
    FILE *file = open_file(PATH, "rb");
    assert_non_null(fgets(text, sizeof text, file));
    assert_int_equal(fclose(file), 0);
    assert_string_equal(text, expected);
}

static void a_trace_has_a_utf8_path_in_every_mode(void **state) {
    (void)state;
    enter_new_folder();
    write_letter("wbx", 'a');
    assert_null(shoal_trace_open_(PATH, "wbx"));
    assert_int_equal(errno, EEXIST);
    write_letter("ab", 'b');
    assert_holds("ab");
    write_letter("wb", 'c');
    assert_holds("c");
    shoal_trace_remove_(PATH);
    assert_int_equal(count_files(), 0);
    leave_new_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_trace_has_a_utf8_path_in_every_mode)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
