/* Which entities a query's terms match. */
#include "support/shorthand.h"

#include <stdio.h>

enum { MATCHES = SHOAL_MATCH_LOOKUP + 1, ABSENT = 0, ENABLED, DISABLED, STATES };

static const bool PASSES[MATCHES][STATES] = {[SHOAL_MATCH_REQUIRED] = {false, true, false},
                                             [SHOAL_MATCH_OPTIONAL] = {true, true, true},
                                             [SHOAL_MATCH_ANY] = {false, true, false},
                                             [SHOAL_MATCH_EXCLUDED] = {true, false, true},
                                             [SHOAL_MATCH_DISABLED] = {false, false, true},
                                             [SHOAL_MATCH_EVEN_DISABLED] = {false, true, true},
                                             [SHOAL_MATCH_LOOKUP] = {true, true, true}};

static void put_in_state(shoal_world *world, shoal_entity entity, shoal_component type, int state) {
    if (state != ABSENT) assert_ok(shoal_add(world, entity, PLAIN(type)));
    if (state == DISABLED) assert_ok(shoal_enable(world, entity, type, false));
}

/* An entity's score holds the states of its two types. */
static bool should_match(const shoal_term *terms, Number score) {
    const bool first = PASSES[terms[0].match][score % STATES];
    const bool second = PASSES[terms[1].match][score / STATES];
    const bool any = terms[0].match == SHOAL_MATCH_ANY && terms[1].match == SHOAL_MATCH_ANY;
    return any ? first || second : first && second;
}

TEST(every_pair_of_terms_matches_as_the_table_says) {
    enum { KINDS = STATES * STATES, COPIES = 40 };
    shoal_entity found[KINDS * COPIES];
    for (int i = 0; i < KINDS * COPIES; i++) {
        const shoal_entity entity = CREATE(world, NUMBER(SCORE, i % KINDS));
        put_in_state(world, entity, SHIELD, i % STATES);
        put_in_state(world, entity, AWAKE, i % KINDS / STATES);
    }
    for (int i = 0; i < 2 * MATCHES * MATCHES; i++) {
        const shoal_query_desc desc = {
            {{SHIELD, (shoal_match)(i % MATCHES)}, {AWAKE, (shoal_match)(i / MATCHES % MATCHES)}},
            .whole_chunks = i >= MATCHES * MATCHES};
        uint32_t expected = 0;
        for (Number score = 0; score < KINDS; score++) expected += should_match(desc.terms, score);
        const shoal_query query = create_query(world, &desc);
        assert_int_equal(walk(world, query, found), expected * COPIES);
        for (uint32_t k = 0; k < expected * COPIES; k++)
            assert_true(should_match(desc.terms, number_of(world, found[k], SCORE)));
        assert_ok(shoal_bulk_add(world, shoal_matching(query), PLAIN(RED)));
        const shoal_query red = QUERY(world, shoal_reads(RED));
        assert_int_equal(walk(world, red, NULL), expected * COPIES);
        assert_ok(shoal_bulk_remove(world, shoal_matching(red), RED));
    }
}

TEST(any_of_is_met_by_a_plain_type_beside_a_disabled_one) {
    const shoal_component plain[] = {HEALTH, RED, TEAM, TILE};
    put_in_state(world, CREATE(world, PLAIN(SCORE)), SHIELD, DISABLED);
    for (uint32_t i = 0; i < LENGTH(plain); i++) {
        put_in_state(world, CREATE(world, PLAIN(plain[i])), SHIELD, DISABLED);
        const shoal_term a = shoal_any(shoal_reads(plain[i])), b = shoal_any(shoal_reads(SHIELD));
        assert_int_equal(walk(world, QUERY(world, a, b), NULL), 1);
        assert_int_equal(walk(world, QUERY(world, b, a), NULL), 1);
    }
}

TEST(every_kind_can_be_required_excluded_or_optional) {
    const shoal_component types[] = {HEALTH, RED, TEAM, TILE};
    for (uint32_t i = 0; i < LENGTH(types); i++) SPAWN(world, i + 1, NULL, PLAIN(types[i]));
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        assert_int_equal(walk(world, QUERY(world, shoal_reads(types[i])), NULL), i + 1);
        assert_int_equal(walk(world, QUERY(world, shoal_without(types[i])), NULL), 9 - i);
        assert_int_equal(walk(world, QUERY(world, shoal_optional(shoal_reads(types[i]))), NULL),
                         10);
    }
    assert_int_equal(walk(world, QUERY(world, shoal_writes(GRAVITY)), NULL), 10);
    assert_int_equal(walk(world, EVERYTHING(world), NULL), 10);
}

TEST(prefabs_and_disabled_entities_are_hidden_unless_named) {
    const shoal_component prefab = shoal_prefab_tag(), disabled = shoal_disabled_tag();
    SPAWN(world, 1, NULL, NOTHING);
    SPAWN(world, 2, NULL, PLAIN(prefab));
    SPAWN(world, 4, NULL, PLAIN(disabled));
    SPAWN(world, 8, NULL, PLAIN(prefab), PLAIN(disabled));
    const shoal_term maybe_prefab = shoal_optional(shoal_reads(prefab));
    assert_int_equal(walk(world, QUERY(world, shoal_reads(SCORE)), NULL), 1);
    assert_int_equal(walk(world, QUERY(world, shoal_reads(prefab)), NULL), 2);
    assert_int_equal(walk(world, QUERY(world, maybe_prefab), NULL), 1 + 2);
    assert_int_equal(walk(world, QUERY(world, shoal_reads(disabled)), NULL), 4);
    assert_int_equal(walk(world, QUERY(world, maybe_prefab, shoal_reads(disabled)), NULL), 4 + 8);
    assert_ok(shoal_bulk_destroy(world, shoal_matching(EVERYTHING(world))));
    assert_int_equal(world_info(world).entity_count, 14);
}

TEST(a_query_stays_current_as_archetypes_come_and_go) {
    const shoal_query query = QUERY(world, shoal_reads(SCORE), shoal_without(BLUE));
    const shoal_component types[] = {RED, POSITION, TEAM, TILE, AWAKE};
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < LENGTH(types); i++) {
            assert_int_equal(walk(world, query, NULL), i);
            CREATE(world, PLAIN(SCORE), PLAIN(types[(i + round) % LENGTH(types)]), PLAIN(BLUE));
            CREATE(world, PLAIN(SCORE), PLAIN(types[i]));
        }
        assert_ok(shoal_world_clear(world));
        if (round) assert_ok(shoal_world_trim(world));
    }
}

TEST(a_query_can_use_every_term) {
    shoal_query_desc desc = {0};
    shoal_spawn_desc spawn = {.count = 5};
    for (uint32_t i = 0; i < SHOAL_MAX_TERMS; i++) {
        char name[16];
        snprintf(name, sizeof name, "term %u", i);
        const shoal_component type = SHOAL_COMPONENT(world, Number, .name = name, .enableable = 1);
        desc.terms[i] = shoal_changed(shoal_reads(type));
        spawn.values[i] = PLAIN(type);
    }
    shoal_entity entities[5];
    spawn.entities = entities;
    assert_ok(shoal_spawn(world, &spawn));
    assert_ok(shoal_enable(world, entities[0], desc.terms[SHOAL_MAX_TERMS - 1].component, false));
    assert_int_equal(walk(world, create_query(world, &desc), NULL), 4);
}

TEST(descriptors_that_make_no_sense_are_refused) {
    const shoal_term lookup = shoal_lookup(shoal_reads(SCORE));
    const struct {
        shoal_status status;
        shoal_query_desc desc;
    } cases[] = {
        {SHOAL_ERROR_INVALID_HANDLE, {{{.component = {9999}}}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {{shoal_reads(SCORE), shoal_without(SCORE)}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {{lookup, lookup}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {{{SCORE, (shoal_match)99}}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {{{SCORE, .access = (shoal_access)99}}}},
        {SHOAL_ERROR_INVALID_ARGUMENT, {{shoal_writes(TILE)}}},
        {SHOAL_ERROR_WRONG_KIND, {{shoal_writes(TEAM)}}},
        {SHOAL_ERROR_WRONG_KIND, {{shoal_writes_disjoint(SCORE)}}},
        {SHOAL_ERROR_WRONG_KIND, {{shoal_when_disabled(shoal_reads(SCORE))}}},
        {SHOAL_ERROR_WRONG_KIND, {.filters = {PLAIN(SCORE)}}},
        {SHOAL_ERROR_WRONG_TYPE, {.filters = {SHOAL_VALUE(TEAM, double, 1)}}},
        {SHOAL_ERROR_WRONG_KIND, {.group_by = SCORE}},
    };
    for (uint32_t i = 0; i < LENGTH(cases); i++)
        assert_refused(shoal_query_create(world, &cases[i].desc).generation, cases[i].status);
    assert_refused(shoal_query_create(world, NULL).generation, SHOAL_ERROR_INVALID_ARGUMENT);
}

TEST(a_destroyed_query_stays_dead_when_its_slot_is_reused) {
    const shoal_query destroyed = QUERY(world, shoal_reads(SCORE));
    assert_ok(shoal_query_destroy(world, destroyed));
    const shoal_query heir = QUERY(world, shoal_reads(RED));
    const shoal_query dead[] = {destroyed, {0}, {9999, 1}};
    for (uint32_t i = 0; i < LENGTH(dead); i++) {
        assert_refused(shoal_query_count(world, dead[i]), SHOAL_ERROR_INVALID_HANDLE);
        assert_refused(shoal_query_begin(world, dead[i]), SHOAL_ERROR_INVALID_HANDLE);
        assert_fails(shoal_query_filter(world, dead[i], NULL, 0), SHOAL_ERROR_INVALID_HANDLE);
        assert_fails(shoal_query_destroy(world, dead[i]), SHOAL_ERROR_INVALID_HANDLE);
    }
    CREATE(world, PLAIN(RED));
    assert_int_equal(walk(world, heir, NULL), 1);
}

TEST(a_null_component_in_the_last_term_is_not_taken_for_the_end) {
    const shoal_component none = {0};
    const shoal_term terms[] = {shoal_reads(none), shoal_writes(none), shoal_without(none),
                                shoal_writes_disjoint(none), shoal_sends(none)};
    for (uint32_t i = 0; i < LENGTH(terms); i++) {
        const shoal_query_desc desc = {.terms = {shoal_reads(SCORE), terms[i]}};
        assert_refused(shoal_query_create(world, &desc).generation, SHOAL_ERROR_INVALID_HANDLE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_pair_of_terms_matches_as_the_table_says),
        CASE(any_of_is_met_by_a_plain_type_beside_a_disabled_one),
        CASE(every_kind_can_be_required_excluded_or_optional),
        CASE(prefabs_and_disabled_entities_are_hidden_unless_named),
        CASE(a_query_stays_current_as_archetypes_come_and_go),
        CASE(a_query_can_use_every_term),
        CASE(descriptors_that_make_no_sense_are_refused),
        CASE(a_null_component_in_the_last_term_is_not_taken_for_the_end),
        CASE(a_destroyed_query_stays_dead_when_its_slot_is_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
