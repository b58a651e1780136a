/* What a debugger needs of the core. */
#include "support/shorthand.h"

typedef struct Watch {
    shoal_world *world;
    uint32_t frames, entities_at_end;
    shoal_status update, destroy;
} Watch;

static void before_frame(void *context) {
    Watch *watch = context;
    watch->frames += shoal_inspect_systems(watch->world, NULL, 0) != 0;
}

static void misbehave(void *context) {
    Watch *watch = context;
    watch->update = shoal_world_update(watch->world, 0);
    watch->destroy = shoal_world_destroy(watch->world);
}

static void at_end(void *context) {
    Watch *watch = context;
    watch->entities_at_end = world_info(watch->world).entity_count;
}

TEST(the_hook_runs_between_frames_and_at_the_end) {
    Watch watch = {world};
    const shoal_frame_hook hook = {before_frame, at_end, &watch};
    assert_ok(shoal_world_hook(world, &hook));
    assert_fails(shoal_world_hook(world, &hook), SHOAL_ERROR_BUSY);
    assert_ok(shoal_world_update(world, 0));
    assert_ok(shoal_world_hook(world, NULL));
    assert_ok(shoal_world_update(world, 0));
    assert_int_equal(watch.frames, 1);
    assert_ok(shoal_world_hook(world, &hook));
    CREATE(world, PLAIN(RED));
    fixture_close(fixture);
    assert_int_equal(watch.entities_at_end, 1);
}

TEST(the_hook_may_not_update_or_destroy) {
    Watch watch = {world};
    assert_fails(shoal_world_hook(world, &(shoal_frame_hook){0}), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_ok(shoal_world_hook(world, &(shoal_frame_hook){misbehave, NULL, &watch}));
    assert_ok(shoal_world_update(world, 0));
    assert_int_equal(error_log_take(&fixture->errors), 2);
    assert_true(watch.update == SHOAL_ERROR_BUSY && watch.destroy == SHOAL_ERROR_BUSY);
    assert_int_equal(shoal_group_clock(world, shoal_group_builtin(world, SHOAL_GROUP_FRAME)).tick,
                     1);
}

static void paint(const shoal_batch *batch, void *context) {
    (void)context;
    for (uint32_t i = 0; i < batch->count; i++)
        shoal_defer_add(shoal_batch_commands(batch), batch->entities[i], PLAIN(BLUE));
}

TEST(a_system_shows_its_terms_matches_and_commands) {
    SPAWN(world, 5, NULL, PLAIN(RED), PLAIN(BLUE));
    SPAWN(world, 2, NULL, PLAIN(BLUE));
    const shoal_system system = shoal_system_create(
        world,
        &(shoal_system_desc){.name = "paint",
                             .run = paint,
                             .query.terms = {shoal_changed(shoal_reads(SCORE)), shoal_reads(RED)},
                             .further_queries = &(shoal_query_desc){.terms = {shoal_reads(BLUE)}},
                             .further_query_count = 1});
    assert_ok(shoal_world_update(world, 0));
    shoal_query_info info;
    assert_ok(shoal_inspect_system_query(world, system, 0, &info));
    assert_true(info.term_count == 2 && info.terms[0].changed &&
                info.terms[1].component.id == RED.id);
    assert_true(info.entity_count == 5 && info.chunk_count == 1);
    assert_ok(shoal_inspect_system_query(world, system, 1, &info));
    assert_true(info.entity_count == 7 && info.chunk_count == 2);
    assert_fails(shoal_inspect_system_query(world, system, 2, &info), SHOAL_ERROR_INVALID_ARGUMENT);

    shoal_system_info all[8];
    uint32_t found = 0;
    assert_int_equal(shoal_inspect_systems(world, all, LENGTH(all)), 7);
    while (all[found].handle.index != system.index) found++;
    assert_true(all[found].depth == 2 && all[found].query_count == 2 && all[found].commands == 5);
}

TEST(an_index_and_a_shared_value_lead_to_an_entity) {
    const shoal_entity gone = CREATE(world, PLAIN(RED)), kept = CREATE(world, NUMBER(TEAM, 1));
    assert_ok(shoal_destroy(world, gone));
    assert_true(shoal_same(shoal_inspect_index(world, kept.index), kept));
    assert_int_equal(shoal_inspect_index(world, gone.index).generation, 0);
    assert_int_equal(shoal_inspect_index(world, UINT32_MAX).generation, 0);
    shoal_shared_info value;
    assert_int_equal(shoal_inspect_shared(world, TEAM, &value, 1), 1);
    assert_true(shoal_same(value.example, kept));
}

TEST(messages_are_counted_by_type) {
    const shoal_component waiting =
        SHOAL_COMPONENT(world, Number, .name = "Waiting", .kind = SHOAL_MESSAGE);
    const shoal_component ignored =
        SHOAL_COMPONENT(world, Number, .name = "Ignored", .kind = SHOAL_MESSAGE);

    assert_ok(shoal_send(world, PLAIN(ignored)));
    assert_ok(shoal_world_update(world, 0));
    assert_ok(shoal_send(world, PLAIN(waiting)));
    shoal_message_info info;
    assert_ok(shoal_inspect_messages(world, ignored, &info));
    assert_true(info.waiting_count == 0 && info.delivered == 0 && info.dropped == 1);
    assert_ok(shoal_inspect_messages(world, waiting, &info));
    assert_true(info.waiting_count == 1 && info.dropped == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_hook_runs_between_frames_and_at_the_end), CASE(the_hook_may_not_update_or_destroy),
        CASE(a_system_shows_its_terms_matches_and_commands),
        CASE(an_index_and_a_shared_value_lead_to_an_entity), CASE(messages_are_counted_by_type)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
