/* A failure ends the process: it may be found on a worker, from which cmocka cannot unwind. */
#include "model.h"
#include "support/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_replay(const void *context) {
    const model *run = context;
    fprintf(stderr, "in %s, with %" PRIu32 " worker(s)%s\n", run->operation, run->options.workers,
            run->options.starve ? " and a failing allocator" : "");
    if (run->options.sparse_audits)
        fprintf(stderr, "at step %" PRIu32 "; replay with soak-model %" PRIu64 " 1\n", run->step,
                run->options.seed);
    else
        fprintf(stderr, "replay with SHOAL_MODEL_SEED=%" PRIu64 " SHOAL_MODEL_STEPS=%" PRIu32 "\n",
                run->options.seed, run->step);
}

void failure_watch(const model *run) {
    replay_on_crash(print_replay, run);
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
