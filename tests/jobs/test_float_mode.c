/* Work runs in the floating-point mode of the thread that started it, on whichever worker. */
#include "pools.h"

#include <fenv.h>
#include <float.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef struct Mode {
    int rounding;
    bool flushes;
} Mode;

static const Mode USUAL = {FE_TONEAREST};
static const Mode UNUSUAL[] = {{FE_TOWARDZERO}, {FE_UPWARD}, {FE_TONEAREST, true}};

static void enter_mode(Mode mode) {
    fesetround(mode.rounding);
#ifdef __x86_64__
    const unsigned flush_bits = 0x8040; /* Flush-to-zero and denormals-are-zero. */
    _mm_setcsr((_mm_getcsr() & ~flush_bits) | (mode.flushes ? flush_bits : 0));
#else
    uint64_t control;
    const uint64_t flush_bit = 1 << 24;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0"
                     :
                     : "r"((control & ~flush_bit) | (mode.flushes ? flush_bit : 0)));
#endif
}

/* Does sums that tell the modes apart, and gives a bit for each. */
static unsigned observe_mode(void) {
    static volatile float one = 1, tiny = FLT_MIN, denormal = FLT_MIN / 4;
    static volatile long double long_one = 1;
    const volatile float above = one + tiny, below = one - tiny;
    const volatile float halved = tiny / 2, scaled = denormal * 8;
    const volatile long double long_above = long_one + tiny;
    return (above > 1 ? 1u : 0) | (below < 1 ? 2u : 0) | (halved == 0 ? 4u : 0) |
           (scaled == 0 ? 8u : 0) | (long_above > 1 ? 16u : 0);
}

typedef struct Watch {
    unsigned expected;
    bool meets; /* Waits for a second worker, so that the work is really shared. */
    atomic_uint workers, calls, wrong;
} Watch;

static void watch_mode(const shoal_batch *batch, void *context) {
    Watch *watch = context;
    if (watch->meets) meet_another_worker(batch, &watch->workers);
    watch->calls++;
    watch->wrong += observe_mode() != watch->expected;
}

static void check_submitted_mode(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    for (uint32_t i = 0; i < LENGTH(UNUSUAL); i++) {
        const unsigned usual = observe_mode();
        enter_mode(UNUSUAL[i]);
        Watch watch = {observe_mode()};
        const shoal_job job = shoal_job_submit(world, &(shoal_job_desc){watch_mode, &watch, 64});
        enter_mode(USUAL);
        assert_ok(shoal_job_wait(world, job));
        assert_int_not_equal(watch.expected, usual);
        assert_int_equal(watch.calls, 64);
        assert_int_equal(watch.wrong, 0);
        assert_int_equal(observe_mode(), usual);
    }
}

TEST(a_job_keeps_the_mode_in_which_it_was_submitted) {
    on_every_pool(fixture, check_submitted_mode);
}

TEST(a_parallel_system_follows_the_mode_of_each_frame) {
    world = reopen_with_workers(fixture, HOST_NONE, 4);
    const shoal_component level = shoal_component_create(
        world, &(shoal_component_desc){.name = "Level", .size = 256, .alignment = 4});
    assert_ok(
        shoal_spawn(world, &(shoal_spawn_desc){.count = 2000, .values = {shoal_default(level)}}));
    static Watch watch = {.meets = true};
    shoal_system_create(world, &(shoal_system_desc){.name = "watch",
                                                    .run = watch_mode,
                                                    .context = &watch,
                                                    .parallel = true,
                                                    .query.terms = {shoal_writes(level)}});
    for (uint32_t i = 0; i <= LENGTH(UNUSUAL); i++) {
        enter_mode(i < LENGTH(UNUSUAL) ? UNUSUAL[i] : USUAL);
        watch.expected = observe_mode();
        watch.workers = watch.calls = 0;
        const shoal_status status = shoal_world_update(world, 1);
        enter_mode(USUAL);
        assert_ok(status);
        assert_true(watch.calls > 1);
        assert_int_equal(watch.wrong, 0);
    }
}

/* A host whose threads round upwards, and which checks that they still do after a task. */
typedef struct UpwardHost {
    void (*task)(void *argument);
    void *argument;
    pthread_t thread;
    atomic_uint disturbed;
} UpwardHost;

static void *run_upward(void *context) {
    UpwardHost *host = context;
    enter_mode((Mode){FE_UPWARD});
    const unsigned before = observe_mode();
    host->task(host->argument);
    host->disturbed += observe_mode() != before;
    return NULL;
}

static void *start_upward(void (*task)(void *argument), void *argument, void *context) {
    UpwardHost *host = context;
    host->task = task;
    host->argument = argument;
    assert_int_equal(pthread_create(&host->thread, NULL, run_upward, host), 0);
    return host;
}

static void finish_upward(void *token, void *context) {
    (void)context;
    pthread_join(((UpwardHost *)token)->thread, NULL);
}

TEST(a_hosts_thread_gets_its_own_mode_back) {
    UpwardHost host = {0};
    shoal_world *hosted = shoal_world_create(
        &(shoal_world_desc){.workers = 2, .host_pool = {start_upward, finish_upward, &host}});
    Watch watch = {observe_mode(), .meets = true};
    assert_ok(
        shoal_job_wait(hosted, shoal_job_submit(hosted, &(shoal_job_desc){watch_mode, &watch, 2})));
    assert_ok(shoal_world_destroy(hosted));
    assert_int_equal(watch.workers, 3);
    assert_int_equal(watch.wrong, 0);
    assert_int_equal(host.disturbed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_job_keeps_the_mode_in_which_it_was_submitted),
        CASE(a_parallel_system_follows_the_mode_of_each_frame),
        CASE(a_hosts_thread_gets_its_own_mode_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
