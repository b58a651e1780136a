#include "reference.h"
#include "support/check.h"

static void the_hash_holds_for_any_worker_count(void **state) {
    (void)state;
    const uint32_t workers[] = {1, 2, 7};
    for (uint32_t i = 0; i < LENGTH(workers); i++) {
        Reference reference;
        reference_open(&reference, (shoal_world_desc){.workers = workers[i],
                                                      .inline_nanoseconds = 1,
                                                      .no_fusion = i == 1});
        reference_populate(&reference);
        assert_int_equal(reference_run(&reference, REFERENCE_FRAMES), REFERENCE_HASH);
        const Tally *tally = SHOAL_RESOURCE_GET(reference.world, Tally, reference.tally);
        assert_true(tally->deaths > 500 && tally->calves > 20);
        assert_true(shoal_inspect_shared(reference.world, reference.herd, NULL, 0) > 5);
        shoal_world_destroy(reference.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hash_holds_for_any_worker_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
