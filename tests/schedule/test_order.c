/* The order of systems and groups, and constraints that cannot hold. */
#include "frames.h"

#include <stdio.h>
#include <string.h>

static shoal_system builtin(Fixture *fixture, shoal_builtin_group which) {
    return made(shoal_group_builtin(fixture->world, which));
}

TEST(order_is_that_of_creation_even_when_a_slot_is_reused) {
    const shoal_system c = TRACED(world, "c");
    TRACED(world, "a", .parallel = true);
    TRACED(world, "b", .exclusive = true);
    assert_frame(world, "c a b");
    assert_ok(shoal_system_destroy(world, c));
    TRACED(world, "d");
    assert_frame(world, "a b d");
}

TEST(before_and_after_constrain_the_order) {
    const shoal_system a = TRACED(world, "a");
    const shoal_system b = TRACED(world, "b", .place.before = {a});
    TRACED(world, "c", .place.before = {a}, .place.after = {b});
    TRACED(world, "d", .place.after = {b, a});
    assert_frame(world, "b c a d");
}

TEST(first_and_last_go_around_all_that_are_not) {
    const shoal_system z = TRACED(world, "z", .place.last = true);
    TRACED(world, "m");
    TRACED(world, "a", .place.first = true);
    TRACED(world, "b", .place.first = true);
    TRACED(world, "y", .place.last = true, .place.before = {z});
    TRACED(world, "n");
    assert_frame(world, "a b m n y z");
}

TEST(built_in_and_nested_groups_run_their_members_in_place) {
    TRACED(world, "present", .place.group = builtin(fixture, SHOAL_GROUP_PRESENT));
    const shoal_system outer = GROUP(world, "outer");
    TRACED(world, "simulate");
    const shoal_system inner = GROUP(world, "inner", .place.group = outer);
    TRACED(world, "shallow", .place.group = outer);
    TRACED(world, "deep", .place.group = inner);
    TRACED(world, "early", .place.first = true);
    TRACED(world, "tick", .place.group = builtin(fixture, SHOAL_GROUP_FIXED_STEP));
    TRACED(world, "prepare", .place.group = builtin(fixture, SHOAL_GROUP_INITIALISE));
    assert_frame(world, "prepare tick early deep shallow simulate present");
}

TEST(a_constraint_ends_with_its_other_system) {
    const shoal_system a = TRACED(world, "a");
    TRACED(world, "b");
    const shoal_system c = TRACED(world, "c");
    TRACED(world, "a", .place.after = {c});
    assert_frame(world, "c a b");
    assert_ok(shoal_system_destroy(world, c));
    TRACED(world, "newcomer");
    assert_frame(world, "a b newcomer");
    assert_same_system(shoal_system_find(world, "a"), a);
}

TEST(a_cycle_is_refused_and_names_its_systems) {
    const shoal_system alpha = TRACED(world, "alpha");
    const shoal_system beta = TRACED(world, "beta", .place.after = {alpha});
    TRACED(world, "bystander", .place.after = {beta});
    const shoal_placement circle = {.after = {beta}, .before = {alpha}};
    assert_refused(exists(TRY_SYSTEM(world, "gamma", .place = circle)), SHOAL_ERROR_CYCLE);
    assert_mentions("alpha"), assert_mentions("beta"), assert_mentions("gamma");
    assert_null(strstr(fixture->errors.message, "bystander"));
    assert_refused(exists(TRY_GROUP(world, "gamma", .place = circle)), SHOAL_ERROR_CYCLE);
    assert_false(exists(shoal_system_find(world, "gamma")));
    assert_frame(world, "alpha beta bystander");
}

enum { WEB = 120 };

/* Adds `fresh` to the transitive closure, after `earlier` and before `later`. */
static void link_between(bool reaches_to[WEB][WEB], uint32_t earlier, uint32_t fresh,
                         uint32_t later) {
    reaches_to[fresh][fresh] = true;
    for (uint32_t to = 0; to < fresh; to++) reaches_to[fresh][to] = reaches_to[later][to];
    for (uint32_t from = 0; from < fresh; from++) {
        for (uint32_t to = 0; reaches_to[from][earlier] && to <= fresh; to++)
            reaches_to[from][to] |= reaches_to[fresh][to];
    }
}

TEST(a_new_system_between_two_others_is_refused_just_when_it_closes_a_cycle) {
    bool reaches_to[WEB][WEB] = {{false}};
    shoal_system systems[WEB];
    uint32_t random = 1, refusals = 0;
    for (uint32_t count = 0; count < WEB;) {
        char name[16];
        snprintf(name, sizeof name, "s%u", count);
        if (count % 10 < 2) {
            reaches_to[count][count] = true;
            systems[count++] = SYSTEM(world, name);
            continue;
        }
        random = random * 1664525 + 1013904223;
        const uint32_t earlier = (random >> 8) % count, later = (random >> 20) % count;
        const shoal_placement place = {.after = {systems[earlier]}, .before = {systems[later]}};
        if (reaches_to[later][earlier]) {
            assert_refused(exists(TRY_SYSTEM(world, name, .place = place)), SHOAL_ERROR_CYCLE);
            refusals++;
        } else {
            link_between(reaches_to, earlier, count, later);
            systems[count++] = SYSTEM(world, name, .place = place);
        }
    }
    assert_true(refusals > 10);
    run_frame(world);
}

TEST(a_replacement_that_would_close_a_cycle_leaves_the_old_system) {
    const shoal_system alpha = TRACED(world, "alpha");
    const shoal_system beta = TRACED(world, "beta", .place.after = {alpha});
    assert_refused(exists(TRY_SYSTEM(world, "alpha", .place.after = {beta})), SHOAL_ERROR_CYCLE);
    assert_refused(exists(TRY_SYSTEM(world, "alpha", .place.after = {alpha})), SHOAL_ERROR_CYCLE);
    assert_frame(world, "alpha beta");
}

TEST(a_constraint_against_first_or_last_is_a_cycle) {
    const shoal_system middle = TRACED(world, "middle");
    const shoal_placement places[] = {{.first = true, .after = {middle}},
                                      {.last = true, .before = {middle}}};
    for (uint32_t i = 0; i < LENGTH(places); i++) {
        assert_refused(exists(TRY_SYSTEM(world, "edge", .place = places[i])), SHOAL_ERROR_CYCLE);
        assert_mentions("edge"), assert_mentions("middle");
    }
    assert_frame(world, "middle");
}

TEST(a_placement_that_makes_no_sense_is_refused) {
    const shoal_system group = GROUP(world, "group"), plain = TRACED(world, "plain");
    const shoal_system stale = GROUP(world, "stale");
    assert_ok(shoal_system_destroy(world, stale));
    const struct {
        shoal_placement place;
        shoal_status status;
    } cases[] = {
        {{.first = true, .last = true}, SHOAL_ERROR_INVALID_ARGUMENT},
        {{.group = group, .after = {plain}}, SHOAL_ERROR_INVALID_ARGUMENT},
        {{.group = plain}, SHOAL_ERROR_WRONG_KIND},
        {{.group = stale}, SHOAL_ERROR_INVALID_HANDLE},
        {{.before = {stale}}, SHOAL_ERROR_INVALID_HANDLE},
    };
    for (uint32_t i = 0; i < LENGTH(cases); i++)
        assert_refused(exists(TRY_SYSTEM(world, "new", .place = cases[i].place)), cases[i].status);
    assert_frame(world, "plain");
}

TEST(groups_nest_up_to_the_limit) {
    shoal_system deepest = {0}, next = builtin(fixture, SHOAL_GROUP_FRAME), holder = {0};
    uint32_t depth = 0;
    for (; exists(next) && depth <= 2 * SHOAL_MAX_GROUP_DEPTH; depth++) {
        char name[32];
        snprintf(name, sizeof name, "level %u", depth);
        holder = deepest, deepest = next;
        next = TRY_GROUP(world, name, .place.group = deepest);
    }
    assert_reported(SHOAL_ERROR_LIMIT);
    assert_in_range(depth, SHOAL_MAX_GROUP_DEPTH, SHOAL_MAX_GROUP_DEPTH + 1);
    TRACED(world, "deep", .place.group = holder);
    assert_frame(world, "deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(order_is_that_of_creation_even_when_a_slot_is_reused),
        CASE(before_and_after_constrain_the_order),
        CASE(first_and_last_go_around_all_that_are_not),
        CASE(built_in_and_nested_groups_run_their_members_in_place),
        CASE(a_constraint_ends_with_its_other_system),
        CASE(a_cycle_is_refused_and_names_its_systems),
        CASE(a_new_system_between_two_others_is_refused_just_when_it_closes_a_cycle),
        CASE(a_replacement_that_would_close_a_cycle_leaves_the_old_system),
        CASE(a_constraint_against_first_or_last_is_a_cycle),
        CASE(a_placement_that_makes_no_sense_is_refused),
        CASE(groups_nest_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
