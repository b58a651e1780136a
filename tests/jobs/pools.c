#include "pools.h"

#include <sched.h>

shoal_world *reopen_with_workers(Fixture *fixture, HostKind host, uint32_t workers) {
    return fixture_reopen(
        fixture, (FixtureOptions){{.workers = workers, .inline_nanoseconds = 1}, .host = host});
}

void on_every_pool(Fixture *fixture, void (*check)(Fixture *fixture, shoal_world *world)) {
    const uint32_t workers[] = {1, 2, 5};
    for (HostKind host = HOST_NONE; host < HOST_KIND_COUNT; host++)
        for (uint32_t i = 0; i < LENGTH(workers); i++)
            check(fixture, reopen_with_workers(fixture, host, workers[i]));
}

void meet_another_worker(const shoal_batch *batch, void *context) {
    atomic_uint *seen = context;
    const unsigned self = 1u << batch->worker_index;
    atomic_fetch_or(seen, self);
    while (atomic_load(seen) == self) sched_yield();
}
