/* Misuse, and running out of memory. */
#include "post.h"

enum { MANY = 30000 };

TEST(message_types_and_other_kinds_do_not_mix) {
    const shoal_component hit = message_type(world, "Hit");
    const shoal_status wrong = SHOAL_ERROR_WRONG_KIND;
    assert_fails(shoal_send(world, PLAIN(SCORE)), wrong);
    assert_mentions("shoal_send");
    assert_fails(shoal_add(world, CREATE(world, PLAIN(RED)), PLAIN(hit)), wrong);
    assert_mentions("Hit");
    assert_refused(shoal_create(world, &NUMBER(hit, 1), 1).generation, wrong);
    assert_refused(shoal_sender_create(world, SCORE), wrong);
    assert_refused(shoal_subscribe(world, SCORE, receive, &inbox).generation, wrong);
    assert_refused(exists(TRY_SYSTEM(world, "handler", .handles = SCORE)), wrong);
    assert_fails(shoal_message_route(world, SCORE, MESSENGER(world, "own")), wrong);
    assert_refused(shoal_added_message(world, hit).id, wrong);
    assert_refused(SHOAL_REMOVED_MESSAGE(world, shoal_entity, GRAVITY).id, wrong);
}

TEST(bad_arguments_are_refused_and_send_nothing) {
    const shoal_component hit = collected_type(world);
    const shoal_status invalid = SHOAL_ERROR_INVALID_ARGUMENT;
    shoal_sender *sender = shoal_sender_create(world, hit);
    assert_fails(shoal_send(world, NOTHING), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_send(world, SHOAL_VALUE(hit, Position, 0)), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_sender_send(sender, &(Position){0}, 1, sizeof(Position)),
                 SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_sender_send(sender, NULL, 1, sizeof(Number)), invalid);
    assert_ok(shoal_sender_send(sender, NULL, 0, sizeof(Number)));
    assert_int_equal(shoal_sender_send(NULL, &(Number){0}, 1, sizeof(Number)), invalid);
    assert_refused(shoal_subscribe(world, hit, NULL, NULL).generation, invalid);
    assert_refused(exists(shoal_messenger_create(world, NULL)), invalid);
    assert_refused(shoal_handler_create(world, NULL, NULL).id, invalid);
    assert_refused(exists(TRY_SYSTEM(world, "no handler", .one_at_a_time = true)), invalid);
    assert_refused(SHOAL_REMOVED_MESSAGE(world, shoal_entity, SCORE).id, SHOAL_ERROR_WRONG_TYPE);
    const shoal_component_desc wide = {"Wide", .size = 32, .alignment = 32, .kind = SHOAL_MESSAGE};
    assert_refused(shoal_component_create(world, &wide).id, SHOAL_ERROR_LIMIT);
    run_frame(world);
    assert_empty(&inbox);
}

TEST(an_ended_subscription_stays_ended) {
    const shoal_component hit = message_type(world, "Hit");
    const shoal_subscription old = shoal_subscribe(world, hit, receive, &other_inbox);
    assert_ok(shoal_unsubscribe(world, old));
    shoal_subscribe(world, hit, receive, &inbox);
    assert_fails(shoal_unsubscribe(world, old), SHOAL_ERROR_INVALID_HANDLE);
    post(world, hit, 7);
    run_frame(world);
    assert_received(&inbox, 7);
    assert_empty(&other_inbox);
}

TEST(a_destroyed_sender_is_refused) {
    shoal_sender *sender = shoal_sender_create(world, message_type(world, "Hit"));
    assert_ok(shoal_sender_destroy(world, sender));
    assert_fails(shoal_sender_destroy(world, sender), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_sender_send(sender, &(Number){0}, 1, sizeof(Number)),
                 SHOAL_ERROR_INVALID_HANDLE);
}

TEST(a_messenger_holds_only_the_handlers_of_its_types) {
    const shoal_component hit = collected_type(world), miss = message_type(world, "Miss");
    const shoal_system own = MESSENGER(world, "own"), group = GROUP(world, "plain");
    const shoal_status invalid = SHOAL_ERROR_INVALID_ARGUMENT;
    assert_fails(shoal_message_route(world, hit, own), invalid);
    assert_mentions("Hit");
    assert_fails(shoal_message_route(world, miss, group), SHOAL_ERROR_WRONG_KIND);
    assert_refused(exists(TRY_SYSTEM(world, "system", .place.group = own)), SHOAL_ERROR_WRONG_KIND);
    assert_refused(exists(TRY_GROUP(world, "group", .place.group = own)), SHOAL_ERROR_WRONG_KIND);
    assert_refused(exists(TRY_SYSTEM(world, "astray", .handles = hit, .place.group = own)),
                   invalid);
    assert_refused(exists(TRY_SYSTEM(world, "racing", TERMS(shoal_writes(SCORE)), .handles = hit,
                                     .parallel = true)),
                   SHOAL_ERROR_UNSAFE_PARALLEL);
}

static shoal_component misused;

static void misuse(const shoal_batch *batch, void *context) {
    Fixture *fixture = context;
    shoal_world *world = fixture->world;
    assert_fails(SHOAL_SEND(batch, Number, 5, 1), SHOAL_ERROR_UNDECLARED);
    assert_mentions("misuse");
    assert_fails(SHOAL_SEND(batch, Number, 1, 1), SHOAL_ERROR_WRONG_KIND);
    assert_ok(SHOAL_SEND(batch, Number, 0, 7));
    assert_fails(SHOAL_SEND(batch, float, 0, 1), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(SHOAL_SEND(batch, Position, 0, 1), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_batch_send(batch, 0, NULL, 1, "Number", sizeof(Number)),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(SHOAL_READ(batch, Number, 0), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_MESSAGES(batch, Number), SHOAL_ERROR_UNDECLARED);
    assert_fails(shoal_send(world, PLAIN(misused)), SHOAL_ERROR_BUSY);
}

TEST(a_systems_sending_is_verified) {
    misused = collected_type(world);
    CREATE(world, PLAIN(SCORE));
    SYSTEM(world, "misuse", misuse, fixture, TERMS(shoal_sends(misused), shoal_reads(SCORE)));
    assert_int_equal(shoal_world_update(world, 1), SHOAL_ERROR_UNDECLARED);
    assert_received(&inbox, 7);
}

static void misuse_delivery(const shoal_batch *batch, void *context) {
    Fixture *fixture = context;
    shoal_world *world = shoal_batch_world(batch);
    const shoal_system messenger = shoal_group_builtin(world, SHOAL_GROUP_MESSAGES);
    assert_refused(SHOAL_MESSAGES(batch, float), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_message_route(world, message_type(world, "Miss"), messenger),
                 SHOAL_ERROR_BUSY);
    assert_fails(shoal_group_run(world, messenger, 1), SHOAL_ERROR_BUSY);
}

TEST(a_handlers_calls_are_verified) {
    const shoal_component hit = message_type(world, "Hit");
    SYSTEM(world, "misuse", misuse_delivery, fixture, .handles = hit, .exclusive = true);
    post(world, hit, 0);
    assert_int_equal(shoal_world_update(world, 1), SHOAL_ERROR_WRONG_TYPE);
}

TEST(a_send_that_finds_no_memory_loses_nothing_else) {
    const shoal_component hit = collected_type(world);
    shoal_sender *sender = shoal_sender_create(world, hit);
    for (int outside = 0; outside < 2; outside++) {
        uint32_t refusals = 0;
        for (Number i = 0; i < MANY;) {
            const shoal_status status = outside ? shoal_sender_send(sender, &i, 1, sizeof i)
                                                : shoal_send(world, NUMBER(hit, i));
            assert_reported(status ? SHOAL_ERROR_OUT_OF_MEMORY : SHOAL_OK);
            test_allocator_fail_after(&fixture->allocator, status ? 1 : 0);
            refusals += status != SHOAL_OK;
            i += status == SHOAL_OK;
        }
        test_allocator_recover(&fixture->allocator);
        assert_true(refusals);
        run_frame(world);
        assert_counted_to(&inbox, MANY);
    }
}

static void send_and_tag(const shoal_batch *batch, void *context) {
    shoal_defer_add(shoal_batch_commands(batch), batch->entities[0], PLAIN(RED));
    send_rows(batch, context);
}

static void check_shortage(Fixture *fixture, uint32_t workers) {
    uint32_t losses = 0;
    shoal_status status = SHOAL_ERROR_OUT_OF_MEMORY;
    for (size_t granted = 0; status != SHOAL_OK; granted++) {
        shoal_world *world = reopen_with_workers(fixture, HOST_NONE, workers);
        const shoal_component hit = collected_type(world);
        SPAWN(world, MANY, NULL, NOTHING);
        const shoal_system sending = SYSTEM(world, "send", send_and_tag, .parallel = workers > 1,
                                            TERMS(shoal_sends(hit), shoal_reads(SCORE)));
        shoal_sender *sender = shoal_sender_create(world, hit);
        assert_ok(shoal_sender_send(sender, &(Number){MANY}, 1, sizeof(Number)));
        test_allocator_fail_after(&fixture->allocator, granted);
        status = shoal_world_update(world, 1);
        test_allocator_recover(&fixture->allocator);
        assert_int_equal(status,
                         error_log_take(&fixture->errors) ? SHOAL_ERROR_OUT_OF_MEMORY : SHOAL_OK);
        assert_ok(shoal_system_enable(world, sending, false));
        run_frame(world);
        if (walk(world, QUERY(world, shoal_reads(RED)), NULL)) {
            assert_counted_to(&inbox, MANY + 1);
        } else {
            assert_received(&inbox, MANY);
            losses++;
        }
    }
    assert_true(losses);
}

TEST(a_run_that_finds_no_memory_loses_all_its_messages_and_commands_or_none) {
    check_shortage(fixture, 1);
    check_shortage(fixture, 3);
}

TEST(messages_wait_while_their_handler_has_no_memory_to_start) {
    shoal_status status = SHOAL_ERROR_OUT_OF_MEMORY;
    for (size_t granted = 0; status != SHOAL_OK; granted++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        const shoal_component hit = collected_type(world);
        SYSTEM(world, "with queries", collect, &other_inbox, .handles = hit,
               TERMS(shoal_reads(SCORE), shoal_lookup(shoal_reads(HEALTH))));
        CREATE(world, PLAIN(SCORE));
        post(world, hit, 7);
        test_allocator_fail_after(&fixture->allocator, granted);
        status = shoal_world_update(world, 1);
        test_allocator_recover(&fixture->allocator);
        assert_int_equal(error_log_take(&fixture->errors) > 0, status != SHOAL_OK);
        assert_true(granted || status);
        run_frame(world);
        assert_received(&inbox, 7);
        assert_received(&other_inbox, 7);
    }
}

TEST(setting_up_survives_a_refusal_at_every_allocation) {
    bool whole = false;
    for (size_t granted = 0; !whole; granted++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        test_allocator_fail_after(&fixture->allocator, granted);
        const shoal_component hit = SHOAL_HANDLER(world, Number, .run = collect, .context = &inbox);
        whole = hit.id && shoal_sender_create(world, hit) &&
                shoal_subscribe(world, hit, receive, &other_inbox).generation &&
                exists(shoal_messenger_create(world, &(shoal_messenger_desc){"own"})) &&
                shoal_added_message(world, RED).id &&
                SHOAL_REMOVED_MESSAGE(world, shoal_entity, RED).id;
        test_allocator_recover(&fixture->allocator);
        assert_reported(whole ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY);
        post(world, SHOAL_HANDLER(world, Number, .run = collect, .context = &inbox), 7);
        assert_ok(shoal_destroy(world, CREATE(world, PLAIN(RED))));
        run_frame(world);
        assert_received(&inbox, 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(message_types_and_other_kinds_do_not_mix),
        CASE(bad_arguments_are_refused_and_send_nothing),
        CASE(an_ended_subscription_stays_ended),
        CASE(a_destroyed_sender_is_refused),
        CASE(a_messenger_holds_only_the_handlers_of_its_types),
        CASE(a_systems_sending_is_verified),
        CASE(a_handlers_calls_are_verified),
        CASE(a_send_that_finds_no_memory_loses_nothing_else),
        CASE(a_run_that_finds_no_memory_loses_all_its_messages_and_commands_or_none),
        CASE(messages_wait_while_their_handler_has_no_memory_to_start),
        CASE(setting_up_survives_a_refusal_at_every_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
