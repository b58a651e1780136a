/* Short forms for making systems and running frames, and callbacks that show what ran. */
#ifndef TESTS_SCHEDULE_FRAMES_H
#define TESTS_SCHEDULE_FRAMES_H

#include "jobs/pools.h"

/* Each takes a world, a name and the descriptor's other fields. `run` defaults to do_nothing. */
#define SYSTEM(world, ...) made(TRY_SYSTEM(world, __VA_ARGS__))
#define TRY_SYSTEM(world, ...) try_system(world, (shoal_system_desc){.name = __VA_ARGS__})
#define GROUP(world, ...) made(TRY_GROUP(world, __VA_ARGS__))
#define TRY_GROUP(world, ...) shoal_group_create(world, &(shoal_group_desc){.name = __VA_ARGS__})
#define TERMS(...) .query.terms = {__VA_ARGS__}
#define FURTHER(...) \
    .further_queries = &(shoal_query_desc){.terms = {__VA_ARGS__}}, .further_query_count = 1

shoal_system try_system(shoal_world *world, shoal_system_desc desc);
shoal_system made(shoal_system handle);
bool exists(shoal_system handle);
#define assert_same_system(a, b) \
    assert_memory_equal((shoal_system[]){a}, (shoal_system[]){b}, sizeof(shoal_system))

void run_frame(shoal_world *world);
shoal_system_info system_info(shoal_world *world, shoal_system handle);

/* A system whose callbacks append its name to the trace. It must run on the test's thread. */
#define TRACED(world, ...) traced_system(world, (shoal_system_desc){.name = __VA_ARGS__})
shoal_system traced_system(shoal_world *world, shoal_system_desc desc);
void trace_word(const char *prefix, const char *word);
const char *take_trace(void);

#define assert_trace(expected) assert_string_equal(take_trace(), expected)
#define assert_frame(world, expected) (run_frame(world), assert_trace(expected))

shoal_batch_function do_nothing;
/* These add to the atomic_uint that is their context. */
shoal_batch_function count_calls, count_rows;
/* Adds one to each Number of term 0, and counts rows if it has a context. */
shoal_batch_function increment;

/* One chunk of `rows` entities with a SCORE, a HEALTH and a SHIELD for each of `teams`. */
void spawn_teams(shoal_world *world, uint32_t teams, uint32_t rows, shoal_entity *entities);

/* Waits until the counter has reached the goal. Gives up, so that a test fails and does not hang.
 */
bool reaches(atomic_uint *counter, unsigned goal);

/* Gives other threads a chance to start something too early. */
void linger(void);

#endif
