/* The world option that gives wide rows larger chunks. */
#include "support/shorthand.h"

enum { COUNT = 2000 };
static shoal_entity wide[COUNT], narrow[COUNT];

typedef struct Wide {
    char bytes[200];
} Wide;

static shoal_world *open_with_rows(Fixture *fixture, uint32_t rows) {
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){.world.chunk_rows = rows});
    SPAWN(world, COUNT, wide, PLAIN(SHOAL_COMPONENT(world, Wide)));
    SPAWN(world, COUNT, narrow, PLAIN(POSITION));
    return world;
}

TEST(only_rows_that_are_too_wide_get_larger_chunks) {
    world = open_with_rows(fixture, 0);
    const shoal_chunk_info usual = chunk_of(world, narrow[0]);
    assert_in_range(chunk_of(world, wide[0]).capacity, 70, 77);
    world = open_with_rows(fixture, 256);
    assert_in_range(chunk_of(world, wide[0]).capacity, 256, 511);
    assert_int_equal(chunk_of(world, narrow[0]).capacity, usual.capacity);
    assert_scores(world, wide, COUNT);
}

TEST(a_save_keeps_its_chunks_in_a_world_alike_and_its_entities_in_any) {
    world = open_with_rows(fixture, 256);
    const uint64_t hash = shoal_world_hash(world);
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &bytes}));
    const shoal_load_desc source = {.bytes = bytes.data, .size = bytes.size};
    shoal_file_info info;
    assert_ok(shoal_file_read_info(world, &source, &info, NULL, 0));
    assert_int_equal(info.chunk_rows, 256);
    for (uint32_t rows = 0; rows <= 1024; rows += 256) {
        Fixture other;
        shoal_world *target = fixture_open(&other, (FixtureOptions){.world.chunk_rows = rows});
        SHOAL_COMPONENT(target, Wide);
        shoal_load_result result;
        assert_ok(shoal_snapshot_load(target, &source, &result));
        assert_int_equal(result.exact, rows == 256);
        if (result.exact) assert_int_equal(shoal_world_hash(target), hash);
        assert_scores(target, wide, COUNT);
        fixture_close(&other);
    }
    shoal_bytes_free(&bytes);
}

TEST(too_many_rows_are_refused) {
    Fixture other;
    const shoal_world_desc desc =
        fixture_prepare(&other, (FixtureOptions){.world.chunk_rows = 1025});
    assert_null(shoal_world_create(&desc));
    assert_logged(&other.errors, SHOAL_ERROR_LIMIT);
    assert_log_mentions(&other.errors, "chunk_rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(only_rows_that_are_too_wide_get_larger_chunks),
        CASE(a_save_keeps_its_chunks_in_a_world_alike_and_its_entities_in_any),
        CASE(too_many_rows_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
