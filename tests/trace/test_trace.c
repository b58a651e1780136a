/* Traces are written to the working directory and parsed back. */
#include "support/fixture.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <sched.h>
#include <shoal/trace.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define PATH "test_trace.json"
#define REPLACED "\xEF\xBF\xBD"

typedef struct Slice {
    const char *name;
    json_int_t thread;
    long long start, end; /* Nanoseconds. */
} Slice;

static void nothing(const shoal_batch *batch, void *context) {
    (void)batch;
    (void)context;
}

static void add_system(shoal_world *world, const char *name, shoal_batch_function *run) {
    assert_true(
        shoal_system_create(world, &(shoal_system_desc){.name = name, .run = run}).generation);
}

static void profile_frames(shoal_world *world, int frames) {
    assert_ok(shoal_profile_set_level(world, SHOAL_PROFILE_SPANS));
    for (int frame = 0; frame < frames; frame++) assert_ok(shoal_world_update(world, 1.0f / 60));
}

/* False for an event that is not a complete one. */
static bool read_slice(json_t *event, Slice *slice) {
    const char *phase;
    json_int_t process;
    double start, duration;
    assert_int_equal(json_unpack(event, "{ss ss sI sI}", "name", &slice->name, "ph", &phase, "pid",
                                 &process, "tid", &slice->thread),
                     0);
    if (strcmp(phase, "M") == 0) return false;
    assert_string_equal(phase, "X");
    assert_int_equal(json_unpack(event, "{sF sF}", "ts", &start, "dur", &duration), 0);
    assert_true(start >= 0 && duration >= 0);
    slice->start = llround(start * 1000);
    slice->end = slice->start + llround(duration * 1000);
    return true;
}

/* On each track, a slice lies inside all that are open when it starts. */
static void assert_nested(json_t *events) {
    Slice open[SHOAL_MAX_GROUP_DEPTH + 2], slice, previous = {0};
    uint32_t depth = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (!read_slice(json_array_get(events, i), &slice)) continue;
        assert_true(slice.thread >= previous.thread);
        if (slice.thread != previous.thread)
            depth = 0;
        else
            assert_true(slice.start >= previous.start);
        while (depth && open[depth - 1].end <= slice.start) depth--;
        if (depth && slice.end > open[depth - 1].end)
            fail_msg("'%s' outlasts '%s'", slice.name, open[depth - 1].name);
        assert_true(depth < LENGTH(open));
        previous = open[depth++] = slice;
    }
}

static json_t *read_back(void) {
    json_error_t error;
    json_t *events = json_load_file(PATH, JSON_REJECT_DUPLICATES, &error);
    if (!events) fail_msg("line %d: %s", error.line, error.text);
    assert_true(json_is_array(events));
    assert_nested(events);
    return events;
}

static json_t *write_and_read(shoal_world *world) {
    assert_ok(shoal_trace_write(world, PATH));
    return read_back();
}

typedef struct Total {
    uint32_t count;
    uint64_t nanoseconds, threads; /* A bit for each thread. */
} Total;

static Total total_of(json_t *events, const char *name) {
    Total total = {0};
    Slice slice;
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (!read_slice(json_array_get(events, i), &slice) || strcmp(slice.name, name) != 0)
            continue;
        total.count++;
        total.nanoseconds += (uint64_t)(slice.end - slice.start);
        total.threads |= (uint64_t)1 << slice.thread;
    }
    return total;
}

static void assert_track_named(json_t *events, int thread, const char *name) {
    json_t *expected = json_pack("{ss ss si si s{ss}}", "name", "thread_name", "ph", "M", "pid", 1,
                                 "tid", thread, "args", "name", name);
    int found = 0;
    for (size_t i = 0; i < json_array_size(events); i++)
        found += json_equal(json_array_get(events, i), expected);
    assert_int_equal(found, 1);
    json_decref(expected);
}

static void assert_write_fails(Fixture *fixture, const char *path, shoal_status status,
                               const char *cause) {
    assert_fails(shoal_trace_write(fixture->world, path), status);
    assert_mentions(cause);
}

TEST(every_run_is_written_once_with_its_exact_time) {
    add_system(world, "think", nothing);
    profile_frames(world, 3000);
    json_t *events = write_and_read(world);
    const Total total = total_of(events, "think");
    assert_int_equal(total.count, 3000);
    shoal_system_info systems[8];
    uint64_t nanoseconds = 0;
    for (uint32_t i = shoal_inspect_systems(world, systems, LENGTH(systems)); i--;) {
        if (strcmp(systems[i].name, "think") == 0) nanoseconds = systems[i].nanoseconds;
    }
    assert_int_equal(total.nanoseconds, nanoseconds);
    json_decref(events);

    profile_frames(world, 2);
    events = write_and_read(world);
    assert_int_equal(total_of(events, "think").count, 2);
    json_decref(events);
}

/* Holds each worker until the other has come, so that both are sure to have spans. */
static void meet(const shoal_batch *batch, void *context) {
    atomic_uint *arrived = context;
    atomic_fetch_or(arrived, 1U << batch->worker_index);
    while (atomic_load(arrived) != 3) sched_yield();
}

TEST(fused_systems_nest_on_a_named_track_for_each_worker) {
    world =
        fixture_reopen(fixture, (FixtureOptions){.world = {.workers = 2, .inline_nanoseconds = 1}});
    shoal_component weight = SHOAL_COMPONENT(world, double);
    assert_ok(shoal_spawn(world,
                          &(shoal_spawn_desc){.count = 100000, .values = {shoal_default(weight)}}));
    atomic_uint arrived = 0;
    shoal_system_desc desc = {.name = "meet",
                              .run = meet,
                              .context = &arrived,
                              .parallel = true,
                              .query.terms = {shoal_writes(weight)}};
    shoal_system_create(world, &desc);
    desc.name = "meet again";
    shoal_system_create(world, &desc);
    add_system(world, "beside them", nothing);
    profile_frames(world, 20);

    json_t *events = write_and_read(world);
    assert_track_named(events, 1, "worker 0");
    assert_track_named(events, 2, "worker 1");
    assert_int_equal(total_of(events, "meet").threads, 1 << 1 | 1 << 2);
    assert_int_equal(total_of(events, "meet again").threads, 1 << 1 | 1 << 2);
    assert_int_equal(total_of(events, "beside them").threads, 1 << 1);
    json_decref(events);
}

static void create_one(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_defer_create(shoal_batch_commands(batch), NULL, 0);
}

TEST(playback_is_told_from_the_run) {
    add_system(world, "breed", create_one);
    profile_frames(world, 2);
    json_t *events = write_and_read(world);
    assert_int_equal(total_of(events, "breed").count, 2);
    assert_int_equal(total_of(events, "breed (commands)").count, 2);
    json_decref(events);
}

TEST(names_stay_text_whatever_their_bytes) {
    static const struct {
        const char *given, *read;
    } names[] = {
        {"say \"hi\"},{\\ %s\n\t\x01", NULL},
        {"h\xC3\xA4ring \xF0\x9F\x90\x9F", NULL},
        {"Latin-1 h\xE4ring", "Latin-1 h" REPLACED "ring"},
        {"\xF0\x9F\x90\x9F\" cut \xF0\x9F", "\xF0\x9F\x90\x9F\" cut " REPLACED REPLACED},
        {"surrogate \xED\xA0\x80", "surrogate " REPLACED REPLACED REPLACED},
        {"\xC0\xAF\xFF", REPLACED REPLACED REPLACED},
    };
    for (uint32_t i = 0; i < LENGTH(names); i++) add_system(world, names[i].given, nothing);
    profile_frames(world, 1);
    json_t *events = write_and_read(world);
    for (uint32_t i = 0; i < LENGTH(names); i++)
        assert_int_equal(total_of(events, names[i].read ? names[i].read : names[i].given).count, 1);
    json_decref(events);
}

TEST(a_bad_argument_is_named_and_keeps_the_spans) {
    add_system(world, "think", nothing);
    profile_frames(world, 1);
    assert_int_equal(shoal_trace_write(NULL, PATH), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_write_fails(fixture, NULL, SHOAL_ERROR_INVALID_ARGUMENT, "the path is null");
    assert_write_fails(fixture, "", SHOAL_ERROR_INVALID_ARGUMENT, "empty");
    assert_write_fails(fixture, "no such folder/" PATH, SHOAL_ERROR_IO, "no such folder/" PATH);
    assert_write_fails(fixture, "no such folder/" PATH, SHOAL_ERROR_IO, strerror(ENOENT));
    assert_write_fails(fixture, ".", SHOAL_ERROR_IO, strerror(EISDIR));
    json_t *events = write_and_read(world);
    assert_int_equal(total_of(events, "think").count, 1);
    json_decref(events);
}

TEST(without_spans_no_file_is_made_or_erased) {
    add_system(world, "think", nothing);
    remove(PATH);
    assert_ok(shoal_world_update(world, 0));
    assert_write_fails(fixture, PATH, SHOAL_ERROR_INVALID_ARGUMENT, "SHOAL_PROFILE_SPANS");
    assert_int_not_equal(access(PATH, F_OK), 0);

    profile_frames(world, 1);
    json_t *before = write_and_read(world);
    assert_write_fails(fixture, PATH, SHOAL_ERROR_INVALID_ARGUMENT, "no spans");
    json_t *after = read_back();
    assert_true(json_equal(before, after));
    json_decref(before);
    json_decref(after);
}

TEST(without_memory_the_spans_stay_and_no_file_is_made) {
    add_system(world, "think", nothing);
    profile_frames(world, 1);
    remove(PATH);
    test_allocator_fail_after(&fixture->allocator, 0);
    assert_write_fails(fixture, PATH, SHOAL_ERROR_OUT_OF_MEMORY, "no room");
    test_allocator_recover(&fixture->allocator);
    assert_int_not_equal(access(PATH, F_OK), 0);
    json_t *events = write_and_read(world);
    assert_int_equal(total_of(events, "think").count, 1);
    json_decref(events);
}

/* A short trace fails as the file is closed, and a long one while it is written. */
TEST(a_write_that_fails_is_reported) {
    add_system(world, "think", nothing);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    for (int frames = 1; frames <= 500; frames *= 500) {
        profile_frames(world, frames);
        remove(PATH);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max});
        const shoal_status status = shoal_trace_write(world, PATH);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_fails(status, SHOAL_ERROR_IO);
        assert_mentions(strerror(EFBIG));
        assert_int_not_equal(access(PATH, F_OK), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_run_is_written_once_with_its_exact_time),
        CASE(fused_systems_nest_on_a_named_track_for_each_worker),
        CASE(playback_is_told_from_the_run),
        CASE(names_stay_text_whatever_their_bytes),
        CASE(a_bad_argument_is_named_and_keeps_the_spans),
        CASE(without_spans_no_file_is_made_or_erased),
        CASE(without_memory_the_spans_stay_and_no_file_is_made),
        CASE(a_write_that_fails_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
