/* A failure ends the process: it may be found on a worker, from which cmocka cannot unwind. */
#include "model.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static const model *watched;

static void print_replay(const model *run) {
    fprintf(stderr, "in %s, with %" PRIu32 " worker(s)%s\n", run->operation, run->options.workers,
            run->options.starve ? " and a failing allocator" : "");
    fprintf(stderr, "replay with SHOAL_MODEL_SEED=%" PRIu64 " SHOAL_MODEL_STEPS=%" PRIu32 "\n",
            run->options.seed, run->step);
}

static void on_crash(int number) {
    if (watched) print_replay(watched);
    raise(number);
}

/* The sanitizers call these for their default options: a report is to end in SIGABRT. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "abort_on_error=1";
}

const char *__ubsan_default_options(void);
const char *__ubsan_default_options(void) {
    return "abort_on_error=1";
}

void failure_watch(const model *run) {
    watched = run;
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
}

void model_fail(const model *run, const char *file, int line, const char *condition,
                const char *about) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    if (about) fprintf(stderr, "concerning: %s\n", about);
    if (run->real.fixture.errors.count) fprintf(stderr, "%s\n", run->real.fixture.errors.message);
    if (run->twin.fixture.errors.count)
        fprintf(stderr, "in the twin: %s\n", run->twin.fixture.errors.message);
    print_replay(run);
    _Exit(EXIT_FAILURE);
}
