/* The space module. */
#include "sweep.h"

#include <shoal/space.h>

/* Enough for the rebuild to start jobs. */
enum { POINTS = 8200 };

static void rebuild_both_ways(Trial *trial, shoal_world *world, shoal_space *space) {
    SPAWN(world, 10, NULL, PLAIN(POSITION));
    WALKING_STEP(shoal_space_rebuild(space))
    assert_int_equal(space->count, 10);
    SPAWN(world, POINTS, NULL, PLAIN(POSITION));
    if (PARTIAL_STEP(shoal_world_update(world, 0)) != SHOAL_OK)
        assert_ok(shoal_world_update(world, 0));
    assert_int_equal(space->count, 10 + POINTS);
}

static shoal_status status_of(shoal_world *world, const shoal_space *space) {
    return space ? SHOAL_OK : shoal_world_last_error(world);
}

SWEEP(a_grid) {
    const shoal_space_desc desc = {"grid", POSITION, .cell_size = 1, .by_key = true};
    shoal_space *space;
    RESUMED_STEP(status_of(world, space = shoal_space_create(world, &desc)))
    rebuild_both_ways(trial, world, space);
    assert_int_equal(shoal_space_within(space, (float[3]){0}, 0, (shoal_entity){0}, NULL, 0),
                     10 + POINTS);
}

SWEEP(a_tree) {
    const shoal_space_desc desc = {"tree", POSITION, .carried = {{SCORE}}};
    shoal_space *space;
    RESUMED_STEP(status_of(world, space = shoal_space_create(world, &desc)))
    rebuild_both_ways(trial, world, space);
}

SWEEP(a_sorted_list) {
    const shoal_sorted_desc desc = {"list", SCORE, .kind = SHOAL_I32};
    shoal_space *list;
    RESUMED_STEP(status_of(world, list = shoal_space_create_sorted(world, &desc)))
    rebuild_both_ways(trial, world, list);
    assert_ok(shoal_space_destroy(list));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_grid), cmocka_unit_test(a_tree),
                                       cmocka_unit_test(a_sorted_list)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
