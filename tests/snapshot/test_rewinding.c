/* What a snapshot load and a checkpoint restore both promise. Every test runs with each. */
#include "marks.h"

TEST(everything_comes_back_after_a_clear_and_a_trim) {
    fill_sample(world, MOST_ROWS);
    const shoal_load_desc *before = snapshot_of(world);
    const Mark start = mark(world);
    assert_ok(shoal_world_clear(world));
    assert_ok(shoal_resource_set(world, PLAIN(FOCUS)));
    assert_ok(shoal_world_update(world, 1));
    assert_ok(shoal_world_trim(world));
    go_back(world, start);
    assert_whole_sample(world, MOST_ROWS);
    assert_saves_as(world, before);
}

TEST(the_same_calls_give_the_same_ids_order_and_hash) {
    fill_sample(world, 700);
    for (uint32_t seed = 0; seed < 12; seed++) {
        const Mark start = mark(world);
        const uint64_t first_time = churn(world, seed);
        const shoal_load_desc *end = snapshot_of(world);
        if (seed % 2) assert_ok(shoal_world_compact(world));
        if (seed % 3) assert_ok(shoal_world_trim(world));
        assert_int_not_equal(churn(world, seed + 100), first_time);
        go_back(world, start);
        assert_int_equal(churn(world, seed), first_time);
        assert_saves_as(world, end);
    }
}

TEST(marking_changes_nothing_that_follows) {
    shoal_world *unmarked = open_second();
    fill_sample(unmarked, 50);
    fill_sample(world, 50);
    mark(world);
    assert_int_equal(churn(world, 1), churn(unmarked, 1));
}

TEST(handles_are_rewound) {
    const Mark empty = mark(world);
    const shoal_entity early = CREATE(world, PLAIN(RED));
    const Mark start = mark(world);
    assert_ok(shoal_destroy(world, early));
    const shoal_entity late = CREATE(world, PLAIN(RED));
    go_back(world, start);
    assert_true(shoal_alive(world, early) && !shoal_alive(world, late));
    go_back(world, empty);
    assert_false(shoal_alive(world, early));
    assert_same(CREATE(world, PLAIN(BLUE)), early);
}

TEST(a_later_mark_is_exact_after_other_writes_from_an_earlier_one) {
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 1));
    const Mark a = mark(world);
    *SHOAL_MODIFY(world, Number, entity, SCORE) = 2;
    const Mark b = mark(world);
    go_back(world, a);
    assert_number(world, entity, SCORE, 1);
    *SHOAL_MODIFY(world, Number, entity, SCORE) = 3;
    go_back(world, b);
    assert_number(world, entity, SCORE, 2);
}

TEST(change_filters_see_what_they_had_not_seen) {
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    const shoal_query moved = QUERY_WITH(world, {shoal_reads(SCORE)}, .order_changed = true);
    const shoal_query renderer =
        QUERY_WITH(world, {shoal_changed(shoal_reads(SCORE))}, .sees_restores = true);
    shoal_entity entities[4], seen[4];
    for (uint32_t i = 0; i < 4; i++) entities[i] = CREATE(world, PLAIN(SCORE), NUMBER(TEAM, i));
    assert_int_equal(walk(world, changed, NULL) + walk(world, moved, NULL), 8);
    assert_ok(shoal_set(world, entities[1], NUMBER(SCORE, 1)));
    assert_int_equal(walk(world, renderer, NULL), 4);
    const Mark start = mark(world);
    for (uint32_t pass = 0; pass < 3; pass++) {
        assert_int_equal(walk(world, renderer, NULL), pass ? 4 : 0);
        assert_int_equal(walk(world, renderer, NULL), 0);
        assert_int_equal(walk(world, moved, NULL), 0);
        assert_int_equal(walk(world, changed, seen), 1);
        assert_same(seen[0], entities[1]);
        assert_ok(shoal_destroy(world, entities[3]));
        assert_ok(shoal_set(world, entities[2], NUMBER(SCORE, 2)));
        assert_int_equal(walk(world, changed, seen), 1);
        assert_same(seen[0], entities[2]);
        go_back(world, start);
    }
}

TEST(a_query_made_since_sees_everything) {
    CREATE(world, PLAIN(SCORE));
    const Mark start = mark(world);
    const shoal_query late = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    assert_int_equal(walk(world, late, NULL), 1);
    go_back(world, start);
    assert_int_equal(walk(world, late, NULL), 1);
}

TEST(shared_filters_find_a_value_that_comes_back) {
    const shoal_query fives = QUERY_WITH(world, {shoal_reads(TEAM)}, {NUMBER(TEAM, 5)});
    const shoal_entity entity = CREATE(world, NUMBER(TEAM, 5));
    const Mark start = mark(world);
    assert_ok(shoal_set(world, entity, NUMBER(TEAM, 6)));
    assert_int_equal(walk(world, fives, NULL), 0);
    assert_int_equal(shoal_inspect_shared(world, TEAM, NULL, 0), 1);
    go_back(world, start);
    assert_int_equal(walk(world, fives, NULL), 1);
    assert_int_equal(shoal_inspect_shared(world, TEAM, NULL, 0), 1);
}

static void count_rows(const shoal_batch *batch, void *context) {
    *(uint32_t *)context += batch->count;
}

static void advance(const shoal_batch *batch, void *context) {
    (void)context;
    Number *scores = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++) scores[row] += (Number)batch->tick;
}

TEST(frames_replay_with_their_clocks_and_changes) {
    uint32_t seen = 0, first_time[6];
    const shoal_system fixed = shoal_group_builtin(world, SHOAL_GROUP_FIXED_STEP);
    shoal_system_create(world, &(shoal_system_desc){"advance",
                                                    advance,
                                                    NULL,
                                                    {{shoal_writes(SCORE), shoal_reads(TEAM)}},
                                                    .place = {fixed},
                                                    .parallel = true});
    shoal_system_create(
        world,
        &(shoal_system_desc){"watch", count_rows, &seen, {{shoal_changed(shoal_reads(SCORE))}}});
    fill_sample(world, 700);
    assert_ok(shoal_world_update(world, 0.02F));
    const shoal_clock before = shoal_group_clock(world, fixed);
    const Mark start = mark(world);
    for (uint32_t frame = 0; frame < LENGTH(first_time); frame++) {
        seen = 0;
        assert_ok(shoal_world_update(world, 0.01F));
        first_time[frame] = seen;
    }
    assert_true(first_time[0] == 0 && first_time[1] == 700);
    const shoal_load_desc *end = snapshot_of(world);
    go_back(world, start);
    const shoal_clock after = shoal_group_clock(world, fixed);
    assert_memory_equal(&after, &before, sizeof before);
    for (uint32_t frame = 0; frame < LENGTH(first_time); frame++) {
        seen = 0;
        assert_ok(shoal_world_update(world, 0.01F));
        assert_int_equal(seen, first_time[frame]);
    }
    assert_saves_as(world, end);
}

TEST(an_idle_system_wakes_for_entities_that_come_back) {
    uint32_t seen = 0;
    shoal_system_create(world,
                        &(shoal_system_desc){"count", count_rows, &seen, {{shoal_reads(AWAKE)}}});
    const shoal_entity entity = CREATE(world, PLAIN(AWAKE));
    const Mark start = mark(world);
    for (uint32_t pass = 0; pass < 2; pass++) {
        assert_ok(pass ? shoal_destroy(world, entity) : shoal_enable(world, entity, AWAKE, false));
        assert_ok(shoal_world_update(world, 1));
        go_back(world, start);
        assert_ok(shoal_world_update(world, 1));
        assert_int_equal(seen, pass + 1);
    }
}

static void count_messages(const void *messages, uint32_t count, void *context) {
    (void)messages;
    *(uint32_t *)context += count;
}

TEST(waiting_messages_are_delivered_again_unless_muted) {
    uint32_t handled = 0, heard = 0;
    shoal_system_create(world,
                        &(shoal_system_desc){"on ping", count_rows, &handled, .handles = PING});
    shoal_subscribe(world, PING, count_messages, &heard);
    const Mark quiet = mark(world);
    fill_sample(world, 0);
    const Mark start = mark(world);
    for (uint32_t pass = 0; pass < 3; pass++) {
        assert_ok(shoal_subscribers_mute(world, pass == 1));
        assert_ok(shoal_world_update(world, 1));
        assert_ok(shoal_send(world, PLAIN(PING)));
        go_back(world, start);
    }
    go_back(world, quiet);
    assert_ok(shoal_world_update(world, 1));
    assert_int_equal(handled, 6);
    assert_int_equal(heard, 4);
}

TEST(only_added_and_removed_messages_that_were_waiting_come) {
    uint32_t added = 0, removed = 0;
    const shoal_entity old = CREATE(world, PLAIN(RED));
    shoal_subscribe(world, shoal_added_message(world, RED), count_messages, &added);
    shoal_subscribe(world, SHOAL_REMOVED_MESSAGE(world, shoal_entity, RED), count_messages,
                    &removed);
    CREATE(world, PLAIN(RED));
    const Mark start = mark(world);
    assert_ok(shoal_destroy(world, old));
    SPAWN(world, 5, NULL, PLAIN(RED));
    assert_ok(shoal_world_update(world, 1));
    added = removed = 0;
    go_back(world, start);
    assert_ok(shoal_world_update(world, 1));
    assert_int_equal(added, 1);
    assert_int_equal(removed, 0);
}

TEST(types_registered_since_are_absent_or_default) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    const Mark start = mark(world);
    const Number usual = 4;
    const shoal_component late = SHOAL_COMPONENT(world, Number, .name = "Late");
    const shoal_component wind = SHOAL_COMPONENT(world, Number, .name = "Wind",
                                                 .kind = SHOAL_RESOURCE, .default_value = &usual);
    const Number *place = SHOAL_RESOURCE_GET(world, Number, wind);
    assert_ok(shoal_add(world, entity, PLAIN(late)));
    assert_ok(shoal_resource_set(world, NUMBER(wind, 9)));
    go_back(world, start);
    assert_false(shoal_has(world, entity, late));
    assert_ptr_equal(SHOAL_RESOURCE_GET(world, Number, wind), place);
    assert_int_equal(*place, usual);
}

TEST(instances_are_rewound_with_their_ids) {
    fill_sample(world, 5);
    const shoal_load_desc *scene = scene_of(world, shoal_subtree(sample[ROOT]));
    const shoal_instance early = load_scene(world, scene).instance;
    const Mark start = mark(world);
    const shoal_instance late = load_scene(world, scene).instance;
    const uint64_t hash = shoal_world_hash(world);
    assert_ok(shoal_instance_unload(world, early));
    go_back(world, start);
    assert_sample_instance(world, early, 5);
    assert_refused(shoal_instance_entities(world, late, NULL, 0), SHOAL_ERROR_INVALID_HANDLE);
    assert_int_equal(load_scene(world, scene).instance.id, late.id);
    assert_int_equal(shoal_world_hash(world), hash);
}

static shoal_status try_going_back(shoal_world *world, const Mark *to) {
    return by_checkpoint ? shoal_checkpoint_restore(world, to->checkpoint)
                         : shoal_snapshot_load(world, to->snapshot, NULL);
}

typedef struct Meddler {
    Fixture *fixture;
    Mark mark;
    uint32_t runs;
} Meddler;

static void meddle(const shoal_batch *batch, void *context) {
    Meddler *meddler = context;
    Fixture *fixture = meddler->fixture;
    shoal_world *world = shoal_batch_world(batch);
    shoal_bytes bytes = {0};
    assert_fails(try_going_back(world, &meddler->mark), SHOAL_ERROR_BUSY);
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &bytes}), SHOAL_ERROR_BUSY);
    assert_refused(shoal_checkpoint_create(world).generation, SHOAL_ERROR_BUSY);
    meddler->runs++;
}

TEST(it_is_refused_during_a_walk_or_a_frame) {
    Meddler meddler = {fixture, mark(world), 0};
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    shoal_batch *batch = shoal_query_begin(world, EVERYTHING(world));
    assert_fails(try_going_back(world, &meddler.mark), SHOAL_ERROR_ITERATING);
    shoal_batch_end(batch);
    shoal_system_create(world, &(shoal_system_desc){"meddle", meddle, &meddler, .exclusive = true});
    shoal_world_update(world, 1);
    assert_int_equal(meddler.runs, 1);
    assert_true(shoal_alive(world, entity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(everything_comes_back_after_a_clear_and_a_trim),
        SAVE_CASE(the_same_calls_give_the_same_ids_order_and_hash),
        SAVE_CASE(marking_changes_nothing_that_follows),
        SAVE_CASE(handles_are_rewound),
        SAVE_CASE(a_later_mark_is_exact_after_other_writes_from_an_earlier_one),
        SAVE_CASE(change_filters_see_what_they_had_not_seen),
        SAVE_CASE(a_query_made_since_sees_everything),
        SAVE_CASE(shared_filters_find_a_value_that_comes_back),
        SAVE_CASE(frames_replay_with_their_clocks_and_changes),
        SAVE_CASE(an_idle_system_wakes_for_entities_that_come_back),
        SAVE_CASE(waiting_messages_are_delivered_again_unless_muted),
        SAVE_CASE(only_added_and_removed_messages_that_were_waiting_come),
        SAVE_CASE(types_registered_since_are_absent_or_default),
        SAVE_CASE(instances_are_rewound_with_their_ids),
        SAVE_CASE(it_is_refused_during_a_walk_or_a_frame),
    };
    const int failures = cmocka_run_group_tests_name("snapshots", tests, NULL, NULL);
    by_checkpoint = true;
    return failures + cmocka_run_group_tests_name("checkpoints", tests, NULL, NULL);
}
