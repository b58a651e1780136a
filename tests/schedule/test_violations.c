/* Access that a system did not declare. A batch's reports name the system and the component. */
#include "frames.h"

static shoal_entity entity;

enum { COLUMN, SHARED, CHUNK, LOOKUP, RESOURCE, BIT, TERM_COUNT };

static shoal_query_desc reading_all(void) {
    return (shoal_query_desc){.terms = {shoal_reads(SCORE), shoal_reads(TEAM), shoal_reads(TILE),
                                        shoal_lookup(shoal_reads(HEALTH)), shoal_reads(GRAVITY),
                                        shoal_reads(SHIELD), shoal_without(AMMO)},
                              .whole_chunks = true};
}

static shoal_world *open_populated(Fixture *fixture, bool checks) {
    shoal_world *world = fixture_reopen(
        fixture, (FixtureOptions){{.workers = 2, .inline_nanoseconds = 1, .checks = checks}});
    CREATE(world, PLAIN(SCORE), NUMBER(TEAM, 4), PLAIN(TILE), PLAIN(SHIELD));
    entity = CREATE(world, PLAIN(HEALTH));
    return world;
}

static void assert_caught(Fixture *fixture, shoal_status status, const char *component) {
    assert_fails(shoal_world_update(fixture->world, 0), status);
    assert_mentions("culprit");
    assert_mentions(component);
}

typedef struct Attempt {
    bool (*granted)(const shoal_batch *batch);
    atomic_uint refusals;
} Attempt;

static void attempt(const shoal_batch *batch, void *context) {
    Attempt *self = context;
    self->refusals += !self->granted(batch);
}

static void check_refused(Fixture *fixture, bool (*granted)(const shoal_batch *batch),
                          shoal_status status, const char *component) {
    for (int parallel = 0; parallel < 2; parallel++) {
        shoal_world *world = open_populated(fixture, false);
        Attempt context = {granted};
        SYSTEM(world, "innocent", TERMS(shoal_writes(SCORE)), .parallel = true);
        SYSTEM(world, "culprit", attempt, &context, reading_all(), .parallel = parallel);
        TRACED(world, "later");
        assert_caught(fixture, status, component);
        assert_int_equal(context.refusals, 1);
        assert_trace("later");
    }
}

/* A test that the expression, in a serial or a parallel system, gives null or false. */
#define REFUSED(name, expression, status, component)               \
    static bool name##_attempt(const shoal_batch *batch) {         \
        return (expression);                                       \
    }                                                              \
    TEST(name) {                                                   \
        check_refused(fixture, name##_attempt, status, component); \
    }

typedef float Float;

REFUSED(an_undeclared_term, SHOAL_READ(batch, Position, 20), SHOAL_ERROR_UNDECLARED, "Position")
REFUSED(an_excluded_term, SHOAL_READ(batch, Number, TERM_COUNT), SHOAL_ERROR_UNDECLARED, "Ammo")
REFUSED(a_lookup_through_a_column, SHOAL_LOOKUP_READ(batch, Number, COLUMN, entity),
        SHOAL_ERROR_UNDECLARED, "Score")
REFUSED(another_type_of_the_same_size, SHOAL_READ(batch, Float, COLUMN), SHOAL_ERROR_WRONG_TYPE,
        "Score")
REFUSED(the_wrong_accessor, SHOAL_READ(batch, Number, SHARED), SHOAL_ERROR_WRONG_KIND, "Team")
REFUSED(writing_a_read_column, SHOAL_WRITE(batch, Number, COLUMN), SHOAL_ERROR_READ_ONLY, "Score")
REFUSED(writing_a_read_chunk_value, SHOAL_WRITE_CHUNK(batch, Number, CHUNK), SHOAL_ERROR_READ_ONLY,
        "Tile")
REFUSED(writing_a_read_lookup, SHOAL_LOOKUP_WRITE(batch, Number, LOOKUP, entity),
        SHOAL_ERROR_READ_ONLY, "Health")
REFUSED(writing_a_read_resource, SHOAL_WRITE_RESOURCE(batch, Number, RESOURCE),
        SHOAL_ERROR_READ_ONLY, "Gravity")
REFUSED(flipping_a_read_bit, shoal_batch_enable(batch, BIT, 0, false) == SHOAL_OK,
        SHOAL_ERROR_READ_ONLY, "Shield")
REFUSED(walking_an_undeclared_query, shoal_batch_walk(batch, 1), SHOAL_ERROR_UNDECLARED, "query")
REFUSED(asking_for_the_world, shoal_batch_world(batch), SHOAL_ERROR_UNDECLARED, "exclusive")

static void call_the_world(const shoal_batch *batch, void *world) {
    (void)batch;
    assert_int_equal(shoal_destroy(world, entity), SHOAL_ERROR_BUSY);
}

TEST(calling_the_world_from_a_system_that_is_not_exclusive) {
    for (int parallel = 0; parallel < 2; parallel++) {
        world = open_populated(fixture, false);
        SYSTEM(world, "culprit", call_the_world, world, reading_all(), .parallel = parallel);
        assert_caught(fixture, SHOAL_ERROR_BUSY, "shoal_destroy");
        assert_mentions("shoal_destroy");
        assert_true(shoal_alive(world, entity));
    }
}

static bool walk_own_query(const shoal_batch *batch) {
    return shoal_batch_walk(batch, 0);
}

static bool submit_job(const shoal_batch *batch) {
    return shoal_batch_submit(batch, &(shoal_job_desc){.run = do_nothing}).generation;
}

TEST(walking_its_own_query_or_submitting_a_job_from_a_parallel_batch) {
    world = open_populated(fixture, false);
    Attempt walking = {walk_own_query}, submitting = {submit_job};
    SYSTEM(world, "culprit", attempt, &walking, reading_all(), .parallel = true);
    assert_caught(fixture, SHOAL_ERROR_UNSAFE_PARALLEL, "shoal_batch_walk");
    SYSTEM(world, "culprit", attempt, &submitting, reading_all(), .parallel = true);
    assert_caught(fixture, SHOAL_ERROR_BUSY, "shoal_batch_submit");
    assert_int_equal(walking.refusals + submitting.refusals, 2);
}

TEST(a_frame_goes_on_past_errors_and_returns_the_first) {
    world = open_populated(fixture, false);
    Attempt first = {the_wrong_accessor_attempt}, second = {an_undeclared_term_attempt};
    const shoal_system group = GROUP(world, "wrong");
    SYSTEM(world, "first", attempt, &first, reading_all(), .place.group = group);
    SYSTEM(world, "second", attempt, &second, reading_all(), .place.group = group);
    assert_int_equal(shoal_world_update(world, 0), SHOAL_ERROR_WRONG_KIND);
    assert_int_equal(error_log_take(&fixture->errors), 2);
    assert_ok(shoal_system_destroy(world, group));
    run_frame(world);
}

typedef struct Cast {
    uint32_t term;
    Number *written;
} Cast;

static void write_through_cast(const shoal_batch *batch, void *context) {
    Cast *cast = context;
    const Number *values[] = {
        SHOAL_READ(batch, Number, COLUMN), SHOAL_READ_SHARED(batch, Number, SHARED),
        SHOAL_READ_CHUNK(batch, Number, CHUNK), SHOAL_LOOKUP_READ(batch, Number, LOOKUP, entity),
        SHOAL_READ_RESOURCE(batch, Number, RESOURCE)};
    cast->written = (Number *)values[cast->term];
    ++*cast->written;
}

static void check_cast(Fixture *fixture, uint32_t term, const char *component) {
    for (int parallel = 0; parallel < 2; parallel++) {
        shoal_world *world = open_populated(fixture, true);
        Cast cast = {term};
        SYSTEM(world, "before", increment, TERMS(shoal_writes(SCORE)), .parallel = true);
        SYSTEM(world, "culprit", write_through_cast, &cast, reading_all(), .parallel = parallel);
        SYSTEM(world, "after", .query = reading_all(), .parallel = true);
        assert_caught(fixture, SHOAL_ERROR_READ_ONLY, component);
        /* A shared value that was altered would fail the closing audit. */
        --*cast.written;
    }
}

TEST(casting_const_away_from_a_column) {
    check_cast(fixture, COLUMN, "Score");
}

TEST(casting_const_away_from_a_shared_value) {
    check_cast(fixture, SHARED, "Team");
}

TEST(casting_const_away_from_a_chunk_value) {
    check_cast(fixture, CHUNK, "Tile");
}

TEST(casting_const_away_from_a_lookup) {
    check_cast(fixture, LOOKUP, "Health");
}

TEST(casting_const_away_from_a_resource) {
    check_cast(fixture, RESOURCE, "Gravity");
}

static void cast_in_walk(const shoal_batch *batch, void *context) {
    (void)context;
    for (shoal_batch *inner = shoal_batch_walk(batch, 1); shoal_batch_next(inner);)
        ++*(Number *)SHOAL_READ(inner, Number, 0);
}

static void cast_in_job(const shoal_batch *batch, void *context) {
    shoal_batch_submit(batch, &(shoal_job_desc){cast_in_walk, context});
}

TEST(casting_const_away_in_a_further_query_or_a_job) {
    world = open_populated(fixture, true);
    for (int job = 0; job < 2; job++) {
        SYSTEM(world, "culprit", job ? cast_in_job : cast_in_walk, FURTHER(shoal_reads(HEALTH)));
        assert_caught(fixture, SHOAL_ERROR_READ_ONLY, "Health");
    }
}

TEST(checks_pass_a_type_that_is_both_read_and_declared_as_written) {
    world = open_populated(fixture, true);
    SYSTEM(world, "honest", increment,
           TERMS(shoal_writes(HEALTH), shoal_lookup(shoal_reads(HEALTH))),
           FURTHER(shoal_reads(HEALTH)));
    run_frame(world);
    assert_number(world, entity, HEALTH, HEALTH_DEFAULT + 1);
}

TEST(access_that_would_race_is_refused_at_creation_unless_serial_or_waived) {
    const struct {
        shoal_term term;
        const char *component, *remedy;
    } cases[] = {{shoal_lookup(shoal_reads(SCORE)), "Score", "waive"},
                 {shoal_lookup(shoal_writes(HEALTH)), "Health", "waive"},
                 {shoal_writes(GRAVITY), "Gravity", "disjoint"}};
    const shoal_term score = shoal_writes(SCORE);
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        const shoal_term term = cases[i].term;
        assert_refused(exists(TRY_SYSTEM(world, "culprit", TERMS(score, term), .parallel = true)),
                       SHOAL_ERROR_UNSAFE_PARALLEL);
        assert_mentions("culprit");
        assert_mentions(cases[i].component), assert_mentions(cases[i].remedy);
        SYSTEM(world, "serial", TERMS(score, term));
        SYSTEM(world, "waived", TERMS(score, shoal_waived(term)), .parallel = true);
    }
}

TEST(a_further_query_that_would_race_is_refused_too) {
    const shoal_term terms[] = {shoal_reads(SCORE), shoal_writes(HEALTH)};
    for (uint32_t i = 0; i < LENGTH(terms); i++) {
        assert_refused(exists(TRY_SYSTEM(world, "culprit", TERMS(shoal_writes(SCORE)),
                                         FURTHER(terms[i]), .parallel = true)),
                       SHOAL_ERROR_UNSAFE_PARALLEL);
        assert_mentions("culprit"), assert_mentions(i ? "Health" : "Score");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_undeclared_term),
        CASE(an_excluded_term),
        CASE(a_lookup_through_a_column),
        CASE(another_type_of_the_same_size),
        CASE(the_wrong_accessor),
        CASE(writing_a_read_column),
        CASE(writing_a_read_chunk_value),
        CASE(writing_a_read_lookup),
        CASE(writing_a_read_resource),
        CASE(flipping_a_read_bit),
        CASE(walking_an_undeclared_query),
        CASE(asking_for_the_world),
        CASE(calling_the_world_from_a_system_that_is_not_exclusive),
        CASE(walking_its_own_query_or_submitting_a_job_from_a_parallel_batch),
        CASE(a_frame_goes_on_past_errors_and_returns_the_first),
        CASE(casting_const_away_from_a_column),
        CASE(casting_const_away_from_a_shared_value),
        CASE(casting_const_away_from_a_chunk_value),
        CASE(casting_const_away_from_a_lookup),
        CASE(casting_const_away_from_a_resource),
        CASE(casting_const_away_in_a_further_query_or_a_job),
        CASE(checks_pass_a_type_that_is_both_read_and_declared_as_written),
        CASE(access_that_would_race_is_refused_at_creation_unless_serial_or_waived),
        CASE(a_further_query_that_would_race_is_refused_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
