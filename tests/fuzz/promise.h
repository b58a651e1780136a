/* How a fuzz target fails: libFuzzer keeps the input of a run that aborts. */
#ifndef TESTS_FUZZ_PROMISE_H
#define TESTS_FUZZ_PROMISE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require_that(bool holds, const char *promise, const char *detail) {
    if (holds) return;
    fprintf(stderr, "Broken promise: %s. %s\n", promise, detail);
    abort();
}

#endif
