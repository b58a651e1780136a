/* The short form of long_run.c, which counts bytes and leaves time alone. */
#include "churn.h"

enum { ROUNDS = 6 };

static Usage run_rounds(Churn *churn, bool trim) {
    Usage usage = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        churn_round(churn);
        note_usage(&usage, churn->world);
        if (trim) assert_ok(shoal_world_trim(churn->world));
    }
    return usage;
}

static void assert_stays_flat(shoal_world *world, unsigned novelty, bool trim) {
    Churn churn;
    churn_start(&churn, world, novelty);
    const Usage early = run_rounds(&churn, trim);
    run_rounds(&churn, trim);
    assert_flat(early, run_rounds(&churn, trim));
}

TEST(all_churn_is_flat_with_a_periodic_trim) {
    assert_stays_flat(world, ALL_NEW, true);
}

TEST(churn_without_new_archetypes_or_blobs_needs_no_trim) {
    assert_stays_flat(world, 0, false);
}

TEST(new_archetypes_and_blobs_stay_until_a_trim) {
    Churn churn;
    churn_start(&churn, world, ALL_NEW);
    run_rounds(&churn, false);
    const shoal_world_info before = world_info(world);
    assert_int_equal(before.blob_count, churn.frame);
    assert_true(before.archetype_count > churn.frame / 4);
    assert_ok(shoal_world_trim(world));
    assert_true(world_info(world).blob_count < before.blob_count / 2);
    assert_true(world_info(world).archetype_count < before.archetype_count / 2);
}

TEST(a_trim_gives_back_a_peak) {
    fill_world(world, 200000);
    const size_t peak = fixture->allocator.bytes;
    assert_ok(shoal_bulk_destroy(world, shoal_matching(EVERYTHING(world))));
    assert_ok(shoal_world_trim(world));
    assert_in_range(fixture->allocator.bytes, 1, peak / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(all_churn_is_flat_with_a_periodic_trim),
        CASE(churn_without_new_archetypes_or_blobs_needs_no_trim),
        CASE(new_archetypes_and_blobs_stay_until_a_trim),
        CASE(a_trim_gives_back_a_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
