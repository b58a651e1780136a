/* Bulk calls against single ones, with counts around mask words, size classes and full chunks. */
#include "support/shorthand.h"

enum { MOST = 2100, RESIDENTS = 3 };

typedef enum Verb { DESTROY, ADD, REMOVE, SET, DISABLE } Verb;
typedef enum Form { SINGLE, LISTED, MATCHING } Form;

typedef struct Edit {
    Verb verb;
    shoal_value value;
} Edit;

static void edit_one(shoal_world *world, Edit edit, shoal_entity entity) {
    switch (edit.verb) {
    case DESTROY: assert_ok(shoal_destroy(world, entity)); break;
    case ADD: assert_ok(shoal_add(world, entity, edit.value)); break;
    case REMOVE: assert_ok(shoal_remove(world, entity, edit.value.component)); break;
    case SET: assert_ok(shoal_set(world, entity, edit.value)); break;
    case DISABLE: assert_ok(shoal_enable(world, entity, edit.value.component, false)); break;
    }
}

static void edit_many(shoal_world *world, Edit edit, shoal_targets targets) {
    switch (edit.verb) {
    case DESTROY: assert_ok(shoal_bulk_destroy(world, targets)); break;
    case ADD: assert_ok(shoal_bulk_add(world, targets, edit.value)); break;
    case REMOVE: assert_ok(shoal_bulk_remove(world, targets, edit.value.component)); break;
    case SET: assert_ok(shoal_bulk_set(world, targets, edit.value)); break;
    case DISABLE: assert_ok(shoal_bulk_enable(world, targets, edit.value.component, 0)); break;
    }
}

/* Creates singly or by spawning, with bits that differ from row to row. */
static void populate(shoal_world *world, Form form, uint32_t count, shoal_entity *entities) {
    if (form != SINGLE)
        SPAWN(world, count, entities, NUMBER(SHIELD, 1), PLAIN(AWAKE), NUMBER(TEAM, 2), PLAIN(RED));
    for (uint32_t i = 0; i < count; i++) {
        if (form == SINGLE)
            entities[i] = CREATE(world, NUMBER(SCORE, i), NUMBER(SHIELD, 1), PLAIN(AWAKE),
                                 NUMBER(TEAM, 2), PLAIN(RED));
        if (i % 3 == 1) assert_ok(shoal_enable(world, entities[i], SHIELD, false));
    }
}

/* Folds in the handle and all that it shows, but not where its row lies. */
static uint64_t fold(uint64_t digest, shoal_world *world, shoal_entity entity) {
    const shoal_component numbers[] = {SCORE, SHIELD, AMMO, TEAM, LAYER};
    const shoal_component flags[] = {SHIELD, AMMO, AWAKE, RED, BLUE};
    digest = (digest * 31 + entity.index) * 31 + entity.generation;
    for (uint32_t i = 0; i < LENGTH(numbers); i++) {
        const Number *number = SHOAL_GET(world, Number, entity, numbers[i]);
        digest = digest * 31 + (number ? (uint64_t)*number + 1 : 0);
        digest = digest * 31 + shoal_enabled(world, entity, flags[i]);
    }
    return digest;
}

static uint64_t outcome(Fixture *fixture, Edit edit, Form form, uint32_t count, uint32_t gap) {
    static shoal_entity entities[MOST], targets[MOST], later[MOST];
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){0});
    populate(world, form, RESIDENTS + count, entities);
    /* Edited beforehand, so that the destination is occupied and slots are free. */
    for (uint32_t i = 0; i < RESIDENTS; i++) {
        assert_ok(shoal_enable(world, entities[count + i], AWAKE, false));
        edit_one(world, edit, entities[count + i]);
    }
    for (uint32_t i = 0; gap && i < count; i += gap)
        assert_ok(shoal_enable(world, entities[i], AWAKE, false));
    const shoal_query query = QUERY(world, shoal_reads(AWAKE));
    const uint32_t found = walk(world, query, targets);

    if (form == LISTED) edit_many(world, edit, shoal_listed(targets, found));
    if (form == MATCHING) edit_many(world, edit, shoal_matching(query));
    for (uint32_t i = 0; form == SINGLE && i < found; i++) edit_one(world, edit, targets[i]);

    const uint32_t created = edit.verb == DESTROY ? count + RESIDENTS + 1 : 2;
    populate(world, form, created, later);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < count + RESIDENTS; i++) digest = fold(digest, world, entities[i]);
    for (uint32_t i = 0; i < created; i++) digest = fold(digest, world, later[i]);
    return digest;
}

static void compare_around_thresholds(Fixture *fixture, Edit edit) {
    shoal_entity probe;
    populate(fixture->world, SINGLE, 1, &probe);
    const uint32_t capacity = archetype_info(fixture->world, probe).chunk_capacity;
    const uint32_t thresholds[] = {2,        5,           8, 16, 32, 64, 128, capacity - RESIDENTS,
                                   capacity, 2 * capacity};
    assert_true(2 * capacity + RESIDENTS + 2 <= MOST);
    for (uint32_t i = 0; i < 3 * LENGTH(thresholds); i++) {
        const uint32_t count = thresholds[i / 3] + i % 3 - 1;
        for (uint32_t gap = 0; gap <= 7; gap += 7) {
            const uint64_t expected = outcome(fixture, edit, SINGLE, count, gap);
            if (outcome(fixture, edit, LISTED, count, gap) != expected ||
                outcome(fixture, edit, MATCHING, count, gap) != expected)
                fail_msg("The forms differ for %u entities with gap %u", count, gap);
        }
    }
}

TEST(bulk_destroy_is_as_one_by_one) {
    compare_around_thresholds(fixture, (Edit){DESTROY});
}

TEST(bulk_add_is_as_one_by_one) {
    compare_around_thresholds(fixture, (Edit){ADD, PLAIN(BLUE)});
    compare_around_thresholds(fixture, (Edit){ADD, NUMBER(AMMO, 8)});
    compare_around_thresholds(fixture, (Edit){ADD, NUMBER(LAYER, 8)});
    compare_around_thresholds(fixture, (Edit){ADD, NUMBER(SHIELD, 8)});
}

TEST(bulk_remove_is_as_one_by_one) {
    compare_around_thresholds(fixture, (Edit){REMOVE, PLAIN(SHIELD)});
    compare_around_thresholds(fixture, (Edit){REMOVE, PLAIN(AWAKE)});
    compare_around_thresholds(fixture, (Edit){REMOVE, PLAIN(TEAM)});
}

TEST(bulk_set_is_as_one_by_one) {
    compare_around_thresholds(fixture, (Edit){SET, NUMBER(SHIELD, 8)});
    compare_around_thresholds(fixture, (Edit){SET, NUMBER(TEAM, 8)});
}

TEST(bulk_enable_is_as_one_by_one) {
    compare_around_thresholds(fixture, (Edit){DISABLE, PLAIN(SHIELD)});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(bulk_destroy_is_as_one_by_one), CASE(bulk_add_is_as_one_by_one),
        CASE(bulk_remove_is_as_one_by_one),  CASE(bulk_set_is_as_one_by_one),
        CASE(bulk_enable_is_as_one_by_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
