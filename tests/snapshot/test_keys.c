/* Finding the entity that has a key, however the key got there. */
#include "saves.h"

#define KEY(number) SHOAL_VALUE(shoal_key_component(), shoal_key, number)

enum { KEYS = 24, KEYED = 3000 };

/* A scene of one entity whose LINKS lead to the keys from 1 to KEYS. */
static const shoal_load_desc *scene_of_links(void) {
    shoal_world *source = open_second();
    Link links[KEYS];
    for (uint32_t i = 0; i < KEYS; i++) links[i] = (Link){CREATE(source, KEY(i + 1))};
    const shoal_entity holder = CREATE(source, NUMBER(SCORE, 1), SHOAL_ITEMS(LINKS, links, KEYS));
    return scene_of(source, shoal_listed(&holder, 1));
}

static void assert_first_holders_found(shoal_world *world, const shoal_load_desc *scene) {
    shoal_entity expected[KEYS] = {{0}};
    const shoal_query keyed = QUERY(world, shoal_reads(shoal_key_component()));
    for (shoal_batch *batch = shoal_query_begin(world, keyed); shoal_batch_next(batch);) {
        const shoal_key *keys = SHOAL_READ(batch, shoal_key, 0);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (keys[i].value - 1 < KEYS && !expected[keys[i].value - 1].generation)
                expected[keys[i].value - 1] = batch->entities[i];
        }
    }
    assert_ok(shoal_query_destroy(world, keyed));
    const shoal_instance instance = load_scene(world, scene).instance;
    const Link *links =
        shoal_get_buffer(world, member(world, instance, 1), LINKS, NULL, sizeof(Link));
    for (uint32_t i = 0; i < KEYS; i++) assert_same(links[i].to, expected[i]);
    assert_ok(shoal_instance_unload(world, instance));
}

static uint32_t draw(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

static void shift_keys(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_key *keys = SHOAL_WRITE(batch, shoal_key, 0);
    for (uint32_t i = 0; i < batch->count; i++) keys[i].value = (keys[i].value + 7) % KEYED;
}

static void change_entity(shoal_world *world, shoal_entity *entity, uint64_t *seed) {
    const shoal_component key = shoal_key_component();
    const uint64_t value = draw(seed, KEYS + 1);
    if (!shoal_alive(world, *entity)) {
        *entity = CREATE(world, KEY(value));
        return;
    }
    if (!shoal_has(world, *entity, key) || draw(seed, 4) == 0) {
        assert_ok(shoal_add(world, *entity, KEY(value)));
    } else if (draw(seed, 3) == 0) {
        SHOAL_MODIFY(world, shoal_key, *entity, key)->value = value;
    }
    switch (draw(seed, 8)) {
    case 0: assert_ok(shoal_destroy(world, *entity)); break;
    case 1: assert_ok(shoal_remove(world, *entity, key)); break;
    case 2: assert_ok(shoal_add(world, *entity, PLAIN(RED))); break;
    case 3: assert_ok(shoal_remove(world, *entity, RED)); break;
    case 4: assert_ok(shoal_add(world, *entity, NUMBER(TEAM, draw(seed, 3)))); break;
    case 5: assert_ok(shoal_bulk_add(world, shoal_listed(entity, 1), PLAIN(POSITION))); break;
    default: break;
    }
}

static void change_world(shoal_world *world, shoal_checkpoint *kept, uint64_t *seed) {
    switch (draw(seed, 16)) {
    case 0: assert_ok(shoal_world_update(world, 0)); break;
    case 1: *kept = take_checkpoint(world); break;
    case 2:
    case 3: assert_ok(shoal_checkpoint_restore(world, *kept)); break;
    case 4: assert_ok(shoal_world_compact(world)); break;
    case 5: assert_ok(shoal_world_trim(world)); break;
    default: break;
    }
}

TEST(the_first_holder_of_a_key_is_found_through_any_writes_moves_and_restores) {
    static shoal_entity all[KEYED];
    world = open_linked(fixture, (shoal_world_desc){.workers = 3, .inline_nanoseconds = 1});
    const shoal_load_desc *scene = scene_of_links();
    for (uint32_t i = 0; i < KEYED; i++) all[i] = CREATE(world, KEY(i));
    shoal_system_create(world,
                        &(shoal_system_desc){.name = "shift",
                                             .run = shift_keys,
                                             .parallel = true,
                                             .query.terms = {shoal_writes(shoal_key_component())}});
    shoal_checkpoint kept = take_checkpoint(world);
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 400; round++) {
        for (uint32_t left = draw(&seed, 6); left; left--)
            change_entity(world, &all[draw(&seed, 60) * (KEYED / 60)], &seed);
        change_world(world, &kept, &seed);
        if (round == 200) load_snapshot(world, snapshot_of(world));
        assert_ok(shoal_world_validate(world));
        assert_first_holders_found(world, scene);
    }
}

TEST(a_restore_brings_back_a_key_that_was_overwritten) {
    const shoal_load_desc *scene = scene_of_links();
    const shoal_entity entity = CREATE(world, KEY(1));
    const shoal_checkpoint kept = take_checkpoint(world);
    assert_ok(shoal_set(world, entity, KEY(2)));
    assert_first_holders_found(world, scene);
    assert_ok(shoal_checkpoint_restore(world, kept));
    assert_ok(shoal_world_validate(world));
    assert_first_holders_found(world, scene);
}

TEST(keys_are_found_though_there_was_no_memory_to_index_them) {
    const shoal_load_desc *scene = scene_of_links();
    shoal_entity entities[KEYS];
    SPAWN(world, KEYS, entities, PLAIN(shoal_key_component()));
    assert_ok(shoal_bulk_destroy(world, shoal_listed(entities + 1, KEYS - 1)));
    test_allocator_fail_after(&fixture->allocator, 0);
    for (uint32_t i = 1; i < KEYS; i++) CREATE(world, KEY(i), NUMBER(SCORE, 0));
    test_allocator_recover(&fixture->allocator);
    assert_first_holders_found(world, scene);
}

TEST(a_trim_gives_back_the_index_of_keys_that_are_gone) {
    static shoal_entity all[KEYED];
    size_t bytes[2];
    for (uint32_t keyed = 0; keyed < 2; keyed++) {
        for (uint32_t i = 0; i < KEYED; i++) all[i] = CREATE(world, keyed ? KEY(i) : PLAIN(RED));
        assert_ok(shoal_bulk_destroy(world, shoal_listed(all, KEYED)));
        assert_ok(shoal_world_trim(world));
        bytes[keyed] = world_info(world).bytes;
    }
    assert_int_equal(bytes[1], bytes[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(the_first_holder_of_a_key_is_found_through_any_writes_moves_and_restores),
        SAVE_CASE(a_restore_brings_back_a_key_that_was_overwritten),
        SAVE_CASE(keys_are_found_though_there_was_no_memory_to_index_them),
        SAVE_CASE(a_trim_gives_back_the_index_of_keys_that_are_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
