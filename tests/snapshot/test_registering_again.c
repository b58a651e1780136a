/* Each option of a second registration takes effect or is refused, as reloaded code needs. */
#include "saves.h"

typedef struct Brain {
    int32_t state;
} Brain;

static const shoal_constant first_states[] = {{"IDLE", 0}, {"ATTACK", 1}, {0}};
static const shoal_constant more_states[] = {{"FLEE", 2}, {"IDLE", 0}, {"ATTACK", 1}, {0}};
static const shoal_constant renumbered[] = {{"IDLE", 0}, {"FLEE", 1}, {"ATTACK", 2}, {0}};
static const shoal_constant fewer_states[] = {{"IDLE", 0}, {0}};

static shoal_component register_brain(shoal_world *world, const shoal_constant *states) {
    const shoal_field fields[] = {SHOAL_FIELD(Brain, state, SHOAL_ENUM, .constants = states), {0}};
    return SHOAL_COMPONENT(world, Brain, .fields = fields);
}

TEST(a_constant_that_is_renumbered_or_gone_changes_the_layout) {
    const shoal_component brain = register_brain(world, first_states);
    assert_refused(register_brain(world, renumbered).id, SHOAL_ERROR_LAYOUT_CHANGED);
    assert_mentions("field 'state' of 'Brain'");
    assert_refused(register_brain(world, fewer_states).id, SHOAL_ERROR_LAYOUT_CHANGED);
    assert_int_equal(register_brain(world, first_states).id, brain.id);
}

TEST(an_added_constant_is_saved_by_its_name) {
    register_brain(world, first_states);
    register_brain(world, more_states);
    const shoal_entity entity = CREATE(world, SHOAL_VALUE(register_brain(world, NULL), Brain, 2));
    shoal_world *next = open_second();
    const shoal_component brain = register_brain(next, renumbered);
    load_snapshot(next, snapshot_of(world));
    assert_int_equal(SHOAL_GET(next, Brain, entity, brain)->state, 1);
}

TEST(a_new_default_is_for_new_values_and_stays_if_left_out) {
    const shoal_entity old = CREATE(world, PLAIN(HEALTH));
    assert_int_equal(
        SHOAL_COMPONENT(world, Number, .name = "Health", .default_value = &(Number){250}).id,
        HEALTH.id);
    assert_number(world, CREATE(world, PLAIN(HEALTH)), HEALTH, 250);
    assert_number(world, old, HEALTH, HEALTH_DEFAULT);
    assert_int_equal(SHOAL_COMPONENT(world, Number, .name = "Health").id, HEALTH.id);
    const shoal_entity bare = CREATE(world, PLAIN(RED));
    assert_ok(shoal_add(world, bare, PLAIN(HEALTH)));
    assert_number(world, bare, HEALTH, 250);
}

TEST(a_built_in_type_keeps_its_default) {
    shoal_component_desc key = *shoal_inspect_component(world, shoal_key_component());
    assert_int_equal(shoal_component_create(world, &key).id, shoal_key_component().id);
    key.default_value = &(shoal_key){7};
    assert_refused(shoal_component_create(world, &key).id, SHOAL_ERROR_READ_ONLY);
}

TEST(a_resource_put_outside_checkpoints_is_left_by_earlier_ones_too) {
    const shoal_component volume = SHOAL_COMPONENT(world, Number, .kind = SHOAL_RESOURCE);
    const shoal_checkpoint earlier = take_checkpoint(world);
    SHOAL_COMPONENT(world, Number, .kind = SHOAL_RESOURCE, .outside_checkpoints = true);
    assert_ok(shoal_resource_set(world, NUMBER(volume, 9)));
    assert_ok(shoal_checkpoint_restore(world, earlier));
    assert_int_equal(*SHOAL_RESOURCE_GET(world, Number, volume), 9);
}

static shoal_component register_mind(shoal_world *world, bool with_former_names) {
    const shoal_field fields[] = {
        {"mood", 0, 4, SHOAL_I32, .former_names = with_former_names ? "state" : NULL}, {0}};
    return SHOAL_COMPONENT(world, Number, .name = "Mind", .fields = fields,
                           .former_names = with_former_names ? "Brain" : NULL);
}

TEST(former_names_take_effect_whole_or_not_at_all) {
    shoal_world *old = open_second();
    const shoal_entity entity = CREATE(old, SHOAL_VALUE(register_brain(old, NULL), Brain, 5));
    const shoal_component mind = register_mind(world, false);
    const size_t held = fixture->allocator.bytes;
    for (size_t granted = 0;; granted++) {
        test_allocator_fail_once(&fixture->allocator, granted);
        if (register_mind(world, true).id) break;
        assert_reported(SHOAL_ERROR_OUT_OF_MEMORY);
        assert_null(shoal_inspect_component(world, mind)->former_names);
        assert_null(shoal_inspect_component(world, mind)->fields->former_names);
        assert_int_equal(fixture->allocator.bytes, held);
    }
    test_allocator_recover(&fixture->allocator);
    const size_t grown = fixture->allocator.bytes;
    register_mind(world, true);
    register_mind(world, false);
    assert_int_equal(fixture->allocator.bytes, grown);
    load_snapshot(world, snapshot_of(old));
    assert_number(world, entity, mind, 5);
}

TEST(a_saved_type_with_two_heirs_or_two_converters_is_refused) {
    shoal_world *old = open_second();
    const shoal_entity entity = CREATE(old, SHOAL_VALUE(register_brain(old, NULL), Brain, 5));
    shoal_load_desc save = *snapshot_of(old);
    register_mind(world, true);
    const shoal_component wits = SHOAL_COMPONENT(world, Number, .former_names = "Brain");
    assert_fails(shoal_snapshot_load(world, &save, NULL), SHOAL_ERROR_MIGRATION);
    assert_mentions("both have the former name 'Brain'");
    save.converters = (shoal_converter[]){{"Brain", .into = wits}, {"Brain", .skip = true}};
    save.converter_count = 2;
    assert_fails(shoal_snapshot_load(world, &save, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    save.converter_count = 1;
    load_snapshot(world, &save);
    assert_number(world, entity, wits, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(a_constant_that_is_renumbered_or_gone_changes_the_layout),
        SAVE_CASE(an_added_constant_is_saved_by_its_name),
        SAVE_CASE(a_new_default_is_for_new_values_and_stays_if_left_out),
        SAVE_CASE(a_built_in_type_keeps_its_default),
        SAVE_CASE(a_resource_put_outside_checkpoints_is_left_by_earlier_ones_too),
        SAVE_CASE(former_names_take_effect_whole_or_not_at_all),
        SAVE_CASE(a_saved_type_with_two_heirs_or_two_converters_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
