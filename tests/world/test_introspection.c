/* What a world tells of itself, and the damage that its audit finds. */
#include "support/shorthand.h"

enum { COUNT = 3000 };
static shoal_entity entities[COUNT], found[COUNT];

TEST(totals_add_up) {
    SPAWN(world, COUNT, entities, PLAIN(POSITION), NUMBER(TEAM, 1));
    SPAWN(world, 5, NULL, PLAIN(POSITION), NUMBER(TEAM, 2));
    SPAWN(world, 7, NULL, PLAIN(RED));
    const shoal_world_info info = world_info(world);
    assert_int_equal(info.entity_count, COUNT + 12);
    assert_int_equal(info.component_count, AWAKE.id);
    assert_int_equal(info.partition_count, 3);
    assert_int_equal(info.shared_value_count, 2);
    assert_int_equal(info.row_bytes, (COUNT + 5) * 24 + 7 * 12);
    assert_true(info.record_bytes >= info.entity_count * 12);
    assert_true(info.chunk_bytes + info.record_bytes + info.free_bytes <= info.bytes);
    size_t chunks = 0, bytes = 0;
    for (uint32_t i = 0; i < info.archetype_count; i++) {
        shoal_archetype_info archetype;
        assert_ok(shoal_inspect_archetype(world, i, &archetype));
        chunks += archetype.chunk_count;
        bytes += archetype.chunk_bytes;
        assert_true(archetype.utilisation >= 0 && archetype.utilisation <= 1);
    }
    assert_int_equal(chunks, info.chunk_count);
    assert_int_equal(bytes, info.chunk_bytes);
}

TEST(an_archetype_lists_its_types_and_its_fill) {
    SPAWN(world, COUNT, entities, PLAIN(RED), NUMBER(TEAM, 1));
    const shoal_archetype_info info = archetype_info(world, entities[0]);
    assert_int_equal(info.component_count, 3);
    for (uint32_t i = 0; i < 3; i++) assert_true(shoal_has(world, entities[0], info.components[i]));
    assert_int_equal(info.entity_count, COUNT);
    assert_int_equal(info.row_size, sizeof(shoal_entity) + sizeof(Number));
    assert_int_equal(info.chunk_capacity, chunk_of(world, entities[0]).capacity);
    assert_float_equal(info.utilisation, COUNT * 12.0f / (float)info.chunk_bytes, 1e-4f);
}

TEST(chunks_are_listed_in_iteration_order_a_page_at_a_time) {
    for (uint32_t i = 0; i < COUNT; i++)
        entities[i] = CREATE(world, PLAIN(POSITION), NUMBER(TEAM, i % 3));
    assert_int_equal(walk(world, EVERYTHING(world), found), COUNT);
    const uint32_t archetype = chunk_of(world, entities[0]).archetype;
    shoal_chunk_info chunk;
    uint32_t rows = 0;
    for (uint32_t first = 0; shoal_inspect_chunks(world, archetype, first, &chunk, 1); first++) {
        assert_memory_equal(chunk.entities, found + rows, chunk.count * sizeof *found);
        rows += chunk.count;
        assert_int_equal(chunk_of(world, found[rows - 1]).id, chunk.id);
        assert_int_equal(row_of(world, found[rows - 1]), chunk.count - 1);
    }
    assert_int_equal(rows, COUNT);
}

TEST(bad_requests_are_refused) {
    const uint32_t beyond = world_info(world).archetype_count;
    shoal_archetype_info archetype;
    shoal_chunk_info chunk;
    assert_fails(shoal_inspect_world(world, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_inspect_archetype(world, beyond, &archetype), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(shoal_inspect_chunks(world, beyond, 0, &chunk, 1), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_inspect_entity(world, (shoal_entity){0}, &chunk, NULL),
                 SHOAL_ERROR_DEAD_ENTITY);
}

TEST(validation_finds_an_overwritten_handle) {
    SPAWN(world, COUNT, entities, NOTHING);
    shoal_entity *handle = (shoal_entity *)chunk_of(world, entities[0]).entities + 5;
    const shoal_entity right = *handle;
    const shoal_entity wrong[] = {{0},
                                  {right.index, right.generation + 1},
                                  entities[6],
                                  entities[COUNT - 1],
                                  {UINT32_MAX, 1}};
    for (uint32_t i = 0; i < LENGTH(wrong); i++) {
        *handle = wrong[i];
        assert_fails(shoal_world_validate(world), SHOAL_ERROR_CORRUPT);
    }
    *handle = right;
}

TEST(validation_finds_an_overwritten_shared_value) {
    Number *team = (Number *)SHOAL_GET(world, Number, CREATE(world, NUMBER(TEAM, 1)), TEAM);
    *team = 2;
    assert_fails(shoal_world_validate(world), SHOAL_ERROR_CORRUPT);
    *team = 1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(totals_add_up),
        CASE(an_archetype_lists_its_types_and_its_fill),
        CASE(chunks_are_listed_in_iteration_order_a_page_at_a_time),
        CASE(bad_requests_are_refused),
        CASE(validation_finds_an_overwritten_handle),
        CASE(validation_finds_an_overwritten_shared_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
