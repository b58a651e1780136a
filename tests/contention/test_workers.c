/* What workers share in a frame: counts and addresses, never a time. */
#include "counts.h"
#include "query/cursor.h"
#include "schedule/frames.h"

#define PARALLEL(...) TERMS(__VA_ARGS__), .parallel = true

/* A worker locks to start on a job, to leave it, and after each look for more. */
enum { FRAMES = 8, JOBS = 2, LOCKS_FOR_JOB_AND_WORKER = 8 };

static void look_up_defer_and_send(const shoal_batch *batch, void *context) {
    (void)context;
    const Number *healths = SHOAL_READ(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++) {
        const shoal_entity entity = batch->entities[row];
        const Number sum = healths[row] + *SHOAL_LOOKUP_READ(batch, Number, 1, entity);
        shoal_defer_set(shoal_batch_commands(batch), entity, NUMBER(HEALTH, sum));
        SHOAL_SEND(batch, Number, 2, sum);
    }
}

/* Not the fixture's world, whose allocator has a lock. */
static unsigned locks_in_a_frame(uint32_t workers, uint32_t chunks) {
    shoal_world *world =
        shoal_world_create(&(shoal_world_desc){.workers = workers, .inline_nanoseconds = 1});
    register_common_types(world);
    assert_ok(shoal_profile_set_level(world, SHOAL_PROFILE_SPANS));
    atomic_uint handled = 0;
    spawn_teams(world, chunks, 2, NULL);
    const shoal_component sums =
        SHOAL_HANDLER(world, Number, .run = count_rows, .context = &handled);
    SYSTEM(world, "first", increment, PARALLEL(shoal_writes(SCORE)));
    SYSTEM(world, "fused", increment, PARALLEL(shoal_writes(SCORE), shoal_reads(SHIELD)));
    SYSTEM(world, "last", look_up_defer_and_send,
           PARALLEL(shoal_reads(HEALTH), shoal_lookup(shoal_reads(SCORE)), shoal_sends(sums)));
    run_frame(world);
    const unsigned before = locks;
    for (int frame = 0; frame < FRAMES; frame++) run_frame(world);
    const unsigned taken = locks - before;
    assert_int_equal(handled, (FRAMES + 1) * chunks * 2);
    shoal_world_destroy(world);
    return taken / FRAMES;
}

TEST(locks_follow_jobs_and_workers_and_not_chunks) {
    for (uint32_t workers = 2; workers <= 16; workers *= 8) {
        for (uint32_t chunks = 256; chunks <= 4096; chunks *= 16) {
            const unsigned taken = locks_in_a_frame(workers, chunks);
            print_message("%u workers, %u chunks: %u locks\n", workers, chunks, taken);
            assert_in_range(taken, JOBS, JOBS * workers * LOCKS_FOR_JOB_AND_WORKER);
        }
    }
}

TEST(the_stamps_of_two_large_chunks_are_never_in_one_cache_line) {
    enum { ROWS = 20000 };
    uintptr_t lines[64];
    uint32_t count = 0;
    SPAWN(world, ROWS, NULL, NOTHING);
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_writes(SCORE)));
    for (; shoal_batch_next(batch); count++) {
        assert_in_range(count, 0, LENGTH(lines) - 1);
        lines[count] = (uintptr_t)chunk_stamp(cursor_of(batch)->chunk, 0) / CACHE_LINE;
        for (uint32_t i = 0; i < count; i++) assert_int_not_equal(lines[i], lines[count]);
    }
    assert_true(count > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(locks_follow_jobs_and_workers_and_not_chunks),
        CASE(the_stamps_of_two_large_chunks_are_never_in_one_cache_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
