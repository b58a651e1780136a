/* A pass over more than the cache holds keeps the order of its chunks. */
#include "frames.h"

enum { TEAMS = 700 };

static void note_and_spawn(const shoal_batch *batch, void *context) {
    uint32_t *last_chunk = context;
    if (last_chunk) *last_chunk = batch->chunk_index;
    const Number score = ++SHOAL_WRITE(batch, Number, 0)[0];
    shoal_defer_create(shoal_batch_commands(batch),
                       &NUMBER(HEALTH, 1000 * score + (Number)batch->chunk_index), 1);
}

static void check_two_frames(shoal_world *world, uint32_t *last_chunk) {
    for (Number team = 0; team < TEAMS; team++) SPAWN(world, 1, NULL, NUMBER(TEAM, team));
    SYSTEM(world, "spawn", note_and_spawn, TERMS(shoal_writes(SCORE)), .parallel = true,
           .context = last_chunk);
    run_frame(world);
    if (last_chunk) assert_int_equal(*last_chunk, TEAMS - 1);
    run_frame(world);
    if (last_chunk) assert_int_equal(*last_chunk, TEAMS - 1);
    static shoal_entity made[2 * TEAMS];
    assert_int_equal(walk(world, QUERY(world, shoal_reads(HEALTH)), made), LENGTH(made));
    for (uint32_t i = 0; i < LENGTH(made); i++)
        assert_number(world, made[i], HEALTH, 1000 * (1 + i / TEAMS) + i % TEAMS);
}

TEST(commands_keep_the_order_of_chunks_on_any_workers) {
    uint32_t last_chunk = 0;
    check_two_frames(world, &last_chunk);
    check_two_frames(reopen_with_workers(fixture, HOST_NONE, 3), NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(commands_keep_the_order_of_chunks_on_any_workers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
