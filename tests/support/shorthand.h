/* Short forms of calls that are expected to succeed; each fails the test if it does not. */
#ifndef TESTS_SUPPORT_SHORTHAND_H
#define TESTS_SUPPORT_SHORTHAND_H

#include "support/fixture.h"

#define NUMBER(component, number) SHOAL_VALUE(component, Number, (Number)(number))
#define PLAIN(component) shoal_default(component)
#define NOTHING ((shoal_value){.data = NULL})

/* CREATE(world, values...) */
#define CREATE(world, ...) \
    create_entity(world, (shoal_value[]){__VA_ARGS__}, LENGTH(((shoal_value[]){__VA_ARGS__})))
shoal_entity create_entity(shoal_world *world, const shoal_value *values, uint32_t count);

/* SPAWN(world, count, entities, values...): each also gets a SCORE of its place, from 0. */
#define SPAWN(world, number, handles, ...)   \
    spawn_scored(world, &(shoal_spawn_desc){ \
                            .count = (number), .values = {__VA_ARGS__}, .entities = (handles)})
void spawn_scored(shoal_world *world, shoal_spawn_desc *desc);

/* QUERY(world, terms...) and QUERY_WITH(world, descriptor's fields...) */
#define QUERY(world, ...) QUERY_WITH(world, .terms = {__VA_ARGS__})
#define QUERY_WITH(world, ...) create_query(world, &(shoal_query_desc){__VA_ARGS__})
#define EVERYTHING(world) QUERY_WITH(world, 0)
shoal_query create_query(shoal_world *world, const shoal_query_desc *desc);

Number number_of(shoal_world *world, shoal_entity entity, shoal_component component);
#define assert_number(world, entity, component, expected) \
    assert_int_equal(number_of(world, entity, component), (Number)(expected))

/* Asserts that entities from SPAWN still have their scores. */
void assert_scores(shoal_world *world, const shoal_entity *entities, uint32_t count);

shoal_world_info world_info(shoal_world *world);
shoal_chunk_info chunk_of(shoal_world *world, shoal_entity entity);
shoal_archetype_info archetype_info(shoal_world *world, shoal_entity entity);
uint32_t row_of(shoal_world *world, shoal_entity entity);
const void *waiting_messages(shoal_world *world, shoal_component message, uint32_t *count);

bool row_matches(const shoal_batch *batch, uint32_t row);

/* Walks to the end and counts the rows, which count and is-empty must have foretold. `entities`
 * may be null. */
uint32_t walk(shoal_world *world, shoal_query query, shoal_entity *entities);

#endif
