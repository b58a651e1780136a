/* Runs the `shoal` command on saves of the sample world, in a scratch directory. */
#ifndef TESTS_TOOL_COMMAND_H
#define TESTS_TOOL_COMMAND_H

#include "format/sample.h"
#include "support/process.h"

extern Sample sample;

/* Each test starts with a populated sample, saved as the snapshot "a" and the scene "a-scene". */
int create_sample(void **unused);
int destroy_sample(void **unused);
#define TEST(name) cmocka_unit_test_setup_teardown(name, create_sample, destroy_sample)

void save_as(const char *path, bool as_scene);

/* The command must exit with `status`, and say `text`: on standard error if that is 2. All that it
 * printed is left in the file "printed". */
void expect_run(const char *arguments, int status, const char *text);

/* The same, where ' in `text` stands for ". */
void expect_quoted(const char *arguments, int status, const char *text);

#endif
