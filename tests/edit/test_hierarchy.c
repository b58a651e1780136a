/* Parents, children and subtrees. */
#include "trees.h"

enum { MILLION = 1000000, PARENTS = 250000, DEPTH = 100000 };
static shoal_entity tree[TREE_SIZE], many[MILLION + PARENTS];

TEST(children_stay_in_order_as_they_come_and_go) {
    SPAWN(world, 6, many, NOTHING);
    for (uint32_t i = 1; i < 6; i++) attach(world, many[i], many[0]);
    attach(world, many[2], many[0]);
    assert_children(world, many[0], many[1], many[2], many[3], many[4], many[5]);
    attach(world, many[1], NOBODY);
    attach(world, many[3], many[1]);
    assert_ok(shoal_destroy(world, many[5]));
    assert_children(world, many[0], many[2], many[4]);
    attach(world, many[1], many[0]);
    assert_children(world, many[0], many[2], many[4], many[1]);
    assert_children(world, many[1], many[3]);
    assert_scores(world, many, 5);
}

TEST(asking_is_quiet_and_fills_no_more_than_the_capacity) {
    grow_tree(world, tree, NOTHING);
    shoal_entity children[2] = {0};
    assert_int_equal(shoal_children(world, tree[0], children, 1), 2);
    assert_same(children[0], tree[2]);
    assert_same(children[1], NOBODY);
    assert_ok(shoal_destroy(world, tree[2]));
    const shoal_entity loners[] = {NOBODY, tree[2], CREATE(world, PLAIN(RED))};
    for (uint32_t i = 0; i < LENGTH(loners); i++) {
        assert_same(shoal_parent(world, loners[i]), NOBODY);
        assert_int_equal(shoal_children(world, loners[i], children, 2), 0);
    }
    assert_same(shoal_parent(world, tree[0]), NOBODY);
}

TEST(an_entity_that_has_a_node_does_not_move_when_its_parent_changes) {
    SPAWN(world, 3, many, PLAIN(shoal_node_component()));
    const Number *score = SHOAL_GET(world, Number, many[0], SCORE);
    attach(world, many[0], many[1]);
    attach(world, many[0], many[2]);
    attach(world, many[0], NOBODY);
    assert_ptr_equal(SHOAL_GET(world, Number, many[0], SCORE), score);
    assert_true(shoal_has(world, many[0], shoal_node_component()));
}

TEST(a_cycle_or_a_dead_entity_is_refused_and_nothing_changes) {
    grow_tree(world, tree, NOTHING);
    const shoal_entity loner = CREATE(world, PLAIN(RED)), dead = CREATE(world, PLAIN(RED));
    assert_ok(shoal_destroy(world, dead));
    const uint64_t before = shoal_world_hash(world);
    assert_fails(shoal_set_parent(world, loner, loner), SHOAL_ERROR_CYCLE);
    assert_fails(shoal_set_parent(world, tree[0], tree[3]), SHOAL_ERROR_CYCLE);
    assert_mentions("shoal_set_parent");
    const shoal_entity listed[] = {loner, tree[1], tree[2]};
    assert_fails(shoal_bulk_set_parent(world, shoal_listed(listed, 3), tree[4]), SHOAL_ERROR_CYCLE);
    assert_fails(shoal_bulk_set_parent(world, shoal_listed(listed, 3), loner), SHOAL_ERROR_CYCLE);
    assert_fails(shoal_set_parent(world, dead, loner), SHOAL_ERROR_DEAD_ENTITY);
    assert_fails(shoal_set_parent(world, loner, dead), SHOAL_ERROR_DEAD_ENTITY);
    assert_fails(shoal_bulk_set_parent(world, shoal_listed(listed, 3), dead),
                 SHOAL_ERROR_DEAD_ENTITY);
    assert_refused(shoal_children(world, tree[0], NULL, 2), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(shoal_world_hash(world), before);
}

TEST(changing_a_parent_or_instantiating_is_refused_during_a_walk) {
    grow_tree(world, tree, NOTHING);
    shoal_batch *batch = shoal_query_begin(world, EVERYTHING(world));
    assert_fails(shoal_set_parent(world, tree[3], tree[1]), SHOAL_ERROR_ITERATING);
    assert_fails(shoal_bulk_set_parent(world, shoal_subtree(tree[2]), NOBODY),
                 SHOAL_ERROR_ITERATING);
    assert_fails(shoal_instantiate(world, tree[0], &(shoal_spawn_desc){.count = 1}),
                 SHOAL_ERROR_ITERATING);
    read_tree(world, tree[0], many);
    shoal_batch_end(batch);
}

TEST(no_call_writes_or_removes_a_node) {
    grow_tree(world, tree, NOTHING);
    const shoal_component node = shoal_node_component();
    const shoal_node links = {.parent = tree[1]};
    const shoal_value forged = SHOAL_VALUE_AT(node, &links);
    const shoal_targets all = shoal_subtree(tree[0]);
    shoal_commands *commands = shoal_commands_create(world);
    const shoal_status refusal = SHOAL_ERROR_READ_ONLY;
    assert_fails(shoal_set(world, tree[2], forged), refusal);
    assert_fails(shoal_set(world, tree[2], PLAIN(node)), refusal);
    assert_fails(shoal_add(world, tree[2], forged), refusal);
    assert_fails(shoal_remove(world, tree[2], node), refusal);
    assert_refused(SHOAL_MODIFY(world, shoal_node, tree[2], node), refusal);
    assert_refused(shoal_create(world, &forged, 1).generation, refusal);
    assert_fails(shoal_spawn(world, &(shoal_spawn_desc){1, .arrays = {SHOAL_ARRAY(node, &links)}}),
                 refusal);
    assert_fails(shoal_bulk_add(world, all, forged), refusal);
    assert_fails(shoal_bulk_set(world, all, PLAIN(node)), refusal);
    assert_fails(shoal_bulk_remove(world, all, node), refusal);
    assert_fails(shoal_defer_set(commands, tree[2], PLAIN(node)), refusal);
    assert_fails(shoal_defer_remove(commands, tree[2], node), refusal);
    assert_fails(shoal_defer_bulk_remove(commands, all, node), refusal);
    const shoal_term terms[] = {shoal_writes(node), shoal_lookup(shoal_writes(node))};
    for (uint32_t i = 0; i < LENGTH(terms); i++)
        assert_refused(shoal_query_create(world, &(shoal_query_desc){{terms[i]}}).generation,
                       refusal);
    assert_ok(shoal_bulk_add(world, all, PLAIN(node)));
    read_tree(world, tree[0], many);
}

TEST(a_change_filter_sees_a_new_parent) {
    SPAWN(world, 2, many, PLAIN(shoal_node_component()), PLAIN(RED));
    const shoal_entity parent = CREATE(world, PLAIN(shoal_node_component()));
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(shoal_node_component())));
    assert_int_equal(walk(world, changed, NULL), 3);
    attach(world, many[0], parent);
    assert_int_equal(walk(world, changed, NULL), 3);
    attach(world, many[0], parent);
    assert_int_equal(walk(world, changed, NULL), 0);
    assert_ok(shoal_destroy(world, many[0]));
    assert_true(walk(world, changed, many) > 0);
}

TEST(destroying_takes_hidden_descendants_and_leaves_the_rest) {
    grow_tree(world, tree, NOTHING);
    assert_ok(shoal_add(world, tree[3], PLAIN(shoal_disabled_tag())));
    assert_ok(shoal_add(world, tree[2], PLAIN(RED)));
    assert_ok(shoal_bulk_destroy(world, shoal_matching(QUERY(world, shoal_reads(RED)))));
    for (uint32_t i = 0; i < TREE_SIZE; i++) assert_int_equal(shoal_alive(world, tree[i]), i < 2);
    assert_children(world, tree[0], tree[1]);
    assert_ok(shoal_world_clear(world));
    assert_int_equal(world_info(world).entity_count, 0);
}

TEST(a_subtree_is_hidden_and_shown_whole) {
    grow_tree(world, tree, PLAIN(SHIELD));
    const shoal_query shielded = QUERY(world, shoal_reads(SHIELD));
    assert_ok(shoal_bulk_add(world, shoal_subtree(tree[2]), PLAIN(shoal_disabled_tag())));
    assert_int_equal(walk(world, shielded, NULL), 2);
    assert_int_equal(walk(world, QUERY(world, shoal_reads(shoal_disabled_tag())), NULL), 3);
    assert_ok(shoal_bulk_remove(world, shoal_subtree(tree[0]), shoal_disabled_tag()));
    assert_int_equal(walk(world, shielded, NULL), TREE_SIZE);
    assert_ok(shoal_bulk_enable(world, shoal_subtree(tree[4]), SHIELD, false));
    assert_ok(shoal_bulk_enable(world, shoal_subtree(NOBODY), SHIELD, false));
    assert_int_equal(walk(world, shielded, NULL), TREE_SIZE - 1);
    read_tree(world, tree[0], many);
    assert_ok(shoal_bulk_destroy(world, shoal_subtree(CREATE(world, PLAIN(RED)))));
    assert_int_equal(world_info(world).entity_count, TREE_SIZE);
}

TEST(bulk_parenting_follows_the_order_of_its_targets) {
    grow_tree(world, tree, NOTHING);
    const shoal_entity parent = CREATE(world, PLAIN(RED));
    assert_ok(shoal_bulk_set_parent(world, shoal_subtree(tree[0]), parent));
    assert_children(world, parent, tree[0], tree[2], tree[4], tree[3], tree[1]);
    assert_ok(shoal_destroy(world, tree[4]));
    const shoal_entity listed[] = {tree[1], tree[4], tree[2], tree[1]};
    assert_ok(shoal_bulk_set_parent(world, shoal_listed(listed, 4), tree[3]));
    assert_children(world, tree[3], tree[1], tree[2]);
    assert_children(world, parent, tree[0], tree[3]);
}

TEST(commands_take_placeholders_skip_the_dead_and_report_cycles) {
    grow_tree(world, tree, NOTHING);
    shoal_commands *commands = shoal_commands_create(world);
    const shoal_entity parent = DEFER_CREATE(commands, PLAIN(RED));
    const shoal_entity child = DEFER_CREATE(commands, PLAIN(RED));
    assert_fails(shoal_set_parent(world, tree[0], parent), SHOAL_ERROR_PLACEHOLDER);
    assert_ok(shoal_defer_destroy(commands, tree[2]));
    assert_ok(shoal_defer_set_parent(commands, tree[1], tree[3]));
    assert_ok(shoal_defer_set_parent(commands, tree[3], tree[1]));
    assert_ok(shoal_defer_bulk_set_parent(commands, shoal_listed(tree, 2), tree[4]));
    assert_ok(shoal_defer_set_parent(commands, tree[0], tree[1]));
    assert_ok(shoal_defer_set_parent(commands, child, parent));
    assert_ok(shoal_defer_bulk_set_parent(commands, shoal_listed(tree, 1), parent));
    assert_ok(shoal_defer_bulk_add(commands, shoal_subtree(parent), PLAIN(BLUE)));
    assert_fails(shoal_commands_play(world, commands), SHOAL_ERROR_CYCLE);
    assert_skipped(world, 3);
    assert_children(world, shoal_commands_resolve(commands, parent),
                    shoal_commands_resolve(commands, child), tree[0]);
    assert_int_equal(walk(world, QUERY(world, shoal_reads(BLUE)), NULL), 4);
}

typedef enum Form { DIRECT, BULK, DEFERRED, DEFERRED_BULK, FORMS } Form;

/* With `destroying` it destroys the entities, else gives them the parent. */
static void apply(shoal_world *world, Form form, bool destroying, const shoal_entity *entities,
                  uint32_t count, shoal_entity parent) {
    shoal_commands *commands = shoal_commands_create(world);
    const shoal_targets all = shoal_listed(entities, count);
    if (form == BULK)
        assert_ok(destroying ? shoal_bulk_destroy(world, all)
                             : shoal_bulk_set_parent(world, all, parent));
    if (form == DEFERRED_BULK)
        assert_ok(destroying ? shoal_defer_bulk_destroy(commands, all)
                             : shoal_defer_bulk_set_parent(commands, all, parent));
    for (uint32_t i = 0; i < count && form == DIRECT; i++)
        assert_ok(destroying ? shoal_destroy(world, entities[i])
                             : shoal_set_parent(world, entities[i], parent));
    for (uint32_t i = 0; i < count && form == DEFERRED; i++)
        assert_ok(destroying ? shoal_defer_destroy(commands, entities[i])
                             : shoal_defer_set_parent(commands, entities[i], parent));
    assert_ok(shoal_commands_play(world, commands));
}

TEST(every_form_gives_the_same_tree_and_frees_ids_in_the_same_order) {
    enum { TREES = 40, COUNT = TREES * TREE_SIZE };
    static shoal_entity next[FORMS][COUNT];
    for (Form form = DIRECT; form < FORMS; form++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        for (uint32_t i = 0; i < COUNT; i += TREE_SIZE) grow_tree(world, many + i, NOTHING);
        apply(world, form, false, (shoal_entity[]){many[7], many[3], many[10], many[2]}, 4,
              many[0]);
        assert_children(world, many[0], many[2], many[1], many[7], many[3], many[10]);
        /* Descendants come before their ancestors in some trees, and after them in others. */
        shoal_entity doomed[COUNT / 2];
        for (uint32_t i = 0; i < LENGTH(doomed); i++) doomed[i] = many[i * 37 % COUNT];
        apply(world, form, true, doomed, LENGTH(doomed), NOBODY);
        assert_ok(shoal_world_validate(world));
        SPAWN(world, COUNT, next[form], NOTHING);
        assert_memory_equal(next[form], next[DIRECT], sizeof next[form]);
    }
}

TEST(a_million_children_fill_chunks_as_well_as_entities_without_parents) {
    SPAWN(world, LENGTH(many), NULL, PLAIN(shoal_node_component()));
    const shoal_world_info flat = world_info(world);
    world = fixture_reopen(fixture, (FixtureOptions){0});
    SPAWN(world, LENGTH(many), many, NOTHING);
    for (uint32_t i = 0; i < MILLION; i++) attach(world, many[PARENTS + i], many[i % PARENTS]);
    assert_int_equal(shoal_children(world, many[PARENTS - 1], NULL, 0), MILLION / PARENTS);
    assert_int_equal(world_info(world).partition_count, 1);
    assert_int_equal(world_info(world).chunk_count, flat.chunk_count);
    assert_true(archetype_info(world, many[0]).utilisation > 0.95f);
}

TEST(a_deep_chain_is_built_from_either_end_copied_and_destroyed) {
    for (int from_the_leaf = 0; from_the_leaf < 2; from_the_leaf++) {
        SPAWN(world, DEPTH, many, NOTHING);
        for (uint32_t i = 1; i < DEPTH; i++) {
            const uint32_t child = from_the_leaf ? DEPTH - i : i;
            attach(world, many[child], many[child - 1]);
        }
        assert_fails(shoal_set_parent(world, many[0], many[DEPTH - 1]), SHOAL_ERROR_CYCLE);
        shoal_entity root;
        assert_ok(
            shoal_instantiate(world, many[0], &(shoal_spawn_desc){.count = 1, .entities = &root}));
        assert_ok(shoal_destroy(world, many[0]));
        assert_int_equal(world_info(world).entity_count, DEPTH);
        assert_ok(shoal_world_validate(world));
        many[0] = root;
        for (uint32_t i = 1; i < DEPTH; i++) many[i] = child_of(world, many[i - 1], 0);
        assert_scores(world, many, DEPTH);
        assert_ok(shoal_bulk_destroy(world, shoal_listed(many, from_the_leaf ? 1 : DEPTH)));
        assert_int_equal(world_info(world).entity_count, 0);
    }
}

TEST(a_cycle_is_found_at_every_depth_of_a_bare_chain) {
    shoal_entity chain[12];
    for (uint32_t i = 0; i < LENGTH(chain); i++)
        chain[i] = shoal_create_child(world, i ? chain[i - 1] : (shoal_entity){0}, NULL, 0);
    const shoal_entity loner = shoal_create(world, NULL, 0);
    for (uint32_t top = 0; top < LENGTH(chain); top++) {
        const shoal_entity both[] = {loner, chain[top]};
        for (uint32_t below = top; below < LENGTH(chain); below++) {
            assert_fails(shoal_set_parent(world, chain[top], chain[below]), SHOAL_ERROR_CYCLE);
            assert_fails(shoal_bulk_set_parent(world, shoal_listed(both, 2), chain[below]),
                         SHOAL_ERROR_CYCLE);
            assert_fails(shoal_bulk_set_parent(world, shoal_listed(both + 1, 1), chain[below]),
                         SHOAL_ERROR_CYCLE);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(children_stay_in_order_as_they_come_and_go),
        CASE(asking_is_quiet_and_fills_no_more_than_the_capacity),
        CASE(an_entity_that_has_a_node_does_not_move_when_its_parent_changes),
        CASE(a_cycle_or_a_dead_entity_is_refused_and_nothing_changes),
        CASE(changing_a_parent_or_instantiating_is_refused_during_a_walk),
        CASE(no_call_writes_or_removes_a_node),
        CASE(a_change_filter_sees_a_new_parent),
        CASE(destroying_takes_hidden_descendants_and_leaves_the_rest),
        CASE(a_subtree_is_hidden_and_shown_whole),
        CASE(bulk_parenting_follows_the_order_of_its_targets),
        CASE(commands_take_placeholders_skip_the_dead_and_report_cycles),
        CASE(every_form_gives_the_same_tree_and_frees_ids_in_the_same_order),
        CASE(a_million_children_fill_chunks_as_well_as_entities_without_parents),
        CASE(a_cycle_is_found_at_every_depth_of_a_bare_chain),
        CASE(a_deep_chain_is_built_from_either_end_copied_and_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
