/* States that no test can reach through the public calls: old generations and inner damage. */
#include "support/shorthand.h"

#include "storage/chunk.h"
#include "world/world.h"

static shoal_entity create_with_generation(shoal_world *world, uint32_t generation) {
    shoal_entity entity = CREATE(world, PLAIN(SCORE));
    record *aged = record_at(&world->store.records, entity.index);
    aged->generation = entity.generation = generation;
    chunk_entities(chunk_at(&world->store, aged->chunk))[aged->row] = entity;
    assert_ok(shoal_world_validate(world));
    return entity;
}

TEST(a_slot_whose_generation_would_wrap_is_retired) {
    static shoal_entity later[3 * PAGE_RECORDS];
    for (uint32_t route = 0; route < 3; route++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        const shoal_entity old = create_with_generation(world, UINT32_MAX - 1);
        assert_ok(shoal_destroy(world, old));
        const shoal_entity last = CREATE(world, PLAIN(SCORE));
        assert_true(shoal_same(last, (shoal_entity){old.index, UINT32_MAX}));
        if (route == 0) assert_ok(shoal_destroy(world, last));
        if (route == 1) assert_ok(shoal_bulk_destroy(world, shoal_matching(EVERYTHING(world))));
        if (route == 2) assert_ok(shoal_world_clear(world));
        for (uint32_t round = 0; round < 2; round++) {
            SPAWN(world, LENGTH(later), later, NOTHING);
            for (uint32_t i = 0; i < LENGTH(later); i++)
                assert_int_not_equal(later[i].index, last.index);
            assert_false(shoal_alive(world, last));
            assert_ok(shoal_world_clear(world));
            assert_ok(shoal_world_trim(world));
        }
    }
}

TEST(a_trimmed_page_remembers_its_oldest_slot) {
    const shoal_entity old = create_with_generation(world, 1000);
    assert_ok(shoal_destroy(world, old));
    assert_ok(shoal_world_trim(world));
    const shoal_entity heir = CREATE(world, PLAIN(SCORE));
    assert_int_equal(heir.index, old.index);
    assert_true(heir.generation > old.generation);
}

TEST(validation_finds_a_damaged_record_count_or_link) {
    shoal_entity entities[4];
    SPAWN(world, 4, entities, PLAIN(SHIELD));
    assert_ok(shoal_destroy(world, entities[3]));
    record_table *records = &world->store.records;
    record *live = record_at(records, entities[0].index);
    chunk *block = chunk_at(&world->store, live->chunk);
    uint32_t *const words[] = {
        &live->generation,
        &live->chunk,
        &live->row,
        &record_at(records, entities[3].index)->row,
        &records->live,
        &records->room,
        &records->first_free,
        &block->count,
        &block->in_partition.next,
        &block->in_open.previous,
        &chunk_bits(block, chunk_position(block, SHIELD.id))->disabled_count};
    for (uint32_t i = 0; i < LENGTH(words); i++) {
        ++*words[i];
        const shoal_status status = shoal_world_validate(world);
        --*words[i];
        assert_fails(status, SHOAL_ERROR_CORRUPT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_slot_whose_generation_would_wrap_is_retired),
        CASE(a_trimmed_page_remembers_its_oldest_slot),
        CASE(validation_finds_a_damaged_record_count_or_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
