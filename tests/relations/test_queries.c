/* Links in queries, in systems and as exact changes. */
#include "links.h"

TEST(a_row_without_a_link_counts_as_disabled) {
    for (int many = 0; many < 2; many++) {
        const shoal_component aims = RELATION(world, many ? "Many" : "One", .many = many);
        assert_ok(shoal_world_clear(world));
        shoal_entity all[200];
        SPAWN(world, 200, all, PLAIN(aims));
        const shoal_query aiming = QUERY(world, shoal_reads(aims));
        const shoal_query idle = QUERY(world, shoal_reads(SCORE), shoal_without(aims));
        const shoal_query at_first = QUERY(world, shoal_links_to(aims, all[0]));
        assert_int_equal(walk(world, aiming, NULL), 0);
        assert_ok(shoal_bulk_link(world, shoal_listed(all + 60, 10), aims, all[0]));
        assert_ok(shoal_bulk_link(world, shoal_listed(all + 190, 5), aims, all[1]));
        assert_int_equal(walk(world, aiming, NULL), 15);
        assert_int_equal(walk(world, idle, NULL), 185);
        assert_int_equal(walk(world, at_first, NULL), 10);
        assert_ok(shoal_bulk_destroy(world, shoal_matching(at_first)));
        assert_ok(shoal_destroy(world, all[1]));
        assert_int_equal(walk(world, aiming, NULL), 0);
        assert_int_equal(walk(world, idle, NULL), 189);
    }
}

static void copy_health_of_target(const shoal_batch *batch, void *context) {
    (void)context;
    bool found[4];
    assert_int_equal(batch->count, 4);
    assert_ok(SHOAL_GATHER_TARGETS(batch, Number, 0, 1, SHOAL_WRITE(batch, Number, 2), found));
    assert_true(found[0] && !found[1] && !found[2] && found[3]);
}

TEST(a_system_gathers_a_value_of_each_target) {
    const shoal_component targets = RELATION(world, "Targets");
    shoal_entity all[4];
    SPAWN(world, 4, all, PLAIN(targets));
    assert_ok(shoal_link(world, all[0], targets, CREATE(world, NUMBER(HEALTH, 7))));
    assert_ok(shoal_link(world, all[1], targets, all[0]));
    assert_ok(shoal_link(world, all[3], targets, CREATE(world, NUMBER(HEALTH, 9))));
    shoal_system_create(
        world, &(shoal_system_desc){"join", .run = copy_health_of_target,
                                    .query.terms = {shoal_even_disabled(shoal_reads(targets)),
                                                    shoal_lookup(shoal_reads(HEALTH)),
                                                    shoal_writes(SCORE)}});
    assert_ok(shoal_world_update(world, 0));
    const Number expected[] = {7, HEALTH_DEFAULT, HEALTH_DEFAULT, 9};
    for (uint32_t i = 0; i < 4; i++) assert_number(world, all[i], SCORE, expected[i]);
}

static void count_attackers(const shoal_batch *batch, void *context) {
    (void)context;
    Number *attackers = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
        shoal_entity first;
        attackers[i] =
            (Number)shoal_lookup_links(batch, 1, batch->entities[i], SHOAL_BACKWARD, &first, 1);
        if (attackers[i]) assert_true(shoal_lookup_linked(batch, 1, first, batch->entities[i]));
    }
}

TEST(a_system_asks_who_targets_it_also_after_a_restore) {
    const shoal_component targets = RELATION(world, "Targets");
    shoal_entity all[4];
    SPAWN(world, 4, all, PLAIN(targets));
    assert_ok(shoal_bulk_link(world, shoal_listed(all, 3), targets, all[3]));
    shoal_system_create(world,
                        &(shoal_system_desc){"count", .run = count_attackers,
                                             .query.terms = {shoal_writes(SCORE),
                                                             shoal_lookup(shoal_reads(targets))}});
    const shoal_checkpoint start = shoal_checkpoint_create(world);
    assert_ok(shoal_link(world, all[0], targets, all[1]));
    assert_ok(shoal_world_update(world, 0));
    assert_number(world, all[1], SCORE, 1);
    assert_number(world, all[3], SCORE, 2);
    assert_ok(shoal_checkpoint_restore(world, start));
    assert_ok(shoal_world_update(world, 0));
    assert_number(world, all[1], SCORE, 0);
    assert_number(world, all[3], SCORE, 3);
}

TEST(a_mirror_hears_a_link_come_change_and_go_with_its_target) {
    typedef SHOAL_CHANGE_OF(shoal_entity) LinkChange;
    const shoal_component targets = RELATION(world, "Targets");
    shoal_entity all[3];
    SPAWN(world, 3, all, PLAIN(targets));
    const shoal_mirror mirror =
        shoal_mirror_create(world, &(shoal_query_desc){.terms = {shoal_reads(targets)}});
    const uint32_t kinds[] = {SHOAL_ADDED, SHOAL_CHANGED, SHOAL_REMOVED};
    for (uint32_t step = 0; step < 3; step++) {
        assert_ok(step < 2 ? shoal_link(world, all[0], targets, all[step + 1])
                           : shoal_destroy(world, all[2]));
        uint32_t count;
        const LinkChange *change = SHOAL_MIRROR_POLL(world, LinkChange, mirror, &count);
        assert_int_equal(count, 1);
        assert_int_equal(change->kind, kinds[step]);
        assert_int_equal(change->before.index, step);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_row_without_a_link_counts_as_disabled),
        CASE(a_system_gathers_a_value_of_each_target),
        CASE(a_system_asks_who_targets_it_also_after_a_restore),
        CASE(a_mirror_hears_a_link_come_change_and_go_with_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
