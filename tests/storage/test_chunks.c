/* Chunk sizes, growth, alignment and compaction. */
#include "support/shorthand.h"

#include <string.h>

enum { STANDARD = 16 * 1024, MANY = 30000 };
static shoal_entity entities[MANY];

static shoal_component sized_type(shoal_world *world, const char *name, shoal_kind kind,
                                  uint32_t size, uint32_t alignment) {
    return shoal_component_create(
        world, &(shoal_component_desc){name, .size = size, .alignment = alignment, .kind = kind});
}

TEST(a_partition_starts_small_and_doubles_to_the_standard_size) {
    uint32_t bytes = 0;
    for (uint32_t i = 0; bytes < STANDARD; i++) {
        entities[i] = CREATE(world, NUMBER(SCORE, i), PLAIN(POSITION));
        const shoal_chunk_info chunk = chunk_of(world, entities[0]);
        assert_int_equal(chunk.count, i + 1);
        if (chunk.bytes == bytes) continue;
        if (bytes) assert_int_equal(chunk.bytes, 2 * bytes);
        if (!bytes) assert_in_range(chunk.bytes, 24, 256);
        bytes = chunk.bytes;
        assert_scores(world, entities, i + 1);
    }
    assert_int_equal(bytes, STANDARD);
}

TEST(a_spawn_takes_the_smallest_class_that_fits) {
    for (uint32_t count = 8; count < 1300; count += count / 2) {
        SPAWN(world, count, entities, NUMBER(TEAM, count));
        const shoal_chunk_info chunk = chunk_of(world, entities[0]);
        assert_in_range(chunk.capacity, count, 2 * count + 16);
    }
}

TEST(a_group_of_four_costs_hundreds_of_bytes) {
    const size_t before = fixture->allocator.bytes;
    for (uint32_t i = 0; i < 5000; i++) SPAWN(world, 4, NULL, NUMBER(TEAM, i), PLAIN(POSITION));
    assert_in_range((fixture->allocator.bytes - before) / 5000, 100, 999);
}

TEST(only_data_takes_room_in_a_chunk_and_rows_have_no_cap) {
    const shoal_archetype_info plain = archetype_info(world, CREATE(world, PLAIN(SCORE)));
    const shoal_archetype_info labelled =
        archetype_info(world, CREATE(world, PLAIN(SCORE), PLAIN(RED), PLAIN(TEAM)));
    assert_int_equal(labelled.row_size, plain.row_size);
    assert_int_equal(labelled.chunk_capacity, plain.chunk_capacity);
    assert_int_equal(archetype_info(world, CREATE(world, PLAIN(RED))).chunk_capacity,
                     STANDARD / sizeof(shoal_entity));
}

TEST(a_world_option_raises_the_standard_size) {
    for (uint32_t bytes = STANDARD; bytes <= 256 * 1024; bytes *= 2) {
        world = fixture_reopen(fixture, (FixtureOptions){.world.chunk_bytes = bytes});
        SPAWN(world, MANY, entities, PLAIN(AWAKE));
        const shoal_chunk_info chunk = chunk_of(world, entities[0]);
        assert_int_equal(chunk.bytes, bytes);
        assert_in_range(chunk.count, bytes / 12 - 32, bytes / 12);
        assert_ok(shoal_enable(world, entities[chunk.count - 1], AWAKE, false));
        const shoal_query awake = QUERY(world, shoal_reads(AWAKE));
        assert_ok(shoal_bulk_add(world, shoal_matching(awake), PLAIN(HEALTH)));
        assert_int_equal(walk(world, awake, NULL), MANY - 1);
        assert_scores(world, entities, MANY);
    }
}

TEST(an_entity_too_wide_for_a_standard_chunk_gets_a_larger_one) {
    static uint8_t bytes[SHOAL_MAX_COMPONENT_SIZE];
    const uint32_t sizes[] = {STANDARD - 16, STANDARD - 8, STANDARD, 100000, sizeof bytes};
    for (uint32_t i = 0; i < LENGTH(sizes); i++) {
        const shoal_component wide =
            sized_type(world, (char[]){(char)('a' + i), 0}, SHOAL_DATA, sizes[i], 0);
        memset(bytes, (int)i + 1, sizes[i]);
        SPAWN(world, 3, entities, NOTHING);
        assert_ok(shoal_add(world, entities[0], (shoal_value){wide, sizes[i], bytes}));
        const shoal_targets all = shoal_listed(entities, 3);
        assert_ok(shoal_bulk_add(world, all, (shoal_value){wide, sizes[i], bytes}));
        assert_ok(shoal_bulk_add(world, all, PLAIN(POSITION)));
        assert_true(chunk_of(world, entities[0]).bytes > sizes[i]);
        for (uint32_t k = 0; k < 3; k++)
            assert_int_equal(memcmp(shoal_get(world, entities[k], wide, sizes[i]), bytes, sizes[i]),
                             0);
        assert_ok(shoal_remove(world, entities[1], wide));
        assert_scores(world, entities, 3);
    }
}

TEST(the_largest_values_can_be_shared_or_kept_by_a_chunk) {
    static uint8_t bytes[SHOAL_MAX_COMPONENT_SIZE];
    bytes[sizeof bytes - 1] = 9;
    for (shoal_kind kind = SHOAL_SHARED; kind <= SHOAL_CHUNK; kind++) {
        const shoal_component wide =
            sized_type(world, (char[]){(char)('a' + kind), 0}, kind, sizeof bytes, 0);
        SPAWN(world, 2, entities, {wide, sizeof bytes, bytes});
        assert_ok(shoal_add(world, entities[0], PLAIN(RED)));
        assert_int_equal(
            memcmp(shoal_get(world, entities[0], wide, sizeof bytes), bytes, sizeof bytes), 0);
    }
}

TEST(alignment_is_honoured_for_every_kind_and_size_class) {
    for (uint32_t size = 2; size <= SHOAL_MAX_ALIGNMENT; size *= 2) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        const shoal_component odd = sized_type(world, "Odd", SHOAL_DATA, 3, 1);
        const shoal_component odd_chunk = sized_type(world, "OddChunk", SHOAL_CHUNK, 3, 1);
        const shoal_component types[] = {sized_type(world, "Data", SHOAL_DATA, size, size),
                                         sized_type(world, "Shared", SHOAL_SHARED, size, size),
                                         sized_type(world, "Chunk", SHOAL_CHUNK, size, size)};
        for (uint32_t i = 0; i < 600; i++) {
            const shoal_entity entity =
                CREATE(world, PLAIN(odd), PLAIN(odd_chunk), PLAIN(AWAKE), PLAIN(types[0]),
                       PLAIN(types[1]), PLAIN(types[2]), NUMBER(TEAM, i < 10 ? i : 0));
            for (uint32_t k = 0; k < LENGTH(types); k++) {
                const void *value = shoal_get(world, entity, types[k], size);
                assert_true(value && (uintptr_t)value % size == 0);
            }
        }
        const shoal_component resource = sized_type(world, "Resource", SHOAL_RESOURCE, size, size);
        assert_int_equal((uintptr_t)shoal_resource_get(world, resource, size) % size, 0);
    }
}

TEST(columns_of_standard_chunks_start_on_a_cache_line) {
    const shoal_component odd = sized_type(world, "Odd", SHOAL_DATA, 3, 1);
    SPAWN(world, 2000, entities, PLAIN(odd), PLAIN(POSITION));
    assert_int_equal((uintptr_t)chunk_of(world, entities[0]).entities % 64, 0);
    assert_int_equal((uintptr_t)shoal_get(world, entities[0], odd, 3) % 64, 0);
    assert_int_equal((uintptr_t)SHOAL_GET(world, Position, entities[0], POSITION) % 64, 0);
    assert_int_equal((uintptr_t)SHOAL_GET(world, Number, entities[0], SCORE) % 64, 0);
}

static void keep_one_in(shoal_world *world, uint32_t step) {
    for (uint32_t i = 0; i < MANY; i++)
        if (i % step) assert_ok(shoal_destroy(world, entities[i]));
}

TEST(compacting_merges_sparse_chunks_and_shrinks_the_last) {
    SPAWN(world, MANY, entities, NUMBER(TEAM, 1));
    const shoal_entity outsider = CREATE(world, PLAIN(SCORE), NUMBER(TEAM, 2));
    keep_one_in(world, 20);
    assert_true(world_info(world).chunk_count > 20);
    assert_ok(shoal_world_compact(world));
    shoal_chunk_info chunks[4];
    assert_int_equal(shoal_inspect_chunks(world, chunk_of(world, outsider).archetype, 0, chunks, 4),
                     3);
    assert_int_equal(chunks[0].count, chunks[0].capacity);
    assert_true(chunks[1].count > chunks[1].capacity / 2);
    assert_int_equal(chunks[2].count, 1);
    for (uint32_t i = 0; i < MANY; i += 20) assert_number(world, entities[i], SCORE, i);
    const uint64_t hash = shoal_world_hash(world);
    assert_ok(shoal_world_compact(world));
    assert_int_equal(shoal_world_hash(world), hash);
}

TEST(compacting_leaves_chunks_with_chunk_components_apart) {
    SPAWN(world, MANY, entities, PLAIN(TILE));
    keep_one_in(world, 2000);
    for (uint32_t i = 0; i < MANY; i += 2000)
        assert_ok(shoal_set(world, entities[i], NUMBER(TILE, i)));
    assert_ok(shoal_world_compact(world));
    for (uint32_t i = 0; i < MANY; i += 2000) assert_number(world, entities[i], TILE, i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_partition_starts_small_and_doubles_to_the_standard_size),
        CASE(a_spawn_takes_the_smallest_class_that_fits),
        CASE(a_group_of_four_costs_hundreds_of_bytes),
        CASE(only_data_takes_room_in_a_chunk_and_rows_have_no_cap),
        CASE(a_world_option_raises_the_standard_size),
        CASE(an_entity_too_wide_for_a_standard_chunk_gets_a_larger_one),
        CASE(the_largest_values_can_be_shared_or_kept_by_a_chunk),
        CASE(alignment_is_honoured_for_every_kind_and_size_class),
        CASE(columns_of_standard_chunks_start_on_a_cache_line),
        CASE(compacting_merges_sparse_chunks_and_shrinks_the_last),
        CASE(compacting_leaves_chunks_with_chunk_components_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
