#include "support/shorthand.h"

#include <math.h>
#include <shoal/transform.h>

static shoal_transform_types types;

static shoal_world *open_with(Fixture *fixture, uint32_t workers) {
    shoal_world *world = fixture_reopen(
        fixture, (FixtureOptions){.world = {.workers = workers, .inline_nanoseconds = 1}});
    assert_ok(shoal_transform_register(world, &types));
    return world;
}

#define AT(x) SHOAL_VALUE(types.position, shoal_position, {(float)(x)})

static shoal_entity place(shoal_world *world, shoal_entity parent, int x) {
    const shoal_entity entity = CREATE(world, AT(x), PLAIN(types.matrix));
    if (parent.generation) assert_ok(shoal_set_parent(world, entity, parent));
    return entity;
}

static const shoal_entity nobody = {0};

#define assert_x(entity, x) \
    assert_float_equal(SHOAL_GET(world, shoal_matrix, entity, types.matrix)->m[12], (float)(x), 0)

static void update(shoal_world *world) {
    assert_ok(shoal_world_update(world, 0));
}

TEST(registering_twice_gives_the_same_handles) {
    world = open_with(fixture, 1);
    shoal_transform_types again;
    assert_ok(shoal_transform_register(world, &again));
    assert_memory_equal(&again, &types, sizeof again);
    assert_fails(shoal_transform_register(world, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
}

TEST(a_child_moved_from_a_destroyed_parent_follows_the_new_one) {
    world = open_with(fixture, 1);
    const shoal_entity first = place(world, nobody, 10), second = place(world, nobody, 20);
    const shoal_entity child = place(world, first, 1);
    update(world);
    assert_x(child, 11);
    assert_ok(shoal_set_parent(world, child, second));
    assert_ok(shoal_destroy(world, first));
    update(world);
    assert_x(child, 21);
    assert_ok(shoal_set_parent(world, child, nobody));
    update(world);
    assert_x(child, 1);
}

static void slide(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_matrix *matrices = SHOAL_WRITE(batch, shoal_matrix, 0);
    for (uint32_t i = 0; i < batch->count; i++) matrices[i].m[12] += 100;
}

TEST(children_follow_a_matrix_that_a_system_writes) {
    world = open_with(fixture, 2);
    const shoal_entity root = place(world, nobody, 10), middle = place(world, root, 5);
    const shoal_entity leaf = place(world, middle, 1);
    assert_ok(shoal_add(world, middle, PLAIN(types.manual)));
    shoal_system_create(world, &(shoal_system_desc){.name = "slide",
                                                    .run = slide,
                                                    .parallel = true,
                                                    .query.terms = {shoal_writes(types.matrix),
                                                                    shoal_reads(types.manual)}});
    update(world);
    update(world);
    assert_x(middle, 200);
    assert_x(leaf, 201);

    assert_ok(shoal_bulk_remove(world, shoal_matching(QUERY(world, shoal_reads(types.manual))),
                                types.manual));
    update(world);
    assert_x(leaf, 16);
}

TEST(an_unchanged_subtree_is_not_written) {
    world = open_with(fixture, 1);
    const shoal_entity still = place(world, nobody, 1), moving = place(world, nobody, 2);
    const shoal_entity still_child = place(world, still, 1), child = place(world, moving, 1);
    assert_ok(shoal_bulk_add(world, shoal_subtree(moving), PLAIN(RED)));
    assert_ok(shoal_add(world, child, PLAIN(BLUE)));
    const shoal_query written = QUERY(world, shoal_changed(shoal_reads(types.matrix)));
    update(world);
    assert_int_equal(walk(world, written, NULL), 4);
    update(world);
    assert_int_equal(walk(world, written, NULL), 0);
    assert_ok(shoal_set(world, moving, AT(7)));
    update(world);
    assert_int_equal(walk(world, written, NULL), 2);
    assert_x(child, 8);
    assert_x(still_child, 2);
}

/* Rows of the chunks whose matrices were written since the last call, at most. */
static uint32_t rows_written(shoal_world *world, shoal_query written) {
    update(world);
    return walk(world, written, NULL);
}

TEST(one_child_coming_or_going_leaves_its_siblings_unwritten) {
    enum { CHILDREN = 2000 };
    static shoal_entity children[CHILDREN];
    world = open_with(fixture, 2);
    const shoal_entity root = place(world, nobody, 10);
    for (int i = 0; i < CHILDREN; i++) {
        children[i] = place(world, root, i);
        for (int below = 0; below < 4; below++) place(world, children[i], below);
    }
    const shoal_query written = QUERY(world, shoal_changed(shoal_reads(types.matrix)));
    const uint32_t chunk_rows = chunk_of(world, root).count;
    assert_int_equal(rows_written(world, written), 1 + 5 * CHILDREN);

    /* The eldest shares the root's chunk, and so does the new child that fills its place. */
    const int doomed[] = {CHILDREN - 1, CHILDREN / 2, 0};
    for (uint32_t i = 0; i < LENGTH(doomed); i++) {
        assert_ok(shoal_destroy(world, children[doomed[i]]));
        assert_int_equal(rows_written(world, written), 0);
        for (int added = 0; added < 150; added++) {
            const shoal_entity child = place(world, root, added);
            assert_in_range(rows_written(world, written), 1, 2 * chunk_rows);
            assert_x(child, 10 + added);
        }
    }
}

TEST(children_follow_a_parent_whose_matrix_is_given_or_taken_as_its_links_change) {
    world = open_with(fixture, 1);
    const shoal_entity root = place(world, nobody, 10), child = place(world, root, 1);
    assert_ok(shoal_add(world, child, PLAIN(RED)));
    update(world);
    /* The root's matrix is then right already, and its child's chunk is unchanged. */
    assert_ok(shoal_set(world, root, AT(20)));
    SHOAL_MODIFY(world, shoal_matrix, root, types.matrix)->m[12] = 20;
    place(world, place(world, nobody, 0), 0);
    update(world);
    assert_x(child, 21);
    assert_ok(shoal_remove(world, root, types.matrix));
    update(world);
    assert_x(child, 1);
}

TEST(leaves_added_all_along_a_deep_chain_follow_it) {
    enum { DEPTH = 700 };
    shoal_entity links[DEPTH], leaves[DEPTH];
    world = open_with(fixture, 2);
    for (int i = 0; i < DEPTH; i++) links[i] = place(world, i ? links[i - 1] : nobody, 1);
    update(world);
    for (int i = DEPTH; i-- > 0;) leaves[i] = place(world, links[i], 2);
    assert_ok(shoal_set(world, links[DEPTH / 2], AT(101)));
    update(world);
    for (int i = 0; i < DEPTH; i++) assert_x(leaves[i], i + 3 + (i < DEPTH / 2 ? 0 : 100));
}

TEST(a_chain_of_any_depth_is_placed) {
    enum { DEPTH = 30000 };
    world = open_with(fixture, 2);
    const shoal_entity root = place(world, nobody, 0);
    shoal_entity last = root;
    for (int i = 0; i < DEPTH; i++) {
        const shoal_entity above = place(world, nobody, 1);
        assert_ok(shoal_set_parent(world, last, above));
        last = above;
    }
    update(world);
    assert_x(root, DEPTH);
}

TEST(a_frame_without_memory_says_so_and_the_next_catches_up) {
    for (size_t granted = 0;; granted++) {
        world = open_with(fixture, 1);
        update(world);
        shoal_entity last = nobody;
        for (int i = 0; i < 600; i++) last = place(world, last, 1);
        test_allocator_fail_after(&fixture->allocator, granted);
        const shoal_status status = shoal_world_update(world, 0);
        test_allocator_recover(&fixture->allocator);
        if (status != SHOAL_OK) {
            assert_int_equal(status, SHOAL_ERROR_OUT_OF_MEMORY);
            assert_true(error_log_take(&fixture->errors) > 0);
            update(world);
        }
        assert_x(last, 600);
        if (status == SHOAL_OK) {
            assert_true(granted > 0);
            break;
        }
    }
}

/* The reference moves a point one step at a time, without matrices. */
static void move_point(shoal_world *world, shoal_entity entity, double point[3]) {
    const shoal_scale *scale = SHOAL_GET(world, shoal_scale, entity, types.scale);
    const shoal_rotation *turn = SHOAL_GET(world, shoal_rotation, entity, types.rotation);
    const shoal_position *position = SHOAL_GET(world, shoal_position, entity, types.position);
    for (int i = 0; scale && i < 3; i++) point[i] *= scale->xyz[i];
    if (turn) {
        const float *q = turn->xyzw;
        double twice[3];
        for (int i = 0; i < 3; i++)
            twice[i] =
                2 * (q[(i + 1) % 3] * point[(i + 2) % 3] - q[(i + 2) % 3] * point[(i + 1) % 3]);
        for (int i = 0; i < 3; i++)
            point[i] += q[3] * twice[i] + q[(i + 1) % 3] * twice[(i + 2) % 3] -
                        q[(i + 2) % 3] * twice[(i + 1) % 3];
    }
    for (int i = 0; i < 3; i++) point[i] += position->xyz[i];
}

static void assert_placed(shoal_world *world, shoal_entity entity) {
    double point[3] = {1, 2, 3};
    for (shoal_entity at = entity; at.generation; at = shoal_parent(world, at))
        move_point(world, at, point);
    const float *m = SHOAL_GET(world, shoal_matrix, entity, types.matrix)->m;
    for (int i = 0; i < 3; i++)
        assert_true(fabs(m[i] + 2 * m[4 + i] + 3 * m[8 + i] + m[12 + i] - point[i]) < 1e-3);
}

static uint32_t draw(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

/* Parents come earlier in the list than their children, which rules out cycles. */
static void change(shoal_world *world, const shoal_entity *all, uint32_t index, uint64_t *seed) {
    const shoal_entity entity = all[index];
    const float amount = (float)draw(seed, 100) / 50 - 1, sine = sinf(amount);
    switch (draw(seed, 7)) {
    case 0:
        assert_ok(shoal_set(world, entity,
                            SHOAL_VALUE(types.position, shoal_position, {amount, 1, -amount})));
        break;
    case 1:
        assert_ok(shoal_add(world, entity,
                            SHOAL_VALUE(types.rotation, shoal_rotation,
                                        {0.48f * sine, 0.6f * sine, 0.64f * sine, cosf(amount)})));
        break;
    case 2:
        assert_ok(shoal_add(world, entity,
                            SHOAL_VALUE(types.scale, shoal_scale, {1 + amount / 4, 1, 0.8f})));
        break;
    case 3:
        assert_ok(shoal_remove(world, entity, amount < 0 ? types.scale : types.rotation));
        break;
    case 4: assert_ok(shoal_add(world, entity, NUMBER(TEAM, draw(seed, 200)))); break;
    default:
        assert_ok(shoal_set_parent(world, entity,
                                   index && amount < 0.8f ? all[draw(seed, index)] : nobody));
    }
}

static uint64_t check_random_forest(Fixture *fixture, uint32_t workers) {
    enum { COUNT = 5000 };
    static shoal_entity all[COUNT];
    shoal_world *world = open_with(fixture, workers);
    SPAWN(world, COUNT, all, AT(1), PLAIN(types.matrix));
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 24; round++) {
        for (uint32_t i = round % 4 ? round : COUNT; i > 0; i--)
            change(world, all, draw(&seed, COUNT), &seed);
        update(world);
        for (uint32_t i = 0; i < COUNT; i++) assert_placed(world, all[i]);
    }
    return shoal_world_hash(world);
}

TEST(a_changing_forest_agrees_with_brute_force_on_any_worker_count) {
    const uint64_t alone = check_random_forest(fixture, 1);
    assert_int_equal(check_random_forest(fixture, 16), alone);
}

TEST(a_restore_keeps_a_change_that_was_not_yet_placed) {
    world = open_with(fixture, 1);
    const shoal_entity root = place(world, nobody, 1), child = place(world, root, 1);
    update(world);
    assert_ok(shoal_set(world, root, AT(5)));
    const shoal_checkpoint moved = shoal_checkpoint_create(world);
    update(world);
    assert_ok(shoal_checkpoint_restore(world, moved));
    assert_x(child, 2);
    update(world);
    assert_x(child, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(registering_twice_gives_the_same_handles),
        CASE(a_child_moved_from_a_destroyed_parent_follows_the_new_one),
        CASE(children_follow_a_matrix_that_a_system_writes),
        CASE(an_unchanged_subtree_is_not_written),
        CASE(one_child_coming_or_going_leaves_its_siblings_unwritten),
        CASE(children_follow_a_parent_whose_matrix_is_given_or_taken_as_its_links_change),
        CASE(leaves_added_all_along_a_deep_chain_follow_it),
        CASE(a_chain_of_any_depth_is_placed),
        CASE(a_frame_without_memory_says_so_and_the_next_catches_up),
        CASE(a_changing_forest_agrees_with_brute_force_on_any_worker_count),
        CASE(a_restore_keeps_a_change_that_was_not_yet_placed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
