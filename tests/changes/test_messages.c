/* A tracked type's records are messages, and part of the world's state. */
#include "records.h"

#include <stdio.h>

static char heard[1024];
static shoal_entity entities[4];

static void take_note(const shoal_batch *batch, void *context) {
    (void)context;
    snprintf(heard, sizeof heard, "%s",
             records_text(SHOAL_MESSAGES(batch, NumberChange), batch->count));
}

static void track(shoal_world *world, shoal_component component) {
    const shoal_component message = SHOAL_CHANGED_MESSAGE(world, NumberChange, component);
    assert_true(shoal_system_create(
                    world, &(shoal_system_desc){"listen", .run = take_note, .handles = message})
                    .index);
}

static const char *frame(shoal_world *world) {
    heard[0] = '\0';
    assert_ok(shoal_world_update(world, 0));
    return heard;
}
#define assert_frame(world, expected) assert_string_equal(frame(world), expected)

static void round_down_to_even(const shoal_batch *batch, void *context) {
    Number *numbers = SHOAL_WRITE(batch, Number, 0);
    (void)context;
    for (uint32_t row = 0; row < batch->count; row++) numbers[row] &= ~1;
}

TEST(a_systems_plain_stores_are_heard_in_the_same_frame) {
    world = fixture_reopen(fixture, (FixtureOptions){{.workers = 3, .inline_nanoseconds = 1}});
    SPAWN(world, 4, entities, PLAIN(RED));
    track(world, SCORE);
    assert_frame(world, "+0:0 +1:1 +2:2 +3:3");
    shoal_system_create(world,
                        &(shoal_system_desc){"round", .run = round_down_to_even, .parallel = true,
                                             .query.terms = {shoal_writes(SCORE)}});
    assert_frame(world, "~1:1>0 ~3:3>2");
    assert_frame(world, "");
}

TEST(prefabs_give_none_and_disabling_is_no_change) {
    track(world, SHIELD);
    CREATE(world, NUMBER(SHIELD, 1), PLAIN(shoal_prefab_tag()));
    const shoal_entity entity = CREATE(world, NUMBER(SHIELD, 2));
    assert_frame(world, "+1:2");
    assert_ok(shoal_enable(world, entity, SHIELD, false));
    assert_ok(shoal_add(world, entity, PLAIN(shoal_disabled_tag())));
    assert_frame(world, "");
    assert_ok(shoal_set(world, entity, NUMBER(SHIELD, 3)));
    assert_frame(world, "~1:2>3");
}

static void leave_three_unreported(shoal_world *world) {
    SPAWN(world, 3, entities, PLAIN(RED));
    track(world, SCORE);
    frame(world);
    CREATE(world, NUMBER(SCORE, 7));
    assert_ok(shoal_destroy(world, entities[2]));
    assert_ok(shoal_set(world, entities[1], NUMBER(SCORE, 8)));
}

TEST(what_was_unreported_comes_back_with_a_restore_or_a_load) {
    leave_three_unreported(world);
    const shoal_checkpoint moment = shoal_checkpoint_create(world);
    const shoal_load_desc saved = take_snapshot(world);
    for (int round = 0; round < 4; round++) {
        /* This takes one of them back, which only the old value can show. */
        if (round % 2) assert_ok(shoal_set(world, entities[1], NUMBER(SCORE, 1)));
        assert_frame(world, round % 2 ? "-2:2 +3:7" : "-2:2 ~1:1>8 +3:7");
        assert_ok(shoal_world_clear(world));
        assert_true(*frame(world));
        assert_ok(round < 2 ? shoal_checkpoint_restore(world, moment)
                            : shoal_snapshot_load(world, &saved, NULL));
    }
    shoal_bytes again = {0};
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &again}));
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.data, saved.bytes, saved.size);
    shoal_bytes_free(&again);
    forget_snapshot();
}

TEST(a_restore_to_before_tracking_starts_it_anew) {
    SPAWN(world, 1, entities, PLAIN(RED));
    const shoal_checkpoint before = shoal_checkpoint_create(world);
    track(world, SCORE);
    assert_frame(world, "+0:0");
    const shoal_checkpoint after = shoal_checkpoint_create(world);
    assert_ok(shoal_checkpoint_restore(world, before));
    assert_frame(world, "+0:0");
    assert_ok(shoal_checkpoint_restore(world, after));
    assert_frame(world, "");
}

typedef struct Small {
    int16_t points;
} Small;

typedef struct Grown {
    Number points;
} Grown;

TEST(unreported_records_migrate_with_their_component_or_are_skipped) {
    typedef SHOAL_CHANGE_OF(Small) SmallChange;
    const shoal_component small =
        SHOAL_COMPONENT(world, Small, .fields = (shoal_field[]){SHOAL_FIELD(Small, points), {0}});
    SHOAL_CHANGED_MESSAGE(world, SmallChange, small);
    const shoal_entity entity = CREATE(world, SHOAL_VALUE(small, Small, 5));
    frame(world);
    assert_ok(shoal_set(world, entity, SHOAL_VALUE(small, Small, -6)));
    const shoal_load_desc saved = take_snapshot(world);
    for (int tracks = 0; tracks < 2; tracks++) {
        Fixture next;
        shoal_world *later = fixture_open(&next, (FixtureOptions){0});
        const shoal_component grown =
            SHOAL_COMPONENT(later, Grown, .former_names = "Small",
                            .fields = (shoal_field[]){SHOAL_FIELD(Grown, points), {0}});
        if (tracks) track(later, grown);
        assert_ok(shoal_snapshot_load(later, &saved, NULL));
        assert_frame(later, tracks ? "~0:5>-6" : "");
        fixture_close(&next);
    }
    forget_snapshot();
}

TEST(a_disabled_messenger_hears_the_net_effect_later) {
    leave_three_unreported(world);
    const shoal_system messenger = shoal_group_builtin(world, SHOAL_GROUP_MESSAGES);
    assert_ok(shoal_system_enable(world, messenger, false));
    assert_frame(world, "");
    assert_ok(shoal_set(world, entities[1], NUMBER(SCORE, 9)));
    assert_ok(shoal_system_enable(world, messenger, true));
    assert_frame(world, "-2:2 ~1:1>9 +3:7");
}

TEST(mistakes_are_named) {
    assert_refused(SHOAL_CHANGED_MESSAGE(world, NumberChange, GRAVITY).id, SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_CHANGED_MESSAGE(world, NumberChange, POSITION).id, SHOAL_ERROR_WRONG_TYPE);
    const shoal_component first = SHOAL_CHANGED_MESSAGE(world, shoal_change, RED);
    assert_int_equal(SHOAL_CHANGED_MESSAGE(world, shoal_change, RED).id, first.id);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_systems_plain_stores_are_heard_in_the_same_frame),
        CASE(prefabs_give_none_and_disabling_is_no_change),
        CASE(what_was_unreported_comes_back_with_a_restore_or_a_load),
        CASE(a_restore_to_before_tracking_starts_it_anew),
        CASE(unreported_records_migrate_with_their_component_or_are_skipped),
        CASE(a_disabled_messenger_hears_the_net_effect_later),
        CASE(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
