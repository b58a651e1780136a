/* What the tests of hierarchy and prefabs share. */
#ifndef TESTS_EDIT_TREES_H
#define TESTS_EDIT_TREES_H

#include "commands/buffers.h"

typedef struct Link {
    shoal_entity to;
} Link;

shoal_component link_type(shoal_world *world, const char *name, shoal_kind kind);
#define LINK(component, entity) SHOAL_VALUE(component, Link, .to = (entity))
#define assert_link(world, entity, component, expected) \
    assert_same(SHOAL_GET(world, Link, entity, component)->to, expected)

#define NOBODY ((shoal_entity){0})

/* Returns `child`. */
shoal_entity attach(shoal_world *world, shoal_entity child, shoal_entity parent);
shoal_entity child_of(shoal_world *world, shoal_entity parent, uint32_t place);

/* assert_children(world, parent, children...) checks the list, the parents and every link. */
#define assert_children(world, parent, ...)                       \
    expect_children(world, parent, (shoal_entity[]){__VA_ARGS__}, \
                    LENGTH(((shoal_entity[]){__VA_ARGS__})))
void expect_children(shoal_world *world, shoal_entity parent, const shoal_entity *expected,
                     uint32_t count);

/* 0 has the children 2 and 1, and 2 has 4 and 3: ids, rows and the tree are in different orders.
 * Each has its number as its SCORE. */
enum { TREE_SIZE = 5 };
void grow_tree(shoal_world *world, shoal_entity tree[TREE_SIZE], shoal_value value);

/* Reads a tree of that shape back from its root. */
void read_tree(shoal_world *world, shoal_entity root, shoal_entity tree[TREE_SIZE]);

#endif
