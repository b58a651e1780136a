/* SHOAL_MODEL_SEED runs that seed alone, and SHOAL_MODEL_STEPS sets the length of each run. A
 * shorter run is the start of a longer one. */
#include "model.h"
#include "support/replay.h"

#include <inttypes.h>

typedef struct schedule {
    uint64_t first_seed;
    uint32_t seeds, steps;
} schedule;

static schedule schedule_or_override(schedule plan) {
    uint64_t steps;
    if (SLOWED_BY_SANITIZER) plan.steps /= 8;
    if (replay_setting("SHOAL_MODEL_SEED", UINT64_MAX, &plan.first_seed)) plan.seeds = 1;
    if (replay_setting("SHOAL_MODEL_STEPS", UINT32_MAX, &steps)) plan.steps = (uint32_t)steps;
    return plan;
}

static void worlds_agree_with_the_reference_for_any_worker_count(void **state) {
    (void)state;
    const schedule plan = schedule_or_override((schedule){1, .seeds = 8, .steps = 1300});
    for (uint32_t i = 0; i < plan.seeds; i++) {
        const uint64_t seed = plan.first_seed + i;
        const model_result alone = model_run((model_options){seed, plan.steps, .workers = 1});
        const model_result shared = model_run((model_options){seed, plan.steps, .workers = 3});
        if (alone.hash != shared.hash)
            fail_msg("1 and 3 workers give different hashes with SHOAL_MODEL_SEED=%" PRIu64, seed);
    }
}

static void a_call_refused_for_lack_of_memory_or_by_a_hook_changes_nothing(void **state) {
    (void)state;
    const schedule plan = schedule_or_override((schedule){9, .seeds = 8, .steps = 400});
    uint32_t hook_failures = 0;
    for (uint32_t i = 0; i < plan.seeds; i++) {
        const model_result result = model_run(
            (model_options){plan.first_seed + i, plan.steps, .workers = 2, .starve = true});
        assert_true(result.refusals > 0);
        hook_failures += result.hook_failures;
    }
    assert_true(hook_failures > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_agree_with_the_reference_for_any_worker_count),
        cmocka_unit_test(a_call_refused_for_lack_of_memory_or_by_a_hook_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
