/* Who can send, and in what order messages arrive. */
#include "post.h"

#include <pthread.h>

enum { MANY = 50000, THREADS = 3 };

TEST(every_handler_and_subscriber_gets_each_message_once) {
    const shoal_component hit = collected_type(world);
    atomic_uint handled = 0;
    SYSTEM(world, "count", count_rows, &handled, .handles = hit);
    shoal_subscribe(world, hit, receive, &other_inbox);
    for (Number i = 0; i < MANY; i++) post(world, hit, i);
    assert_empty(&inbox);
    run_frame(world);
    run_frame(world);
    assert_int_equal(inbox.calls, 1);
    assert_counted_to(&inbox, MANY);
    assert_counted_to(&other_inbox, MANY);
    assert_int_equal(handled, MANY);
    assert_int_equal(world_info(world).messages_delivered, MANY);
    assert_int_equal(world_info(world).messages_dropped, 0);
}

TEST(a_message_without_data_is_the_default) {
    const shoal_component hit =
        SHOAL_COMPONENT(world, Number, .kind = SHOAL_MESSAGE, .default_value = &(Number){7});
    shoal_subscribe(world, hit, receive, &inbox);
    assert_ok(shoal_send(world, PLAIN(hit)));
    run_frame(world);
    assert_received(&inbox, 7);
}

static void add_and_send(const shoal_batch *batch, void *context) {
    Number *scores = SHOAL_WRITE(batch, Number, 1);
    send_rows(batch, context);
    for (uint32_t row = 0; row < batch->count; row++) scores[row] += MANY;
}

static void check_system_order(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    const shoal_term sends = shoal_sends(collected_type(world));
    SPAWN(world, MANY, NULL, NOTHING);
    SYSTEM(world, "fused", add_and_send, TERMS(sends, shoal_writes(SCORE)), .parallel = true);
    SYSTEM(world, "with it", add_and_send, TERMS(sends, shoal_writes(SCORE)), .parallel = true);
    SYSTEM(world, "parallel", send_rows, TERMS(sends, shoal_reads(SCORE)), .parallel = true);
    SYSTEM(world, "serial", send_context, &(Number){3 * MANY}, TERMS(sends));
    SYSTEM(world, "alone", send_context, &(Number){3 * MANY + 1}, TERMS(sends), .exclusive = true);
    run_frame(world);
    assert_counted_to(&inbox, 3 * MANY + 2);
}

TEST(the_order_is_system_then_chunk_then_call) {
    on_every_pool(fixture, check_system_order);
}

static void send_around_the_world(const shoal_batch *batch, void *type) {
    SHOAL_SEND(batch, Number, 0, 2);
    post(shoal_batch_world(batch), *(shoal_component *)type, 3);
    SHOAL_SEND(batch, Number, 0, 4);
}

TEST(sending_through_the_world_keeps_its_place_in_the_order) {
    shoal_component hit = collected_type(world);
    const shoal_term sends = shoal_sends(hit);
    SYSTEM(world, "first", send_context, &(Number){1}, TERMS(sends), .parallel = true);
    SYSTEM(world, "alone", send_around_the_world, &hit, TERMS(sends), .exclusive = true);
    SYSTEM(world, "last", send_context, &(Number){5}, TERMS(sends));
    post(world, hit, 0);
    run_frame(world);
    assert_counted_to(&inbox, 6);
}

static void leave_jobs(const shoal_batch *batch, void *last_but_one) {
    shoal_batch_submit(batch, &(shoal_job_desc){.run = send_indices, .count = MANY});
    shoal_batch_submit(batch, &(shoal_job_desc){.run = send_context, .context = last_but_one});
}

static void check_job_order(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    const shoal_term sends = shoal_sends(collected_type(world));
    SYSTEM(world, "jobs", leave_jobs, &(Number){MANY}, TERMS(sends));
    SYSTEM(world, "later", send_context, &(Number){MANY + 1}, TERMS(sends));
    for (int frame = 0; frame < 2; frame++) {
        run_frame(world);
        assert_counted_to(&inbox, MANY + 2);
    }
}

TEST(jobs_send_in_the_order_of_submission_then_range) {
    on_every_pool(fixture, check_job_order);
}

static void send_both(const shoal_batch *batch, void *context) {
    (void)context;
    const Number *scores = SHOAL_READ(batch, Number, 2);
    for (uint32_t row = 0; row < batch->count; row++) {
        SHOAL_SEND(batch, Number, 0, scores[row]);
        shoal_defer_destroy(shoal_batch_commands(batch), batch->entities[row]);
        SHOAL_SEND(batch, Number, 1, scores[row]);
    }
}

TEST(one_system_interleaves_two_types_and_commands) {
    world = reopen_with_workers(fixture, HOST_NONE, 3);
    const shoal_component hit = collected_type(world), miss = message_type(world, "Miss");
    shoal_subscribe(world, miss, receive, &other_inbox);
    SPAWN(world, MANY, NULL, NOTHING);
    SYSTEM(world, "both", send_both, TERMS(shoal_sends(hit), shoal_sends(miss), shoal_reads(SCORE)),
           .parallel = true);
    run_frame(world);
    assert_counted_to(&inbox, MANY);
    assert_counted_to(&other_inbox, MANY);
    assert_int_equal(world_info(world).entity_count, 0);
}

typedef struct Wide {
    _Alignas(16) Number numbers[40000];
} Wide;

static void send_wide(const shoal_batch *batch, void *context) {
    (void)context;
    static Wide wide;
    for (Number i = 0; i < 3; i++) {
        wide.numbers[LENGTH(wide.numbers) - 1] = i;
        SHOAL_SEND_ARRAY(batch, Wide, 0, &wide, 1);
    }
}

static void collect_wide(const shoal_batch *batch, void *box) {
    const Wide *wide = SHOAL_MESSAGES(batch, Wide);
    assert_int_equal((uintptr_t)wide % _Alignof(Wide), 0);
    for (uint32_t i = 0; i < batch->count; i++)
        receive(&wide[i].numbers[LENGTH(wide->numbers) - 1], 1, box);
}

TEST(large_messages_arrive_whole_and_aligned) {
    const shoal_component wide = SHOAL_HANDLER(world, Wide, .run = collect_wide, .context = &inbox);
    assert_true(exists(shoal_system_find(world, "Wide handler")));
    SYSTEM(world, "send", send_wide, TERMS(shoal_sends(wide)));
    run_frame(world);
    assert_counted_to(&inbox, 3);
}

static void send_outside(shoal_sender *sender, Number number) {
    assert_ok(shoal_sender_send(sender, &number, 1, sizeof number));
}

TEST(outside_messages_follow_the_worlds_own_and_outlive_their_sender) {
    const shoal_component hit = collected_type(world);
    shoal_sender *gone = shoal_sender_create(world, hit), *kept = shoal_sender_create(world, hit);
    assert_ok(shoal_sender_send(gone, (Number[]){2, 3}, 2, sizeof(Number)));
    assert_ok(shoal_sender_destroy(world, gone));
    post(world, hit, 0);
    const shoal_system own =
        SYSTEM(world, "own", send_context, &(Number){1}, TERMS(shoal_sends(hit)));
    run_frame(world);
    assert_counted_to(&inbox, 4);

    assert_ok(shoal_system_destroy(world, own));
    send_outside(kept, 4);
    run_frame(world);
    assert_received(&inbox, 4);
    /* The world's end frees both the sender and what waits. */
    send_outside(kept, 5);
    post(world, hit, 6);
}

typedef struct Outsider {
    shoal_sender *sender;
    Number next;
    pthread_t thread;
} Outsider;

static atomic_uint finished;

static void *send_many(void *argument) {
    Outsider *outsider = argument;
    for (Number number = outsider->next; number < THREADS * MANY; number += THREADS)
        shoal_sender_send(outsider->sender, &number, 1, sizeof number);
    finished++;
    return NULL;
}

TEST(threads_send_during_frames_and_each_keeps_its_order) {
    world = reopen_with_workers(fixture, HOST_NONE, 2);
    const shoal_component hit = collected_type(world);
    Outsider outsiders[THREADS];
    for (Number i = 0; i < THREADS; i++) {
        outsiders[i] = (Outsider){shoal_sender_create(world, hit), i};
        assert_int_equal(pthread_create(&outsiders[i].thread, NULL, send_many, &outsiders[i]), 0);
    }
    for (uint32_t frame = 0; finished < THREADS; frame++) {
        const char name[] = {(char)('a' + frame % 26), (char)('a' + frame / 26 % 26), '\0'};
        shoal_tag_create(world, name);
        run_frame(world);
        assert_ok(shoal_world_trim(world));
    }
    for (uint32_t i = 0; i < THREADS; i++) pthread_join(outsiders[i].thread, NULL);
    run_frame(world);
    assert_int_equal(inbox.count, THREADS * MANY);
    for (uint32_t i = 0; i < inbox.count; i++) {
        Outsider *outsider = &outsiders[inbox.numbers[i] % THREADS];
        assert_int_equal(inbox.numbers[i], outsider->next);
        outsider->next += THREADS;
    }
}

TEST(senders_are_heard_oldest_first_and_ended_ones_are_used_again) {
    const shoal_component type = collected_type(world);
    size_t bytes = 0;
    for (uint32_t round = 0; round < 3; round++) {
        shoal_sender *senders[4];
        for (uint32_t i = 0; i < 3; i++) senders[i] = shoal_sender_create(world, type);
        assert_ok(shoal_sender_destroy(world, senders[round]));
        senders[3] = shoal_sender_create(world, type);
        for (uint32_t i = 4; i-- > 0;) {
            if (i == round) continue;
            assert_ok(shoal_sender_send(senders[i], &(Number){(Number)(i - (i > round))}, 1,
                                        sizeof(Number)));
            assert_ok(shoal_sender_destroy(world, senders[i]));
        }
        assert_ok(shoal_world_update(world, 0));
        assert_counted_to(&inbox, 3);
        /* By then both of the queue's lists have been used. */
        if (round == 2) assert_int_equal(world_info(world).bytes, bytes);
        bytes = world_info(world).bytes;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_handler_and_subscriber_gets_each_message_once),
        CASE(a_message_without_data_is_the_default),
        CASE(the_order_is_system_then_chunk_then_call),
        CASE(sending_through_the_world_keeps_its_place_in_the_order),
        CASE(jobs_send_in_the_order_of_submission_then_range),
        CASE(one_system_interleaves_two_types_and_commands),
        CASE(large_messages_arrive_whole_and_aligned),
        CASE(outside_messages_follow_the_worlds_own_and_outlive_their_sender),
        CASE(senders_are_heard_oldest_first_and_ended_ones_are_used_again),
        CASE(threads_send_during_frames_and_each_keeps_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
