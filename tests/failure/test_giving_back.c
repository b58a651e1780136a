/* What makes room must work when there is none. */
#include "support/shorthand.h"

enum { COUNT = 3000 };

static shoal_world *open_forest(Fixture *fixture) {
    static shoal_entity entities[COUNT];
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){0});
    SPAWN(world, COUNT, entities, NOTHING);
    /* Some children lie before their parents, and some after. */
    for (uint32_t i = 1; i < COUNT / 2; i++) {
        assert_ok(shoal_add(world, entities[i], NUMBER(TEAM, i % 3)));
        assert_ok(shoal_set_parent(world, entities[i * 7 % COUNT], entities[i / 3 * 7 % COUNT]));
    }
    assert_ok(shoal_world_trim(world));
    return world;
}

static uint64_t hash_with_new_ids(shoal_world *world) {
    SPAWN(world, COUNT, NULL, NOTHING);
    return shoal_world_hash(world);
}

TEST(clearing_trees_needs_no_memory_and_frees_ids_as_a_bulk_call_does) {
    world = open_forest(fixture);
    assert_ok(shoal_bulk_destroy(world, shoal_matching(EVERYTHING(world))));
    const uint64_t expected = hash_with_new_ids(world);
    world = open_forest(fixture);
    test_allocator_fail_after(&fixture->allocator, 0);
    assert_ok(shoal_world_clear(world));
    test_allocator_recover(&fixture->allocator);
    assert_int_equal(hash_with_new_ids(world), expected);
}

TEST(compacting_needs_no_memory) {
    world = open_forest(fixture);
    for (uint32_t i = 0; i < COUNT; i++) {
        const shoal_entity entity = shoal_inspect_index(world, i);
        if (i % 8 && !shoal_children(world, entity, NULL, 0))
            assert_ok(shoal_destroy(world, entity));
    }
    const shoal_world_info before = world_info(world);
    test_allocator_fail_after(&fixture->allocator, 0);
    assert_ok(shoal_world_compact(world));
    assert_int_equal(world_info(world).entity_count, before.entity_count);
    assert_true(world_info(world).chunk_bytes < before.chunk_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(clearing_trees_needs_no_memory_and_frees_ids_as_a_bulk_call_does),
        CASE(compacting_needs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
