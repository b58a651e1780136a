/* Calls that may be refused, for misuse, for lack of memory or by a hook. */
#include "model.h"

enum { SMALL_WORLD = 100, REFUSALS_PER_COMPARISON = 24 };

void attempt_begin(model *run) {
    if (!run->options.starve) return;
    run->attempt.hash = shoal_world_hash(run->real.world);
    run->attempt.owners = run->real.owned.alive;
    test_allocator_fail_after(&run->real.fixture.allocator, run->attempt.allowed);
}

void attempt_spoil_hook(model *run) {
    if (!run->options.starve || !one_in(&run->dice, 3)) return;
    run->real.owned.fails_in = 1 + roll(&run->dice, 1U << roll(&run->dice, 8));
    run->attempt.spoils = true;
}

static void allow_more(model *run) {
    run->attempt.refusals++;
    run->attempt.allowed += 1 + run->attempt.allowed / 4;
}

bool attempt_was_refused(model *run, shoal_status status, shoal_status expected) {
    test_allocator_recover(&run->real.fixture.allocator);
    const bool hook_failed = run->attempt.spoils && run->real.owned.fails_in == 0;
    run->attempt.spoils = false;
    run->real.owned.fails_in = 0;
    run->attempt.hook_failures += hook_failed;
    EXPECT(run, hook_failed == (status == SHOAL_ERROR_HOOK_FAILED));
    const bool starved =
        hook_failed || (run->options.starve && status == SHOAL_ERROR_OUT_OF_MEMORY);
    EXPECT_OF(run, shoal_status_name(status), status == expected || starved);
    EXPECT(run, status == SHOAL_OK || run->real.fixture.errors.status == status);
    EXPECT(run, error_log_take(&run->real.fixture.errors) == (status != SHOAL_OK));
    if (run->options.starve && status != SHOAL_OK) {
        EXPECT(run, shoal_world_hash(run->real.world) == run->attempt.hash);
        EXPECT(run, run->real.owned.alive == run->attempt.owners);
    }
    if (!starved) {
        run->attempt.allowed = 0;
        return false;
    }
    /* The hash holds every refusal to the values. In a large world the slow comparison takes a
     * sample. */
    EXPECT(run, shoal_world_validate(run->real.world) == SHOAL_OK);
    const uint32_t number = run->attempt.refusals + run->attempt.hook_failures;
    if (run->state.count <= SMALL_WORLD || number % REFUSALS_PER_COMPARISON == 0)
        compare_everything(run);
    if (!hook_failed) allow_more(run);
    return true;
}

bool attempt_fell_short(model *run, shoal_status status) {
    test_allocator_recover(&run->real.fixture.allocator);
    if (!run->options.starve || status != SHOAL_ERROR_OUT_OF_MEMORY) {
        run->attempt.allowed = 0;
        return false;
    }
    EXPECT(run, error_log_take(&run->real.fixture.errors) > 0);
    EXPECT(run, shoal_world_validate(run->real.world) == SHOAL_OK);
    allow_more(run);
    return true;
}

shoal_status attempt_status(const model *run, bool succeeded) {
    EXPECT(run, succeeded || run->real.fixture.errors.count > 0);
    return succeeded ? SHOAL_OK : run->real.fixture.errors.status;
}
