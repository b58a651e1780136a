/* Snapshots that go to another world, and the bytes that they are. */
#include "saves.h"

#include <string.h>

TEST(every_kind_of_component_reaches_another_world) {
    const uint32_t sizes[] = {0, 1, 127, 128, 129, MOST_ROWS};
    shoal_world *other = open_second();
    for (uint32_t i = 0; i < LENGTH(sizes); i++) {
        world = open_linked(fixture, (shoal_world_desc){0});
        fill_sample(world, sizes[i]);
        const shoal_load_desc *save = snapshot_of(world);
        const shoal_load_result result = load_snapshot(other, save);
        assert_true(result.exact && !result.migrated_types && !result.skipped_types);
        assert_int_equal(result.entity_count, ROWS + sizes[i]);
        assert_int_equal(shoal_world_hash(other), shoal_world_hash(world));
        assert_saves_as(other, save);
        assert_ok(shoal_world_trim(other));
        assert_whole_sample(other, sizes[i]);
    }
}

TEST(two_worlds_go_on_alike_after_an_archetype_was_emptied) {
    shoal_world *other = open_second();
    CREATE(other, PLAIN(SCORE), PLAIN(TILE), NUMBER(TEAM, 4));
    fill_sample(world, 300);
    for (uint32_t seed = 0; seed < 8; seed++) {
        assert_ok(shoal_bulk_destroy(world, shoal_matching(QUERY(world, shoal_reads(BLUE)))));
        load_snapshot(other, snapshot_of(world));
        assert_int_equal(churn(other, seed), churn(world, seed));
        churn(other, 99);
    }
}

TEST(saving_leaves_the_world_untouched) {
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    fill_sample(world, 40);
    const uint32_t unseen = shoal_query_count(world, changed);
    const uint64_t hash = shoal_world_hash(world);
    const shoal_load_desc *save = snapshot_of(world);
    scene_of(world, shoal_matching(changed));
    assert_saves_as(world, save);
    assert_int_equal(shoal_world_hash(world), hash);
    assert_int_equal(walk(world, changed, NULL), unseen);
    snapshot_of(world);
    assert_int_equal(walk(world, changed, NULL), 0);
    assert_whole_sample(world, 40);
}

static shoal_world *open_reversed(shoal_world *model) {
    shoal_world *world = fixture_reopen(&second, (FixtureOptions){.bare = true});
    for (shoal_component type = PING; type.id >= POSITION.id; type.id--) {
        shoal_component_create(world, shoal_inspect_component(model, type));
    }
    return world;
}

static void use_ids_of(shoal_world *world) {
    register_common_types(world);
    register_links(world);
}

TEST(the_order_of_registration_matters_to_neither_bytes_nor_loading) {
    fill_sample(world, 300);
    const shoal_load_desc *save = snapshot_of(world);
    const shoal_load_desc *scene = scene_of(world, shoal_subtree(sample[ROOT]));
    const uint64_t next = churn(world, 1);
    shoal_world *other = open_reversed(world);
    use_ids_of(other);
    fill_sample(other, 300);
    assert_saves_as(other, save);
    assert_same_bytes(scene_of(other, shoal_subtree(sample[ROOT])), scene);
    assert_true(load_snapshot(other, save).exact);
    assert_whole_sample(other, 300);
    assert_int_equal(churn(other, 1), next);
    assert_sample_instance(other, load_scene(other, scene).instance, 300);
}

TEST(other_chunk_sizes_load_but_not_exactly) {
    fill_sample(world, MOST_ROWS);
    shoal_world *large = open_linked(&second, (shoal_world_desc){.chunk_bytes = 256 * 1024});
    assert_false(load_snapshot(large, snapshot_of(world)).exact);
    assert_whole_sample(large, MOST_ROWS);
    assert_ok(shoal_world_compact(large));
    assert_false(load_snapshot(world, snapshot_of(large)).exact);
    assert_whole_sample(world, MOST_ROWS);
    const shoal_load_result result =
        load_scene(world, scene_of(large, shoal_subtree(sample[ROOT])));
    assert_true(result.exact);
    assert_sample_instance(world, result.instance, MOST_ROWS);
}

TEST(each_chunk_keeps_its_value_even_when_it_is_split) {
    static shoal_entity cells[20000];
    static Number tiles[LENGTH(cells)];
    world = open_linked(fixture, (shoal_world_desc){.chunk_bytes = 64 * 1024});
    SPAWN(world, LENGTH(cells), cells, PLAIN(TILE));
    for (uint32_t i = 0; i < LENGTH(cells); i++)
        assert_ok(shoal_set(world, cells[i], NUMBER(TILE, i)));
    for (uint32_t i = 0; i < LENGTH(cells); i++) tiles[i] = number_of(world, cells[i], TILE);
    assert_int_not_equal(tiles[0], tiles[LENGTH(cells) - 1]);
    const shoal_load_desc *save = snapshot_of(world);
    for (uint32_t size = 16; size <= 256; size *= 4) {
        world = open_linked(fixture, (shoal_world_desc){.chunk_bytes = size * 1024});
        load_snapshot(world, save);
        for (uint32_t i = 0; i < LENGTH(cells); i++) assert_number(world, cells[i], TILE, tiles[i]);
    }
}

TEST(large_and_aligned_values_come_back) {
    static char large[100000];
    const shoal_component_desc desc = {.name = "Large", .size = 99840, .alignment = 256};
    memset(large, 7, sizeof large);
    const shoal_component type = shoal_component_create(world, &desc);
    shoal_entity entities[3];
    SPAWN(world, 3, entities, (shoal_value){type, desc.size, large});
    shoal_world *other = open_second();
    shoal_component_create(other, &desc);
    load_snapshot(other, snapshot_of(world));
    for (uint32_t i = 0; i < 3; i++) {
        const void *value = shoal_get(other, entities[i], type, desc.size);
        assert_int_equal((uintptr_t)value % 256, 0);
        assert_memory_equal(value, large, desc.size);
    }
}

TEST(only_blobs_that_are_referred_to_are_saved_and_nobody_holds_them) {
    shoal_blob_create(world, "spare", 5);
    const shoal_entity entity = CREATE(world, LINK(TARGET, .art = loose_blob(world, "used")));
    shoal_world *other = open_second();
    const shoal_blob held = shoal_blob_create(other, "held", 5);
    load_snapshot(other, snapshot_of(world));
    assert_int_equal(world_info(other).blob_count, 2);
    assert_ok(shoal_destroy(other, entity));
    assert_ok(shoal_world_trim(other));
    assert_int_equal(world_info(other).blob_count, 1);
    assert_blob(other, held, "held");
}

static void count_rows(const shoal_batch *batch, void *context) {
    *(uint32_t *)context += batch->count;
}

/* Watchers 0 and 1 have the same terms; `flip` is the one that is made first. */
static void add_watchers(shoal_world *world, uint32_t flip, uint32_t *seen, shoal_system *groups) {
    const char *const names[2][2] = {{"one", "watch one"}, {"two", "watch two"}};
    for (uint32_t turn = 0; turn < 2; turn++) {
        const uint32_t i = turn ^ flip;
        groups[i] = shoal_group_create(world, &(shoal_group_desc){.name = names[i][0]});
        shoal_system_create(world, &(shoal_system_desc){names[i][1],
                                                        count_rows,
                                                        &seen[i],
                                                        {{shoal_changed(shoal_reads(SCORE))}},
                                                        .place = {groups[i]}});
    }
}

TEST(systems_and_groups_are_matched_by_name) {
    uint32_t seen[2] = {0};
    shoal_system groups[2];
    add_watchers(world, 0, seen, groups);
    CREATE(world, PLAIN(SCORE));
    assert_ok(shoal_group_run(world, groups[0], 2));
    shoal_world *other = open_second();
    add_watchers(other, 1, seen, groups);
    load_snapshot(other, snapshot_of(world));
    assert_true(shoal_group_clock(other, groups[0]).time == 2);
    assert_int_equal(shoal_group_clock(other, groups[1]).tick, 0);
    seen[0] = 0;
    assert_ok(shoal_world_update(other, 1));
    assert_true(seen[0] == 0 && seen[1] == 1);
}

TEST(other_queries_are_matched_by_terms_and_order) {
    const shoal_term score = shoal_changed(shoal_reads(SCORE));
    const shoal_term health = shoal_changed(shoal_reads(HEALTH));
    CREATE(world, PLAIN(SCORE), PLAIN(HEALTH));
    QUERY(world, score);
    assert_int_equal(walk(world, QUERY(world, score), NULL), 1);
    assert_int_equal(walk(world, QUERY(world, health), NULL), 1);
    shoal_world *other = open_second();
    const shoal_query queries[] = {QUERY(other, health), QUERY(other, shoal_reads(RED))};
    const shoal_query unwalked = QUERY(other, score), walked = QUERY(other, score);
    load_snapshot(other, snapshot_of(world));
    assert_int_equal(walk(other, queries[0], NULL), 0);
    assert_int_equal(walk(other, unwalked, NULL), 1);
    assert_int_equal(walk(other, walked, NULL), 0);
}

TEST(bytes_are_reused_outside_the_cap_and_outlive_their_world) {
    enum { CAP = 4 << 20 };
    static char metadata[2 * CAP];
    TestAllocator allocator = {0};
    shoal_world *capped = shoal_world_create(
        &(shoal_world_desc){.memory_cap = CAP, .allocator = test_allocator_hooks(&allocator)});
    const shoal_entity entity = shoal_create(capped, NULL, 0);
    shoal_bytes bytes = {0};
    assert_ok(
        shoal_snapshot_save(capped, &(shoal_save_desc){NULL, &bytes, metadata, sizeof metadata}));
    const shoal_bytes first = bytes;
    assert_ok(shoal_snapshot_save(capped, &(shoal_save_desc){.bytes = &bytes}));
    assert_true(bytes.data == first.data && bytes.size < first.size);
    assert_ok(shoal_world_destroy(capped));
    assert_int_equal(allocator.blocks, 1);
    load_snapshot(world, &(shoal_load_desc){.bytes = bytes.data, .size = bytes.size});
    assert_true(shoal_alive(world, entity));
    shoal_bytes_free(&bytes);
    assert_true(!bytes.data && !bytes.size);
    shoal_bytes_free(&bytes);
    assert_all_freed(&allocator);
}

TEST(bytes_load_from_any_address) {
    fill_sample(world, 20);
    const shoal_load_desc *save = snapshot_of(world);
    char *room = test_malloc(save->size + 1);
    shoal_world *other = open_second();
    load_snapshot(other, &(shoal_load_desc){.bytes = memcpy(room + 1, save->bytes, save->size),
                                            .size = save->size});
    test_free(room);
    assert_whole_sample(other, 20);
}

TEST(a_world_without_the_games_code_registers_the_types_of_a_save) {
    fill_sample(world, 20);
    const shoal_load_desc *save = snapshot_of(world);
    shoal_world *tool = fixture_open(&second, (FixtureOptions){.bare = true});
    assert_ok(shoal_file_register_types(tool, save));
    assert_int_equal(world_info(tool).entity_count, 0);
    assert_ok(shoal_file_register_types(tool, save));
    assert_true(load_snapshot(tool, save).exact);
    assert_int_equal(shoal_world_hash(tool), shoal_world_hash(world));
    assert_saves_as(tool, save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(every_kind_of_component_reaches_another_world),
        SAVE_CASE(two_worlds_go_on_alike_after_an_archetype_was_emptied),
        SAVE_CASE(saving_leaves_the_world_untouched),
        SAVE_CASE(the_order_of_registration_matters_to_neither_bytes_nor_loading),
        SAVE_CASE(other_chunk_sizes_load_but_not_exactly),
        SAVE_CASE(each_chunk_keeps_its_value_even_when_it_is_split),
        SAVE_CASE(large_and_aligned_values_come_back),
        SAVE_CASE(only_blobs_that_are_referred_to_are_saved_and_nobody_holds_them),
        SAVE_CASE(systems_and_groups_are_matched_by_name),
        SAVE_CASE(other_queries_are_matched_by_terms_and_order),
        SAVE_CASE(bytes_are_reused_outside_the_cap_and_outlive_their_world),
        SAVE_CASE(bytes_load_from_any_address),
        SAVE_CASE(a_world_without_the_games_code_registers_the_types_of_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
