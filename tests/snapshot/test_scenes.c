/* Scenes, their instances and stable keys. */
#include "saves.h"

#include <pthread.h>
#include <stdatomic.h>

#define KEY(number) SHOAL_VALUE(shoal_key_component(), shoal_key, number)

static const shoal_load_desc *sample_scene(shoal_world *world, uint32_t rows) {
    fill_sample(world, rows);
    return scene_of(world, shoal_listed(sample, 1));
}

TEST(each_instance_refers_only_to_itself) {
    const shoal_load_desc *scene = sample_scene(world, MOST_ROWS);
    shoal_world *const worlds[] = {world, open_second()};
    for (uint32_t i = 0; i < LENGTH(worlds); i++) {
        const shoal_load_result a = load_scene(worlds[i], scene), b = load_scene(worlds[i], scene);
        assert_true(a.exact && a.instance.id && a.instance.id != b.instance.id);
        assert_int_equal(a.entity_count, ROWS + MOST_ROWS);
        assert_int_equal(a.lost_references, 0);
        assert_ok(shoal_world_trim(worlds[i]));
        assert_sample_instance(worlds[i], a.instance, MOST_ROWS);
        assert_sample_instance(worlds[i], b.instance, MOST_ROWS);
    }
    assert_sample(world, sample, MOST_ROWS);
}

TEST(a_scene_leaves_resources_and_messages_alone_and_tells_what_it_adds) {
    const shoal_load_desc *scene = sample_scene(world, 3);
    shoal_world *other = open_second();
    const shoal_component added = shoal_added_message(other, RED);
    assert_ok(shoal_resource_set(other, NUMBER(GRAVITY, 3)));
    load_scene(other, scene);
    assert_int_equal(*SHOAL_RESOURCE_GET(other, Number, GRAVITY), 3);
    assert_int_equal(world_info(other).blob_count, 4);
    uint32_t count;
    waiting_messages(other, PING, &count);
    assert_int_equal(count, 0);
    const shoal_entity *entities = waiting_messages(other, added, &count);
    assert_int_equal(count, ROWS);
    for (uint32_t i = 0; i < count; i++) assert_true(shoal_has(other, entities[i], RED));
}

TEST(some_rows_of_a_chunk_keep_their_own_values_and_bits) {
    shoal_entity entities[150];
    SPAWN(world, LENGTH(entities), entities, PLAIN(AWAKE), PLAIN(SHIELD), NUMBER(TILE, 5));
    for (uint32_t i = 0; i < LENGTH(entities); i++) {
        assert_ok(shoal_enable(world, entities[i], AWAKE, i % 3 == 1));
        assert_ok(shoal_enable(world, entities[i], SHIELD, i % 2));
    }
    const shoal_load_result result =
        load_scene(world, scene_of(world, shoal_matching(QUERY(world, shoal_reads(AWAKE)))));
    assert_int_equal(result.entity_count, 50);
    for (Number score = 1; score < 150; score += 3) {
        const shoal_entity copy = member(world, result.instance, score);
        assert_true(shoal_enabled(world, copy, AWAKE));
        assert_int_equal(shoal_enabled(world, copy, SHIELD), score % 2);
        assert_number(world, copy, TILE, 5);
    }
}

TEST(targets_count_once_and_may_be_none) {
    fill_sample(world, 2);
    const shoal_entity listed[] = {sample[LEAF], sample[ROOT], {0}, sample[ROOT]};
    assert_sample_instance(world,
                           load_scene(world, scene_of(world, shoal_listed(listed, 4))).instance, 2);
    assert_int_equal(load_scene(world, scene_of(world, shoal_listed(NULL, 0))).entity_count, 0);
}

TEST(a_change_filter_sees_a_new_instance_only) {
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    const shoal_load_desc *scene = sample_scene(world, 5);
    const uint32_t visible = walk(world, changed, NULL);
    load_scene(world, scene);
    assert_int_equal(walk(world, changed, NULL), visible);
    assert_int_equal(walk(world, changed, NULL), 0);
}

static const shoal_component *const holders[] = {&TARGET, &OWNER, &ANCHOR};

/* One entity that refers to `to` in five ways, as its parent too. */
static const shoal_load_desc *scene_pointing_at(shoal_world *world, shoal_entity to) {
    const shoal_entity entity = CREATE(world, PLAIN(SCORE), LINK(TARGET, to), LINK(OWNER, to),
                                       LINK(ANCHOR, to), LINK(LINKS, to));
    assert_ok(shoal_set_parent(world, entity, to));
    assert_ok(shoal_set_parent(world, CREATE(world, PLAIN(RED)), to));
    return scene_of(world, shoal_listed(&entity, 1));
}

static void assert_points_at(shoal_world *world, const shoal_load_desc *scene, shoal_entity to) {
    const shoal_load_result result = load_scene(world, scene);
    const shoal_entity entity = member(world, result.instance, 0);
    uint32_t count;
    for (uint32_t i = 0; i < LENGTH(holders); i++)
        assert_same(link_of(world, entity, *holders[i]).to, to);
    assert_same(SHOAL_GET_BUFFER(world, Link, entity, LINKS, &count)->to, to);
    assert_same(shoal_parent(world, entity), to);
    assert_int_equal(result.lost_references, to.generation ? 0 : 5);
}

TEST(a_reference_that_leaves_without_a_key_is_lost_and_counted) {
    assert_points_at(world, scene_pointing_at(world, CREATE(world, PLAIN(RED))), NOBODY);
    assert_points_at(world, scene_pointing_at(world, CREATE(world, KEY(0))), NOBODY);
}

TEST(a_reference_that_leaves_is_kept_by_a_key_that_the_world_knows) {
    const shoal_entity castle = CREATE(world, KEY(77));
    const shoal_load_desc *scene = scene_pointing_at(world, castle);
    assert_points_at(world, scene, castle);
    shoal_world *other = open_second();
    CREATE(other, KEY(78));
    assert_points_at(other, scene, NOBODY);
    const shoal_entity hidden = CREATE(other, KEY(77), PLAIN(shoal_disabled_tag()));
    assert_points_at(other, scene, hidden);
    assert_points_at(other, scene, hidden);
    assert_int_equal(shoal_children(other, hidden, NULL, 0), 2);
    assert_ok(shoal_destroy(other, hidden));
    assert_points_at(other, scene, NOBODY);
}

TEST(a_keyed_target_inside_the_scene_is_the_instances_own) {
    const shoal_entity keyed = CREATE(world, KEY(5), NUMBER(SCORE, 1));
    CREATE(world, PLAIN(SCORE), LINK(TARGET, keyed));
    const shoal_load_desc *scene = scene_of(world, shoal_matching(EVERYTHING(world)));
    const shoal_instance instance = load_scene(world, scene).instance;
    const shoal_entity copy = member(world, instance, 1);
    assert_same(link_of(world, member(world, instance, 0), TARGET).to, copy);
    assert_int_equal(SHOAL_GET(world, shoal_key, copy, shoal_key_component())->value, 5);
}

TEST(a_dead_target_is_not_mistaken_for_the_next_in_its_slot) {
    const shoal_entity dead = CREATE(world, KEY(5));
    CREATE(world, PLAIN(SCORE), LINK(TARGET, dead));
    assert_ok(shoal_destroy(world, dead));
    assert_int_equal(CREATE(world, NUMBER(SCORE, 1)).index, dead.index);
    const shoal_load_result result =
        load_scene(world, scene_of(world, shoal_matching(EVERYTHING(world))));
    assert_same(link_of(world, member(world, result.instance, 0), TARGET).to, NOBODY);
}

TEST(shared_values_whose_references_are_lost_become_one) {
    for (Number i = 0; i < 3; i++)
        CREATE(world, NUMBER(SCORE, i), LINK(OWNER, CREATE(world, PLAIN(RED))));
    shoal_world *other = open_second();
    load_scene(other, scene_of(world, shoal_matching(QUERY(world, shoal_reads(OWNER)))));
    shoal_shared_info value;
    assert_int_equal(shoal_inspect_shared(other, OWNER, &value, 1), 1);
    assert_int_equal(value.entity_count, 3);
}

TEST(an_instance_is_listed_filtered_and_unloaded_with_its_descendants) {
    SPAWN(world, 5, NULL, PLAIN(RED));
    const shoal_load_desc *scene = scene_of(world, shoal_matching(EVERYTHING(world)));
    const shoal_instance a = load_scene(world, scene).instance,
                         b = load_scene(world, scene).instance;
    const shoal_component type = shoal_instance_component();
    const shoal_query of_a = QUERY_WITH(world, {shoal_reads(type)}, {SHOAL_VALUE_AT(type, &a)});
    assert_ok(shoal_destroy(world, member(world, a, 2)));
    assert_ok(shoal_set_parent(world, CREATE(world, PLAIN(BLUE)), member(world, a, 0)));
    shoal_entity listed[4] = {0}, walked[4];
    assert_int_equal(walk(world, of_a, walked), 4);
    assert_int_equal(shoal_instance_entities(world, a, listed, 3), 4);
    assert_memory_equal(listed, walked, 3 * sizeof *listed);
    assert_same(listed[3], NOBODY);
    assert_ok(shoal_instance_unload(world, a));
    assert_int_equal(shoal_instance_entities(world, a, NULL, 0), 0);
    assert_int_equal(shoal_instance_entities(world, b, NULL, 0), 5);
    assert_int_equal(world_info(world).entity_count, 10);
    assert_int_not_equal(load_scene(world, scene).instance.id, a.id);
}

TEST(copies_of_a_member_are_made_without_its_instance_or_key) {
    const shoal_entity original = CREATE(world, PLAIN(SCORE), KEY(3));
    const shoal_instance first =
        load_scene(world, scene_of(world, shoal_subtree(original))).instance;
    const shoal_entity loaded = member(world, first, 0);
    shoal_entity copy;
    assert_ok(shoal_instantiate(world, loaded, &(shoal_spawn_desc){.count = 1, .entities = &copy}));
    assert_false(shoal_has(world, copy, shoal_instance_component()));
    assert_false(shoal_has(world, copy, shoal_key_component()));
    member(world, load_scene(world, scene_of(world, shoal_subtree(loaded))).instance, 0);
    assert_int_equal(shoal_instance_entities(world, first, NULL, 0), 1);
}

static shoal_scene *prepare(shoal_world *world, const shoal_load_desc *save) {
    shoal_scene *scene;
    assert_ok(shoal_scene_prepare(world, save, &scene));
    return scene;
}

TEST(a_commit_stamps_shared_values_and_can_follow_a_refused_one) {
    shoal_scene *scene = prepare(world, sample_scene(world, 6));
    const shoal_value stamps[] = {NUMBER(LAYER, 8), NUMBER(TEAM, 9), NUMBER(SCORE, 1)};
    assert_fails(shoal_scene_commit(world, scene, stamps, 3, NULL), SHOAL_ERROR_WRONG_KIND);
    shoal_batch *batch = shoal_query_begin(world, EVERYTHING(world));
    assert_fails(shoal_scene_commit(world, scene, NULL, 0, NULL), SHOAL_ERROR_ITERATING);
    shoal_batch_end(batch);
    assert_whole_sample(world, 6);
    shoal_load_result result;
    assert_ok(shoal_scene_commit(world, scene, stamps, 2, &result));
    for (Number score = 0; score < ROWS + 6; score++) {
        assert_number(world, member(world, result.instance, score), LAYER, 8);
        assert_number(world, member(world, result.instance, score), TEAM, 9);
    }
}

TEST(a_prepared_scene_waits_unseen_until_it_is_committed_or_dropped) {
    const shoal_load_desc *save = sample_scene(open_second(), 300);
    const shoal_load_desc *empty = snapshot_of(world);
    const shoal_checkpoint start = take_checkpoint(world);
    shoal_scene *scene = prepare(world, save);
    assert_ok(shoal_scene_discard(world, prepare(world, save)));
    prepare(world, save); /* The world frees this one. */
    assert_saves_as(world, empty);
    churn(world, 1);
    assert_ok(shoal_checkpoint_restore(world, start));
    load_snapshot(world, empty);
    assert_ok(shoal_world_trim(world));
    shoal_load_result result;
    assert_ok(shoal_scene_commit(world, scene, NULL, 0, &result));
    assert_sample_instance(world, result.instance, 300);
}

enum { ROUNDS = 12 };

typedef struct Loader {
    shoal_world *world;
    const shoal_load_desc *save;
    shoal_scene *scenes[ROUNDS];
    atomic_uint ready;
    uint32_t failures;
} Loader;

static void *prepare_all(void *argument) {
    Loader *loader = argument;
    for (uint32_t i = 0; i < ROUNDS; i++) {
        shoal_file_info info;
        shoal_scene *spare;
        loader->failures += shoal_file_read_info(loader->world, loader->save, &info, NULL, 0) ||
                            shoal_scene_prepare(loader->world, loader->save, &spare) ||
                            shoal_scene_discard(loader->world, spare) ||
                            shoal_scene_prepare(loader->world, loader->save, &loader->scenes[i]);
        atomic_fetch_add(&loader->ready, 1);
    }
    return NULL;
}

static void expire(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_defer_bulk_destroy(shoal_batch_commands(batch),
                             shoal_listed(batch->entities, batch->count));
}

static void busy_frame(shoal_world *world, uint32_t frame) {
    char name[] = {'T', (char)('0' + frame % 64), 0};
    SPAWN(world, 300, NULL, PLAIN(BLUE), PLAIN(shoal_tag_create(world, name)), NUMBER(TEAM, frame),
          LINK(TARGET, .art = loose_blob(world, "data")));
    assert_ok(shoal_world_update(world, 1));
    if (frame % 3 == 0) assert_ok(shoal_checkpoint_restore(world, take_checkpoint(world)));
    if (frame % 4 == 0) assert_ok(shoal_world_trim(world));
}

TEST(two_threads_prepare_while_frames_run) {
    const shoal_load_desc *save = sample_scene(open_second(), 400);
    world = open_linked(fixture, (shoal_world_desc){.workers = 2, .inline_nanoseconds = 1});
    shoal_system_create(
        world,
        &(shoal_system_desc){"expire", expire, NULL, {{shoal_reads(BLUE)}}, .parallel = true});
    static Loader loaders[2];
    pthread_t threads[2];
    for (uint32_t i = 0; i < 2; i++) {
        loaders[i] = (Loader){.world = world, .save = save};
        assert_int_equal(pthread_create(&threads[i], NULL, prepare_all, &loaders[i]), 0);
    }
    for (uint32_t done = 0, frame = 0; done < 2 * ROUNDS; frame++) {
        Loader *loader = &loaders[done % 2];
        busy_frame(world, frame);
        if (atomic_load(&loader->ready) <= done / 2) continue;
        shoal_load_result result;
        assert_ok(shoal_scene_commit(world, loader->scenes[done++ / 2], NULL, 0, &result));
        assert_sample_instance(world, result.instance, 400);
        assert_ok(shoal_instance_unload(world, result.instance));
    }
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(loaders[i].failures, 0);
    }
}

TEST(a_scene_does_not_depend_on_the_order_in_which_its_entities_are_listed) {
    enum { SPAWNED = 12000, LISTED = 6 };
    static shoal_entity all[SPAWNED];
    SPAWN(world, SPAWNED, all, PLAIN(POSITION));
    shoal_entity listed[2 * LISTED] = {all[0],    all[2500],        all[5000],
                                       all[9000], all[SPAWNED - 1], CREATE(world, NUMBER(TEAM, 1))};
    const shoal_load_desc *in_order = scene_of(world, shoal_listed(listed, LISTED));
    for (uint32_t first = 1; first < LISTED; first++) {
        listed[LISTED + first - 1] = listed[first - 1];
        assert_same_bytes(scene_of(world, shoal_listed(listed + first, LISTED)), in_order);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(each_instance_refers_only_to_itself),
        SAVE_CASE(a_scene_leaves_resources_and_messages_alone_and_tells_what_it_adds),
        SAVE_CASE(some_rows_of_a_chunk_keep_their_own_values_and_bits),
        SAVE_CASE(targets_count_once_and_may_be_none),
        SAVE_CASE(a_change_filter_sees_a_new_instance_only),
        SAVE_CASE(a_reference_that_leaves_without_a_key_is_lost_and_counted),
        SAVE_CASE(a_reference_that_leaves_is_kept_by_a_key_that_the_world_knows),
        SAVE_CASE(a_keyed_target_inside_the_scene_is_the_instances_own),
        SAVE_CASE(a_dead_target_is_not_mistaken_for_the_next_in_its_slot),
        SAVE_CASE(shared_values_whose_references_are_lost_become_one),
        SAVE_CASE(an_instance_is_listed_filtered_and_unloaded_with_its_descendants),
        SAVE_CASE(copies_of_a_member_are_made_without_its_instance_or_key),
        SAVE_CASE(a_commit_stamps_shared_values_and_can_follow_a_refused_one),
        SAVE_CASE(a_prepared_scene_waits_unseen_until_it_is_committed_or_dropped),
        SAVE_CASE(a_scene_does_not_depend_on_the_order_in_which_its_entities_are_listed),
        SAVE_CASE(two_threads_prepare_while_frames_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
