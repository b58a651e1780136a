#include "support/shorthand.h"

#include <stdlib.h>

shoal_entity create_entity(shoal_world *world, const shoal_value *values, uint32_t count) {
    const shoal_entity entity = shoal_create(world, values, count);
    assert_true(shoal_alive(world, entity));
    return entity;
}

void spawn_scored(shoal_world *world, shoal_spawn_desc *desc) {
    Number *scores = calloc(desc->count + 1, sizeof *scores);
    assert_non_null(scores);
    for (uint32_t i = 0; i < desc->count; i++) scores[i] = (Number)i;
    desc->arrays[0] = SHOAL_ARRAY(SCORE, scores);
    const shoal_status status = shoal_spawn(world, desc);
    free(scores);
    assert_ok(status);
}

shoal_query create_query(shoal_world *world, const shoal_query_desc *desc) {
    const shoal_query query = shoal_query_create(world, desc);
    assert_true(query.index || query.generation);
    return query;
}

Number number_of(shoal_world *world, shoal_entity entity, shoal_component component) {
    const Number *number = SHOAL_GET(world, Number, entity, component);
    assert_non_null(number);
    return *number;
}

void assert_scores(shoal_world *world, const shoal_entity *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) assert_number(world, entities[i], SCORE, i);
}

shoal_world_info world_info(shoal_world *world) {
    shoal_world_info info;
    assert_ok(shoal_inspect_world(world, &info));
    return info;
}

shoal_chunk_info chunk_of(shoal_world *world, shoal_entity entity) {
    shoal_chunk_info chunk;
    assert_ok(shoal_inspect_entity(world, entity, &chunk, NULL));
    return chunk;
}

shoal_archetype_info archetype_info(shoal_world *world, shoal_entity entity) {
    shoal_archetype_info archetype;
    assert_ok(shoal_inspect_archetype(world, chunk_of(world, entity).archetype, &archetype));
    return archetype;
}

uint32_t row_of(shoal_world *world, shoal_entity entity) {
    shoal_chunk_info chunk;
    uint32_t row;
    assert_ok(shoal_inspect_entity(world, entity, &chunk, &row));
    return row;
}

bool row_matches(const shoal_batch *batch, uint32_t row) {
    return !batch->mask || (batch->mask[row / 64] >> (row % 64) & 1);
}

uint32_t walk(shoal_world *world, shoal_query query, shoal_entity *entities) {
    const uint32_t foretold = shoal_query_count(world, query);
    assert_int_equal(shoal_query_is_empty(world, query), foretold == 0);
    uint32_t count = 0;
    shoal_batch *batch = shoal_query_begin(world, query);
    assert_non_null(batch);
    while (shoal_batch_next(batch)) {
        for (uint32_t row = 0; row < batch->count; row++) {
            if (!row_matches(batch, row)) continue;
            if (entities) entities[count] = batch->entities[row];
            count++;
        }
    }
    assert_int_equal(count, foretold);
    return count;
}

const void *waiting_messages(shoal_world *world, shoal_component message, uint32_t *count) {
    shoal_message_info info = {0};
    assert_ok(shoal_inspect_messages(world, message, &info));
    *count = info.waiting_count;
    return info.waiting;
}
