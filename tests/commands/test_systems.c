/* When and in what order the commands of systems and their jobs are played. */
#include "buffers.h"

enum { TEAMS = 16, ROWS = 3, TOTAL = TEAMS * ROWS };

static void create_mark(const shoal_batch *batch, uint32_t mark) {
    DEFER_CREATE(shoal_batch_commands(batch), NUMBER(AMMO, mark));
}

/* The marks must have been created in the order 0, 1, 2 and so on. */
static void assert_marks_in_order(shoal_world *world, uint32_t count) {
    shoal_entity marks[4 * TOTAL];
    assert_int_equal(walk(world, QUERY(world, shoal_reads(AMMO)), marks), count);
    for (uint32_t i = 0; i < count; i++) {
        assert_number(world, marks[i], AMMO, i);
        assert_int_equal(marks[i].index, marks[0].index + i);
    }
}

static void mark_rows(const shoal_batch *batch, void *context) {
    const Number team = *SHOAL_READ_SHARED(batch, Number, 0);
    if (team == 0) linger();
    for (uint32_t row = 0; row < batch->count; row++)
        create_mark(batch, *(uint32_t *)context + (uint32_t)team * ROWS + row);
}

static void mark_begin(const shoal_batch *batch, void *context) {
    create_mark(batch, *(uint32_t *)context - 1);
}

static void mark_end(const shoal_batch *batch, void *context) {
    create_mark(batch, *(uint32_t *)context + TOTAL);
}

static void check_system_order(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    spawn_teams(world, TEAMS, ROWS, NULL);
    uint32_t firsts[] = {1, TOTAL + 2, 2 * TOTAL + 2};
    const shoal_system serial = SYSTEM(world, "c", mark_rows, &firsts[2], TERMS(shoal_reads(TEAM)));
    SYSTEM(world, "a", mark_rows, &firsts[0], TERMS(shoal_reads(TEAM)), .parallel = true,
           .place.before = {serial}, .begin = mark_begin, .end = mark_end);
    SYSTEM(world, "b", mark_rows, &firsts[1], TERMS(shoal_reads(TEAM)), .parallel = true,
           .place.before = {serial});
    run_frame(world);
    assert_marks_in_order(world, 3 * TOTAL + 2);
}

TEST(commands_play_in_the_order_system_chunk_call) {
    on_every_pool(fixture, check_system_order);
}

static void mark_range(const shoal_batch *batch, void *context) {
    const uint32_t first = *(uint32_t *)context + batch->first_row;
    if (first == 0) linger();
    for (uint32_t i = 0; i < batch->count; i++) create_mark(batch, first + i);
}

static void submit_two_jobs(const shoal_batch *batch, void *context) {
    for (uint32_t i = 0; i < 2; i++)
        shoal_batch_submit(batch,
                           &(shoal_job_desc){mark_range, (uint32_t *)context + i, TOTAL, ROWS});
}

static void check_job_order(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    uint32_t firsts[] = {0, TOTAL};
    SYSTEM(world, "jobs", submit_two_jobs, firsts);
    SYSTEM(world, "later", mark_end, &firsts[1]);
    run_frame(world);
    assert_marks_in_order(world, 2 * TOTAL + 1);
}

TEST(the_commands_of_jobs_play_in_the_order_submission_range) {
    on_every_pool(fixture, check_job_order);
}

static void create_red(const shoal_batch *batch, void *context) {
    (void)context;
    DEFER_CREATE(shoal_batch_commands(batch), PLAIN(RED));
}

TEST(commands_play_at_the_end_of_their_own_group_on_each_tick) {
    atomic_uint inside = 0, outside = 0;
    SYSTEM(world, "outer maker", create_red, .exclusive = true);
    const shoal_system group = GROUP(world, "ticks", .fixed_step = 1);
    SYSTEM(world, "maker", create_red, .place.group = group);
    SYSTEM(world, "inside", count_rows, &inside, TERMS(shoal_reads(RED)), .place.group = group);
    SYSTEM(world, "outside", count_rows, &outside, TERMS(shoal_reads(RED)));
    assert_ok(shoal_world_update(world, 3));
    assert_int_equal(inside, 0 + 1 + 2);
    assert_int_equal(outside, 3);
    assert_int_equal(world_info(world).entity_count, 4);
    assert_ok(shoal_group_run(world, group, 1));
    assert_int_equal(world_info(world).entity_count, 5);
}

static void destroy_and_replace(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_commands *commands = shoal_batch_commands(batch);
    for (uint32_t row = 0; row < batch->count; row++)
        shoal_defer_destroy(commands, batch->entities[row]);
    for (uint32_t row = 0; row < batch->count; row++)
        DEFER_CREATE(commands, NUMBER(HEALTH, 1), PLAIN(SHIELD));
}

static void edit_rows(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_commands *commands = shoal_batch_commands(batch);
    const shoal_entity *rows = batch->entities;
    for (uint32_t i = 0; i < batch->count; i++) shoal_defer_add(commands, rows[i], PLAIN(RED));
    for (uint32_t i = 0; i < batch->count; i++) {
        shoal_defer_set(commands, rows[i], NUMBER(HEALTH, 2));
        shoal_defer_enable(commands, rows[i], SHIELD, false);
        shoal_defer_remove(commands, rows[i], HEALTH);
        shoal_defer_destroy(commands, rows[i]);
    }
}

static void check_reused_slots(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    shoal_entity old[101], fresh[LENGTH(old)];
    spawn_teams(world, 1, 100, old);
    old[100] = CREATE(world, PLAIN(SCORE));
    SYSTEM(world, "replace", destroy_and_replace, TERMS(shoal_reads(SCORE)), .parallel = true);
    SYSTEM(world, "edit", edit_rows, TERMS(shoal_reads(SCORE)), .parallel = true);
    run_frame(world);
    assert_skipped(world, 5 * LENGTH(old));
    const shoal_query untouched = QUERY(world, shoal_reads(SHIELD), shoal_without(RED));
    assert_int_equal(walk(world, untouched, fresh), LENGTH(old));
    for (uint32_t i = 0; i < LENGTH(old); i++) {
        assert_in_range(fresh[i].index, old[0].index, old[100].index);
        assert_number(world, fresh[i], HEALTH, 1);
    }
}

TEST(a_command_for_a_destroyed_entity_spares_the_newcomer_in_its_slot) {
    on_every_pool(fixture, check_reused_slots);
}

static void set_missing(const shoal_batch *batch, void *context) {
    shoal_defer_set(shoal_batch_commands(batch), batch->entities[0], NUMBER(HEALTH, 1));
    create_red(batch, context);
}

TEST(a_failed_command_names_its_system_and_is_the_frames_result) {
    CREATE(world, PLAIN(SCORE));
    SYSTEM(world, "careless", set_missing, TERMS(shoal_reads(SCORE)));
    assert_fails(shoal_world_update(world, 0), SHOAL_ERROR_MISSING_COMPONENT);
    assert_mentions("careless"), assert_mentions("Health");
    assert_int_equal(world_info(world).entity_count, 2);
}

static void misuse_buffer(const shoal_batch *batch, void *context) {
    Fixture *fixture = context;
    shoal_commands *commands = shoal_batch_commands(batch);
    assert_fails(shoal_commands_play(fixture->world, commands), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_commands_destroy(fixture->world, commands), SHOAL_ERROR_INVALID_HANDLE);
    create_red(batch, NULL);
}

TEST(only_systems_have_buffers_and_only_the_frame_plays_them) {
    SYSTEM(world, "misuse", misuse_buffer, fixture, .exclusive = true);
    shoal_world_update(world, 0);
    shoal_batch *batch = shoal_query_begin(world, QUERY(world, shoal_reads(RED)));
    assert_true(shoal_batch_next(batch));
    assert_refused(shoal_batch_commands(batch), SHOAL_ERROR_UNDECLARED);
    shoal_batch_end(batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(commands_play_in_the_order_system_chunk_call),
        CASE(the_commands_of_jobs_play_in_the_order_submission_range),
        CASE(commands_play_at_the_end_of_their_own_group_on_each_tick),
        CASE(a_command_for_a_destroyed_entity_spares_the_newcomer_in_its_slot),
        CASE(a_failed_command_names_its_system_and_is_the_frames_result),
        CASE(only_systems_have_buffers_and_only_the_frame_plays_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
