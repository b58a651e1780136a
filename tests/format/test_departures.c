/* Retired ids and removed messages, from a file of each version and from today's saves. */
#include "departures.h"
#include "support/check.h"

static const shoal_load_desc versions[] = {{.path = FIXTURES "/version-1-departures.shoal"},
                                           {.path = FIXTURES "/version-2-departures.shoal"}};
static const shoal_entity survivor = {0, 1}, retired = {1, UINT32_MAX}, freed = {2, 1},
                          retired_tag = {3, UINT32_MAX};

static Sample sample;
static Departures departures;

#define assert_ok(call) assert_int_equal(call, SHOAL_OK)

static int open_sample(void **unused) {
    (void)unused;
    sample_create(&sample, NULL);
    departures = departures_observe(&sample);
    return 0;
}

static int close_sample(void **unused) {
    (void)unused;
    assert_ok(shoal_world_validate(sample.world));
    assert_ok(shoal_world_last_error(sample.world));
    return (int)shoal_world_destroy(sample.world);
}

static void expect_waiting(shoal_component message, const void *wanted, uint32_t count,
                           size_t size) {
    shoal_message_info info;
    assert_ok(shoal_inspect_messages(sample.world, message, &info));
    assert_int_equal(info.waiting_count, count);
    assert_memory_equal(info.waiting, wanted, count * size);
}

static void expect_departures(void) {
    const LostMark leaders[] = {{retired, {survivor, 21}}, {freed, {retired, 22}}};
    const LostOpaque opaque = {survivor, {{1, 0x7F, 0x80, 0xFF}}};
    expect_waiting(departures.leader, leaders, 2, sizeof *leaders);
    expect_waiting(departures.opaque, &opaque, 1, sizeof opaque);
    expect_waiting(departures.frozen, &retired_tag, 1, sizeof retired_tag);
    assert_true(shoal_alive(sample.world, survivor));
    assert_false(shoal_alive(sample.world, retired) || shoal_alive(sample.world, retired_tag));
    shoal_entity next[2];
    assert_ok(shoal_spawn(sample.world, &(shoal_spawn_desc){.count = 2, .entities = next}));
    assert_memory_equal(next, ((shoal_entity[]){{2, 2}, {4, 1}}), sizeof next);
}

static void save_and_load(void) {
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(sample.world, &(shoal_save_desc){.bytes = &bytes}));
    assert_ok(shoal_world_clear(sample.world));
    const shoal_load_desc save = {.bytes = bytes.data, .size = bytes.size};
    assert_ok(shoal_snapshot_load(sample.world, &save, NULL));
    shoal_bytes_free(&bytes);
}

static void each_version_has_its_retired_ids_and_removed_messages(void **unused) {
    (void)unused;
    for (uint32_t i = 0; i < LENGTH(versions); i++) {
        shoal_load_result result;
        assert_ok(shoal_snapshot_load(sample.world, &versions[i], &result));
        assert_true(result.exact);
        expect_departures();
    }
}

static void they_survive_a_save_of_a_world_that_was_itself_loaded(void **unused) {
    (void)unused;
    departures_populate(&sample);
    save_and_load();
    save_and_load();
    expect_departures();
}

static void they_survive_a_save_after_a_rollback(void **unused) {
    (void)unused;
    departures_populate(&sample);
    const shoal_checkpoint before = shoal_checkpoint_create(sample.world);
    assert_ok(shoal_world_clear(sample.world));
    assert_ok(shoal_checkpoint_restore(sample.world, before));
    save_and_load();
    expect_departures();
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_sample, close_sample)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_version_has_its_retired_ids_and_removed_messages),
        CASE(they_survive_a_save_of_a_world_that_was_itself_loaded),
        CASE(they_survive_a_save_after_a_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
