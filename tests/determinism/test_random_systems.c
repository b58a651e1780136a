/* SHOAL_DETERMINISM_SEED runs that seed alone; SHOAL_DETERMINISM_SEEDS sets how many are run. */
#include "scene.h"
#include "support/replay.h"

enum { USUAL_SEEDS = SLOWED_BY_SANITIZER ? 4 : 18 };

typedef struct trial {
    uint64_t seed;
    outcome expected;
    /* Of the first run that is not all serial, since running idle systems moves change stamps. */
    uint64_t saved;
    uint64_t events[EVENT_COUNT]; /* Over all seeds and setups. */
} trial;

static void compare(trial *test, setup how) {
    const outcome got = scene_run(test->seed, how);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        bool same = got.hashes[frame] == test->expected.hashes[frame];
        if (!same) print_error("The hash differs after frame %u\n", frame);
        for (uint32_t i = 0; i < MAX_ACTORS; i++) {
            /* Starts and stops pair up outside the world, so going back does not repeat them. */
            const bool same_hooks =
                how.detour || got.hooks[frame][i] == test->expected.hooks[frame][i];
            if (same_hooks && got.witnessed[frame][i] == test->expected.witnessed[frame][i])
                continue;
            print_error("Actor %u saw something else in frame %u\n", i, frame);
            same = false;
        }
        if (same) continue;
        scene_describe(test->seed, how);
        fail();
    }
    if (!test->saved) test->saved = got.saved;
    if (got.saved != test->saved) {
        scene_describe(test->seed, how);
        fail_msg("The last frame's snapshot differs from that of the first run");
    }
    if (how.no_fusion) assert_int_equal(got.events[EVENT_FUSED_SYSTEM], 0);
    for (event which = 0; which < EVENT_COUNT; which++) test->events[which] += got.events[which];
}

static void try_seed(trial *test) {
    static const uint32_t worker_counts[] = {1, 2, 3, 8};
    test->expected = scene_run(test->seed, (setup){1, .all_serial = true});
    test->saved = 0;
    for (uint32_t i = 0; i < LENGTH(worker_counts); i++) {
        for (int no_fusion = 0; no_fusion < 2; no_fusion++) {
            const detour way = no_fusion == (int)(test->seed / DETOURS % 2)
                                   ? (test->seed + i) % DETOURS
                                   : DETOUR_NONE;
            compare(test, (setup){worker_counts[i], HOST_NONE, no_fusion, .detour = way});
            /* One worker starts no task. */
            if (worker_counts[i] > 1)
                compare(test, (setup){worker_counts[i], HOST_THREADED, no_fusion});
        }
    }
    const uint32_t workers = worker_counts[test->seed % LENGTH(worker_counts)];
    compare(test, (setup){workers, .checks = true});
    compare(test, (setup){workers, .watched = true, .detour = test->seed % DETOUR_FRESH_WORLD});
    compare(test, (setup){3, (HostKind)(HOST_INLINE + test->seed % 3), .profiled = true});
}

static void frames_are_the_same_however_they_are_run(void **state) {
    (void)state;
    trial test = {.seed = 1};
    uint64_t seeds = USUAL_SEEDS, changes = 0;
    if (replay_setting("SHOAL_DETERMINISM_SEED", UINT64_MAX, &test.seed)) seeds = 1;
    replay_setting("SHOAL_DETERMINISM_SEEDS", UINT32_MAX, &seeds);
    for (uint64_t i = 0; i < seeds; i++, test.seed++) {
        try_seed(&test);
        for (uint32_t frame = 1; frame < FRAMES; frame++)
            changes += test.expected.hashes[frame] != test.expected.hashes[frame - 1];
    }
    assert_true(changes > seeds * (FRAMES - 1) * 3 / 4);
    /* A few scenes need not have everything. */
    for (event which = 0; which < EVENT_COUNT && seeds >= USUAL_SEEDS; which++)
        if (!test.events[which]) fail_msg("No scene had event %d of scene.h", (int)which);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_are_the_same_however_they_are_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
