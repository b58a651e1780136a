/* Runs a check on each pool and worker count, and lets tasks wait for one another. */
#ifndef TESTS_JOBS_POOLS_H
#define TESTS_JOBS_POOLS_H

#include "support/shorthand.h"

#include <stdatomic.h>

/* A world that shares out all work, however small. */
shoal_world *reopen_with_workers(Fixture *fixture, HostKind host, uint32_t workers);

void on_every_pool(Fixture *fixture, void (*check)(Fixture *fixture, shoal_world *world));

/* A callback whose context is an atomic_uint. It returns once two workers have entered it, so
 * work that is not really shared out hangs. */
void meet_another_worker(const shoal_batch *batch, void *context);

#endif
