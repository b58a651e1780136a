/* Handlers as systems, rounds, and subscribers. */
#include "post.h"

enum { MANY = 20000 };

static void post_many(shoal_world *world, shoal_component type, Number count) {
    for (Number i = 0; i < count; i++) post(world, type, i);
}

TEST(a_handler_runs_exactly_when_it_has_messages) {
    const shoal_component hit = message_type(world, "Hit"), miss = message_type(world, "Miss");
    const shoal_system first = TRACED(world, "first", .handles = hit, TERMS(shoal_reads(RED)));
    TRACED(world, "second", .handles = hit);
    TRACED(world, "early", .handles = hit, .place.before = {first});
    TRACED(world, "other", .handles = miss);
    assert_frame(world, "");
    post(world, hit, 0);
    assert_frame(world, "early first second");
    assert_ok(shoal_system_enable(world, first, false));
    post(world, miss, 0);
    post(world, hit, 0);
    assert_frame(world, "early second other");
    assert_ok(shoal_system_enable(world, first, true));
    CREATE(world, PLAIN(RED));
    assert_frame(world, "");
}

static void collect_one(const shoal_batch *batch, void *box) {
    assert_int_equal(batch->count, 1);
    assert_int_equal(batch->first_row, inbox.count);
    assert_int_equal(batch->total_count, 5);
    collect(batch, box);
}

TEST(a_handler_can_take_one_message_at_a_time) {
    const shoal_component hit = message_type(world, "Hit");
    SYSTEM(world, "each", collect_one, &inbox, .handles = hit, .one_at_a_time = true);
    post_many(world, hit, 5);
    run_frame(world);
    assert_counted_to(&inbox, 5);
}

static void forward(const shoal_batch *batch, void *largest) {
    const Number *numbers = SHOAL_MESSAGES(batch, Number);
    if (batch->count > *(uint32_t *)largest || numbers[0] != (Number)batch->first_row) return;
    SHOAL_SEND_ARRAY(batch, Number, 0, numbers, batch->count);
}

static void check_parallel_handlers(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    const shoal_component hit = collected_type(world), cause = message_type(world, "Cause");
    post_many(world, cause, MANY);
    for (uint32_t largest = MANY; largest; largest /= MANY) {
        SYSTEM(world, "forward", forward, &largest, TERMS(shoal_sends(hit)), .handles = cause,
               .parallel = true, .one_at_a_time = largest == 1);
        run_frame(world);
        assert_counted_to(&inbox, MANY);
        post_many(world, cause, MANY);
    }
}

TEST(a_parallel_handler_gets_ranges_and_sends_in_their_order) {
    on_every_pool(fixture, check_parallel_handlers);
}

TEST(a_parallel_handler_is_shared_out) {
    world = reopen_with_workers(fixture, HOST_NONE, 2);
    const shoal_component hit = message_type(world, "Hit");
    atomic_uint workers = 0;
    SYSTEM(world, "meet", meet_another_worker, &workers, .handles = hit, .parallel = true);
    post_many(world, hit, MANY);
    run_frame(world);
    assert_int_equal(workers, 3);
}

static void create_and_leave_a_job(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_defer_create(shoal_batch_commands(batch), &NUMBER(SCORE, 5), 1);
    shoal_batch_submit(batch, &(shoal_job_desc){.run = send_indices, .count = 100});
}

static void collect_scores(const shoal_batch *batch, void *box) {
    shoal_batch *rows = shoal_batch_walk(batch, 0);
    while (shoal_batch_next(rows)) receive(SHOAL_READ(rows, Number, 0), rows->count, box);
}

TEST(a_handler_has_jobs_and_queries_and_its_commands_play_before_the_next) {
    world = reopen_with_workers(fixture, HOST_NONE, 3);
    const shoal_component hit = collected_type(world), cause = message_type(world, "Cause");
    SYSTEM(world, "create", create_and_leave_a_job, TERMS(shoal_sends(hit)), .handles = cause);
    SYSTEM(world, "look", collect_scores, &other_inbox, TERMS(shoal_reads(SCORE)),
           .handles = cause);
    post(world, cause, 0);
    run_frame(world);
    assert_received(&other_inbox, 5);
    assert_counted_to(&inbox, 100);
}

static void pay(const shoal_batch *batch, void *paid) {
    shoal_world *world = shoal_batch_world(batch);
    const shoal_entity coin = *SHOAL_MESSAGES(batch, shoal_entity);
    if (shoal_alive(world, coin)) *(Number *)paid += number_of(world, coin, SCORE);
    assert_ok(shoal_destroy(world, coin));
}

TEST(an_exclusive_handler_pays_once_for_two_hits_on_one_coin) {
    Number paid = 0;
    const shoal_component hit = SHOAL_HANDLER(world, shoal_entity, .run = pay, .context = &paid,
                                              .exclusive = true, .one_at_a_time = true);
    const shoal_entity coins[] = {CREATE(world, NUMBER(SCORE, 1)),
                                  CREATE(world, NUMBER(SCORE, 10))};
    for (uint32_t i = 0; i < 4; i++)
        assert_ok(shoal_send(world, SHOAL_VALUE_AT(hit, &coins[i % 2])));
    run_frame(world);
    assert_int_equal(paid, 11);
}

static void send_successor(const shoal_batch *batch, void *context) {
    (void)context;
    SHOAL_SEND(batch, Number, 0, *SHOAL_MESSAGES(batch, Number) + 1);
}

TEST(what_handlers_send_comes_in_further_rounds_and_then_at_the_next_delivery) {
    for (uint32_t limit = 0; limit < 4; limit++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        const shoal_component hit = message_type(world, "Hit");
        if (limit)
            assert_ok(
                shoal_message_route(world, hit, MESSENGER(world, "few", .max_rounds = limit)));
        SYSTEM(world, "echo", send_successor, TERMS(shoal_sends(hit)), .handles = hit);
        SYSTEM(world, "collect", collect, &inbox, .handles = hit);
        post(world, hit, 0);
        run_frame(world);
        const uint32_t rounds = limit ? limit : 8;
        assert_int_equal(inbox.count, rounds);
        run_frame(world);
        assert_int_equal(inbox.calls, 2 * rounds);
        assert_counted_to(&inbox, 2 * rounds);
    }
}

static void flood_then_collect(const shoal_batch *batch, void *type) {
    const Number *in_hand = SHOAL_MESSAGES(batch, Number);
    for (Number i = batch->count == 1 ? 1 : MANY; i < MANY; i++) {
        if (type)
            post(shoal_batch_world(batch), *(shoal_component *)type, i);
        else
            SHOAL_SEND(batch, Number, 0, i);
    }
    if (type) assert_ok(shoal_world_trim(shoal_batch_world(batch)));
    receive(in_hand, batch->count, &inbox);
}

TEST(the_array_in_hand_stays_valid_while_its_own_type_is_sent) {
    shoal_component hit = message_type(world, "Hit");
    for (int exclusive = 0; exclusive < 2; exclusive++) {
        SYSTEM(world, "flood", flood_then_collect, exclusive ? &hit : NULL, TERMS(shoal_sends(hit)),
               .handles = hit, .exclusive = exclusive);
        post(world, hit, 0);
        run_frame(world);
        assert_int_equal(inbox.calls, 2);
        assert_counted_to(&inbox, MANY);
    }
}

typedef struct Listener {
    shoal_world *world;
    shoal_component type;
    shoal_subscription own, other;
    uint32_t calls;
} Listener;

static void call_the_world(const void *messages, uint32_t count, void *context) {
    const Listener *listener = context;
    assert_int_equal(inbox.count, other_inbox.count + count);
    receive(messages, count, &other_inbox);
    CREATE(listener->world, PLAIN(RED));
    if (inbox.count == 1) post(listener->world, listener->type, 1);
}

TEST(subscribers_come_after_handlers_and_may_call_the_world) {
    Listener listener = {world, message_type(world, "Hit")};
    shoal_subscribe(world, listener.type, call_the_world, &listener);
    post(world, collected_type(world), 0);
    run_frame(world);
    assert_counted_to(&other_inbox, 2);
    assert_int_equal(world_info(world).entity_count, 2);
}

static void replace_subscribers(const void *messages, uint32_t count, void *context) {
    (void)messages, (void)count;
    Listener *listener = context;
    listener->calls++;
    assert_ok(shoal_unsubscribe(listener->world, listener->own));
    assert_ok(shoal_unsubscribe(listener->world, listener->other));
    for (int i = 0; i < 100; i++) shoal_subscribe(listener->world, listener->type, receive, &inbox);
}

static void replace_from_a_handler(const shoal_batch *batch, void *listener) {
    if (*SHOAL_MESSAGES(batch, Number) == 0) replace_subscribers(NULL, 0, listener);
}

TEST(subscriptions_may_change_during_a_delivery) {
    enum { SUBSCRIBER, SERIAL, PARALLEL, EXCLUSIVE, CALLERS };
    for (int caller = 0; caller < CALLERS; caller++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        Listener listener = {world, message_type(world, "Hit")};
        listener.own = shoal_subscribe(world, listener.type, replace_subscribers, &listener);
        listener.other = shoal_subscribe(world, listener.type, receive, &other_inbox);
        if (caller != SUBSCRIBER)
            SYSTEM(world, "replace", replace_from_a_handler, &listener, .handles = listener.type,
                   .parallel = caller == PARALLEL, .exclusive = caller == EXCLUSIVE);
        post(world, listener.type, 0);
        run_frame(world);
        assert_empty(&inbox);
        post(world, listener.type, 1);
        run_frame(world);
        assert_int_equal(inbox.count, 100);
        assert_int_equal(listener.calls, 1);
        assert_empty(&other_inbox);
    }
}

static void subscribe_briefly(const shoal_batch *batch, void *context) {
    const Listener *listener = context;
    for (uint32_t i = 0; i < batch->count; i++) {
        const shoal_subscription brief =
            shoal_subscribe(listener->world, listener->type, receive, &inbox);
        if (batch->first_row + i) shoal_unsubscribe(listener->world, brief);
    }
}

TEST(workers_may_subscribe_at_the_same_time) {
    world = reopen_with_workers(fixture, HOST_NONE, 4);
    Listener listener = {world, message_type(world, "Hit")};
    const shoal_component cause = message_type(world, "Cause");
    SYSTEM(world, "brief", subscribe_briefly, &listener, .handles = cause, .parallel = true);
    post_many(world, cause, MANY);
    run_frame(world);
    post(world, listener.type, 7);
    run_frame(world);
    assert_received(&inbox, 7);
}

TEST(muted_subscribers_miss_what_handlers_still_get) {
    const shoal_component hit = collected_type(world);
    shoal_subscribe(world, hit, receive, &other_inbox);
    for (Number i = 0; i < 3; i++) {
        assert_ok(shoal_subscribers_mute(world, i == 1));
        post(world, hit, i);
        run_frame(world);
    }
    assert_counted_to(&inbox, 3);
    assert_received(&other_inbox, 0, 2);
}

static void expect_three_rows(const shoal_batch *batch, void *context) {
    shoal_batch *walker = shoal_batch_walk(batch, 0);
    assert_true(shoal_batch_next(walker));
    assert_int_equal(walker->total_count, 3);
    assert_int_equal(batch->total_count, 1);
    collect(batch, context);
}

TEST(a_handlers_walk_counts_rows_and_not_messages) {
    const shoal_component hit = message_type(world, "Hit");
    spawn_teams(world, 1, 3, NULL);
    SYSTEM(world, "walk", expect_three_rows, &inbox,
           .query = {.terms = {shoal_reads(SCORE)}, .first_rows = true}, .handles = hit);
    post(world, hit, 0);
    run_frame(world);
    assert_counted_to(&inbox, 1);
}

static void send_by_job_and_then_directly(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_batch_submit(batch, &(shoal_job_desc){.run = send_indices, .count = 2});
    SHOAL_SEND(batch, Number, 0, 2);
}

TEST(an_exclusive_systems_job_sends_in_the_order_of_calls) {
    SYSTEM(world, "send", send_by_job_and_then_directly, TERMS(shoal_sends(collected_type(world))),
           .exclusive = true);
    run_frame(world);
    assert_counted_to(&inbox, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_handler_runs_exactly_when_it_has_messages),
        CASE(a_handler_can_take_one_message_at_a_time),
        CASE(a_parallel_handler_gets_ranges_and_sends_in_their_order),
        CASE(a_parallel_handler_is_shared_out),
        CASE(a_handler_has_jobs_and_queries_and_its_commands_play_before_the_next),
        CASE(an_exclusive_handler_pays_once_for_two_hits_on_one_coin),
        CASE(what_handlers_send_comes_in_further_rounds_and_then_at_the_next_delivery),
        CASE(the_array_in_hand_stays_valid_while_its_own_type_is_sent),
        CASE(subscribers_come_after_handlers_and_may_call_the_world),
        CASE(subscriptions_may_change_during_a_delivery),
        CASE(workers_may_subscribe_at_the_same_time),
        CASE(muted_subscribers_miss_what_handlers_still_get),
        CASE(a_handlers_walk_counts_rows_and_not_messages),
        CASE(an_exclusive_systems_job_sends_in_the_order_of_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
