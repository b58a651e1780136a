/* Running out of memory at every point of each call on trees, buffers and blobs. */
#include "trees.h"

enum { ROWS = 300, COPIES = 40, ITEMS = 40, WIDE = 5000 };
static shoal_entity tree[TREE_SIZE], rows[ROWS];
static shoal_component links, owner;
static shoal_commands *commands;
static const Link items[WIDE];

static shoal_world *open_scene(Fixture *fixture) {
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){0});
    links = link_type(world, "Links", SHOAL_BUFFER);
    owner = link_type(world, "Owner", SHOAL_SHARED);
    grow_tree(world, tree, PLAIN(SHIELD));
    assert_ok(shoal_add(world, tree[2], SHOAL_ITEMS(links, items, ITEMS)));
    assert_ok(shoal_add(world, tree[3], LINK(owner, tree[0])));
    for (uint32_t i = 0; i < ROWS; i++) rows[i] = CREATE(world, NUMBER(TEAM, i % 3));
    commands = shoal_commands_create(world);
    assert_ok(shoal_defer_instantiate(commands, tree[0], &(shoal_spawn_desc){.count = COPIES}));
    assert_ok(shoal_world_trim(world));
    return world;
}

static shoal_status status_of(uint64_t handle) {
    return handle ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY;
}

static shoal_blob build_blob(shoal_world *world) {
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(shoal_blob_array));
    shoal_blob_array *names =
        SHOAL_BLOB_ADD_ARRAY(builder, shoal_blob_array, shoal_blob_root(builder), WIDE);
    if (names) shoal_blob_add_text(builder, &names[WIDE - 1], "last");
    return shoal_blob_finish(world, builder);
}

enum { CALLS = 16 };

static shoal_status attempt(shoal_world *world, uint32_t call) {
    const shoal_value filled = SHOAL_ITEMS(links, items, ITEMS);
    const shoal_value wide = SHOAL_ITEMS(links, items, WIDE);
    const shoal_targets some = shoal_listed(rows + 1, ITEMS);
    shoal_buffer buffer = SHOAL_MODIFY_BUFFER(world, Link, tree[2], links);
    switch (call) {
    case 0: return shoal_set_parent(world, rows[0], rows[1]);
    case 1: return shoal_bulk_set_parent(world, shoal_listed(rows + 1, ROWS - 1), rows[0]);
    case 2: return shoal_bulk_add(world, shoal_subtree(tree[0]), PLAIN(shoal_disabled_tag()));
    case 3: return shoal_instantiate(world, tree[0], &(shoal_spawn_desc){.count = COPIES});
    case 4: return shoal_commands_play(world, commands);
    case 5: return status_of(shoal_create(world, &wide, 1).generation);
    case 6: return shoal_spawn(world, &(shoal_spawn_desc){COPIES, {wide}});
    case 7: return shoal_add(world, rows[0], filled);
    case 8: return shoal_set(world, tree[2], wide);
    case 9: return shoal_bulk_add(world, some, wide);
    case 10: return shoal_bulk_set(world, shoal_listed(&tree[2], 1), wide);
    case 11: return shoal_buffer_resize(&buffer, WIDE);
    case 12: return SHOAL_BUFFER_APPEND(&buffer, items, WIDE);
    case 13: return status_of(shoal_blob_create(world, items, sizeof items).id);
    case 14: return shoal_bulk_destroy(world, shoal_listed(tree + 1, 2));
    default: return status_of(build_blob(world).id);
    }
}

static uint64_t state_of(shoal_world *world) {
    assert_ok(shoal_world_validate(world));
    return shoal_world_hash(world) + world_info(world).blob_count;
}

/* Returns whether the call was refused. */
static bool starve(Fixture *fixture, uint32_t call, uint32_t granted, uint64_t expected) {
    shoal_world *world = open_scene(fixture);
    const uint64_t before = state_of(world);
    test_allocator_fail_after(&fixture->allocator, granted);
    const shoal_status status = attempt(world, call);
    test_allocator_recover(&fixture->allocator);
    if (status != SHOAL_OK) {
        assert_fails(status, SHOAL_ERROR_OUT_OF_MEMORY);
        if (state_of(world) != before) fail_msg("Call %u broke off after %u grants", call, granted);
        assert_ok(attempt(world, call));
    }
    if (state_of(world) != expected) fail_msg("Call %u differs after %u grants", call, granted);
    return status != SHOAL_OK;
}

TEST(each_call_is_refused_whole_and_can_be_repeated) {
    for (uint32_t call = 0; call < CALLS; call++) {
        world = open_scene(fixture);
        assert_ok(attempt(world, call));
        const uint64_t expected = state_of(world);
        uint32_t granted = 0;
        while (starve(fixture, call, granted, expected)) granted++;
        if (!granted) fail_msg("Call %u was never refused", call);
    }
}

TEST(destroying_a_tree_needs_no_memory) {
    world = open_scene(fixture);
    test_allocator_fail_after(&fixture->allocator, 0);
    assert_ok(shoal_destroy(world, tree[0]));
    test_allocator_recover(&fixture->allocator);
    for (uint32_t i = 0; i < LENGTH(tree); i++) assert_false(shoal_alive(world, tree[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_call_is_refused_whole_and_can_be_repeated),
        CASE(destroying_a_tree_needs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
