/* When messages are delivered, and when they are dropped. */
#include "post.h"

static shoal_placement in_group(shoal_world *world, shoal_builtin_group group) {
    return (shoal_placement){.group = shoal_group_builtin(world, group)};
}

TEST(messages_wait_for_their_own_messenger) {
    const shoal_component early = message_type(world, "Early"), late = message_type(world, "Late");
    assert_ok(shoal_message_route(world, early, MESSENGER(world, "within")));
    TRACED(world, "simulate");
    TRACED(world, "present", .place = in_group(world, SHOAL_GROUP_PRESENT));
    TRACED(world, "late", .handles = late);
    TRACED(world, "early", .handles = early);
    SYSTEM(world, "send early", send_context, &(Number){0}, TERMS(shoal_sends(early)));
    SYSTEM(world, "send late", send_context, &(Number){0}, TERMS(shoal_sends(late)));
    assert_frame(world, "simulate late present");
    assert_frame(world, "early simulate late present");
}

TEST(the_first_handler_takes_its_type_to_its_messenger) {
    const shoal_system own = MESSENGER(world, "own");
    const shoal_component hit = message_type(world, "Hit");
    SYSTEM(world, "collect", collect, &inbox, .handles = hit, .place.group = own);
    assert_int_equal(system_info(world, SYSTEM(world, "second", .handles = hit)).group.index,
                     own.index);
    post(world, hit, 0);
    assert_ok(shoal_group_run(world, own, 0));
    assert_counted_to(&inbox, 1);
}

TEST(a_messenger_gets_what_running_systems_before_it_send) {
    world = reopen_with_workers(fixture, HOST_NONE, 3);
    const shoal_component hit = message_type(world, "Hit");
    SPAWN(world, 20000, NULL, NOTHING);
    SYSTEM(world, "send", send_rows, TERMS(shoal_sends(hit), shoal_reads(SCORE)), .parallel = true);
    assert_ok(shoal_message_route(world, hit, MESSENGER(world, "next")));
    shoal_subscribe(world, hit, receive, &inbox);
    run_frame(world);
    assert_counted_to(&inbox, 20000);
}

static void send_tick(const shoal_batch *batch, void *context) {
    (void)context;
    SHOAL_SEND(batch, Number, 0, (Number)batch->tick);
}

TEST(a_messenger_in_a_fixed_step_delivers_each_message_once_at_any_number_of_ticks) {
    world = fixture_reopen(fixture, (FixtureOptions){{.fixed_step = 1}});
    const shoal_component hit = message_type(world, "Hit");
    const shoal_system fixed = MESSENGER(world, "fixed", in_group(world, SHOAL_GROUP_FIXED_STEP));
    assert_ok(shoal_message_route(world, hit, fixed));
    SYSTEM(world, "collect", collect, &inbox, .handles = hit);
    SYSTEM(world, "send", send_tick, TERMS(shoal_sends(hit)),
           .place = in_group(world, SHOAL_GROUP_INITIALISE));
    const uint32_t ticks[] = {0, 0, 3, 1, 0, 2, 2, 0, 0, 0, 1};
    for (uint32_t frame = 0, delivered = 0; frame < LENGTH(ticks); frame++) {
        assert_ok(shoal_world_update(world, (float)ticks[frame]));
        if (ticks[frame]) delivered = frame + 1;
        assert_int_equal(inbox.count, delivered);
    }
    assert_counted_to(&inbox, LENGTH(ticks));
}

TEST(a_messenger_can_be_run_by_itself) {
    post(world, collected_type(world), 7);
    assert_ok(shoal_group_run(world, shoal_group_builtin(world, SHOAL_GROUP_SIMULATE), 1));
    assert_empty(&inbox);
    assert_ok(shoal_group_run(world, shoal_group_builtin(world, SHOAL_GROUP_MESSAGES), 1));
    assert_received(&inbox, 7);
}

static atomic_uint arrived, met;

static void meet(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
    arrived++;
    met += reaches(&arrived, 2);
}

TEST(a_messenger_with_nothing_waiting_makes_no_worker_wait) {
    world = reopen_with_workers(fixture, HOST_NONE, 3);
    const shoal_component hit = message_type(world, "Hit"), other = message_type(world, "Other");
    CREATE(world, PLAIN(SCORE));
    SYSTEM(world, "before", meet, TERMS(shoal_writes(SCORE), shoal_sends(other)), .parallel = true);
    assert_ok(shoal_message_route(world, hit, MESSENGER(world, "between")));
    SYSTEM(world, "handler", .handles = hit, .exclusive = true);
    SYSTEM(world, "after", meet);
    post(world, other, 0);
    run_frame(world);
    assert_int_equal(met, 2);
}

/* Sends by every way, many times, and checks that all is dropped and takes no more memory. */
static void assert_dropped(Fixture *fixture, shoal_component type) {
    enum { FRAMES = 200, EACH = 1000 };
    static const Number numbers[EACH];
    shoal_world *world = fixture->world;
    shoal_sender *sender = shoal_sender_create(world, type);
    SPAWN(world, EACH, NULL, NOTHING);
    const shoal_system sending =
        SYSTEM(world, "send", send_rows, TERMS(shoal_sends(type), shoal_reads(SCORE)),
               .place = in_group(world, SHOAL_GROUP_INITIALISE));
    size_t settled = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        post(world, type, frame);
        assert_ok(shoal_sender_send(sender, numbers, EACH, sizeof(Number)));
        run_frame(world);
        if (frame == FRAMES / 2) settled = fixture->allocator.peak_bytes;
    }
    assert_int_equal(fixture->allocator.peak_bytes, settled);
    assert_int_equal(world_info(world).messages_dropped, FRAMES * (2 * EACH + 1));
    assert_ok(shoal_system_destroy(world, sending));
}

TEST(messages_that_nobody_takes_are_dropped) {
    assert_dropped(fixture, message_type(world, "Hit"));
    collected_type(world);
    run_frame(world);
    assert_empty(&inbox);
}

static void ignore_messages(const void *messages, uint32_t count, void *context) {
    (void)messages, (void)count, (void)context;
}

TEST(running_only_a_group_drops_messages_once_their_subscriber_has_gone) {
    const shoal_component hit = message_type(world, "Hit");
    const shoal_subscription subscription = shoal_subscribe(world, hit, ignore_messages, NULL);
    post(world, hit, 7);
    for (uint32_t subscribers = 2; subscribers-- > 0;) {
        uint32_t waiting;
        if (!subscribers) assert_ok(shoal_unsubscribe(world, subscription));
        assert_ok(shoal_group_run(world, shoal_group_builtin(world, SHOAL_GROUP_SIMULATE), 0));
        waiting_messages(world, hit, &waiting);
        assert_int_equal(waiting, subscribers);
    }
}

TEST(messages_of_a_disabled_messenger_are_dropped) {
    for (int whole_group = 0; whole_group < 2; whole_group++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        const shoal_component hit = message_type(world, "Hit");
        const shoal_system group = GROUP(world, "menu");
        const shoal_system messenger = MESSENGER(world, "clicks", {.group = group});
        assert_ok(shoal_message_route(world, hit, messenger));
        SYSTEM(world, "collect", collect, &inbox, .handles = hit);
        assert_ok(shoal_system_enable(world, whole_group ? group : messenger, false));
        assert_dropped(fixture, hit);
        assert_ok(shoal_system_enable(world, whole_group ? group : messenger, true));
        post(world, hit, 7);
        run_frame(world);
        assert_received(&inbox, 7);
    }
}

TEST(destroying_a_messenger_destroys_its_handlers_and_gives_its_types_back) {
    const shoal_component hit = message_type(world, "Hit");
    const shoal_system messenger = MESSENGER(world, "own");
    assert_int_equal(system_info(world, messenger).kind, SHOAL_SYSTEM_MESSENGER);
    post(world, hit, 0);
    assert_ok(shoal_message_route(world, hit, messenger));
    SYSTEM(world, "handler", collect, &inbox, .handles = hit);
    assert_ok(shoal_group_run(world, messenger, 1));
    post(world, hit, 1);
    assert_ok(shoal_system_destroy(world, messenger));
    assert_false(exists(shoal_system_find(world, "handler")));
    shoal_subscribe(world, hit, receive, &inbox);
    assert_ok(shoal_group_run(world, shoal_group_builtin(world, SHOAL_GROUP_MESSAGES), 1));
    assert_counted_to(&inbox, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(messages_wait_for_their_own_messenger),
        CASE(the_first_handler_takes_its_type_to_its_messenger),
        CASE(a_messenger_gets_what_running_systems_before_it_send),
        CASE(a_messenger_in_a_fixed_step_delivers_each_message_once_at_any_number_of_ticks),
        CASE(a_messenger_can_be_run_by_itself),
        CASE(a_messenger_with_nothing_waiting_makes_no_worker_wait),
        CASE(messages_that_nobody_takes_are_dropped),
        CASE(running_only_a_group_drops_messages_once_their_subscriber_has_gone),
        CASE(messages_of_a_disabled_messenger_are_dropped),
        CASE(destroying_a_messenger_destroys_its_handlers_and_gives_its_types_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
