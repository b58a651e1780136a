#include "subject.h"

const char *subject_program;
static const char *usual_path;

void choose_subject(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: %s PROGRAM NAME.args, both as absolute paths\n", arguments[0]);
        exit(EXIT_FAILURE);
    }
    subject_program = arguments[1];
    usual_path = arguments[2];
}

const char *with_usual(const char *options) {
    char *usual = read_file(usual_path);
    const char *all = text_of("%.*s %s", (int)strcspn(usual, "\r\n"), usual, options);
    free(usual);
    return all;
}

outcome play(const char *options) {
    return run_cleanly(subject_program, with_usual(options));
}

void expect_same_hash(const outcome *one, const outcome *other) {
    assert_string_equal(value_of(one, "hash"), value_of(other, "hash"));
}
