/* Runs shoal-life and bgolly in a scratch directory. */
#ifndef TESTS_LIFE_PROCESS_H
#define TESTS_LIFE_PROCESS_H

#include "expect.h"

typedef struct outcome {
    int status;
    char printed[1024], complaint[1024];
} outcome;

/** Group set-up and tear-down. */
int enter_scratch_directory(void **unused);
int leave_scratch_directory(void **unused);

/** The caller frees the text. */
char *read_file(const char *path);
void write_file(const char *path, const char *text);

/** `arguments` is split at spaces, with no shell. */
outcome run_program(const char *program, const char *arguments);

/** Runs shoal-life, which must succeed without complaint. */
outcome play(const char *arguments);

/** The value on a `key: value` line, which must be there. */
const char *value_of(const outcome *result, const char *key);

/** What bgolly makes of a file by a generation, as RLE cut to the live cells. The caller frees it.
 */
char *golly_result(const char *path, uint32_t generation);

#endif
