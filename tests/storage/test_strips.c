/* Many alike chunks lie in strips, where each column runs on from one chunk into the next. */
#include "support/shorthand.h"

enum { MANY = 400000 };
static shoal_entity entities[MANY];

/* The share, in percent, of chunks whose scores start where the last chunk's end. */
static uint32_t share_adjoining(shoal_world *world) {
    uint32_t chunks = 0, adjoining = 0;
    uintptr_t end = 0;
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_reads(SCORE)));
    for (; shoal_batch_next(batch); chunks++) {
        const Number *scores = SHOAL_READ(batch, Number, 0);
        adjoining += (uintptr_t)scores - end < 64;
        end = (uintptr_t)(scores + batch->count);
    }
    return 100 * adjoining / chunks;
}

static void assert_in_strips(shoal_world *world) {
    assert_in_range(share_adjoining(world), 60, 97);
    assert_scores(world, entities, MANY);
    assert_ok(shoal_world_validate(world));
}

TEST(columns_adjoin_through_tagging_loading_and_restoring) {
    SPAWN(world, MANY, entities, PLAIN(POSITION), PLAIN(SHIELD));
    assert_in_strips(world);
    assert_ok(shoal_bulk_add(world, shoal_matching(EVERYTHING(world)), PLAIN(AWAKE)));
    assert_ok(shoal_bulk_add(world, shoal_matching(EVERYTHING(world)), NUMBER(TEAM, 1)));
    assert_in_strips(world);

    const uint64_t hash = shoal_world_hash(world);
    shoal_bytes saved = {0};
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &saved}));
    assert_ok(shoal_snapshot_load(
        world, &(shoal_load_desc){.bytes = saved.data, .size = saved.size}, NULL));
    shoal_bytes_free(&saved);
    assert_in_strips(world);

    const shoal_checkpoint kept = shoal_checkpoint_create(world);
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_checkpoint_restore(world, kept));
    assert_in_strips(world);
    assert_int_equal(shoal_world_hash(world), hash);
}

TEST(a_restore_leaves_written_chunks_where_they_lie) {
    SPAWN(world, MANY, entities, PLAIN(POSITION), PLAIN(SHIELD));
    const uint64_t hash = shoal_world_hash(world);
    const shoal_checkpoint kept = shoal_checkpoint_create(world);
    const Number *before = SHOAL_GET(world, Number, entities[MANY / 2], SCORE);
    for (uint32_t i = 0; i < MANY; i += 1000) {
        assert_ok(shoal_enable(world, entities[i + 1], SHIELD, false));
        assert_ok(shoal_destroy(world, entities[i]));
    }
    assert_ok(shoal_checkpoint_restore(world, kept));
    assert_ptr_equal(SHOAL_GET(world, Number, entities[MANY / 2], SCORE), before);
    assert_in_strips(world);
    assert_int_equal(shoal_world_hash(world), hash);
}

TEST(a_small_world_and_the_largest_chunks_have_strips_too) {
    SPAWN(world, MANY / 10, NULL, PLAIN(POSITION));
    assert_in_range(share_adjoining(world), 90, 97);
    world = fixture_reopen(fixture, (FixtureOptions){.world = {.chunk_bytes = 256 << 10}});
    SPAWN(world, MANY, entities, PLAIN(POSITION));
    assert_in_strips(world);
}

TEST(archetypes_with_other_columns_never_overlap) {
    for (uint32_t bytes = 16 << 10; bytes <= 256 << 10; bytes *= 4) {
        world = fixture_reopen(fixture, (FixtureOptions){.world = {.chunk_bytes = bytes}});
        const shoal_component wide = shoal_component_create(
            world, &(shoal_component_desc){.name = "Wide", .size = 256, .alignment = 256});
        SPAWN(world, MANY, entities, PLAIN(RED));
        const shoal_value extras[] = {PLAIN(POSITION), PLAIN(HEALTH), PLAIN(wide), PLAIN(VELOCITY)};
        for (uint32_t i = 0; i < MANY / 2; i++) {
            if (i % 4 != 2 || i % 16 == 2) assert_ok(shoal_add(world, entities[i], extras[i % 4]));
        }
        assert_ok(shoal_world_compact(world));
        assert_scores(world, entities, MANY);
        assert_ok(shoal_world_validate(world));
    }
}

TEST(freed_slots_are_used_again_and_a_trim_frees_the_strips) {
    const size_t empty = world_info(world).bytes;
    SPAWN(world, MANY, entities, PLAIN(POSITION));
    const size_t full = world_info(world).bytes;
    for (uint32_t i = 0; i < MANY; i++) {
        if (i / 3000 % 2) assert_ok(shoal_destroy(world, entities[i]));
    }
    SPAWN(world, MANY - world_info(world).entity_count, NULL, PLAIN(POSITION));
    assert_int_equal(world_info(world).bytes, full);
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_world_trim(world));
    assert_in_range(world_info(world).bytes, 0, empty + full / 100);
}

TEST(single_blocks_fill_the_gaps_between_strips) {
    world = shoal_world_create(NULL); /* Its allocator gives later slabs lower addresses. */
    register_common_types(world);
    const shoal_component wide =
        shoal_component_create(world, &(shoal_component_desc){.name = "Wide", .size = 400});
    for (uint32_t i = 0; i < 200; i++) SPAWN(world, 1000, NULL, PLAIN(wide));
    const size_t unused = world_info(world).free_bytes;
    shoal_world_destroy(world);
    assert_in_range(unused, 0, 5 << 19);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(single_blocks_fill_the_gaps_between_strips),
        CASE(columns_adjoin_through_tagging_loading_and_restoring),
        CASE(a_restore_leaves_written_chunks_where_they_lie),
        CASE(a_small_world_and_the_largest_chunks_have_strips_too),
        CASE(archetypes_with_other_columns_never_overlap),
        CASE(freed_slots_are_used_again_and_a_trim_frees_the_strips)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
