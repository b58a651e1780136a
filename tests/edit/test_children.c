/* Creations that name their parent. */
#include "trees.h"

TEST(each_way_of_creating_appends_children) {
    const shoal_entity parent = CREATE(world, NUMBER(SCORE, 4)),
                       leaf = CREATE(world, NUMBER(SCORE, 5));
    shoal_entity tree[TREE_SIZE], made[5];
    grow_tree(world, tree, PLAIN(RED));
    assert_ok(
        shoal_spawn(world, &(shoal_spawn_desc){.count = 1, .entities = made, .parent = parent}));
    made[1] =
        shoal_create_child(world, parent, &(shoal_value){.component = shoal_node_component()}, 1);
    assert_ok(shoal_instantiate(
        world, leaf, &(shoal_spawn_desc){.count = 2, .entities = made + 2, .parent = parent}));
    assert_ok(shoal_instantiate(
        world, tree[0], &(shoal_spawn_desc){.count = 1, .entities = made + 4, .parent = parent}));
    expect_children(world, parent, made, 5);
    read_tree(world, made[4], tree);
    assert_number(world, parent, SCORE, 4);
    assert_number(world, made[3], SCORE, 5);
    assert_ok(shoal_destroy(world, parent));
    assert_int_equal(world_info(world).entity_count, TREE_SIZE + 1);
}

TEST(a_prefab_adopts_its_own_copies) {
    const shoal_entity leaf = CREATE(world, NUMBER(SCORE, 5));
    shoal_entity made[2];
    assert_ok(shoal_instantiate(world, leaf,
                                &(shoal_spawn_desc){.count = 2, .entities = made, .parent = leaf}));
    expect_children(world, leaf, made, 2);
    assert_int_equal(world_info(world).entity_count, 3);
}

TEST(a_null_parent_makes_a_root_and_a_dead_one_nothing) {
    const shoal_entity root = shoal_create_child(world, NOBODY, NULL, 0),
                       prefab = CREATE(world, PLAIN(RED));
    assert_false(shoal_has(world, root, shoal_node_component()));
    assert_ok(shoal_destroy(world, root));
    const shoal_spawn_desc orphans = {.count = 2, .parent = root};
    assert_refused(shoal_create_child(world, root, NULL, 0).generation, SHOAL_ERROR_DEAD_ENTITY);
    assert_fails(shoal_spawn(world, &orphans), SHOAL_ERROR_DEAD_ENTITY);
    assert_fails(shoal_instantiate(world, prefab, &orphans), SHOAL_ERROR_DEAD_ENTITY);
    assert_int_equal(world_info(world).entity_count, 1);
}

TEST(recorded_children_share_their_parents_fate) {
    const shoal_entity prefab = CREATE(world, PLAIN(RED));
    for (uint32_t dies = 0; dies < 2; dies++) {
        const shoal_entity parent = CREATE(world, PLAIN(BLUE));
        const uint32_t others = world_info(world).entity_count - 1;
        shoal_commands *commands = shoal_commands_create(world);
        if (dies) assert_ok(shoal_defer_destroy(commands, parent));
        const shoal_entity child = shoal_defer_create_child(commands, parent, NULL, 0);
        assert_ok(shoal_defer_spawn(commands, &(shoal_spawn_desc){.count = 2, .parent = child}));
        assert_ok(shoal_defer_instantiate(commands, prefab,
                                          &(shoal_spawn_desc){.count = 3, .parent = child}));
        assert_ok(shoal_commands_play(world, commands));
        assert_int_equal(shoal_children(world, shoal_commands_resolve(commands, child), NULL, 0),
                         dies ? 0 : 5);
        assert_int_equal(world_info(world).entity_count, others + (dies ? 0 : 7));
        assert_int_equal(world_info(world).commands_skipped, dies * 3);
    }
}

TEST(a_child_that_cannot_be_made_leaves_its_parent_alone) {
    const shoal_entity parent = CREATE(world, NUMBER(TEAM, 1));
    const shoal_component gained = shoal_added_message(world, shoal_node_component());
    const uint64_t hash = shoal_world_hash(world);
    uint32_t count;
    for (size_t granted = 0;; granted++) {
        test_allocator_fail_after(&fixture->allocator, granted);
        const shoal_status status =
            shoal_spawn(world, &(shoal_spawn_desc){.count = 5000, .parent = parent});
        test_allocator_recover(&fixture->allocator);
        waiting_messages(world, gained, &count);
        if (status == SHOAL_OK) break;
        assert_reported(SHOAL_ERROR_OUT_OF_MEMORY);
        assert_ok(shoal_world_validate(world));
        assert_true(shoal_world_hash(world) == hash && count == 0);
    }
    assert_int_equal(count, 5001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_way_of_creating_appends_children),
        CASE(a_prefab_adopts_its_own_copies),
        CASE(a_null_parent_makes_a_root_and_a_dead_one_nothing),
        CASE(recorded_children_share_their_parents_fate),
        CASE(a_child_that_cannot_be_made_leaves_its_parent_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
