#include "operations.h"

#include <stdlib.h>

/* Each step checks what it touched and is validated, unless audits are sparse; all else is compared
 * this often. */
enum { STEPS_PER_COMPARISON = 40, STEPS_PER_SPARSE_COMPARISON = 500 };

static void set_up(model *run) {
    static const uint32_t limits[] = {40, 300, 1500, MAX_POPULATION};
    run->operation = "set-up";
    blobs_name();
    run->dice.seed = run->options.seed;
    run->population_limit = run->options.population ? run->options.population
                                                    : limits[run->options.seed % LENGTH(limits)];
    const uint32_t chunk_bytes = one_in(&run->dice, 5) ? 16384U << roll(&run->dice, 5) : 0;
    run->real_desc = (shoal_world_desc){.workers = run->options.workers,
                                        .chunk_bytes = chunk_bytes,
                                        .inline_nanoseconds = 1,
                                        .checkpoints = CHECKPOINTS};
    if (run->options.seed % 3 == 0) run->real_desc.chunk_rows = 64U << run->options.seed / 3 % 3;
    subject_open(&run->real, run->real_desc);
    subject_open(&run->twin, (shoal_world_desc){0});
    tracking_choose(run);
    tracking_install(run);
    for (uint32_t slot = 0; slot < QUERY_SLOTS; slot++) query_invent(run, slot);
    for (uint32_t n = one_in(&run->dice, 2) ? 8 : 0; n > 0; n--) observe_type(run);
}

model_result model_run(model_options options) {
    model *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->options = options;
    failure_watch(run);
    set_up(run);

    model_result result = {0};
    const uint32_t period =
        options.sparse_audits ? STEPS_PER_SPARSE_COMPARISON : STEPS_PER_COMPARISON;
    while (run->step < options.steps) {
        run->step++;
        perform_random_operation(run);
        observers_compare(run);
        owning_compare(run);
        watch_compare(run);
        EXPECT(run, options.sparse_audits || shoal_world_validate(run->real.world) == SHOAL_OK);
        EXPECT(run, run->real.fixture.errors.count + run->twin.fixture.errors.count == 0);
        if (run->step % period != 0 && run->step != options.steps) continue;
        compare_everything(run);
        const uint64_t hash = shoal_world_hash(run->real.world);
        EXPECT(run, hash != 0);
        result.hash = XXH64(&hash, sizeof hash, result.hash);
    }
    result.refusals = run->attempt.refusals;
    result.hook_failures = run->attempt.hook_failures;
    subject_close(&run->real);
    subject_close(&run->twin);
    failure_watch(NULL);
    history_free(&run->past);
    free(run);
    return result;
}
