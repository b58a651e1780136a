#include "trees.h"

shoal_component link_type(shoal_world *world, const char *name, shoal_kind kind) {
    const shoal_field fields[] = {SHOAL_FIELD(Link, to, SHOAL_ENTITY), {0}};
    return SHOAL_COMPONENT(world, Link, .name = name, .kind = kind, .fields = fields);
}

shoal_entity attach(shoal_world *world, shoal_entity child, shoal_entity parent) {
    assert_ok(shoal_set_parent(world, child, parent));
    return child;
}

shoal_entity child_of(shoal_world *world, shoal_entity parent, uint32_t place) {
    shoal_entity children[TREE_SIZE];
    assert_in_range(place, 0, TREE_SIZE - 1);
    assert_true(shoal_children(world, parent, children, TREE_SIZE) > place);
    return children[place];
}

static shoal_node node_of(shoal_world *world, shoal_entity entity) {
    const shoal_node *node = SHOAL_GET(world, shoal_node, entity, shoal_node_component());
    assert_non_null(node);
    return *node;
}

void expect_children(shoal_world *world, shoal_entity parent, const shoal_entity *expected,
                     uint32_t count) {
    assert_int_equal(shoal_children(world, parent, NULL, 0), count);
    assert_same(node_of(world, parent).first_child, expected[0]);
    for (uint32_t i = 0; i < count; i++) {
        const shoal_node node = node_of(world, expected[i]);
        assert_same(child_of(world, parent, i), expected[i]);
        assert_same(shoal_parent(world, expected[i]), parent);
        assert_same(node.parent, parent);
        assert_same(node.next_sibling, i + 1 < count ? expected[i + 1] : NOBODY);
        assert_same(node.previous_sibling, expected[(i + count - 1) % count]);
    }
}

void grow_tree(shoal_world *world, shoal_entity tree[TREE_SIZE], shoal_value value) {
    SPAWN(world, TREE_SIZE, tree, value);
    attach(world, tree[2], tree[0]);
    attach(world, tree[1], tree[0]);
    attach(world, tree[4], tree[2]);
    attach(world, tree[3], tree[2]);
}

void read_tree(shoal_world *world, shoal_entity root, shoal_entity tree[TREE_SIZE]) {
    tree[0] = root;
    tree[2] = child_of(world, root, 0);
    tree[1] = child_of(world, root, 1);
    tree[4] = child_of(world, tree[2], 0);
    tree[3] = child_of(world, tree[2], 1);
    assert_children(world, root, tree[2], tree[1]);
    assert_children(world, tree[2], tree[4], tree[3]);
    assert_scores(world, tree, TREE_SIZE);
}
