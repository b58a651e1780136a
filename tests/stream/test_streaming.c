#include "sections.h"

#include <math.h>
#include <sched.h>
#include <stdatomic.h>

TEST(a_section_comes_and_goes_only_in_an_update) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    assert_state(stream, 2, ABSENT);
    request_section(stream, 2);
    await_state(stream, 2, SHOAL_SECTION_READY);
    assert_true(shoal_stream_status(stream, 2).progress == 1);
    assert_holds(world, stream, 0);
    request_section(stream, 2);
    assert_ok(shoal_stream_update(stream, 0));
    assert_int_equal(shoal_stream_status(stream, 2).result.entity_count, 2 * ROWS);
    assert_string_equal(shoal_stream_status(stream, 2).reason, "");

    assert_ok(shoal_stream_cancel(stream, 2));
    assert_state(stream, 2, LOADED);
    assert_ok(shoal_stream_unload(stream, 2));
    assert_state(stream, 2, UNLOADING);
    request_section(stream, 2);
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 2);

    for (int twice = 0; twice < 2; twice++) assert_ok(shoal_stream_unload(stream, 2));
    assert_holds(world, stream, 1 << 2);
    assert_ok(shoal_stream_update(stream, 0));
    assert_holds(world, stream, 0);
    assert_int_equal(shoal_stream_sections(stream, NULL, 0), 0);
    shoal_stream_destroy(stream);
}

TEST(a_spent_budget_allows_one_step_with_unloads_first) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    for (uint64_t id = 4; id; id--) request_section(stream, id);
    await_state(stream, 1, SHOAL_SECTION_READY);
    uint64_t ids[3];
    assert_int_equal(shoal_stream_sections(stream, ids, 3), 4);
    assert_memory_equal(ids, ((uint64_t[]){1, 2, 3}), sizeof ids);
    assert_ok(shoal_stream_update(stream, 0));
    assert_holds(world, stream, 1 << 4);
    assert_ok(shoal_stream_unload(stream, 4));
    assert_ok(shoal_stream_update(stream, 0));
    assert_holds(world, stream, 0);
    assert_ok(shoal_stream_update(stream, INFINITY));
    assert_holds(world, stream, 1 << 1 | 1 << 2 | 1 << 3);
    shoal_stream_destroy(stream);
}

TEST(a_finish_takes_one_section_out_of_turn) {
    shoal_stream *stream = shoal_stream_create(world, &(shoal_stream_desc){.read_ahead = 2});
    for (uint64_t id = 1; id <= 5; id++) request_section(stream, id);
    await_state(stream, 2, SHOAL_SECTION_READY);
    assert_ok(shoal_stream_finish(stream, 5));
    assert_holds(world, stream, 1 << 5);
    assert_ok(shoal_stream_finish(stream, 2));
    assert_true(shoal_stream_status(stream, 2).waited_seconds == 0);

    assert_ok(shoal_stream_unload(stream, 5));
    for (uint64_t id = 2; id <= 6; id += 2) assert_ok(shoal_stream_finish(stream, id));
    assert_holds(world, stream, 1 << 2 | 1 << 4 | 1 << 5);
    assert_ok(shoal_stream_unload(stream, 2));
    assert_ok(shoal_stream_finish(stream, 2));
    assert_holds(world, stream, 1 << 4 | 1 << 5);
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 1 | 1 << 3 | 1 << 4);
    shoal_stream_destroy(stream);
}

TEST(reading_stays_within_the_read_ahead) {
    shoal_stream *stream = shoal_stream_create(world, &(shoal_stream_desc){.read_ahead = 2});
    for (uint64_t id = 1; id <= 5; id++) request_section(stream, id);
    await_state(stream, 2, SHOAL_SECTION_READY);
    assert_state(stream, 3, QUEUED);
    assert_ok(shoal_stream_update(stream, 0));
    await_state(stream, 3, SHOAL_SECTION_READY);
    assert_ok(shoal_stream_cancel(stream, 2));
    await_state(stream, 4, SHOAL_SECTION_READY);
    assert_state(stream, 5, QUEUED);
    shoal_stream_destroy(stream);
    assert_int_equal(world_info(world).entity_count, ROWS);
}

typedef struct Gate {
    atomic_bool reached, open;
} Gate;

static bool wait_at_gate(void *to, const void *from, const shoal_component_desc *saved,
                         void *context) {
    (void)saved;
    Gate *gate = context;
    gate->reached = true;
    while (!gate->open) sched_yield();
    *(Number *)to = *(const Number *)from;
    return true;
}

TEST(neither_an_update_nor_a_cancel_waits_for_a_read) {
    Gate gate = {false, false};
    const shoal_converter converter = {.name = shoal_inspect_component(world, SCORE)->name,
                                       .convert = wait_at_gate,
                                       .context = &gate};
    shoal_stream *stream = shoal_stream_create(
        world, &(shoal_stream_desc){.converters = &converter, .converter_count = 1});
    for (uint64_t id = 1; id <= 3; id++) request_section(stream, id);
    while (!gate.reached) sched_yield();
    assert_state(stream, 1, READING);
    assert_ok(shoal_stream_update(stream, INFINITY));
    assert_ok(shoal_stream_cancel(stream, 1));
    assert_ok(shoal_stream_unload(stream, 2));
    assert_state(stream, 1, ABSENT);
    request_section(stream, 1);
    gate.open = true;
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 1 | 1 << 3);
    shoal_stream_destroy(stream);
}

TEST(an_unload_takes_hidden_entities_and_leaves_copies_of_prefabs) {
    const shoal_entity saved[] = {CREATE(world, PLAIN(shoal_prefab_tag()), PLAIN(RED)),
                                  CREATE(world, PLAIN(shoal_disabled_tag()))};
    assert_ok(shoal_section_save(world, shoal_listed(saved, 2),
                                 &(shoal_section_desc){.path = section_path(9)}));
    assert_ok(shoal_world_clear(world));
    shoal_stream *stream = shoal_stream_create(world, NULL);
    request_section(stream, 9);
    assert_ok(shoal_stream_wait(stream));
    shoal_entity prefab, copy;
    assert_int_equal(walk(world, QUERY(world, shoal_reads(shoal_prefab_tag())), &prefab), 1);
    assert_ok(shoal_instantiate(world, prefab, &(shoal_spawn_desc){.count = 1, .entities = &copy}));
    assert_ok(shoal_stream_unload(stream, 9));
    assert_ok(shoal_stream_wait(stream));
    assert_true(shoal_alive(world, copy));
    assert_int_equal(world_info(world).entity_count, 1);
    assert_ok(shoal_stream_rescan(stream));
    assert_state(stream, 9, ABSENT);
    shoal_stream_destroy(stream);
}

TEST(a_loaded_section_can_be_saved_and_loaded_under_another_id) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    assert_ok(shoal_stream_request(stream, 8, section_path(1)));
    assert_ok(shoal_stream_wait(stream));
    assert_ok(shoal_section_save(world, shoal_matching(EVERYTHING(world)),
                                 &(shoal_section_desc){.path = "again.shoal"}));
    assert_ok(shoal_stream_unload(stream, 8));
    assert_ok(shoal_stream_request(stream, 1, "again.shoal"));
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 1);
    shoal_stream_destroy(stream);
}

TEST(a_rescan_follows_a_restore) {
    shoal_stream *stream = shoal_stream_create(world, NULL);
    for (uint64_t id = 1; id <= 3; id++) request_section(stream, id);
    assert_ok(shoal_stream_wait(stream));
    const shoal_checkpoint checkpoint = shoal_checkpoint_create(world);
    for (uint64_t id = 1; id <= 2; id++) assert_ok(shoal_stream_unload(stream, id));
    request_section(stream, 4);
    assert_ok(shoal_stream_wait(stream));
    request_section(stream, 2);
    assert_ok(shoal_stream_unload(stream, 3));
    request_section(stream, 5);

    assert_ok(shoal_checkpoint_restore(world, checkpoint));
    assert_ok(shoal_stream_rescan(stream));
    assert_holds(world, stream, 1 << 1 | 1 << 2 | 1 << 3);
    assert_ok(shoal_stream_wait(stream));
    assert_holds(world, stream, 1 << 1 | 1 << 2 | 1 << 5);
    shoal_stream_destroy(stream);
}

static void drift(const shoal_batch *batch, void *context) {
    (void)context;
    Position *position = SHOAL_WRITE(batch, Position, 0);
    for (uint32_t i = 0; i < batch->count; i++) position[i].x++;
}

static shoal_stream *start_flight(Fixture *fixture, uint32_t workers) {
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){.world.workers = workers});
    shoal_system_create(world, &(shoal_system_desc){.name = "drift",
                                                    .run = drift,
                                                    .parallel = true,
                                                    .query.terms = {shoal_writes(POSITION)}});
    return shoal_stream_create(world, &(shoal_stream_desc){.read_ahead = workers});
}

/* Each frame wants another set of sections, and runs while they are read. Returns the last set. */
static unsigned fly(shoal_world *world, shoal_stream *stream, unsigned from, unsigned to,
                    bool waits) {
    unsigned wanted = 0;
    for (unsigned frame = from; frame < to; frame++) {
        wanted = frame * 2654435761U >> 20;
        for (uint64_t id = 1; id <= SECTIONS; id++) {
            if (wanted >> id & 1)
                request_section(stream, id);
            else
                assert_ok(shoal_stream_unload(stream, id));
        }
        assert_ok(shoal_world_update(world, 0));
        assert_ok(waits ? shoal_stream_wait(stream) : shoal_stream_update(stream, 0));
    }
    return wanted;
}

TEST(waiting_gives_one_hash_across_workers_and_a_snapshot) {
    shoal_stream *stream = start_flight(fixture, 1);
    fly(fixture->world, stream, 0, 20, true);
    assert_ok(shoal_snapshot_save(fixture->world, &(shoal_save_desc){.path = "flight.shoal"}));
    fly(fixture->world, stream, 20, 40, true);
    const uint64_t hash = shoal_world_hash(fixture->world);
    shoal_stream_destroy(stream);

    for (unsigned from = 0; from <= 20; from += 20) {
        stream = start_flight(fixture, 2);
        world = fixture->world;
        if (from) {
            assert_ok(shoal_snapshot_load(world, &(shoal_load_desc){.path = "flight.shoal"}, NULL));
            assert_ok(shoal_stream_rescan(stream));
        }
        assert_holds(world, stream, fly(world, stream, from, 40, true));
        assert_int_equal(shoal_world_hash(world), hash);
        shoal_stream_destroy(stream);
    }
}

TEST(requests_that_change_while_frames_run_settle_on_the_last) {
    shoal_stream *stream = start_flight(fixture, 2);
    world = fixture->world;
    for (unsigned frame = 0; frame < 1000; frame += 100) {
        const unsigned wanted = fly(world, stream, frame, frame + 100, false);
        assert_ok(shoal_world_trim(world));
        assert_ok(shoal_stream_wait(stream));
        assert_holds(world, stream, wanted);
    }
    fly(world, stream, 0, 10, false);
    shoal_stream_destroy(stream);
}

TEST(many_requests_are_found_and_listed_by_rising_id) {
    enum { MANY = 300, ROOM = 40 };
    shoal_stream *stream = shoal_stream_create(world, &(shoal_stream_desc){.read_ahead = 1});
    for (uint64_t i = 0; i < MANY; i++)
        assert_ok(shoal_stream_request(stream, (i * 7 % MANY + 1) << 32, section_path(1)));
    for (uint64_t odd = 1; odd < MANY; odd += 2) assert_ok(shoal_stream_cancel(stream, odd << 32));
    uint64_t ids[ROOM];
    assert_int_equal(shoal_stream_sections(stream, ids, ROOM), MANY / 2);
    for (uint64_t i = 0; i < ROOM; i++) assert_int_equal(ids[i], (2 * i + 2) << 32);
    assert_state(stream, (uint64_t)3 << 32, ABSENT);
    assert_ok(shoal_stream_finish(stream, (uint64_t)MANY << 32));
    assert_state(stream, (uint64_t)MANY << 32, LOADED);
    shoal_stream_destroy(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_section_comes_and_goes_only_in_an_update),
        CASE(a_spent_budget_allows_one_step_with_unloads_first),
        CASE(a_finish_takes_one_section_out_of_turn),
        CASE(reading_stays_within_the_read_ahead),
        CASE(neither_an_update_nor_a_cancel_waits_for_a_read),
        CASE(an_unload_takes_hidden_entities_and_leaves_copies_of_prefabs),
        CASE(a_loaded_section_can_be_saved_and_loaded_under_another_id),
        CASE(many_requests_are_found_and_listed_by_rising_id),
        CASE(a_rescan_follows_a_restore),
        CASE(waiting_gives_one_hash_across_workers_and_a_snapshot),
        CASE(requests_that_change_while_frames_run_settle_on_the_last),
    };
    return cmocka_run_group_tests(tests, write_sections, remove_sections);
}
