/* Wrappers around one term either combine or are refused; none is dropped. */
#include "support/shorthand.h"

enum { ABSENT, ENABLED, DISABLED, STATES };
enum { PLAIN_TERM, WITHOUT, WHEN_DISABLED, EVEN_DISABLED, CONDITIONS };

static const bool holds[CONDITIONS][STATES] = {[PLAIN_TERM] = {false, true, false},
                                               [WITHOUT] = {true, false, true},
                                               [WHEN_DISABLED] = {false, false, true},
                                               [EVEN_DISABLED] = {false, true, true}};

static shoal_term term_for(int condition, shoal_component type) {
    switch (condition) {
    case WITHOUT: return shoal_without(type);
    case WHEN_DISABLED: return shoal_when_disabled(shoal_reads(type));
    case EVEN_DISABLED: return shoal_even_disabled(shoal_reads(type));
    default: return shoal_reads(type);
    }
}

static void put_in_state(shoal_world *world, shoal_entity entity, shoal_component type, int state) {
    if (state == ABSENT) return;
    assert_ok(shoal_add(world, entity, PLAIN(type)));
    assert_ok(shoal_enable(world, entity, type, state == ENABLED));
}

/* Each entity's SCORE is its pair of states. Apart, a chunk's bits are all alike. */
static void create_every_pair_of_states(shoal_world *world, bool apart) {
    for (int pair = 0; pair < STATES * STATES; pair++) {
        const shoal_entity entity =
            CREATE(world, NUMBER(SCORE, pair), NUMBER(TEAM, apart ? pair : 0));
        put_in_state(world, entity, SHIELD, pair / STATES);
        put_in_state(world, entity, AMMO, pair % STATES);
    }
}

static void assert_matches_either(shoal_world *world, int first, int second) {
    shoal_entity found[STATES * STATES];
    const uint32_t count = walk(
        world, QUERY(world, shoal_any(term_for(first, SHIELD)), shoal_any(term_for(second, AMMO))),
        found);
    uint32_t matched = 0, expected = 0;
    for (uint32_t i = 0; i < count; i++) matched |= 1U << number_of(world, found[i], SCORE);
    for (int pair = 0; pair < STATES * STATES; pair++)
        expected |= (uint32_t)(holds[first][pair / STATES] || holds[second][pair % STATES]) << pair;
    assert_int_equal(matched, expected);
}

TEST(an_alternative_holds_as_the_term_that_it_wraps) {
    for (int apart = 0; apart < 2; apart++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        create_every_pair_of_states(world, apart);
        for (int pair = 0; pair < CONDITIONS * CONDITIONS; pair++)
            assert_matches_either(world, pair / CONDITIONS, pair % CONDITIONS);
    }
}

TEST(any_without_a_plain_tag_matches_those_that_lack_it) {
    SPAWN(world, 1, NULL, PLAIN(RED));
    SPAWN(world, 10, NULL, PLAIN(BLUE));
    SPAWN(world, 100, NULL, NOTHING);
    SPAWN(world, 1000, NULL, PLAIN(RED), PLAIN(BLUE));
    const shoal_query query =
        QUERY(world, shoal_any(shoal_reads(RED)), shoal_any(shoal_without(BLUE)));
    assert_int_equal(walk(world, query, NULL), 1101);
}

TEST(an_alternative_keeps_the_rules_of_the_term_that_it_wraps) {
    const shoal_query_desc no_bit = {{shoal_any(shoal_when_disabled(shoal_reads(SCORE)))}};
    assert_refused(shoal_query_create(world, &no_bit).generation, SHOAL_ERROR_WRONG_KIND);
    CREATE(world, PLAIN(RED));
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_any(shoal_without(SCORE))));
    assert_true(shoal_batch_next(batch));
    assert_refused(SHOAL_READ(batch, Number, 0), SHOAL_ERROR_UNDECLARED);
    shoal_batch_end(batch);
}

TEST(wrappers_combine_in_either_order) {
    const struct {
        shoal_term (*one)(shoal_term), (*other)(shoal_term);
        shoal_match both;
    } pairs[] = {{shoal_any, shoal_when_disabled, SHOAL_MATCH_ANY_DISABLED},
                 {shoal_any, shoal_even_disabled, SHOAL_MATCH_ANY_EVEN_DISABLED},
                 {shoal_optional, shoal_even_disabled, SHOAL_MATCH_OPTIONAL},
                 {shoal_lookup, shoal_even_disabled, SHOAL_MATCH_LOOKUP},
                 {shoal_lookup, shoal_optional, SHOAL_MATCH_LOOKUP},
                 {shoal_any, shoal_any, SHOAL_MATCH_ANY}};
    for (uint32_t i = 0; i < LENGTH(pairs); i++) {
        const shoal_term term = pairs[i].one(pairs[i].other(shoal_reads(SHIELD)));
        assert_int_equal(term.match, pairs[i].both);
        assert_int_equal(pairs[i].other(term).match, pairs[i].both);
        assert_int_equal(pairs[i].other(pairs[i].one(shoal_reads(SHIELD))).match, pairs[i].both);
    }
}

TEST(wrappers_that_contradict_each_other_are_refused) {
    const shoal_term reads = shoal_reads(SHIELD), without = shoal_without(SHIELD);
    const shoal_term bad[] = {shoal_optional(without),
                              shoal_even_disabled(without),
                              shoal_when_disabled(without),
                              shoal_lookup(without),
                              shoal_any(shoal_optional(reads)),
                              shoal_lookup(shoal_any(reads)),
                              shoal_optional(shoal_when_disabled(reads)),
                              shoal_when_disabled(shoal_lookup(reads)),
                              shoal_even_disabled(shoal_when_disabled(reads)),
                              shoal_even_disabled(shoal_any(without)),
                              shoal_any(shoal_optional(without))};
    for (uint32_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(shoal_query_create(world, &(shoal_query_desc){{bad[i]}}).generation,
                       SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions("'Shield' has wrappers that contradict");
    }
}

TEST(a_null_component_at_the_end_of_a_list_is_refused) {
    const shoal_component null = {0};
    const shoal_query_desc bad[] = {{{shoal_reads(SCORE), {null, .access = SHOAL_ACCESS_WRITE}}},
                                    {{shoal_reads(SCORE)}, .filters = {NUMBER(null, 1)}}};
    for (uint32_t i = 0; i < LENGTH(bad); i++)
        assert_refused(shoal_query_create(world, &bad[i]).generation, SHOAL_ERROR_INVALID_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_alternative_holds_as_the_term_that_it_wraps),
        CASE(any_without_a_plain_tag_matches_those_that_lack_it),
        CASE(an_alternative_keeps_the_rules_of_the_term_that_it_wraps),
        CASE(wrappers_combine_in_either_order),
        CASE(wrappers_that_contradict_each_other_are_refused),
        CASE(a_null_component_at_the_end_of_a_list_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
