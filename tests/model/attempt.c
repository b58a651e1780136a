/* Calls that may be refused, for misuse or for lack of memory. */
#include "model.h"

enum { SMALL_WORLD = 100 };

void attempt_begin(model *run) {
    if (!run->options.starve) return;
    run->attempt.hash = shoal_world_hash(run->real.world);
    test_allocator_fail_after(&run->real.fixture.allocator, run->attempt.allowed);
}

static void allow_more(model *run) {
    run->attempt.refusals++;
    run->attempt.allowed += 1 + run->attempt.allowed / 4;
}

bool attempt_was_refused(model *run, shoal_status status, shoal_status expected) {
    test_allocator_recover(&run->real.fixture.allocator);
    const bool starved = run->options.starve && status == SHOAL_ERROR_OUT_OF_MEMORY;
    EXPECT_OF(run, shoal_status_name(status), status == expected || starved);
    EXPECT(run, status == SHOAL_OK || run->real.fixture.errors.status == status);
    EXPECT(run, error_log_take(&run->real.fixture.errors) == (status != SHOAL_OK));
    if (run->options.starve && status != SHOAL_OK)
        EXPECT(run, shoal_world_hash(run->real.world) == run->attempt.hash);
    if (!starved) {
        run->attempt.allowed = 0;
        return false;
    }
    /* The hash holds every refusal to the values. In a large world the slow comparison takes a
     * sample. */
    EXPECT(run, shoal_world_validate(run->real.world) == SHOAL_OK);
    if (run->state.count <= SMALL_WORLD || run->attempt.refusals % 4 == 0) compare_everything(run);
    allow_more(run);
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
