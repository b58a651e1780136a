/* The allocator hook, the cap, trimming, and running out of memory at every point of every call. */
#include "support/shorthand.h"

enum { MANY = 100000, SOME = 5000, CAP = 1 << 20 };
static shoal_entity entities[MANY];

TEST(the_world_accounts_for_every_byte_it_holds) {
    for (uint32_t i = 0; i < 100; i++) SPAWN(world, 10 * i, entities, NUMBER(TEAM, i), PLAIN(AMMO));
    assert_ok(shoal_bulk_remove(world, shoal_matching(QUERY(world, shoal_reads(AMMO))), AMMO));
    assert_int_equal(world_info(world).bytes, fixture->allocator.bytes);
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_world_trim(world));
    assert_int_equal(world_info(world).bytes, fixture->allocator.bytes);
    assert_int_equal(world_info(world).peak_bytes, fixture->allocator.peak_bytes);
}

TEST(chunks_come_from_a_few_growing_slabs) {
    CREATE(world, PLAIN(SCORE));
    assert_in_range(world_info(world).chunk_bytes + world_info(world).free_bytes, 1, 64 * 1024);
    const size_t before = fixture->allocator.blocks;
    SPAWN(world, MANY, NULL, PLAIN(POSITION), PLAIN(VELOCITY));
    assert_true(fixture->allocator.blocks - before < world_info(world).chunk_count / 2);
    assert_true(world_info(world).free_bytes <= 2 << 20);
}

TEST(steady_churn_takes_no_more_memory) {
    size_t settled = 0;
    for (uint32_t round = 0; round < 20; round++) {
        for (uint32_t i = 0; i < 300; i++)
            entities[i] = CREATE(world, NUMBER(TEAM, round * 300 + i));
        assert_ok(shoal_bulk_add(world, shoal_listed(entities, 300), PLAIN(SHIELD)));
        assert_ok(shoal_bulk_destroy(world, shoal_listed(entities, 300)));
        if (round == 2) settled = fixture->allocator.bytes;
    }
    assert_int_equal(fixture->allocator.bytes, settled);
}

TEST(a_trim_gives_back_slabs_archetypes_and_records) {
    const size_t empty = fixture->allocator.bytes;
    SPAWN(world, MANY, entities, PLAIN(POSITION));
    assert_ok(shoal_bulk_add(world, shoal_listed(entities, MANY), PLAIN(RED)));
    const shoal_world_info full = world_info(world);
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_world_trim(world));
    const shoal_world_info trimmed = world_info(world);
    assert_in_range(trimmed.archetype_count, 0, 1);
    assert_int_equal(trimmed.free_bytes, 0);
    assert_true(trimmed.record_bytes < full.record_bytes / 10);
    assert_true(trimmed.bytes < empty + full.bytes / 20);
}

TEST(a_trim_moves_no_row_and_leaves_edges_and_queries_working) {
    const shoal_query red = QUERY(world, shoal_reads(RED));
    SPAWN(world, SOME, entities, NOTHING);
    for (uint32_t round = 0; round < 3; round++) {
        assert_ok(shoal_add(world, entities[0], PLAIN(RED)));
        assert_int_equal(walk(world, red, NULL), 1);
        assert_ok(shoal_remove(world, entities[0], RED));
        const Number *score = SHOAL_GET(world, Number, entities[0], SCORE);
        assert_ok(shoal_world_trim(world));
        assert_ptr_equal(SHOAL_GET(world, Number, entities[0], SCORE), score);
        CREATE(world, PLAIN(BLUE));
        assert_int_equal(walk(world, red, NULL), 0);
    }
}

TEST(the_cap_is_never_passed_and_freed_room_is_used_again) {
    world = fixture_reopen(fixture, (FixtureOptions){.world.memory_cap = CAP});
    assert_fails(shoal_spawn(world, &(shoal_spawn_desc){MANY, {PLAIN(POSITION)}}),
                 SHOAL_ERROR_OUT_OF_MEMORY);
    uint32_t count = 0;
    while (count < MANY &&
           (entities[count] = shoal_create(world, &NUMBER(SCORE, count), 1)).generation)
        count++;
    assert_reported(SHOAL_ERROR_OUT_OF_MEMORY);
    assert_in_range(count, CAP / 24 / 2, CAP / 24);
    assert_true(fixture->allocator.peak_bytes <= CAP);
    assert_scores(world, entities, count);
    for (uint32_t i = 0; i < SOME; i++) assert_ok(shoal_destroy(world, entities[i]));
    for (uint32_t i = 0; i < SOME; i++) CREATE(world, PLAIN(SCORE));
}

TEST(a_bulk_move_that_hits_the_cap_leaves_room_for_smaller_calls) {
    world = fixture_reopen(fixture, (FixtureOptions){.world.memory_cap = CAP});
    const shoal_component wide =
        shoal_component_create(world, &(shoal_component_desc){"Wide", .size = 1000});
    SPAWN(world, SOME, entities, NOTHING);
    assert_fails(shoal_bulk_add(world, shoal_listed(entities, SOME), PLAIN(wide)),
                 SHOAL_ERROR_OUT_OF_MEMORY);
    for (uint32_t i = 0; i < 1000; i++) assert_ok(shoal_add(world, entities[i], NUMBER(TEAM, i)));
    assert_scores(world, entities, SOME);
}

static shoal_query scored;

static shoal_status status_of(uint32_t handle) {
    return handle ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY;
}

enum { CALLS = 11 };

static shoal_status make_call(shoal_world *world, uint32_t call) {
    const shoal_value values[] = {NUMBER(TEAM, 77), PLAIN(TILE), PLAIN(AMMO)};
    const shoal_field fields[] = {{"whole", 0, 8, SHOAL_F64}, {0}};
    switch (call) {
    case 0: return status_of(shoal_create(world, values, LENGTH(values)).generation);
    case 1:
        return shoal_spawn(world, &(shoal_spawn_desc){20000, {values[0], values[1], values[2]}});
    case 2: return shoal_add(world, entities[0], NUMBER(LAYER, 5));
    case 3: return shoal_remove(world, entities[0], SHIELD);
    case 4: return shoal_bulk_add(world, shoal_matching(scored), PLAIN(POSITION));
    case 5: return shoal_bulk_add(world, shoal_listed(entities + 1, SOME - 2), PLAIN(VELOCITY));
    case 6: return shoal_bulk_add(world, shoal_matching(scored), PLAIN(AWAKE));
    case 7: return shoal_bulk_remove(world, shoal_matching(scored), SHIELD);
    case 8: return shoal_bulk_set(world, shoal_listed(entities + 1, SOME - 2), values[0]);
    case 9: return status_of(SHOAL_COMPONENT(world, double, .fields = fields).id);
    default:
        return status_of(
            shoal_query_create(world, &(shoal_query_desc){.filters = {values[0]}}).generation);
    }
}

static shoal_world *open_trimmed_world(Fixture *fixture) {
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){0});
    for (uint32_t i = 0; i < 2; i++)
        SPAWN(world, SOME / 2, entities + i * SOME / 2, NUMBER(TEAM, i), PLAIN(SHIELD));
    scored = QUERY(world, shoal_reads(SCORE));
    assert_ok(shoal_world_trim(world));
    return world;
}

TEST(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated) {
    for (uint32_t call = 0; call < CALLS; call++) {
        world = open_trimmed_world(fixture);
        const uint64_t before = shoal_world_hash(world);
        assert_ok(make_call(world, call));
        const uint64_t after = shoal_world_hash(world);
        shoal_status status = SHOAL_ERROR_OUT_OF_MEMORY;
        uint32_t granted = 0;
        for (; status != SHOAL_OK; granted++) {
            world = open_trimmed_world(fixture);
            test_allocator_fail_after(&fixture->allocator, granted);
            status = make_call(world, call);
            test_allocator_recover(&fixture->allocator);
            assert_reported(status);
            if (status != SHOAL_OK) {
                assert_int_equal(status, SHOAL_ERROR_OUT_OF_MEMORY);
                assert_ok(shoal_world_validate(world));
                assert_int_equal(shoal_world_hash(world), before);
                assert_ok(make_call(world, call));
            }
            assert_int_equal(shoal_world_hash(world), after);
        }
        assert_true(granted > 1);
    }
}

TEST(memory_can_be_given_back_when_none_is_to_be_had) {
    SPAWN(world, MANY, entities, PLAIN(RED));
    const size_t before = fixture->allocator.bytes;
    test_allocator_fail_after(&fixture->allocator, 0);
    assert_ok(shoal_destroy(world, entities[0]));
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_world_trim(world));
    assert_true(fixture->allocator.bytes < before / 4);
}

TEST(a_world_that_cannot_be_built_leaks_nothing) {
    fixture_close(fixture);
    uint32_t granted = 0;
    for (; !fixture->world; granted++) {
        const shoal_world_desc desc =
            fixture_prepare(fixture, (FixtureOptions){.world.workers = 3});
        test_allocator_fail_after(&fixture->allocator, granted);
        fixture->world = shoal_world_create(&desc);
        assert_reported(status_of(fixture->world != NULL));
        if (!fixture->world) assert_all_freed(&fixture->allocator);
    }
    assert_true(granted > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_world_accounts_for_every_byte_it_holds),
        CASE(chunks_come_from_a_few_growing_slabs),
        CASE(steady_churn_takes_no_more_memory),
        CASE(a_trim_gives_back_slabs_archetypes_and_records),
        CASE(a_trim_moves_no_row_and_leaves_edges_and_queries_working),
        CASE(the_cap_is_never_passed_and_freed_room_is_used_again),
        CASE(a_bulk_move_that_hits_the_cap_leaves_room_for_smaller_calls),
        CASE(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated),
        CASE(memory_can_be_given_back_when_none_is_to_be_had),
        CASE(a_world_that_cannot_be_built_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
