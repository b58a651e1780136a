/* Systems that filter on a resource and name no entity's type. */
#include "frames.h"

static void write_gravity(const shoal_batch *batch, void *context) {
    (void)context;
    if (batch->tick == 5) ++*SHOAL_WRITE_RESOURCE(batch, Number, 0);
}

static void count_changes(const shoal_batch *batch, void *changes) {
    *(atomic_uint *)changes += shoal_batch_changed(batch, 0);
}

static void check_every_kind(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    static atomic_uint calls[4];
    for (uint32_t i = 0; i < LENGTH(calls); i++) calls[i] = 0;
    const shoal_term watched = shoal_changed(shoal_reads(GRAVITY));
    SYSTEM(world, "writer", .run = write_gravity, .parallel = true, TERMS(shoal_writes(GRAVITY)));
    SYSTEM(world, "parallel", .run = count_calls, .context = &calls[0], .parallel = true,
           TERMS(watched));
    SYSTEM(world, "serial", .run = count_calls, .context = &calls[1], TERMS(watched));
    SYSTEM(world, "exclusive", .run = count_calls, .context = &calls[2], .exclusive = true,
           TERMS(watched));
    SYSTEM(world, "always", .run = count_changes, .context = &calls[3], .always_run = true,
           TERMS(watched));
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 10) assert_ok(shoal_resource_set(world, NUMBER(GRAVITY, 3)));
        run_frame(world);
        for (uint32_t i = 0; i < LENGTH(calls); i++)
            assert_int_equal(calls[i], 1 + (frame >= 5) + (frame >= 10));
    }
}

TEST(each_kind_runs_at_first_and_after_each_write) {
    on_every_pool(fixture, check_every_kind);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_kind_runs_at_first_and_after_each_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
