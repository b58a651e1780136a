/* Owning types, tracked types, mirrors and watches. */
#include "support/notes.h"
#include "sweep.h"

enum { COUNT = 40 };

typedef SHOAL_CHANGE_OF(Number) NumberChange;
typedef SHOAL_CHANGE_OF(uint64_t) HashChange;

static NoteCounts counts;
static shoal_component memo, motto;
static shoal_entity entities[COUNT];

/* It also checks that the run before, whose world has ended, dropped all that it made. */
static void register_notes(Trial *trial, shoal_world *world) {
    assert_int_equal(notes_alive(&counts), 0);
    shoal_component_desc desc = note_desc("Memo", &counts);
    STEP_THAT((memo = shoal_component_create(world, &desc)).id)
    desc = note_desc("Motto", &counts);
    desc.kind = SHOAL_RESOURCE;
    STEP_THAT((motto = shoal_component_create(world, &desc)).id)
    STEP(shoal_spawn(world, &(shoal_spawn_desc){
                                COUNT, {NOTE(memo, "first"), PLAIN(SCORE)}, .entities = entities}))
}

/* Besides the resource. */
#define assert_notes(count) assert_int_equal(notes_alive(&counts), 1 + (count))

static shoal_status spawn_gifts(shoal_world *world, shoal_commands *commands) {
    const Note pair[] = {note_make(&counts, "left"), note_make(&counts, "right")};
    const shoal_spawn_desc desc = {
        2, {PLAIN(BLUE)}, .arrays = {shoal_give_array(SHOAL_ARRAY(memo, pair))}};
    return commands ? shoal_defer_spawn(commands, &desc) : shoal_spawn(world, &desc);
}

SWEEP(copying_and_giving) {
    register_notes(trial, world);
    const shoal_entity bare = CREATE(world, PLAIN(RED));
    STEP(shoal_add(world, bare, GIVEN_NOTE(memo, &counts, "added")))
    STEP(shoal_set(world, bare, NOTE(memo, "set")))
    STEP(shoal_resource_set(world, GIVEN_NOTE(motto, &counts, "given")))
    STEP(shoal_resource_set(world, NOTE(motto, "copied")))
    STEP(shoal_bulk_set(world, shoal_listed(entities, COUNT), NOTE(memo, "in bulk")))
    STEP(spawn_gifts(world, NULL))
    STEP(shoal_instantiate(world, bare, &(shoal_spawn_desc){3}))
    assert_notes(COUNT + 1 + 2 + 3);
    STEP(shoal_bulk_remove(world, shoal_listed(entities, COUNT), memo))
    assert_notes(1 + 2 + 3);
}

SWEEP(commands_with_owning_values) {
    register_notes(trial, world);
    shoal_commands *commands = shoal_commands_create(world);
    STEP(shoal_defer_set(commands, entities[0], GIVEN_NOTE(memo, &counts, "given")))
    STEP(shoal_defer_bulk_set(commands, shoal_listed(entities + 1, 9), NOTE(memo, "in bulk")))
    STEP(spawn_gifts(world, commands))
    STEP(shoal_defer_spawn(commands, &(shoal_spawn_desc){3, {NOTE(memo, "three")}}))
    assert_notes(COUNT + 5);
    RESUMED_STEP(shoal_commands_play(world, commands))
    assert_notes(COUNT + 2 + 3);
}

SWEEP(saving_owning_values) {
    register_notes(trial, world);
    shoal_bytes snapshot = {0}, scene = {0};
    shoal_checkpoint checkpoint;
    STEP(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &snapshot}))
    STEP(shoal_scene_save(world, shoal_listed(entities, 5), &(shoal_save_desc){.bytes = &scene}))
    STEP_THAT((checkpoint = shoal_checkpoint_create(world)).generation)
    STEP(shoal_scene_load(world, &(shoal_load_desc){NULL, scene.data, scene.size}, NULL))
    STEP(shoal_checkpoint_restore(world, checkpoint))
    STEP(shoal_checkpoint_destroy(world, checkpoint))
    STEP(shoal_snapshot_load(world, &(shoal_load_desc){NULL, snapshot.data, snapshot.size}, NULL))
    assert_notes(COUNT);
    shoal_bytes_free(&snapshot);
    shoal_bytes_free(&scene);
}

static void count_messages(const void *messages, uint32_t count, void *total) {
    (void)messages;
    *(uint32_t *)total += count;
}

static void change_three(shoal_world *world) {
    assert_ok(shoal_set(world, entities[0], NUMBER(SCORE, 77)));
    assert_ok(shoal_set(world, entities[1], NOTE(memo, "second")));
    assert_ok(shoal_destroy(world, entities[2]));
}

SWEEP(tracking) {
    register_notes(trial, world);
    shoal_component scores, memos;
    shoal_checkpoint checkpoint;
    shoal_bytes bytes = {0};
    uint32_t heard = 0;
    STEP_THAT((scores = SHOAL_CHANGED_MESSAGE(world, NumberChange, SCORE)).id)
    STEP_THAT((memos = SHOAL_CHANGED_MESSAGE(world, HashChange, memo)).id)
    shoal_subscribe(world, scores, count_messages, &heard);
    shoal_subscribe(world, memos, count_messages, &heard);
    const shoal_system messenger = shoal_group_builtin(world, SHOAL_GROUP_MESSAGES);
    RESUMED_STEP(shoal_group_run(world, messenger, 0))
    assert_int_equal(heard, 2 * COUNT);

    change_three(world);
    STEP(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &bytes}))
    STEP_THAT((checkpoint = shoal_checkpoint_create(world)).generation)
    RESUMED_STEP(shoal_group_run(world, messenger, 0))
    STEP(shoal_checkpoint_restore(world, checkpoint))
    RESUMED_STEP(shoal_group_run(world, messenger, 0))
    STEP(shoal_snapshot_load(world, &(shoal_load_desc){NULL, bytes.data, bytes.size}, NULL))
    RESUMED_STEP(shoal_group_run(world, messenger, 0))
    assert_int_equal(heard, 2 * COUNT + 3 * 4);
    shoal_bytes_free(&bytes);
}

static void count_event(const shoal_watch_event *event, void *total) {
    count_messages(event, 1, total);
}

SWEEP(mirrors_and_watches) {
    register_notes(trial, world);
    const shoal_query_desc desc = {{shoal_reads(memo), shoal_without(RED)}};
    shoal_mirror mirror;
    shoal_watch watch;
    uint32_t count, events = 0;
    STEP_THAT((mirror = shoal_mirror_create(world, &desc)).generation)
    STEP_THAT(SHOAL_MIRROR_POLL(world, HashChange, mirror, &count))
    assert_int_equal(count, COUNT);
    const shoal_watch_desc watched = {entities[1], memo, count_event, &events};
    STEP_THAT((watch = shoal_watch_create(world, &watched)).generation)
    change_three(world);
    STEP(shoal_add(world, entities[3], PLAIN(RED)))
    STEP_THAT(SHOAL_MIRROR_POLL(world, HashChange, mirror, &count))
    assert_int_equal(count, 3);
    assert_int_equal(events, 1);
    STEP(shoal_watch_destroy(world, watch))
    STEP(shoal_mirror_destroy(world, mirror))
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copying_and_giving),   cmocka_unit_test(commands_with_owning_values),
        cmocka_unit_test(saving_owning_values), cmocka_unit_test(tracking),
        cmocka_unit_test(mirrors_and_watches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
