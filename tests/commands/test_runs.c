/* Runs of like commands, which playback turns into bulk operations, against direct calls. */
#include "buffers.h"

enum { MAX_RUN = 1500, SPARE = 3 };

typedef enum Verb { VERB_CREATE, VERB_DESTROY, VERB_ADD, VERB_REMOVE, VERB_SET, VERB_DISABLE } Verb;

typedef struct Run {
    Verb verb;
    shoal_component type;
    /* 0: no value. Else the value changes after this many commands. */
    uint32_t stretch;
} Run;

typedef enum Targets { IN_ORDER, BACKWARDS, WITH_REPEATS_AND_DEAD, TARGETS_COUNT } Targets;

static shoal_entity entities[MAX_RUN + SPARE];

static shoal_value value_at(Run run, uint32_t i, Number *storage) {
    if (!run.stretch) return PLAIN(run.type);
    *storage = (Number)(1 + i / run.stretch);
    return SHOAL_VALUE_AT(run.type, storage);
}

static void call(shoal_world *world, Verb verb, shoal_entity entity, shoal_value value) {
    if (verb == VERB_CREATE)
        CREATE(world, value, PLAIN(SCORE));
    else if (!shoal_alive(world, entity))
        return;
    if (verb == VERB_DESTROY) assert_ok(shoal_destroy(world, entity));
    if (verb == VERB_ADD) assert_ok(shoal_add(world, entity, value));
    if (verb == VERB_REMOVE) assert_ok(shoal_remove(world, entity, value.component));
    if (verb == VERB_SET) assert_ok(shoal_set(world, entity, value));
    if (verb == VERB_DISABLE) assert_ok(shoal_enable(world, entity, value.component, false));
}

static void record(shoal_commands *commands, Verb verb, shoal_entity entity, shoal_value value) {
    if (verb == VERB_CREATE) DEFER_CREATE(commands, value, PLAIN(SCORE));
    if (verb == VERB_DESTROY) assert_ok(shoal_defer_destroy(commands, entity));
    if (verb == VERB_ADD) assert_ok(shoal_defer_add(commands, entity, value));
    if (verb == VERB_REMOVE) assert_ok(shoal_defer_remove(commands, entity, value.component));
    if (verb == VERB_SET) assert_ok(shoal_defer_set(commands, entity, value));
    if (verb == VERB_DISABLE)
        assert_ok(shoal_defer_enable(commands, entity, value.component, false));
}

static shoal_world *open_populated(Fixture *fixture, uint32_t count, Targets targets) {
    shoal_world *world = fixture_open(fixture, (FixtureOptions){0});
    SPAWN(world, count + SPARE, entities, PLAIN(SHIELD), NUMBER(TEAM, 9));
    if (targets != WITH_REPEATS_AND_DEAD) return world;
    assert_ok(shoal_destroy(world, entities[1]));
    assert_ok(shoal_add(world, entities[2], NUMBER(HEALTH, 5)));
    return world;
}

static void assert_alike(shoal_world *played, shoal_world *direct) {
    /* The ids that come next show that slots were freed in the same order. */
    for (int i = 0; i < 3; i++) assert_same(CREATE(played, PLAIN(RED)), CREATE(direct, PLAIN(RED)));
    static shoal_entity all[2 * (MAX_RUN + SPARE)];
    const uint32_t count = walk(direct, EVERYTHING(direct), all);
    assert_int_equal(world_info(played).entity_count, count);
    const shoal_component types[] = {RED, SCORE, HEALTH, SHIELD, TEAM};
    for (uint32_t i = 0; i < count * LENGTH(types); i++) {
        const shoal_entity entity = all[i / LENGTH(types)];
        const shoal_component type = types[i % LENGTH(types)];
        const bool present = shoal_has(direct, entity, type);
        assert_int_equal(shoal_has(played, entity, type), present);
        assert_int_equal(shoal_enabled(played, entity, type), shoal_enabled(direct, entity, type));
        if (present && type.id != RED.id)
            assert_number(played, entity, type, number_of(direct, entity, type));
    }
}

static void compare(Run run, uint32_t count, Targets targets) {
    Fixture fixtures[2];
    shoal_world *direct = open_populated(&fixtures[0], count, targets);
    shoal_world *played = open_populated(&fixtures[1], count, targets);
    shoal_commands *commands = new_buffer(played);
    uint32_t dead = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t places[] = {i, count - i, i % 5 == 4 ? i - 4 : i};
        const shoal_entity entity = entities[places[targets]];
        Number storage;
        const shoal_value value = value_at(run, i, &storage);
        dead += run.verb != VERB_CREATE && !shoal_alive(direct, entity);
        call(direct, run.verb, entity, value);
        record(commands, run.verb, entity, value);
    }
    assert_ok(shoal_commands_play(played, commands));
    assert_skipped(played, dead);
    assert_alike(played, direct);
    fixture_close(&fixtures[0]);
    fixture_close(&fixtures[1]);
}

TEST(runs_of_every_length_agree_with_direct_calls) {
    const shoal_entity sample = CREATE(world, PLAIN(SCORE), PLAIN(SHIELD), PLAIN(TEAM));
    const uint32_t capacity = archetype_info(world, sample).chunk_capacity;
    assert_true(capacity < MAX_RUN);
    const uint32_t edges[] = {2, 4, 8, 16, 32, 64, 256, capacity};
    const Run runs[] = {
        {VERB_CREATE, HEALTH, 1}, {VERB_CREATE, HEALTH}, {VERB_CREATE, TEAM, 20},
        {VERB_DESTROY},           {VERB_ADD, RED},       {VERB_ADD, HEALTH},
        {VERB_ADD, HEALTH, 1},    {VERB_ADD, TEAM, 20},  {VERB_ADD, SHIELD, MAX_RUN},
        {VERB_REMOVE, SCORE},     {VERB_REMOVE, TEAM},   {VERB_SET, SCORE, 1},
        {VERB_SET, SCORE},        {VERB_SET, TEAM, 20},  {VERB_DISABLE, SHIELD},
    };
    for (uint32_t run = 0; run < LENGTH(runs); run++)
        for (uint32_t i = 0; i < 3 * LENGTH(edges); i++)
            for (Targets targets = IN_ORDER; targets < TARGETS_COUNT; targets++)
                compare(runs[run], edges[i / 3] + i % 3 - 1, targets);
}

TEST(a_run_that_adds_what_entities_have_is_a_change) {
    enum { COUNT = 100 };
    SPAWN(world, COUNT, entities, PLAIN(HEALTH));
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(HEALTH)));
    assert_int_equal(walk(world, changed, NULL), COUNT);
    shoal_commands *commands = shoal_commands_create(world);
    for (uint32_t i = 0; i < COUNT; i++) record(commands, VERB_ADD, entities[i], NUMBER(HEALTH, i));
    assert_int_equal(walk(world, changed, NULL), 0);
    assert_ok(shoal_commands_play(world, commands));
    assert_int_equal(walk(world, changed, NULL), COUNT);
}

TEST(one_failure_inside_a_run_costs_only_that_command) {
    shoal_commands *commands = new_buffer(world);
    const shoal_value values[] = {NUMBER(HEALTH, 1), NUMBER(TEAM, 1), NUMBER(SHIELD, 1)};
    for (uint32_t kind = 0; kind < LENGTH(values); kind++) {
        const shoal_component type = values[kind].component;
        const Verb verb = type.id == SHIELD.id ? VERB_DISABLE : VERB_SET;
        spawn_teams(world, 1, 200, entities);
        assert_ok(shoal_remove(world, entities[100], type));
        for (uint32_t i = 0; i < 200; i++) record(commands, verb, entities[i], values[kind]);
        assert_fails(shoal_commands_play(world, commands), SHOAL_ERROR_MISSING_COMPONENT);
        for (uint32_t i = 0; i < 200; i++) {
            if (i == 100 || verb == VERB_DISABLE)
                assert_false(shoal_enabled(world, entities[i], type));
            else
                assert_number(world, entities[i], type, 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(runs_of_every_length_agree_with_direct_calls),
        CASE(a_run_that_adds_what_entities_have_is_a_change),
        CASE(one_failure_inside_a_run_costs_only_that_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
