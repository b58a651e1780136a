/* The stacks of the built-in workers. One that is too small ends the program. */
#include "pools.h"

enum { FRAME_BYTES = 16 << 10, MEBIBYTE = 1 << 20 };

typedef struct Descent {
    uint32_t bytes;
    atomic_uint workers, frames;
} Descent;

/* Gives how many frames it went down. Every page is touched, so that none jumps the guard. */
static uint32_t descend(uint32_t bytes) { // NOLINT(misc-no-recursion): it is what fills the stack
    volatile uint8_t locals[FRAME_BYTES];
    for (uint32_t i = FRAME_BYTES; i > 0; i -= 1024) locals[i - 1024] = 1;
    const uint32_t below = bytes > FRAME_BYTES ? descend(bytes - FRAME_BYTES) : 0;
    return below + locals[0];
}

static void descend_on_the_pool(const shoal_batch *batch, void *context) {
    Descent *descent = context;
    meet_another_worker(batch, &descent->workers);
    if (batch->worker_index != 0) descent->frames = descend(descent->bytes);
}

static void assert_room(Fixture *fixture, uint32_t asked, uint32_t used) {
    shoal_world *world =
        fixture_reopen(fixture, (FixtureOptions){{.workers = 2, .worker_stack_bytes = asked}});
    Descent descent = {used};
    const shoal_job_desc job = {descend_on_the_pool, &descent, 2};
    assert_ok(shoal_job_wait(world, shoal_job_submit(world, &job)));
    assert_int_equal(descent.frames, used / FRAME_BYTES);
}

TEST(a_worker_has_megabytes_of_stack_on_every_platform) {
    assert_room(fixture, 0, sizeof(void *) < 8 ? MEBIBYTE / 2 : 5 * MEBIBYTE);
}

TEST(a_worker_has_the_stack_that_is_asked_for) {
    assert_room(fixture, 32 * MEBIBYTE + 1, 20 * MEBIBYTE);
}

TEST(a_tiny_stack_is_made_large_enough_to_work_on) {
    assert_room(fixture, 1, 4 * FRAME_BYTES);
}

TEST(a_stack_size_for_a_hosts_threads_is_refused) {
    fixture_close(fixture);
    const shoal_world_desc desc = fixture_prepare(
        fixture, (FixtureOptions){{.workers = 2, .worker_stack_bytes = MEBIBYTE}, HOST_THREADED});
    assert_refused(shoal_world_create(&desc), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_mentions("worker_stack_bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_worker_has_megabytes_of_stack_on_every_platform),
        CASE(a_worker_has_the_stack_that_is_asked_for),
        CASE(a_tiny_stack_is_made_large_enough_to_work_on),
        CASE(a_stack_size_for_a_hosts_threads_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
