/* What workers share beside columns: enabled bits, and the errors that they report. */
#include "frames.h"

enum { ROWS = 20000, STRIDE = 7919 };

static shoal_entity everyone[ROWS];
static bool wanted;

/* Ranges own different entities, which lie in the same words of bits. */
static void switch_range(const shoal_batch *batch, void *context) {
    (void)context;
    for (uint32_t i = batch->first_row; i < batch->first_row + batch->count; i++)
        shoal_lookup_enable(batch, 0, everyone[i * STRIDE % ROWS], wanted);
}

static void submit_switches(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_batch_submit(batch, &(shoal_job_desc){.run = switch_range, .count = ROWS});
}

static void check_switches(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    SPAWN(world, ROWS, everyone, PLAIN(AWAKE));
    SYSTEM(world, "cull", .run = submit_switches, TERMS(shoal_lookup(shoal_writes(AWAKE))));
    const shoal_query awake = QUERY(world, shoal_reads(AWAKE));
    for (int frame = 0; frame < 4; frame++) {
        wanted = frame % 2;
        run_frame(world);
        assert_int_equal(shoal_query_count(world, awake), wanted ? ROWS : 0);
        assert_ok(shoal_world_validate(world));
    }
}

TEST(a_jobs_ranges_lose_no_flip) {
    on_every_pool(fixture, check_switches);
}

/* The first system fails only in its last chunks, so fused, the second one's error comes sooner. */
static void fail_late(const shoal_batch *batch, void *context) {
    (void)context;
    if (batch->chunk_index + 2 == batch->chunk_count)
        shoal_batch_fail(batch, SHOAL_ERROR_IO, "first");
    if (batch->chunk_index + 1 == batch->chunk_count)
        shoal_batch_fail(batch, SHOAL_ERROR_LIMIT, "second");
}

static void fail_early(const shoal_batch *batch, void *context) {
    (void)context;
    if (batch->chunk_index == 0) shoal_batch_fail(batch, SHOAL_ERROR_CYCLE, "third");
}

static void check_errors(Fixture *fixture, shoal_world *world) {
    spawn_teams(world, 40, 1, NULL);
    SYSTEM(world, "late", .run = fail_late, .parallel = true, TERMS(shoal_reads(SCORE)));
    SYSTEM(world, "early", .run = fail_early, .parallel = true, TERMS(shoal_reads(SCORE)));
    assert_int_equal(shoal_world_update(world, 1), SHOAL_ERROR_IO);
    assert_int_equal(shoal_world_last_error(world), SHOAL_ERROR_CYCLE);
    assert_int_equal(shoal_query_run(world, QUERY(world, shoal_reads(SCORE)), fail_late, NULL),
                     SHOAL_ERROR_IO);
    assert_int_equal(shoal_world_last_error(world), SHOAL_ERROR_LIMIT);
    assert_int_equal(error_log_take(&fixture->errors), 5);
}

TEST(the_first_and_last_errors_are_those_of_systems_run_in_turn) {
    on_every_pool(fixture, check_errors);
}

typedef struct Elsewhere {
    shoal_world *world;
    atomic_uint done;
    shoal_status before, after;
} Elsewhere;

static void fail_elsewhere(const shoal_batch *batch, void *context) {
    Elsewhere *other = context;
    other->before = shoal_world_last_error(other->world);
    shoal_batch_fail(batch, SHOAL_ERROR_IO, "elsewhere");
    other->after = shoal_world_last_error(other->world);
    other->done = 1;
}

TEST(another_threads_error_is_not_this_ones_last) {
    Elsewhere other = {.world = reopen_with_workers(fixture, HOST_NONE, 2)};
    assert_refused(shoal_tag_create(other.world, NULL).id, SHOAL_ERROR_INVALID_ARGUMENT);
    const shoal_job job =
        shoal_job_submit(other.world, &(shoal_job_desc){.run = fail_elsewhere, .context = &other});
    assert_true(reaches(&other.done, 1));
    assert_ok(shoal_job_wait(other.world, job));
    assert_reported(SHOAL_ERROR_IO);
    assert_true(other.before == SHOAL_OK && other.after == SHOAL_ERROR_IO);
    assert_int_equal(shoal_world_last_error(other.world), SHOAL_ERROR_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_jobs_ranges_lose_no_flip),
        CASE(the_first_and_last_errors_are_those_of_systems_run_in_turn),
        CASE(another_threads_error_is_not_this_ones_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
