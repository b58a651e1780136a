/* Calls on the world that are all or nothing. */
#include "stock.h"

static Stock stock;

static void do_nothing(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
}

static void ignore(const void *messages, uint32_t count, void *context) {
    (void)messages, (void)count, (void)context;
}

SWEEP(registering_types) {
    const shoal_constant moods[] = {{"calm", 0}, {"cross", 1}, {0}};
    const shoal_field inner[] = {{"mood", 0, 4, SHOAL_ENUM, .constants = moods}, {0}};
    const shoal_field fields[] = {{"target", 0, 8, SHOAL_ENTITY, .former_names = "prey"},
                                  {"art", 8, 8, SHOAL_BLOB},
                                  {"mind", 16, 4, SHOAL_STRUCT, .fields = inner},
                                  {0}};
    shoal_component_desc desc = {"Shared", .size = 24, .kind = SHOAL_SHARED, .fields = fields};
    STEP_THAT(shoal_component_create(world, &desc).id)
    desc = (shoal_component_desc){"Resource", .size = 24, .kind = SHOAL_RESOURCE};
    STEP_THAT(shoal_component_create(world, &desc).id)
    STEP_THAT(shoal_tag_create(world, "Tag").id)
    STEP_THAT(shoal_added_message(world, SCORE).id)
    STEP_THAT(shoal_removed_message(world, RED, "shoal_entity", sizeof(shoal_entity)).id)
}

SWEEP(single_edits) {
    stock_fill(&stock, world);
    const shoal_entity *entities = stock.entities;
    const shoal_value values[] = {NUMBER(TEAM, 7), PLAIN(TILE), PLAIN(SCORE), stock.long_list};
    STEP_THAT(shoal_create(world, values, LENGTH(values)).generation)
    STEP(shoal_add(world, entities[1], PLAIN(stock.wide)))
    STEP(shoal_remove(world, entities[1], SHIELD))
    STEP(shoal_set(world, entities[5], NUMBER(TEAM, 8)))
    STEP(shoal_set(world, entities[6], stock.long_list))
    STEP(shoal_set_parent(world, entities[5], entities[1]))
    STEP(shoal_destroy(world, entities[0]))
}

SWEEP(bulk_edits) {
    stock_fill(&stock, world);
    STEP(shoal_bulk_enable(world, stock.some, SHIELD, false))
    STEP(shoal_bulk_set(world, stock.some, NUMBER(TEAM, 7)))
    STEP(shoal_bulk_set(world, stock.some, stock.long_list))
    STEP(shoal_bulk_set_parent(world, stock.some, stock.entities[20]))
    STEP(shoal_bulk_remove(world, stock.all, SHIELD))
    STEP(shoal_bulk_destroy(world, shoal_subtree(stock.entities[20])))
    STEP(shoal_world_clear(world))
}

SWEEP(edits_that_need_new_slabs) {
    stock_fill(&stock, world);
    STEP(shoal_bulk_add(world, stock.all, PLAIN(stock.wide)))
    STEP(shoal_spawn(world, &(shoal_spawn_desc){STOCK_COUNT, {PLAIN(stock.wide)}}))
    STEP(shoal_bulk_destroy(world, stock.all))
}

SWEEP(instantiating_with_values) {
    stock_fill(&stock, world);
    shoal_entity copies[3];
    STEP(shoal_instantiate(
        world, stock.entities[0],
        &(shoal_spawn_desc){
            LENGTH(copies), {NUMBER(TEAM, 9)}, {SHOAL_ARRAY(SCORE, stock.items)}, copies}))
    assert_number(world, copies[2], SCORE, 3);
    STEP(shoal_spawn(world, &(shoal_spawn_desc){3, {stock.long_list, NUMBER(LAYER, 2)}}))
}

static shoal_blob build_blob(shoal_world *world) {
    shoal_blob_builder *builder = shoal_blob_begin(world, 2 * sizeof(shoal_blob_array));
    shoal_blob_array *root = shoal_blob_root(builder);
    shoal_blob_add_text(builder, root, "text");
    SHOAL_BLOB_ADD_ARRAY(builder, Number, root ? root + 1 : NULL, 5000);
    return shoal_blob_finish(world, builder);
}

SWEEP(buffers_and_blobs) {
    stock_fill(&stock, world);
    shoal_buffer buffer = SHOAL_MODIFY_BUFFER(world, Number, stock.entities[5], stock.list);
    STEP(SHOAL_BUFFER_APPEND(&buffer, stock.items, STOCK_ITEMS))
    STEP(shoal_buffer_resize(&buffer, 1000))
    assert_ok(shoal_buffer_remove(&buffer, STOCK_ITEMS, 900));
    STEP_THAT(shoal_blob_create(world, stock.items, sizeof stock.items).id)
    STEP_THAT(build_blob(world).id)
    STEP(shoal_world_trim(world))
    assert_int_equal(world_info(world).blob_count, 2);
}

SWEEP(queries_and_jobs) {
    stock_fill(&stock, world);
    const shoal_query_desc desc = {{shoal_reads(SHIELD)}, .group_by = TEAM, .first_rows = true};
    shoal_query query;
    shoal_batch *outer, *inner;
    shoal_job job;
    STEP_THAT((query = shoal_query_create(world, &desc)).generation)
    STEP(shoal_query_filter(world, query, &NUMBER(TEAM, 1), 1))
    STEP_THAT(shoal_query_count(world, query) == STOCK_COUNT)
    STEP_THAT(outer = shoal_query_begin(world, query))
    STEP_THAT(inner = shoal_query_begin(world, stock.scored))
    shoal_batch_end(inner);
    shoal_batch_end(outer);
    STEP(shoal_query_run(world, query, do_nothing, NULL))
    STEP_THAT(!shoal_query_is_empty(world, stock.scored))
    const shoal_job_desc work = {do_nothing, .count = 100};
    STEP_THAT((job = shoal_job_submit(world, &work), shoal_job_wait(world, job) == SHOAL_OK))
}

SWEEP(building_a_schedule) {
    const shoal_component note = SHOAL_COMPONENT(world, Number, .kind = SHOAL_MESSAGE);
    const shoal_query_desc further = {{shoal_reads(HEALTH)}};
    shoal_system_desc desc = {"System", do_nothing, .query = {{shoal_sends(note)}},
                              .further_queries = &further, .further_query_count = 1};
    shoal_system system, messenger;
    STEP_THAT(
        (desc.place.group = shoal_group_create(world, &(shoal_group_desc){"Group"})).generation)
    STEP_THAT((system = shoal_system_create(world, &desc)).generation)
    desc.query.terms[1] = shoal_writes(SCORE);
    STEP_THAT(shoal_system_create(world, &desc).generation)
    STEP_THAT(
        (messenger = shoal_messenger_create(world, &(shoal_messenger_desc){"Post"})).generation)
    STEP(shoal_message_route(world, note, messenger))
    STEP_THAT(SHOAL_HANDLER(world, float, .run = do_nothing).id)
    STEP(shoal_system_destroy(world, messenger))
    STEP(shoal_system_enable(world, system, false))
    assert_ok(shoal_world_update(world, 0));
}

SWEEP(sending) {
    stock_fill(&stock, world);
    shoal_sender *sender;
    STEP_THAT(shoal_subscribe(world, stock.note, ignore, NULL).generation)
    STEP(shoal_send(world, NUMBER(stock.note, 1)))
    STEP_THAT(sender = shoal_sender_create(world, stock.note))
    STEP(shoal_sender_send(sender, stock.items, STOCK_ITEMS, sizeof(Number)))
    STEP(shoal_sender_destroy(world, sender))
    assert_ok(shoal_world_update(world, 0));
    assert_int_equal(world_info(world).messages_delivered, 1 + STOCK_ITEMS);
}

static bool gives_advice(shoal_world *world) {
    shoal_advice advice[4];
    return shoal_inspect_advice(world, advice, LENGTH(advice)) > 0;
}

SWEEP(inspecting) {
    for (uint32_t i = 0; i < 200; i++) CREATE(world, NUMBER(TEAM, i), PLAIN(SCORE));
    const shoal_system_desc desc = {"System", do_nothing, .query = {{shoal_reads(SCORE)}}};
    const shoal_system system = shoal_system_create(world, &desc);
    shoal_query_info query;
    shoal_system_info systems[8];
    shoal_shared_info value;
    char text[64];
    STEP(shoal_inspect_system_query(world, system, 0, &query))
    assert_int_equal(query.entity_count, 200);
    STEP_THAT(shoal_inspect_systems(world, systems, LENGTH(systems)))
    STEP_THAT(shoal_inspect_schedule(world, text, sizeof text))
    STEP_THAT(gives_advice(world))
    STEP_THAT(shoal_inspect_shared(world, TEAM, &value, 1) == 200)
    STEP_THAT(shoal_world_hash(world))
    STEP(shoal_world_validate(world))
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(registering_types),
        cmocka_unit_test(single_edits),
        cmocka_unit_test(bulk_edits),
        cmocka_unit_test(edits_that_need_new_slabs),
        cmocka_unit_test(instantiating_with_values),
        cmocka_unit_test(buffers_and_blobs),
        cmocka_unit_test(queries_and_jobs),
        cmocka_unit_test(building_a_schedule),
        cmocka_unit_test(sending),
        cmocka_unit_test(inspecting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
