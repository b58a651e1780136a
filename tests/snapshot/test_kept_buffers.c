/* Checkpoints share the buffers that have not changed. */
#include "saves.h"

enum { HOLDERS = 20, ITEMS = 4096, BUFFER_BYTES = ITEMS * sizeof(Link) };

static shoal_entity holders[HOLDERS];

static void spawn_holders(shoal_world *world) {
    static const Link links[ITEMS];
    SPAWN(world, HOLDERS, holders, SHOAL_ITEMS(LINKS, links, ITEMS));
}

static void mark(shoal_world *world, uint32_t holder, uint32_t number) {
    Link *links = shoal_modify_buffer(world, holders[holder], LINKS, sizeof(Link)).items;
    links[ITEMS - 1].to = (shoal_entity){number, 1};
}

static const Link *items_of(shoal_world *world, uint32_t holder) {
    return shoal_get_buffer(world, holders[holder], LINKS, NULL, sizeof(Link));
}

#define assert_marked(holder, number) \
    assert_int_equal(items_of(world, holder)[ITEMS - 1].to.index, number)

static void do_nothing(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
}

/* Without a system the clock stands still, and stamps cannot tell one write from the next. */
static shoal_world *open_with_holders(Fixture *fixture, bool clock_runs) {
    shoal_world *world = open_linked(fixture, (shoal_world_desc){0});
    if (clock_runs)
        shoal_system_create(world, &(shoal_system_desc){.name = "tick", .run = do_nothing});
    spawn_holders(world);
    assert_ok(shoal_world_update(world, 0));
    return world;
}

TEST(a_checkpoint_copies_only_the_buffers_that_changed) {
    for (int clock_runs = 0; clock_runs < 2; clock_runs++) {
        world = open_with_holders(fixture, clock_runs);
        take_checkpoint(world);
        const size_t before = world_info(world).bytes;
        for (uint32_t frame = 0; frame < 12; frame++) {
            assert_ok(shoal_set(world, holders[0], NUMBER(SCORE, frame)));
            if (frame % 4 == 0) mark(world, frame, 1);
            assert_ok(shoal_world_update(world, 0));
            take_checkpoint(world);
        }
        assert_in_range(world_info(world).bytes - before, 3 * BUFFER_BYTES, 6 * BUFFER_BYTES);
    }
}

TEST(a_restore_leaves_unchanged_buffers_in_place) {
    world = open_with_holders(fixture, true);
    const shoal_checkpoint kept = take_checkpoint(world);
    const Link *items = items_of(world, 3);
    assert_ok(shoal_set(world, holders[3], NUMBER(SCORE, 99)));
    take_checkpoint(world);
    assert_ok(shoal_checkpoint_restore(world, kept));
    assert_ptr_equal(items_of(world, 3), items);
    assert_scores(world, holders, HOLDERS);
}

TEST(a_write_is_kept_when_a_restore_makes_its_stamp_come_again) {
    for (int clock_runs = 0; clock_runs < 2; clock_runs++) {
        world = open_with_holders(fixture, clock_runs);
        const shoal_checkpoint start = take_checkpoint(world);
        shoal_checkpoint branches[3];
        for (uint32_t i = 0; i < LENGTH(branches); i++) {
            assert_ok(shoal_checkpoint_restore(world, start));
            assert_marked(0, 0);
            mark(world, 0, i + 1);
            assert_ok(shoal_world_update(world, 0));
            branches[i] = take_checkpoint(world);
        }
        assert_ok(shoal_checkpoint_destroy(world, start));
        for (uint32_t i = 0; i < LENGTH(branches); i++) {
            assert_ok(shoal_checkpoint_restore(world, branches[i]));
            assert_marked(0, i + 1);
        }
    }
}

TEST(buffers_that_a_snapshot_brought_are_not_taken_for_unchanged) {
    world = open_with_holders(fixture, true);
    const shoal_load_desc *unmarked = snapshot_of(world);
    mark(world, 0, 5);
    assert_ok(shoal_world_update(world, 0));
    const shoal_checkpoint marked = take_checkpoint(world);
    /* Twice, so that the chunk has its first id again. */
    for (int twice = 0; twice < 2; twice++) load_snapshot(world, unmarked);
    const shoal_checkpoint loaded = take_checkpoint(world);
    assert_ok(shoal_checkpoint_restore(world, marked));
    assert_marked(0, 5);
    assert_ok(shoal_checkpoint_restore(world, loaded));
    assert_marked(0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(a_checkpoint_copies_only_the_buffers_that_changed),
        SAVE_CASE(a_restore_leaves_unchanged_buffers_in_place),
        SAVE_CASE(a_write_is_kept_when_a_restore_makes_its_stamp_come_again),
        SAVE_CASE(buffers_that_a_snapshot_brought_are_not_taken_for_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
