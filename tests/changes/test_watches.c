/* A watch names whoever changed its value. */
#include "records.h"

#include <stdio.h>
#include <string.h>

static char told[2048];
static shoal_entity watched;

static void tell(const shoal_watch_event *event, void *context) {
    const size_t length = strlen(told);
    (void)context;
    snprintf(told + length, sizeof told - length, "[%d>%d %s %s]",
             event->before ? *(const Number *)event->before : -1,
             event->after ? *(const Number *)event->after : -1, event->system ? event->system : "-",
             event->call ? event->call : "-");
}

static shoal_watch watch(shoal_world *world, shoal_component component,
                         shoal_watch_function *report) {
    told[0] = '\0';
    return shoal_watch_create(world, &(shoal_watch_desc){watched, component, report, world});
}

#define assert_told(expected) (assert_string_equal(told, expected), told[0] = '\0')

TEST(calls_are_named) {
    watched = CREATE(world, NUMBER(SCORE, 1));
    const shoal_entity other = CREATE(world, NUMBER(SCORE, 1));
    const shoal_checkpoint start = shoal_checkpoint_create(world);
    const shoal_watch handle = watch(world, SCORE, tell);
    assert_ok(shoal_set(world, watched, NUMBER(SCORE, 2)));
    assert_told("[1>2 - shoal_set]");
    assert_ok(shoal_set(world, watched, NUMBER(SCORE, 2)));
    assert_ok(shoal_set(world, other, NUMBER(SCORE, 5)));
    assert_ok(shoal_add(world, watched, PLAIN(RED)));
    assert_told("");
    Number *score = SHOAL_MODIFY(world, Number, watched, SCORE);
    assert_number(world, other, SCORE, 5);
    *score = 3;
    assert_ok(shoal_destroy(world, watched));
    assert_ok(shoal_checkpoint_restore(world, start));
    assert_told("[2>3 - shoal_modify][3>-1 - shoal_destroy][-1>1 - shoal_checkpoint_restore]");
    assert_ok(shoal_watch_destroy(world, handle));
    assert_ok(shoal_set(world, watched, NUMBER(SCORE, 4)));
    assert_told("");
    assert_fails(shoal_watch_destroy(world, handle), SHOAL_ERROR_INVALID_HANDLE);
}

static void add_one(const shoal_batch *batch, void *context) {
    Number *numbers = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t row = 0; context && row < batch->count; row++) numbers[row]++;
}

static void set_twice_later(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_defer_set(shoal_batch_commands(batch), watched, NUMBER(SCORE, 20));
    shoal_defer_add(shoal_batch_commands(batch), watched, NUMBER(SCORE, 30));
}

static void set_at_once(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_set(shoal_batch_world(batch), watched, NUMBER(SCORE, 10));
}

static uint64_t hash_after_a_frame(Fixture *fixture, bool watches) {
    shoal_world *world =
        fixture_reopen(fixture, (FixtureOptions){{.workers = 3, .inline_nanoseconds = 1}});
    watched = CREATE(world, NUMBER(SCORE, 0));
    for (Number team = 0; team < 20; team++) SPAWN(world, 3, NULL, NUMBER(TEAM, team));
    const char *const names[] = {"first", "harmless", "third"};
    for (uint32_t i = 0; i < LENGTH(names); i++)
        shoal_system_create(
            world, &(shoal_system_desc){names[i], .run = add_one, .context = i == 1 ? NULL : world,
                                        .parallel = true, .query.terms = {shoal_writes(SCORE)}});
    shoal_system_create(world, &(shoal_system_desc){"deferring", .run = set_twice_later});
    shoal_system_create(world,
                        &(shoal_system_desc){"exclusive", .run = set_at_once, .exclusive = true});
    if (watches) watch(world, SCORE, tell);
    assert_ok(shoal_world_update(world, 0));
    return shoal_world_hash(world);
}

TEST(fused_systems_and_commands_are_told_apart_and_the_result_is_the_same) {
    const uint64_t unwatched = hash_after_a_frame(fixture, false);
    assert_int_equal(hash_after_a_frame(fixture, true), unwatched);
    assert_told("[0>1 first -][1>2 third -][2>10 exclusive shoal_set]"
                "[10>20 deferring shoal_defer_set][20>30 deferring shoal_defer_add]");
}

static void keep_message_and_meddle(const shoal_watch_event *event, void *world) {
    snprintf(told, sizeof told, "%s", event->message);
    shoal_destroy(world, watched);
}

TEST(a_report_is_a_sentence_and_may_not_call_the_world) {
    watched = CREATE(world, NUMBER(SHIELD, 1));
    watch(world, SHIELD, keep_message_and_meddle);
    for (int frame = 0; frame < 3; frame++) assert_ok(shoal_world_update(world, 0));
    assert_ok(shoal_enable(world, watched, SHIELD, false));
    assert_reported(SHOAL_ERROR_BUSY);
    assert_told("'Shield' of entity 0:1 was disabled in frame 3 by shoal_enable");
    assert_true(shoal_alive(world, watched));
}

TEST(a_dead_entity_cannot_be_watched) {
    watched = (shoal_entity){3, 1};
    assert_refused(watch(world, SCORE, tell).index, SHOAL_ERROR_DEAD_ENTITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(calls_are_named),
        CASE(fused_systems_and_commands_are_told_apart_and_the_result_is_the_same),
        CASE(a_report_is_a_sentence_and_may_not_call_the_world),
        CASE(a_dead_entity_cannot_be_watched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
