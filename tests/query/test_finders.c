/* A finder gives what the checked call gives, and is checked when it is opened. */
#include "support/shorthand.h"

enum { COUNT = 5000 };
static shoal_entity entities[COUNT];

static void assert_finds_as_get(shoal_world *world, const shoal_finder *finder,
                                shoal_component component) {
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ptr_equal(SHOAL_FINDER_READ(finder, Number, entities[i]),
                         SHOAL_GET(world, Number, entities[i], component));
}

TEST(a_worlds_finder_outlasts_every_change) {
    const shoal_component kinds[] = {SCORE, HEALTH, TEAM, TILE};
    shoal_finder finders[LENGTH(kinds)];
    for (uint32_t i = 0; i < LENGTH(kinds); i++)
        finders[i] = SHOAL_FINDER_OPEN(world, Number, kinds[i]);
    SPAWN(world, COUNT, entities, NUMBER(TEAM, 3), PLAIN(TILE));
    assert_int_equal(*SHOAL_FINDER_READ(&finders[0], Number, entities[77]), 77);
    const shoal_checkpoint start = shoal_checkpoint_create(world);
    for (uint32_t step = 0; step < 7; step++) {
        for (uint32_t i = 0; step == 0 && i < COUNT; i += 3)
            assert_ok(shoal_add(world, entities[i], NUMBER(HEALTH, i)));
        for (uint32_t i = 0; step == 1 && i < COUNT; i += 2)
            assert_ok(shoal_destroy(world, entities[i]));
        if (step == 2)
            assert_ok(shoal_bulk_set(world, shoal_matching(EVERYTHING(world)), NUMBER(TEAM, 4)));
        if (step == 3) assert_ok(shoal_world_compact(world));
        if (step == 4) assert_ok(shoal_checkpoint_restore(world, start));
        if (step == 5) assert_ok(shoal_world_clear(world));
        if (step == 6) assert_ok(shoal_world_trim(world));
        for (uint32_t i = 0; i < LENGTH(kinds); i++)
            assert_finds_as_get(world, &finders[i], kinds[i]);
    }
}

TEST(handles_that_are_of_no_entity_find_nothing) {
    const shoal_entity gone = CREATE(world, NUMBER(SCORE, 1));
    CREATE(world, NUMBER(SCORE, 2));
    assert_ok(shoal_destroy(world, gone));
    const shoal_finder scores = SHOAL_FINDER_OPEN(world, Number, SCORE);
    const shoal_entity strangers[] = {
        {0, 0},           gone,           {gone.index, gone.generation + 1}, {1364, 1},
        {0x80000000U, 1}, {UINT32_MAX, 1}};
    for (uint32_t i = 0; i < LENGTH(strangers); i++)
        assert_null(SHOAL_FINDER_READ(&scores, Number, strangers[i]));
    assert_null(SHOAL_FINDER_WRITE(&scores, Number, gone));
}

TEST(writing_through_a_finder_is_a_change) {
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 1));
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    const shoal_finder scores = SHOAL_FINDER_OPEN(world, Number, SCORE);
    assert_int_equal(walk(world, changed, NULL), 1);
    assert_int_equal(*SHOAL_FINDER_READ(&scores, Number, entity), 1);
    assert_int_equal(walk(world, changed, NULL), 0);
    *SHOAL_FINDER_WRITE(&scores, Number, entity) = 2;
    assert_int_equal(walk(world, changed, NULL), 1);
    assert_number(world, entity, SCORE, 2);
}

TEST(a_finder_that_was_refused_finds_nothing_quietly) {
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 1));
    const shoal_finder wrong = SHOAL_FINDER_OPEN(world, Position, SCORE);
    assert_reported(SHOAL_ERROR_WRONG_TYPE);
    assert_null(SHOAL_FINDER_READ(&wrong, Position, entity));
    assert_null(SHOAL_FINDER_WRITE(&wrong, Position, entity));
    const shoal_finder right = SHOAL_FINDER_OPEN(world, Number, SCORE);
    assert_refused(SHOAL_FINDER_READ(&right, Position, entity), SHOAL_ERROR_WRONG_TYPE);
}

TEST(a_batchs_finder_keeps_to_what_its_query_declared) {
    const shoal_entity other = CREATE(world, NUMBER(HEALTH, 7));
    const shoal_entity own = CREATE(world, NUMBER(SCORE, 1));
    shoal_batch *batch = shoal_query_begin(
        world, QUERY(world, shoal_reads(SCORE), shoal_lookup(shoal_reads(HEALTH))));
    assert_true(shoal_batch_next(batch));
    const shoal_finder healths = SHOAL_LOOKUP_OPEN(batch, Number, 1);
    assert_int_equal(*SHOAL_FINDER_READ(&healths, Number, other), 7);
    assert_null(SHOAL_FINDER_READ(&healths, Number, own));
    assert_refused(SHOAL_FINDER_WRITE(&healths, Number, other), SHOAL_ERROR_READ_ONLY);
    const shoal_finder local = SHOAL_LOOKUP_OPEN(batch, Number, 0);
    assert_reported(SHOAL_ERROR_UNDECLARED);
    assert_null(SHOAL_FINDER_READ(&local, Number, own));
    shoal_batch_end(batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_worlds_finder_outlasts_every_change),
        CASE(handles_that_are_of_no_entity_find_nothing),
        CASE(writing_through_a_finder_is_a_change),
        CASE(a_finder_that_was_refused_finds_nothing_quietly),
        CASE(a_batchs_finder_keeps_to_what_its_query_declared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
