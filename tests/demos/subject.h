/* The demo under test, which the test's command line names: its program, and its .args file. */
#ifndef TESTS_DEMOS_SUBJECT_H
#define TESTS_DEMOS_SUBJECT_H

#include "support/process.h"

extern const char *subject_program;

/** Exits if the command line is wrong. */
void choose_subject(int count, char **arguments);

/** The demo's usual options, and then these. */
const char *with_usual(const char *options);

/** Runs it with both, and it must succeed without complaint. */
outcome play(const char *options);

void expect_same_hash(const outcome *one, const outcome *other);

#endif
