/* A batch's accessors and lookups, and the checks on them. */
#include "support/shorthand.h"

#define FIRST_BATCH(world, ...) first_batch(world, QUERY(world, __VA_ARGS__))

static shoal_batch *first_batch(shoal_world *world, shoal_query query) {
    shoal_batch *batch = shoal_query_begin(world, query);
    assert_true(shoal_batch_next(batch));
    return batch;
}

TEST(each_kind_is_reached_through_its_own_accessor) {
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 1), NUMBER(TEAM, 2), NUMBER(TILE, 3));
    shoal_batch *batch = first_batch(world, QUERY_WITH(world,
                                                       {shoal_writes(SCORE), shoal_reads(TEAM),
                                                        shoal_writes(TILE), shoal_writes(GRAVITY)},
                                                       .whole_chunks = true));
    *SHOAL_WRITE(batch, Number, 0) += *SHOAL_READ_SHARED(batch, Number, 1);
    *SHOAL_WRITE_CHUNK(batch, Number, 2) += *SHOAL_READ(batch, Number, 0);
    *SHOAL_WRITE_RESOURCE(batch, Number, 3) += *SHOAL_READ_CHUNK(batch, Number, 2);
    assert_int_equal(*SHOAL_READ_RESOURCE(batch, Number, 3), 6);
    const void *(*const readers[])(const shoal_batch *, uint32_t, const char *,
                                   size_t) = {shoal_batch_read, shoal_batch_read_shared,
                                              shoal_batch_read_chunk, shoal_batch_read_resource};
    for (uint32_t term = 0; term < 4; term++) {
        assert_refused(readers[term](batch, term, "float", 4), SHOAL_ERROR_WRONG_TYPE);
        for (uint32_t other = 1; other < 4; other++)
            assert_refused(readers[(term + other) % 4](batch, term, "Number", 4),
                           SHOAL_ERROR_WRONG_KIND);
    }
    shoal_batch_end(batch);
    assert_number(world, entity, TILE, 6);
}

TEST(absent_optional_and_any_of_types_are_quietly_null) {
    CREATE(world, PLAIN(SCORE));
    shoal_batch *batch =
        FIRST_BATCH(world, shoal_any(shoal_reads(SCORE)), shoal_any(shoal_writes(HEALTH)),
                    shoal_optional(shoal_writes(SHIELD)), shoal_optional(shoal_reads(TEAM)),
                    shoal_optional(shoal_reads(TILE)));
    assert_non_null(SHOAL_READ(batch, Number, 0));
    assert_null(SHOAL_WRITE(batch, Number, 1));
    assert_null(SHOAL_READ(batch, Number, 2));
    assert_null(SHOAL_READ_SHARED(batch, Number, 3));
    assert_null(SHOAL_READ_CHUNK(batch, Number, 4));
    for (uint32_t term = 0; term < 5; term++) {
        assert_int_equal(shoal_batch_has(batch, term), term == 0);
        assert_int_equal(shoal_batch_enabled(batch, term, 0), term == 0);
    }
    assert_refused(SHOAL_READ(batch, float, 2), SHOAL_ERROR_WRONG_TYPE);
    shoal_batch_end(batch);
}

TEST(the_wrong_type_is_caught_even_at_the_same_size) {
    CREATE(world, PLAIN(POSITION));
    shoal_batch *batch = FIRST_BATCH(world, shoal_writes(POSITION));
    assert_non_null(SHOAL_READ(batch, Position, 0));
    assert_refused(SHOAL_READ(batch, Velocity, 0), SHOAL_ERROR_WRONG_TYPE);
    assert_mentions("Position");
    assert_mentions("Velocity");
    assert_refused(SHOAL_WRITE(batch, Velocity, 0), SHOAL_ERROR_WRONG_TYPE);
    assert_non_null(shoal_batch_read(batch, 0, NULL, sizeof(Position)));
    assert_refused(shoal_batch_read(batch, 0, NULL, 4), SHOAL_ERROR_WRONG_TYPE);
    assert_refused(shoal_batch_read(batch, 0, "Position", 4), SHOAL_ERROR_WRONG_TYPE);
    shoal_batch_end(batch);
}

TEST(undeclared_access_is_refused) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE), PLAIN(SHIELD));
    assert_ok(shoal_enable(world, entity, SHIELD, false));
    shoal_batch *batch = FIRST_BATCH(world, shoal_reads(SCORE), shoal_without(SHIELD),
                                     shoal_lookup(shoal_reads(SCORE)));
    const uint32_t terms[] = {1, 2, 3, SHOAL_MAX_TERMS, UINT32_MAX};
    for (uint32_t i = 0; i < LENGTH(terms); i++)
        assert_refused(SHOAL_READ(batch, Number, terms[i]), SHOAL_ERROR_UNDECLARED);
    assert_refused(shoal_batch_has(batch, 3), SHOAL_ERROR_UNDECLARED);
    assert_refused(shoal_batch_changed(batch, 3), SHOAL_ERROR_UNDECLARED);
    assert_refused(SHOAL_LOOKUP_READ(batch, Number, 0, entity), SHOAL_ERROR_UNDECLARED);
    assert_refused(shoal_lookup_has(batch, 3, entity), SHOAL_ERROR_UNDECLARED);
    shoal_batch_end(batch);
}

TEST(writes_through_read_terms_are_refused) {
    const shoal_entity entity = CREATE(world, PLAIN(SHIELD), PLAIN(TILE));
    shoal_batch *batch = FIRST_BATCH(world, shoal_reads(SHIELD), shoal_reads(TILE),
                                     shoal_reads(GRAVITY), shoal_lookup(shoal_reads(SHIELD)));
    assert_refused(SHOAL_WRITE(batch, Number, 0), SHOAL_ERROR_READ_ONLY);
    assert_mentions("Shield");
    assert_refused(SHOAL_WRITE_CHUNK(batch, Number, 1), SHOAL_ERROR_READ_ONLY);
    assert_refused(SHOAL_WRITE_RESOURCE(batch, Number, 2), SHOAL_ERROR_READ_ONLY);
    assert_refused(SHOAL_LOOKUP_WRITE(batch, Number, 3, entity), SHOAL_ERROR_READ_ONLY);
    assert_fails(shoal_batch_enable(batch, 0, 0, false), SHOAL_ERROR_READ_ONLY);
    assert_fails(shoal_lookup_enable(batch, 3, entity, false), SHOAL_ERROR_READ_ONLY);
    shoal_batch_end(batch);
    assert_true(shoal_enabled(world, entity, SHIELD));
}

TEST(bits_are_reached_by_the_row_of_the_batch) {
    shoal_entity entities[4];
    SPAWN(world, 4, entities, PLAIN(AWAKE), PLAIN(SHIELD));
    assert_ok(shoal_enable(world, entities[0], AWAKE, false));
    shoal_batch *batch =
        FIRST_BATCH(world, shoal_reads(AWAKE), shoal_optional(shoal_writes(SHIELD)),
                    shoal_writes(SCORE), shoal_optional(shoal_writes(AMMO)));
    assert_ok(shoal_batch_enable(batch, 1, 1, false));
    for (uint32_t row = 0; row < 3; row++)
        assert_int_equal(shoal_batch_enabled(batch, 1, row), row != 1);
    assert_fails(shoal_batch_enable(batch, 1, 3, false), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(shoal_batch_enabled(batch, 1, 3), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_batch_enable(batch, 2, 0, false), SHOAL_ERROR_WRONG_KIND);
    assert_fails(shoal_batch_enable(batch, 3, 0, false), SHOAL_ERROR_MISSING_COMPONENT);
    shoal_batch_end(batch);
    assert_false(shoal_enabled(world, entities[2], SHIELD));
}

TEST(lookups_reach_any_entity_and_are_quiet_about_the_rest) {
    const shoal_entity bare = CREATE(world, PLAIN(RED)), dead = CREATE(world, PLAIN(SHIELD));
    const shoal_entity target = CREATE(world, NUMBER(SHIELD, 1), NUMBER(TEAM, 2), NUMBER(TILE, 3),
                                       PLAIN(shoal_prefab_tag()));
    assert_ok(shoal_destroy(world, dead));
    shoal_batch *batch =
        FIRST_BATCH(world, shoal_lookup(shoal_writes(SHIELD)), shoal_lookup(shoal_reads(TEAM)),
                    shoal_lookup(shoal_reads(TILE)));
    const shoal_entity lacking[] = {bare, dead, {0}, {UINT32_MAX, 1}};
    for (uint32_t term = 0; term < 3; term++) {
        assert_int_equal(*SHOAL_LOOKUP_READ(batch, Number, term, target), term + 1);
        for (uint32_t i = 0; i < LENGTH(lacking); i++) {
            assert_null(SHOAL_LOOKUP_READ(batch, Number, term, lacking[i]));
            assert_false(shoal_lookup_has(batch, term, lacking[i]));
            assert_false(shoal_lookup_enabled(batch, term, lacking[i]));
            assert_int_equal(shoal_lookup_alive(batch, lacking[i]), i == 0);
        }
    }
    assert_true(shoal_lookup_enabled(batch, 0, target));
    assert_ok(shoal_lookup_enable(batch, 0, target, false));
    assert_true(shoal_lookup_has(batch, 0, target) && !shoal_lookup_enabled(batch, 0, target));
    *SHOAL_LOOKUP_WRITE(batch, Number, 0, target) = 9;
    assert_refused(SHOAL_LOOKUP_READ(batch, float, 0, target), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_lookup_enable(batch, 0, dead, false), SHOAL_ERROR_DEAD_ENTITY);
    assert_fails(shoal_lookup_enable(batch, 0, bare, false), SHOAL_ERROR_MISSING_COMPONENT);
    shoal_batch_end(batch);
    assert_number(world, target, SHIELD, 9);
}

TEST(a_location_leads_from_one_value_to_its_whole_column) {
    shoal_entity entities[3];
    SPAWN(world, 3, entities, PLAIN(RED));
    shoal_batch *batch = FIRST_BATCH(world, shoal_lookup(shoal_reads(SCORE)));
    const shoal_location last = shoal_lookup_location(batch, entities[2]);
    assert_int_equal(last.chunk, chunk_of(world, entities[0]).id);
    assert_int_equal(last.row, 2);
    assert_int_equal(last.count, 3);
    assert_memory_equal(last.entities, entities, sizeof entities);
    assert_ptr_equal(SHOAL_LOOKUP_READ(batch, Number, 0, entities[2]) - last.row,
                     SHOAL_LOOKUP_READ(batch, Number, 0, entities[0]));
    assert_int_equal(shoal_lookup_location(batch, (shoal_entity){0}).chunk, 0);
    shoal_batch_end(batch);
}

static void give_up(const shoal_batch *batch, void *context) {
    shoal_batch_fail(batch, *(const shoal_status *)context, "100% full");
}

TEST(a_batch_can_fail_its_run) {
    CREATE(world, PLAIN(RED));
    assert_ok(shoal_world_last_error(world));
    shoal_status status = SHOAL_ERROR_LIMIT;
    assert_fails(shoal_query_run(world, EVERYTHING(world), give_up, &status), SHOAL_ERROR_LIMIT);
    assert_mentions("100% full");
    CREATE(world, PLAIN(RED));
    assert_int_equal(shoal_world_last_error(world), SHOAL_ERROR_LIMIT);
    status = SHOAL_OK;
    assert_fails(shoal_query_run(world, EVERYTHING(world), give_up, &status),
                 SHOAL_ERROR_INVALID_ARGUMENT);
}

TEST(a_gather_gives_values_of_any_size_or_their_default) {
    enum { COUNT = 70, WIDEST = 24 };
    const uint32_t sizes[] = {1, 2, 3, 4, 8, 12, 16, WIDEST};
    uint8_t bytes[COUNT + WIDEST + 1], values[COUNT * WIDEST];
    for (uint32_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i + 1);
    for (uint32_t k = 0; k < LENGTH(sizes); k++) {
        const uint32_t size = sizes[k];
        const shoal_component type = shoal_component_create(
            world, &(shoal_component_desc){(char[]){(char)('a' + k), 0}, .size = size,
                                           .default_value = bytes + COUNT});
        shoal_entity entities[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            entities[i] = CREATE(world, {type, size, bytes + i}, PLAIN(i % 2 ? SCORE : POSITION));
            if (i % 5 == 0) assert_ok(shoal_remove(world, entities[i], type));
            if (i % 10 == 0) assert_ok(shoal_destroy(world, entities[i]));
        }
        entities[0] = (shoal_entity){0};
        shoal_batch *batch = FIRST_BATCH(world, shoal_lookup(shoal_reads(type)));
        assert_ok(shoal_lookup_gather(batch, 0, entities, COUNT, values, NULL, size));
        for (uint32_t i = 0; i < COUNT; i++)
            assert_memory_equal(values + i * size, bytes + (i % 5 ? i : COUNT), size);
        shoal_batch_end(batch);
    }
}

TEST(a_gather_checks_its_term_and_type) {
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 5), PLAIN(TEAM));
    shoal_batch *batch = FIRST_BATCH(world, shoal_lookup(shoal_reads(SCORE)),
                                     shoal_lookup(shoal_reads(TEAM)), shoal_reads(SCORE));
    Number number = 0;
    double wide;
    assert_fails(SHOAL_LOOKUP_GATHER(batch, Number, 0, &entity, 1, &wide), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(SHOAL_LOOKUP_GATHER(batch, Number, 1, &entity, 1, &number),
                 SHOAL_ERROR_WRONG_KIND);
    assert_fails(SHOAL_LOOKUP_GATHER(batch, Number, 2, &entity, 1, &number),
                 SHOAL_ERROR_UNDECLARED);
    assert_fails(SHOAL_LOOKUP_GATHER(batch, Number, 0, NULL, 1, &number),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_ok(SHOAL_LOOKUP_GATHER(batch, Number, 0, &entity, 1, &number));
    assert_int_equal(number, 5);
    shoal_batch_end(batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_kind_is_reached_through_its_own_accessor),
        CASE(absent_optional_and_any_of_types_are_quietly_null),
        CASE(the_wrong_type_is_caught_even_at_the_same_size),
        CASE(undeclared_access_is_refused),
        CASE(writes_through_read_terms_are_refused),
        CASE(bits_are_reached_by_the_row_of_the_batch),
        CASE(lookups_reach_any_entity_and_are_quiet_about_the_rest),
        CASE(a_location_leads_from_one_value_to_its_whole_column),
        CASE(a_batch_can_fail_its_run),
        CASE(a_gather_gives_values_of_any_size_or_their_default),
        CASE(a_gather_checks_its_term_and_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
