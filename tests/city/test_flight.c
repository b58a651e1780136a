#include "common/demo.h"
#include "folder.h"
#include "simulation/city.h"
#include "simulation/districts.h"
#include "support/fixture.h"

#include <unistd.h>

/* Fast enough that sections come and go every few frames. */
enum { COUNT = 100000, SPEED = 600 };

static shoal_world *open_city(Fixture *fixture, city *town, uint32_t workers) {
    const FixtureOptions options = {.world = {.workers = workers, .inline_nanoseconds = 1},
                                    .bare = true};
    *town = (city){.world = fixture_reopen(fixture, options), .folder = "."};
    assert_true(city_open(town));
    return town->world;
}

static shoal_world *start_city(Fixture *fixture, city *town, uint32_t workers, uint32_t count) {
    open_city(fixture, town, workers);
    assert_true(city_start(town, 1, count, SPEED));
    return town->world;
}

static void fly(city *town, uint32_t frames) {
    while (frames--) assert_ok(shoal_world_update(town->world, DEMO_STEP));
}

static uint64_t close_with_hash(city *town) {
    city_close(town);
    return shoal_world_hash(town->world);
}

static shoal_world_info inspect(const city *town) {
    shoal_world_info info;
    assert_ok(shoal_inspect_world(town->world, &info));
    return info;
}

static bool is_loaded(const city *town, uint32_t section) {
    return shoal_stream_status(town->stream, section).state == SHOAL_SECTION_LOADED;
}

TEST(the_sections_hold_the_count_exactly) {
    const uint32_t counts[] = {1, 100, MOST_SECTION_OBJECTS, MOST_SECTION_OBJECTS + 1, 8191};
    for (uint32_t i = 0; i < LENGTH(counts); i++) {
        city town;
        start_city(fixture, &town, 1, counts[i]);
        assert_int_equal(inspect(&town).entity_count, counts[i]);
        city_close(&town);
    }
}

TEST(workers_and_a_save_do_not_change_the_flight) {
    city town;
    start_city(fixture, &town, 1, COUNT);
    fly(&town, 100);
    const uint64_t whole = close_with_hash(&town);

    world = start_city(fixture, &town, 2, COUNT);
    fly(&town, 50);
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.path = "half.shoal"}));
    assert_int_not_equal(shoal_world_hash(world), whole);
    fly(&town, 50);
    assert_int_equal(close_with_hash(&town), whole);

    world = open_city(fixture, &town, 1);
    assert_ok(shoal_snapshot_load(world, &(shoal_load_desc){.path = "half.shoal"}, NULL));
    assert_true(city_resume(&town));
    fly(&town, 50);
    assert_int_equal(close_with_hash(&town), whole);
}

/* Returns how many entities the loaded sections should have. */
static uint32_t check_surroundings(const city *town) {
    const city_plan *plan = &town->store.plan;
    uint32_t entities = 0;
    for (uint32_t section = 1; section <= plan_sections(plan); section++) {
        const float beyond =
            plan_distance(plan, section, city_camera(town)->eye) - plan_sight(plan);
        if (beyond < -BLOCK_LENGTH) assert_true(is_loaded(town, section));
        if (beyond > SECTION_LENGTH) assert_false(is_loaded(town, section));
        entities += is_loaded(town, section) ? plan_objects(plan, section) : 0;
    }
    return entities;
}

TEST(memory_stays_bounded_on_a_long_flight) {
    city town;
    start_city(fixture, &town, 1, COUNT);
    const double lap = 6.3 * districts_river_radius(&town.store.plan);
    size_t first_peak = 0;
    for (int laps = 1; laps <= 3; laps++) {
        while (city_camera(&town)->metres_flown < laps * lap) {
            fly(&town, 10);
            assert_int_equal(inspect(&town).entity_count, check_surroundings(&town));
        }
        if (laps == 1) first_peak = inspect(&town).peak_bytes;
    }
    /* How far the reader is ahead depends on timing, hence the slack. */
    assert_in_range(inspect(&town).peak_bytes, first_peak, first_peak + first_peak / 4);
    assert_true(inspect(&town).entity_count < COUNT * 3 / 4);
    city_close(&town);
}

TEST(a_file_that_is_cut_short_in_flight_is_named) {
    city town;
    world = start_city(fixture, &town, 1, COUNT);
    uint32_t cut = 0;
    for (uint32_t section = 1; section <= plan_sections(&town.store.plan); section++) {
        if (shoal_stream_status(town.stream, section).state != SHOAL_SECTION_ABSENT) continue;
        char path[STORE_PATH_BYTES];
        store_path(&town.store, section, path);
        cut += truncate(path, 1000) == 0;
    }
    assert_int_not_equal(cut, 0);
    for (int frame = 0; frame < 100 && !fixture->errors.count; frame++)
        shoal_world_update(world, DEMO_STEP);
    assert_reported(SHOAL_ERROR_TRUNCATED);
    assert_mentions("/section-");
    city_close(&town);
}

TEST(cars_drive_the_way_that_they_face) {
    city town;
    world = start_city(fixture, &town, 1, 8000);
    shoal_batch *batch = shoal_query_begin(
        world,
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(town.types.lane)}}));
    assert_true(shoal_batch_next(batch));
    const shoal_entity car = batch->entities[0];
    shoal_batch_end(batch);
    fly(&town, 1);
    const shoal_matrix before = *SHOAL_GET(world, shoal_matrix, car, town.types.render.matrix);
    fly(&town, 6);
    const shoal_matrix *after = SHOAL_GET(world, shoal_matrix, car, town.types.render.matrix);
    for (int axis = 0; axis < 3; axis++)
        assert_float_equal(after->m[12 + axis] - before.m[12 + axis], 1.3f * before.m[8 + axis],
                           0.01f);
    city_close(&town);
}

static void a_percentile_is_never_too_low(void **state) {
    (void)state;
    city_timings timings = {0};
    for (int i = 0; i < 98; i++) timings_add(&timings, 0.105);
    timings_add(&timings, 2.505);
    timings_add(&timings, 300);
    assert_float_equal(timings_percentile(&timings, 0.5), 0.11, 1e-4);
    assert_float_equal(timings_percentile(&timings, 0.99), 2.51, 1e-4);
    assert_float_equal(timings_percentile(&timings, 1), 300, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_sections_hold_the_count_exactly),
        CASE(workers_and_a_save_do_not_change_the_flight),
        CASE(memory_stays_bounded_on_a_long_flight),
        CASE(a_file_that_is_cut_short_in_flight_is_named),
        CASE(cars_drive_the_way_that_they_face),
        cmocka_unit_test(a_percentile_is_never_too_low),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
