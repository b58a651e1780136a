/* SHOAL_MODEL_SEED runs that seed alone, SHOAL_MODEL_SEEDS sets how many are run, and
 * SHOAL_MODEL_STEPS the length of each run. */
#include "link_model.h"
#include "support/replay.h"

/* Returns how many calls ran out of memory. */
static uint32_t run_seeds(uint64_t seed, bool starve) {
    uint64_t seeds = SLOWED_BY_SANITIZER ? 2 : 6, steps = starve ? 500 : 1000;
    if (replay_setting("SHOAL_MODEL_SEED", UINT64_MAX, &seed)) seeds = 1;
    replay_setting("SHOAL_MODEL_SEEDS", UINT32_MAX, &seeds);
    replay_setting("SHOAL_MODEL_STEPS", UINT32_MAX, &steps);
    uint32_t refusals = 0;
    for (uint64_t i = 0; i < seeds; i++)
        refusals += link_model_run(seed + i, (uint32_t)steps, starve);
    return refusals;
}

static void links_and_names_agree_with_the_reference(void **state) {
    (void)state;
    run_seeds(1, false);
}

static void a_call_refused_for_lack_of_memory_changes_nothing(void **state) {
    (void)state;
    assert_true(run_seeds(1001, true) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_and_names_agree_with_the_reference),
        cmocka_unit_test(a_call_refused_for_lack_of_memory_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
