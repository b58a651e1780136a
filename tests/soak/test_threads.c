#include "churn.h"
#include "sleepers.h"
#include "support/http.h"

#include <poll.h>
#include <pthread.h>
#include <shoal/inspector.h>
#include <shoal/stream.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { WORKERS = 16, SECTION = 1, PATIENCE = 200 };

static shoal_world *reopen(Fixture *fixture, uint32_t workers) {
    return fixture_reopen(fixture,
                          (FixtureOptions){.world = {.workers = workers, .inline_nanoseconds = 1}});
}

static uint64_t hash_after_churn(shoal_world *world) {
    Churn churn;
    churn_start(&churn, world, ALL_NEW);
    churn_round(&churn);
    assert_ok(shoal_world_trim(world));
    churn_round(&churn);
    return shoal_world_hash(world);
}

TEST(many_workers_churn_as_one_does) {
    const uint64_t alone = hash_after_churn(world);
    assert_int_equal(hash_after_churn(reopen(fixture, WORKERS)), alone);
}

/* The stream's thread and the inspector's are at work while the frames run. */
static void work_every_thread(Churn *churn, shoal_stream *stream, shoal_inspector *inspector) {
    char path[] = "section-XXXXXX";
    close(mkstemp(path));
    const shoal_entity saved = CREATE(churn->world, PLAIN(POSITION));
    assert_ok(shoal_section_save(churn->world, shoal_listed(&saved, 1),
                                 &(shoal_section_desc){.path = path}));
    assert_ok(shoal_stream_request(stream, SECTION, path));
    const endpoint server = endpoint_at(shoal_inspector_address(inspector));
    const int connection = http_start(&server, "GET", "/api/world", NULL);
    churn_round(churn);
    while (poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, 0) == 0)
        shoal_inspector_poll(inspector, 0.01f);
    /* Frames that are slow enough make it a 503, which is an answer too. */
    const int status = http_receive(connection).status;
    assert_true(status == 200 || status == 503);
    assert_ok(shoal_stream_wait(stream));
    assert_int_equal(shoal_stream_status(stream, SECTION).state, SHOAL_SECTION_LOADED);
    assert_int_equal(unlink(path), 0);
}

static void *keep_polling(void *stop) {
    while (!atomic_load((atomic_bool *)stop)) usleep(1000);
    return NULL;
}

/* A sanitizer starts a thread of its own along with the program's first. */
static Threads list_bystanders(Fixture *fixture) {
    reopen(fixture, 2);
    fixture_close(fixture);
    return list_threads(&(Threads){0});
}

TEST(every_thread_of_an_idle_world_sleeps) {
    const Threads bystanders = list_bystanders(fixture);
    world = reopen(fixture, WORKERS);
    Churn churn;
    churn_start(&churn, world, ALL_NEW);
    shoal_stream *stream = shoal_stream_create(world, NULL);
    shoal_inspector *inspector =
        shoal_inspector_create(world, &(shoal_inspector_desc){.quiet = true});
    work_every_thread(&churn, stream, inspector);
    const Threads threads = list_threads(&bystanders);
    assert_true(threads.count > WORKERS);
    assert_true(fall_asleep(&threads, PATIENCE));
    churn_round(&churn);
    assert_ok(shoal_inspector_destroy(inspector));
    shoal_stream_destroy(stream);
}

TEST(a_thread_that_polls_does_not_count_as_asleep) {
    const Threads bystanders = list_bystanders(fixture);
    atomic_bool stop = false;
    pthread_t poller;
    assert_int_equal(pthread_create(&poller, NULL, keep_polling, &stop), 0);
    const Threads threads = list_threads(&bystanders);
    const bool asleep = fall_asleep(&threads, 2);
    atomic_store(&stop, true);
    pthread_join(poller, NULL);
    assert_false(asleep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(many_workers_churn_as_one_does),
        CASE(every_thread_of_an_idle_world_sleeps),
        CASE(a_thread_that_polls_does_not_count_as_asleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
