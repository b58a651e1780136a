#include "frames.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { PATIENCE_SECONDS = 20, MAX_SYSTEMS = 64 };

static char trace[1024];

shoal_system try_system(shoal_world *world, shoal_system_desc desc) {
    if (!desc.run) desc.run = do_nothing;
    return shoal_system_create(world, &desc);
}

bool exists(shoal_system handle) {
    return handle.index || handle.generation;
}

shoal_system made(shoal_system handle) {
    assert_true(exists(handle));
    return handle;
}

void run_frame(shoal_world *world) {
    assert_ok(shoal_world_update(world, 1.0f / 60));
}

shoal_system_info system_info(shoal_world *world, shoal_system handle) {
    shoal_system_info systems[MAX_SYSTEMS];
    const uint32_t count = shoal_inspect_systems(world, systems, MAX_SYSTEMS);
    assert_in_range(count, 1, MAX_SYSTEMS);
    uint32_t i = 0;
    while (i + 1 < count && systems[i].handle.index != handle.index) i++;
    assert_same_system(systems[i].handle, handle);
    return systems[i];
}

void trace_word(const char *prefix, const char *word) {
    const size_t length = strlen(trace);
    snprintf(trace + length, sizeof trace - length, "%s%s%s", length ? " " : "", prefix, word);
}

const char *take_trace(void) {
    static char taken[sizeof trace];
    memcpy(taken, trace, sizeof trace);
    trace[0] = '\0';
    return taken;
}

static void trace_run(const shoal_batch *batch, void *name) {
    (void)batch;
    trace_word("", name);
}

shoal_system traced_system(shoal_world *world, shoal_system_desc desc) {
    if (!desc.run) desc.run = trace_run;
    desc.context = (void *)desc.name;
    return made(shoal_system_create(world, &desc));
}

void do_nothing(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
}

void count_calls(const shoal_batch *batch, void *context) {
    (void)batch;
    atomic_fetch_add((atomic_uint *)context, 1);
}

void count_rows(const shoal_batch *batch, void *context) {
    atomic_fetch_add((atomic_uint *)context, batch->count);
}

void increment(const shoal_batch *batch, void *context) {
    Number *numbers = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++) numbers[row]++;
    if (context) count_rows(batch, context);
}

void spawn_teams(shoal_world *world, uint32_t teams, uint32_t rows, shoal_entity *entities) {
    for (uint32_t team = 0; team < teams; team++)
        SPAWN(world, rows, entities ? entities + team * rows : NULL, NUMBER(TEAM, team),
              PLAIN(HEALTH), PLAIN(SHIELD));
}

bool reaches(atomic_uint *counter, unsigned goal) {
    const time_t deadline = time(NULL) + PATIENCE_SECONDS;
    while (atomic_load(counter) < goal && time(NULL) < deadline) sched_yield();
    return atomic_load(counter) >= goal;
}

void linger(void) {
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}
