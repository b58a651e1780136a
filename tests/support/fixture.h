/* A world under watch: closing it fails the test on damage, a leak or a report nobody expected.
 *
 *     TEST(destroying_twice_does_nothing) { ... `world` and `fixture` are in scope ... }
 *
 *     int main(void) {
 *         const struct CMUnitTest tests[] = {CASE(destroying_twice_does_nothing)};
 *         return cmocka_run_group_tests(tests, NULL, NULL);
 *     }
 */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "support/allocator.h"
#include "support/check.h"
#include "support/errors.h"
#include "support/host_pool.h"
#include "support/types.h"

#include <shoal/shoal.h>

/* The world points into it, so it stays put while open. */
typedef struct Fixture {
    shoal_world *world;
    TestAllocator allocator;
    ErrorLog errors;
    HostPool host;
} Fixture;

typedef struct FixtureOptions {
    shoal_world_desc world; /* Its allocator, host pool and error callback are filled in. */
    HostKind host;
    bool bare; /* Leaves out the common types. */
} FixtureOptions;

/* Resets the fixture, and returns the descriptor that would put a world under its watch. */
shoal_world_desc fixture_prepare(Fixture *fixture, FixtureOptions options);

shoal_world *fixture_open(Fixture *fixture, FixtureOptions options);

/* Does nothing to a fixture that is closed already. */
void fixture_close(Fixture *fixture);

shoal_world *fixture_reopen(Fixture *fixture, FixtureOptions options);

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

#define TEST(name)                                                    \
    static void name##_body(Fixture *fixture, shoal_world *world);    \
    static void name(void **state) {                                  \
        name##_body(*state, ((Fixture *)*state)->world);              \
    }                                                                 \
    static void name##_body(__attribute__((unused)) Fixture *fixture, \
                            __attribute__((unused)) shoal_world *world)

#define CASE(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

#define assert_ok(call) assert_int_equal(call, SHOAL_OK)

/* These use the `fixture` in scope. */
#define assert_reported(status) assert_logged(&fixture->errors, status)
#define assert_mentions(text) assert_log_mentions(&fixture->errors, text)

/* The call returns the status and reports it once. */
#define assert_fails(call, status) (assert_int_equal(call, status), assert_reported(status))

/* The call returns null, zero or false, and reports the status once. */
#define assert_refused(call, status) (assert_true(!(call)), assert_reported(status))

#endif
