/* What `make soak` runs: a million frames, and a peak, with the default allocator. */
#include "churn.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 4000, STRETCHES = 10, TIMED_ROUNDS = 200 };
enum { PEAK_ENTITIES = 10000000, RESIDENT_SLACK = 1 << 20 };

typedef struct Stretch {
    Usage usage;
    size_t resident;
} Stretch;

static double thread_seconds(void) {
    struct timespec now;
    assert_int_equal(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now), 0);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static size_t resident_bytes(void) {
    char line[256];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtoul(line + strcspn(line, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static void fail_on_error(const shoal_error *error, void *context) {
    (void)context;
    fail_msg("%s", error->message);
}

static shoal_world *open_world(void) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.on_error = fail_on_error});
    register_common_types(world);
    return world;
}

static void start_young(Churn *churn) {
    churn_start(churn, open_world(), ALL_NEW);
    /* The first rounds are cheaper, since they have fewer checkpoints to keep. */
    for (uint32_t round = 0; round < 4; round++) {
        churn_round(churn);
        assert_ok(shoal_world_trim(churn->world));
    }
}

static Stretch run_stretch(Churn *churn) {
    Stretch stretch = {0};
    for (uint32_t round = 0; round < ROUNDS / STRETCHES; round++) {
        churn_round(churn);
        note_usage(&stretch.usage, churn->world);
        assert_ok(shoal_world_trim(churn->world));
    }
    stretch.resident = resident_bytes();
    assert_ok(shoal_world_validate(churn->world));
    print_message("frame %7u: %zu bytes used, %zu held, %zu resident\n", churn->frame,
                  stretch.usage.used, stretch.usage.held, stretch.resident);
    return stretch;
}

static double time_round(Churn *churn) {
    const double start = thread_seconds();
    churn_round(churn);
    assert_ok(shoal_world_trim(churn->world));
    return (thread_seconds() - start) / ROUND_FRAMES;
}

/* The two take turns, since a shared host's speed changes by half from one second to the next. */
static void assert_as_fast_as_young(Churn *old) {
    Churn young;
    start_young(&young);
    double young_seconds = INFINITY, old_seconds = INFINITY;
    for (uint32_t round = 0; round < TIMED_ROUNDS; round++) {
        young_seconds = fmin(young_seconds, time_round(&young));
        old_seconds = fmin(old_seconds, time_round(old));
    }
    assert_ok(shoal_world_destroy(young.world));
    print_message("%.1f us a frame, against %.1f in a young world\n", old_seconds * 1e6,
                  young_seconds * 1e6);
    assert_true(old_seconds <= young_seconds * 1.25);
}

static void a_million_frames_are_flat(void **unused) {
    (void)unused;
    Churn churn;
    start_young(&churn);
    const Stretch early = run_stretch(&churn);
    Stretch late = early;
    for (uint32_t i = 1; i < STRETCHES; i++) late = run_stretch(&churn);
    assert_flat(early.usage, late.usage);
    assert_in_range(late.resident, 1, early.resident + RESIDENT_SLACK);
    assert_as_fast_as_young(&churn);
    assert_ok(shoal_world_destroy(churn.world));
}

static void assert_given_back(const char *measure, size_t before, size_t peak, size_t after) {
    const double share = ((double)peak - (double)after) / ((double)peak - (double)before);
    print_message("%s: %zu bytes, %zu at the peak, then %zu: %.1f%% given back\n", measure, before,
                  peak, after, share * 100);
    assert_true(share >= 0.95);
}

static void a_trim_gives_back_ten_million_entities(void **unused) {
    (void)unused;
    shoal_world *world = open_world();
    const size_t held = world_info(world).bytes, resident = resident_bytes();
    fill_world(world, PEAK_ENTITIES);
    const size_t peak_held = world_info(world).bytes, peak_resident = resident_bytes();
    assert_ok(shoal_bulk_destroy(world, shoal_matching(EVERYTHING(world))));
    assert_ok(shoal_world_trim(world));
    assert_given_back("held", held, peak_held, world_info(world).bytes);
    assert_given_back("resident", resident, peak_resident, resident_bytes());
    assert_ok(shoal_world_validate(world));
    assert_ok(shoal_world_destroy(world));
}

int main(void) {
    /* In this order, since the heap that a peak leaves would hide growth in resident size. */
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_million_frames_are_flat),
                                       cmocka_unit_test(a_trim_gives_back_ten_million_entities)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
