/* Parallel query runs. */
#include "pools.h"

enum { COUNT = 6000, GROUP = 150 };
static shoal_entity entities[COUNT], walked[COUNT], ran[COUNT];

/* Large and small chunks, with a third of the rows asleep. */
static void populate(shoal_world *world) {
    SPAWN(world, COUNT / 2, entities, PLAIN(AWAKE), PLAIN(TEAM));
    for (uint32_t i = COUNT / 2; i < COUNT; i += GROUP)
        SPAWN(world, GROUP, entities + i, PLAIN(AWAKE), NUMBER(TEAM, i));
    for (uint32_t i = 0; i < COUNT; i += 3) assert_ok(shoal_enable(world, entities[i], AWAKE, 0));
}

static void place_rows(const shoal_batch *batch, void *context) {
    shoal_entity *places = context;
    Number *score = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
        places[batch->first_row + i] = batch->entities[i];
        score[i] += (Number)(batch->first_row + i + batch->chunk_index + batch->total_count);
    }
}

static void check_same_as_a_walk(Fixture *fixture, shoal_world *world) {
    Fixture serial;
    fixture_open(&serial, (FixtureOptions){0});
    shoal_world *worlds[] = {serial.world, fixture->world};
    const shoal_query_desc desc = {.terms = {shoal_writes(SCORE), shoal_reads(AWAKE)},
                                   .first_rows = true};
    for (uint32_t i = 0; i < 2; i++) populate(worlds[i]);
    shoal_batch *batch = shoal_query_begin(serial.world, create_query(serial.world, &desc));
    while (shoal_batch_next(batch)) place_rows(batch, walked);
    assert_ok(shoal_query_run(world, create_query(world, &desc), place_rows, ran));
    assert_memory_equal(ran, walked, sizeof ran);
    assert_int_equal(shoal_world_hash(worlds[0]), shoal_world_hash(worlds[1]));
    fixture_close(&serial);
}

TEST(a_run_gives_the_result_of_a_walk_on_every_pool) {
    on_every_pool(fixture, check_same_as_a_walk);
}

typedef struct Visit {
    const shoal_entity *end;
    uint32_t worker, faults;
} Visit;

static void note_visit(const shoal_batch *batch, void *context) {
    Visit *visit = (Visit *)context + batch->chunk_index;
    visit->faults +=
        visit->end && (visit->worker != batch->worker_index || batch->entities <= visit->end);
    visit->end = batch->entities + batch->count;
    visit->worker = batch->worker_index;
}

TEST(one_worker_runs_all_of_a_chunks_batches_in_row_order) {
    world = reopen_with_workers(fixture, HOST_NONE, 4);
    populate(world);
    Visit visits[COUNT / GROUP] = {0};
    assert_ok(shoal_query_run(world, QUERY(world, shoal_reads(AWAKE)), note_visit, visits));
    for (uint32_t i = 0; i < world_info(world).chunk_count; i++)
        assert_true(visits[i].end && visits[i].worker < 4 && !visits[i].faults);
}

TEST(threads_really_share_a_run) {
    for (HostKind host = HOST_NONE; host <= HOST_THREADED; host++) {
        world = reopen_with_workers(fixture, host, 2);
        populate(world);
        atomic_uint seen = 0;
        assert_ok(shoal_query_run(world, EVERYTHING(world), meet_another_worker, &seen));
        assert_int_equal(seen, 3);
    }
}

static void set_bits(const shoal_batch *batch, void *context) {
    for (uint32_t i = 0; i < batch->count; i++) shoal_batch_enable(batch, 0, i, *(bool *)context);
}

static void check_bits(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    populate(world);
    const shoal_query awake = QUERY(world, shoal_reads(AWAKE));
    const shoal_query asleep = QUERY(world, shoal_when_disabled(shoal_writes(AWAKE)));
    const shoal_query either = QUERY(world, shoal_even_disabled(shoal_writes(AWAKE)));
    assert_ok(shoal_query_run(world, asleep, set_bits, &(bool){false}));
    assert_int_equal(walk(world, asleep, NULL), COUNT / 3);
    assert_int_equal(walk(world, awake, NULL), COUNT - COUNT / 3);
    for (uint32_t round = 0; round < 4; round++) {
        assert_ok(shoal_query_run(world, either, set_bits, &(bool){round / 2}));
        assert_int_equal(walk(world, awake, NULL), round / 2 * COUNT);
    }
}

TEST(bits_flip_in_parallel_and_flipping_twice_changes_no_count) {
    on_every_pool(fixture, check_bits);
}

static void write_scores(const shoal_batch *batch, void *context) {
    SHOAL_WRITE(batch, Number, 0)[0]++;
    atomic_fetch_add((atomic_uint *)context, batch->count);
}

static uint32_t rows_written(shoal_world *world, shoal_query query) {
    atomic_uint rows = 0;
    assert_ok(shoal_query_run(world, query, write_scores, &rows));
    return rows;
}

TEST(a_run_uses_up_changes_and_stamps_its_writes) {
    world = reopen_with_workers(fixture, HOST_NONE, 3);
    const shoal_query query = QUERY(world, shoal_changed(shoal_writes(SCORE)));
    const shoal_query watcher = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    assert_int_equal(rows_written(world, query), 0);
    populate(world);
    assert_int_equal(walk(world, watcher, NULL), COUNT);
    assert_int_equal(rows_written(world, query), COUNT);
    assert_int_equal(rows_written(world, query), 0);
    assert_int_equal(walk(world, watcher, NULL), COUNT);
    assert_ok(shoal_set(world, entities[COUNT - 1], PLAIN(SCORE)));
    assert_int_equal(rows_written(world, query), GROUP);
}

TEST(access_that_would_race_is_refused_unless_waived) {
    CREATE(world, PLAIN(SCORE));
    const shoal_term racy[] = {shoal_lookup(shoal_writes(HEALTH)), shoal_lookup(shoal_reads(SCORE)),
                               shoal_writes(GRAVITY)};
    for (uint32_t i = 0; i < LENGTH(racy); i++) {
        const shoal_query query = QUERY(world, shoal_writes(SCORE), racy[i]);
        assert_fails(shoal_query_run(world, query, write_scores, NULL),
                     SHOAL_ERROR_UNSAFE_PARALLEL);
        assert_mentions(shoal_inspect_component(world, racy[i].component)->name);
        assert_mentions("waive");
        assert_int_equal(walk(world, query, NULL), 1);
        assert_int_equal(
            rows_written(world, QUERY(world, shoal_writes(SCORE), shoal_waived(racy[i]))), 1);
    }
}

typedef struct Totals {
    Number by_chunk[COUNT / GROUP];
} Totals;

static void add_up(const shoal_batch *batch, void *context) {
    (void)context;
    Totals *totals = SHOAL_WRITE_RESOURCE(batch, Totals, 0);
    for (uint32_t i = 0; i < batch->count; i++)
        totals->by_chunk[batch->chunk_index] += *SHOAL_LOOKUP_READ(batch, Number, 1, entities[2]);
}

TEST(batches_write_their_own_parts_of_a_disjoint_resource) {
    world = reopen_with_workers(fixture, HOST_NONE, 4);
    populate(world);
    const shoal_component totals = SHOAL_COMPONENT(world, Totals, .kind = SHOAL_RESOURCE);
    const shoal_component outside =
        shoal_component_create(world, &(shoal_component_desc){"Outside", .kind = SHOAL_RESOURCE});
    const shoal_query query =
        QUERY(world, shoal_writes_disjoint(totals), shoal_lookup(shoal_reads(SCORE)),
              shoal_writes_disjoint(outside));
    assert_ok(shoal_query_run(world, query, add_up, NULL));
    Number sum = 0;
    for (uint32_t i = 0; i < COUNT / GROUP; i++)
        sum += SHOAL_RESOURCE_GET(world, Totals, totals)->by_chunk[i];
    assert_int_equal(sum, 2 * COUNT);
}

enum { WORLD_CALLS = 6 };

static void call_the_world(const shoal_batch *batch, void *context) {
    shoal_world *world = context;
    shoal_destroy(world, batch->entities[0]);
    shoal_set(world, batch->entities[0], PLAIN(SCORE));
    SHOAL_GET(world, Number, batch->entities[0], SCORE);
    shoal_tag_create(world, "Late");
    shoal_job_submit(world, &(shoal_job_desc){call_the_world, world});
    shoal_world_destroy(world);
}

static void check_world_is_closed(Fixture *fixture, shoal_world *world) {
    populate(world);
    const uint64_t hash = shoal_world_hash(world);
    shoal_query_run(world, EVERYTHING(world), call_the_world, world);
    assert_int_equal(fixture->errors.status, SHOAL_ERROR_BUSY);
    assert_int_equal(error_log_take(&fixture->errors), WORLD_CALLS * world_info(world).chunk_count);
    assert_int_equal(shoal_world_hash(world), hash);
}

TEST(calls_on_the_world_are_refused_during_a_run) {
    on_every_pool(fixture, check_world_is_closed);
}

static void misread_last_chunk(const shoal_batch *batch, void *context) {
    (void)context;
    if (batch->chunk_index + 1 == batch->chunk_count) SHOAL_READ(batch, float, 0);
}

TEST(a_run_returns_the_error_that_a_batch_reported) {
    world = reopen_with_workers(fixture, HOST_NONE, 4);
    populate(world);
    const shoal_query query = QUERY(world, shoal_writes(SCORE));
    assert_fails(shoal_query_run(world, query, misread_last_chunk, NULL), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_query_run(world, query, NULL, NULL), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(rows_written(world, query), COUNT);
}

TEST(short_lived_worlds_with_many_workers_never_hang) {
    for (uint32_t round = 0; round < 2000; round++) {
        world = reopen_with_workers(fixture, HOST_NONE, 8);
        for (uint32_t i = 0; i < 8; i++) CREATE(world, PLAIN(SCORE), NUMBER(TEAM, i));
        const shoal_query query = QUERY(world, shoal_writes(SCORE));
        for (uint32_t run = 0; run < 2; run++) assert_int_equal(rows_written(world, query), 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_run_gives_the_result_of_a_walk_on_every_pool),
        CASE(one_worker_runs_all_of_a_chunks_batches_in_row_order),
        CASE(threads_really_share_a_run),
        CASE(bits_flip_in_parallel_and_flipping_twice_changes_no_count),
        CASE(a_run_uses_up_changes_and_stamps_its_writes),
        CASE(access_that_would_race_is_refused_unless_waived),
        CASE(batches_write_their_own_parts_of_a_disjoint_resource),
        CASE(calls_on_the_world_are_refused_during_a_run),
        CASE(a_run_returns_the_error_that_a_batch_reported),
        CASE(short_lived_worlds_with_many_workers_never_hang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
