#include "asking.h"

static void do_nothing(const shoal_batch *batch, void *context) {
    (void)batch;
    (void)context;
}

static shoal_system create_parallel(shoal_world *world, const char *name, shoal_term a,
                                    shoal_term b) {
    return shoal_system_create(
        world, &(shoal_system_desc){
                   .name = name, .run = do_nothing, .parallel = true, .query.terms = {a, b}});
}

TEST(systems_are_listed_with_their_queries_and_fusion) {
    SPAWN(world, 10, NULL, PLAIN(POSITION), PLAIN(VELOCITY));
    create_parallel(world, "move", shoal_writes(POSITION), shoal_changed(shoal_reads(VELOCITY)));
    create_parallel(world, "score", shoal_writes(SCORE), shoal_without(RED));
    create_parallel(world, "peek", shoal_writes(VELOCITY), shoal_lookup(shoal_reads(SCORE)));
    assert_ok(shoal_world_update(world, 0.001F));
    shoal_system_info systems[16];
    const uint32_t count = shoal_inspect_systems(world, systems, LENGTH(systems));
    json_t *page = get(world, "/api/systems");
    assert_true(run_state.capture_wanted);
    assert_at(page, "total", count);
    for (uint32_t i = 0; i < count; i++) {
        json_t *item = at(page, printed("items.%u", i));
        assert_text(item, "name", systems[i].name);
        assert_at(item, "depth", systems[i].depth);
        assert_at(item, "runs", systems[i].runs);
        assert_int_equal(json_is_true(at(item, "fused")), systems[i].fused);
        assert_json(item, "nanoseconds", "null");
        if (systems[i].why_not_fused) assert_text(item, "why_not_fused", systems[i].why_not_fused);
    }
    json_t *items = at(page, "items");
    assert_text(items, "0.kind", "group");
    json_t *query = at(item_with(items, "name", "move"), "queries.0");
    assert_at(query, "entities", 10);
    assert_at(query, "chunks", 1);
    assert_text(query, "terms.0.access", "write");
    assert_json(query, "terms.1.changed", "true");
    assert_text(item_with(items, "name", "score"), "queries.0.terms.1.match", "excluded");
    assert_text(item_with(items, "name", "peek"), "queries.0.terms.1.match", "lookup");
    assert_true(json_is_string(at(item_with(items, "name", "peek"), "why_not_fused")));
    assert_text(get(world, "/api/systems?offset=2&limit=1"), "items.0.name", systems[2].name);
}

TEST(the_timeline_is_the_captured_frame) {
    assert_json(get(world, "/api/timeline"), "",
                "{'frame':null,'workers':1,'duration':0,'cut':false,'spans':[]}");
    assert_true(run_state.capture_wanted);
    const shoal_system gone = create_parallel(world, "gone", shoal_reads(SCORE), shoal_reads(RED));
    assert_ok(shoal_system_destroy(world, gone));
    const shoal_system move = create_parallel(world, "move", shoal_reads(SCORE), shoal_reads(RED));
    const shoal_span spans[] = {{NULL, move, 0, true, 1090, 10},
                                {NULL, gone, 0, false, 1000, 5},
                                {NULL, move, 0, false, 1010, 30},
                                {NULL, move, 0, false, 1050, 12}};
    run_state.capture = (route_capture){.taken = true, .frame = 8, .spans = spans, .span_count = 4};
    json_t *json = get(world, "/api/timeline");
    assert_at(json, "frame", 8);
    assert_at(json, "duration", 100);
    assert_text(json, "spans.0.name", "(destroyed)");
    assert_json(
        json, "spans.3",
        "{'name':'move','kind':'parallel','worker':0,'start':90,'duration':10,'playback':true}");
    assert_at(item_with(at(get(world, "/api/systems"), "items"), "name", "move"), "nanoseconds",
              42);
}

TEST(a_crowded_timeline_keeps_its_longest_spans) {
    static shoal_span spans[6000];
    for (uint32_t i = 0; i < 6000; i++) spans[i] = (shoal_span){.start = i, .duration = i};
    run_state.capture = (route_capture){.taken = true, .spans = spans, .span_count = 6000};
    json_t *json = get(world, "/api/timeline");
    assert_json(json, "cut", "true");
    assert_length(json, "spans", 5000);
    assert_at(json, "spans.0.start", 1000);
}

TEST(messages_are_counted) {
    const shoal_component hit = SHOAL_HANDLER(world, Number, .name = "on hit", .run = do_nothing);
    for (int i = 0; i < 3; i++) assert_ok(shoal_send(world, PLAIN(hit)));
    assert_ok(shoal_world_update(world, 0.001F));
    assert_ok(shoal_send(world, PLAIN(hit)));
    json_t *page = get(world, "/api/messages");
    assert_at(page, "items.0.type.id", hit.id);
    assert_at(page, "items.0.waiting", 1);
    assert_at(page, "items.0.delivered", 3);
    assert_at(page, "items.0.dropped", 0);
    assert_at(get(world, "/api/world"), "messages_delivered", 3);
    assert_at(item_with(at(get(world, "/api/systems"), "items"), "name", "on hit"), "handles.id",
              hit.id);
}

TEST(pausing_and_stepping_set_the_state) {
    assert_json(ask(world, 200, "POST", "/api/pause", NULL), "paused", "true");
    assert_true(run_state.paused && !run_state.steps);
    ask(world, 200, "POST", "/api/step", NULL);
    assert_json(ask(world, 200, "POST", "/api/step", NULL), "paused", "true");
    assert_true(run_state.steps == 2 && run_state.capture_wanted);
    assert_json(ask(world, 200, "POST", "/api/resume", NULL), "paused", "false");
    assert_true(!run_state.paused && !run_state.steps);
    run_state.live = false;
    assert_error(ask(world, 409, "POST", "/api/pause", NULL), "runs no frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASKING(systems_are_listed_with_their_queries_and_fusion),
        ASKING(the_timeline_is_the_captured_frame),
        ASKING(a_crowded_timeline_keeps_its_longest_spans),
        ASKING(messages_are_counted),
        ASKING(pausing_and_stepping_set_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
