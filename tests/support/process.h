/* Runs programs in a scratch directory, and reads what they print. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

/** The starts of both streams. The files "printed" and "complaint" hold all of them. */
typedef struct outcome {
    int status;
    char printed[2048], complaint[1024];
} outcome;

typedef struct process {
    pid_t id;
    uint32_t serial;
    char command[512];
} process;

/** A formatted string that lives until the eighth call after this one. */
__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

/** The reason must be one line that holds `cause`. */
void expect_reason(const char *reason, const char *cause);

/** Group set-up and tear-down. */
int enter_scratch_directory(void **unused);
int leave_scratch_directory(void **unused);

/** The caller frees the text. */
char *read_file(const char *path);
void write_file(const char *path, const char *text);

/** `arguments` is split at spaces, with no shell. Several programs may run at once. */
process start_program(const char *program, const char *arguments);

/** All that a running program has written to its standard output. The caller frees the text. */
char *printed_so_far(const process *child);

/** Likewise for its standard error. */
char *complaint_so_far(const process *child);

/** Waits for its end, which must not be a crash. */
outcome finish_program(const process *child);

outcome run_program(const char *program, const char *arguments);

/** The program must succeed without complaint. */
outcome run_cleanly(const char *program, const char *arguments);

/** The value on a `key: value` line, which must be there. Lives as text_of's result does. */
const char *value_of(const outcome *result, const char *key);

#endif
