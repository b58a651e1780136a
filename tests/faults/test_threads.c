/* Threads, mutexes and conditions that the system refuses. */
#include "faults.h"
#include "support/shorthand.h"

#include <errno.h>
#include <shoal/stream.h>

static const SystemCall CALLS[] = {CALL_THREAD, CALL_MUTEX, CALL_CONDITION};

/* Whether the fault struck. */
static bool create_world(Fixture *fixture, Fault fault) {
    fixture_close(fixture);
    const shoal_world_desc desc = fixture_prepare(fixture, (FixtureOptions){.world.workers = 5});
    fault_begin(fault);
    fixture->world = shoal_world_create(&desc);
    const bool struck = fault_end();
    assert_int_equal(fixture->world == NULL, struck);
    assert_reported(struck ? SHOAL_ERROR_THREAD : SHOAL_OK);
    if (struck) assert_all_freed(&fixture->allocator);
    return struck;
}

TEST(a_world_that_cannot_start_every_worker_is_not_made) {
    for (uint32_t i = 0; i < LENGTH(CALLS); i++) {
        Fault fault = {CALLS[i], .error = EAGAIN};
        while (create_world(fixture, fault)) fault.granted++;
        assert_true(fault.granted > 0);
    }
}

TEST(a_stream_that_cannot_start_its_thread_is_not_made) {
    for (uint32_t i = 0; i < LENGTH(CALLS); i++) {
        shoal_stream *stream = shoal_stream_create(world, NULL);
        assert_non_null(stream);
        shoal_stream_destroy(stream);
        const size_t held = fixture->allocator.bytes;
        fault_begin((Fault){CALLS[i], .error = EAGAIN});
        assert_refused(shoal_stream_create(world, NULL), SHOAL_ERROR_THREAD);
        assert_true(fault_end());
        assert_int_equal(fixture->allocator.bytes, held);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_world_that_cannot_start_every_worker_is_not_made),
        CASE(a_stream_that_cannot_start_its_thread_is_not_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
