/* Relations for tests, and their links as text: the entities' indices, such as "1 3". */
#ifndef TESTS_RELATIONS_LINKS_H
#define TESTS_RELATIONS_LINKS_H

#include "support/shorthand.h"

typedef struct Stack {
    shoal_entity item;
    Number count;
} Stack;

#define RELATION(world, ...) shoal_relation_create(world, &(shoal_relation_desc){__VA_ARGS__})
#define NOBODY ((shoal_entity){0})

/* Good until the next call. */
const char *links_text(shoal_world *world, shoal_entity entity, shoal_component relation,
                       shoal_direction direction);

#define assert_links(world, entity, relation, direction, expected) \
    assert_string_equal(links_text(world, entity, relation, direction), expected)
#define assert_targets(world, entity, relation, expected) \
    assert_links(world, entity, relation, SHOAL_FORWARD, expected)
#define assert_sources(world, entity, relation, expected) \
    assert_links(world, entity, relation, SHOAL_BACKWARD, expected)

#endif
