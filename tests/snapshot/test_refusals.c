/* Damaged saves, misuse, cancelling and lack of memory. None may change the world. */
#include "saves.h"

#include <stdlib.h>
#include <string.h>

static shoal_status load(shoal_world *world, const shoal_load_desc *save, bool scene) {
    return scene ? shoal_scene_load(world, save, NULL) : shoal_snapshot_load(world, save, NULL);
}

static shoal_load_desc *sample_save(uint32_t rows, bool scene) {
    shoal_world *world = open_second();
    fill_sample(world, rows);
    return scene ? scene_of(world, shoal_subtree(sample[ROOT])) : snapshot_of(world);
}

static uint64_t state_of(shoal_world *world) {
    assert_ok(shoal_world_validate(world));
    const shoal_world_info info = world_info(world);
    return shoal_world_hash(world) + info.blob_count + 1000ULL * info.shared_value_count;
}

TEST(every_truncation_is_refused_as_one) {
    churn(world, 1);
    const shoal_load_desc *before = snapshot_of(world);
    const uint64_t state = state_of(world);
    for (int scene = 0; scene < 2; scene++) {
        const shoal_load_desc *save = sample_save(2, scene);
        for (size_t size = 0; size < save->size; size++) {
            /* At the end of its own block, so that a sanitizer sees any read past it. */
            char *block = malloc(size + 1);
            assert_non_null(block);
            const shoal_load_desc cut = {.bytes = memcpy(block + 1, save->bytes, size),
                                         .size = size};
            const shoal_status status = load(world, &cut, scene);
            free(block);
            assert_fails(status, SHOAL_ERROR_TRUNCATED);
        }
    }
    assert_int_equal(state_of(world), state);
    assert_saves_as(world, before);
}

TEST(every_changed_byte_is_refused_as_damage) {
    const uint8_t flips[] = {0x01, 0x80, 0xFF};
    churn(world, 1);
    const shoal_load_desc *before = snapshot_of(world);
    const uint64_t state = state_of(world);
    for (int scene = 0; scene < 2; scene++) {
        const shoal_load_desc *save = sample_save(2, scene);
        uint8_t *bytes = (uint8_t *)save->bytes;
        for (size_t i = 0; i < save->size * LENGTH(flips); i++) {
            const size_t at = i / LENGTH(flips);
            bytes[at] ^= flips[i % LENGTH(flips)];
            const shoal_status status = load(world, save, scene);
            bytes[at] ^= flips[i % LENGTH(flips)];
            if (status != SHOAL_ERROR_DAMAGED)
                fail_msg("Byte %zu: %s", at, shoal_status_name(status));
            assert_reported(status);
        }
        assert_ok(load(open_second(), save, scene));
    }
    assert_int_equal(state_of(world), state);
    assert_saves_as(world, before);
}

TEST(other_bytes_and_bytes_after_the_end_are_damage) {
    char text[512];
    memset(text, 'a', sizeof text);
    assert_fails(load(world, keep_bytes(text, sizeof text), false), SHOAL_ERROR_DAMAGED);
    const shoal_load_desc *save = sample_save(0, false);
    char *longer = memcpy(test_calloc(save->size + 1, 1), save->bytes, save->size);
    save = keep_bytes(longer, save->size + 1);
    test_free(longer);
    assert_fails(load(world, save, false), SHOAL_ERROR_DAMAGED);
}

TEST(misuse_is_refused) {
    const shoal_status invalid = SHOAL_ERROR_INVALID_ARGUMENT;
    shoal_bytes bytes = {0};
    assert_fails(shoal_snapshot_save(world, NULL), invalid);
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){0}), invalid);
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){"", .bytes = &bytes}), invalid);
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){NULL, &bytes, NULL, 4}), invalid);
    assert_fails(shoal_scene_save(world, shoal_matching((shoal_query){0}),
                                  &(shoal_save_desc){.bytes = &bytes}),
                 SHOAL_ERROR_INVALID_HANDLE);
    shoal_bytes_free(&bytes);
    for (int scene = 0; scene < 2; scene++) {
        shoal_load_desc *save = sample_save(0, scene);
        assert_fails(load(world, NULL, scene), invalid);
        assert_fails(load(world, &(shoal_load_desc){0}, scene), invalid);
        assert_fails(load(world, save, !scene), SHOAL_ERROR_WRONG_KIND);
        save->converter_count = 1;
        assert_fails(load(world, save, scene), invalid);
        save->converters = &(shoal_converter){.skip = true};
        assert_fails(load(world, save, scene), invalid);
        save->converters = &(shoal_converter){"Score", .into = {9999}};
        assert_fails(load(world, save, scene), SHOAL_ERROR_INVALID_HANDLE);
    }
    assert_fails(shoal_scene_prepare(world, sample_save(0, true), NULL), invalid);
    assert_fails(shoal_file_read_info(world, sample_save(0, true), NULL, NULL, 0), invalid);
    assert_int_equal(world_info(world).entity_count, 0);
}

TEST(a_scene_of_another_world_is_refused) {
    shoal_scene *scene;
    const shoal_load_desc *save = sample_save(0, true);
    assert_ok(shoal_scene_prepare(second.world, save, &scene));
    assert_fails(shoal_scene_commit(world, scene, NULL, 0, NULL), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_scene_discard(world, scene), SHOAL_ERROR_INVALID_HANDLE);
}

TEST(a_load_can_take_its_own_errors) {
    ErrorLog log = {0};
    for (int scene = 0; scene < 2; scene++) {
        shoal_load_desc *save = sample_save(0, scene);
        save->size--;
        save->on_error = error_log_record;
        save->context = &log;
        assert_int_equal(load(world, save, scene), SHOAL_ERROR_TRUNCATED);
        assert_logged(&log, SHOAL_ERROR_TRUNCATED);
        assert_reported(SHOAL_OK);
    }
}

typedef struct Progress {
    uint32_t calls_left;
    float share;
} Progress;

static bool note_progress(float share, void *context) {
    Progress *progress = context;
    assert_true(share >= progress->share && share <= 1);
    progress->share = share;
    return progress->calls_left-- > 0;
}

TEST(progress_rises_to_one_and_cancels_quietly_at_any_point) {
    for (int scene = 0; scene < 2; scene++) {
        shoal_load_desc *save = sample_save(MOST_ROWS, scene);
        const uint64_t before = state_of(world);
        Progress progress = {0};
        uint32_t calls = 0;
        save->progress = note_progress;
        save->context = &progress;
        for (shoal_status status; (status = load(world, save, scene));) {
            assert_int_equal(status, SHOAL_ERROR_CANCELLED);
            assert_int_equal(state_of(world), before);
            progress = (Progress){.calls_left = ++calls};
        }
        assert_true(calls > 1 && progress.share == 1);
    }
}

enum { SAVE, SAVE_SCENE, LOAD, MIGRATE, LOAD_SCENE, COMMIT, TAKE, RESTORE, UNLOAD, REGISTER };

static shoal_load_desc *saves[2];
static shoal_checkpoint earlier;
static shoal_instance loaded;
static shoal_entity members[ROWS];
static shoal_scene *prepared;

static shoal_world *open_stage(Fixture *fixture, uint32_t call) {
    if (call == REGISTER) return fixture_reopen(fixture, (FixtureOptions){.bare = true});
    shoal_world *world = open_linked(fixture, (shoal_world_desc){.checkpoints = 1});
    shoal_added_message(world, SCORE);
    SHOAL_REMOVED_MESSAGE(world, shoal_entity, AWAKE);
    QUERY(world, shoal_changed(shoal_reads(SCORE)));
    if (call == SAVE || call == SAVE_SCENE || call >= TAKE)
        loaded = load_scene(world, saves[1]).instance;
    earlier = take_checkpoint(world);
    if (call == RESTORE) assert_ok(shoal_world_clear(world));
    if (call != UNLOAD) churn(world, 1);
    if (call == SAVE_SCENE) assert_true(shoal_instance_entities(world, loaded, members, ROWS));
    if (call == COMMIT) assert_ok(shoal_scene_prepare(world, saves[1], &prepared));
    assert_ok(shoal_world_update(world, 1));
    assert_ok(shoal_world_trim(world));
    return world;
}

static bool copy_link(void *to, const void *from, const shoal_component_desc *saved,
                      void *context) {
    (void)context;
    memcpy(to, from, saved->size);
    return true;
}

static shoal_status save_somehow(shoal_world *world, bool scene) {
    shoal_bytes bytes = {0};
    const shoal_save_desc desc = {.bytes = &bytes};
    const shoal_status status = scene ? shoal_scene_save(world, shoal_listed(members, ROWS), &desc)
                                      : shoal_snapshot_save(world, &desc);
    assert_int_equal(bytes.size == 0, status != SHOAL_OK);
    shoal_bytes_free(&bytes);
    return status;
}

static shoal_status attempt(shoal_world *world, uint32_t call) {
    const shoal_converter converters[] = {{"Links", .convert = copy_link}, {"Team", .skip = true}};
    shoal_load_desc migrating = *saves[0];
    migrating.converters = converters;
    migrating.converter_count = LENGTH(converters);
    switch (call) {
    case SAVE:
    case SAVE_SCENE: return save_somehow(world, call == SAVE_SCENE);
    case LOAD: return load(world, saves[0], false);
    case MIGRATE: return load(world, &migrating, false);
    case LOAD_SCENE: return load(world, saves[1], true);
    case COMMIT: return shoal_scene_commit(world, prepared, &NUMBER(LAYER, 3), 1, NULL);
    case TAKE:
        return shoal_checkpoint_create(world).generation ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY;
    case RESTORE: return shoal_checkpoint_restore(world, earlier);
    case UNLOAD: return shoal_instance_unload(world, loaded);
    default: return shoal_file_register_types(world, saves[0]);
    }
}

/* What follows shows that no id was used up and no order disturbed. */
static uint64_t future_of(shoal_world *world, uint32_t call) {
    return call == REGISTER ? world_info(world).component_count : churn(world, 2) + state_of(world);
}

/* Returns whether the call was refused. */
static bool starve(Fixture *fixture, uint32_t call, uint32_t granted, uint64_t expected) {
    shoal_world *world = open_stage(fixture, call);
    const uint64_t before = state_of(world);
    test_allocator_fail_after(&fixture->allocator, granted);
    const shoal_status status = attempt(world, call);
    test_allocator_recover(&fixture->allocator);
    if (status != SHOAL_OK) {
        assert_fails(status, SHOAL_ERROR_OUT_OF_MEMORY);
        if (state_of(world) != before) fail_msg("Call %u broke off after %u grants", call, granted);
        assert_true(call == REGISTER || shoal_checkpoint_kept(world, earlier));
        assert_ok(attempt(world, call));
    }
    if (future_of(world, call) != expected)
        fail_msg("Call %u differs after %u grants", call, granted);
    return status != SHOAL_OK;
}

static void starve_at_every_point(Fixture *fixture, uint32_t call) {
    for (int scene = 0; scene < 2; scene++) saves[scene] = sample_save(300, scene);
    shoal_world *world = open_stage(fixture, call);
    assert_ok(attempt(world, call));
    const uint64_t expected = future_of(world, call);
    uint32_t granted = 0;
    while (starve(fixture, call, granted, expected)) granted++;
    if (!granted) fail_msg("Call %u was never refused", call);
}

TEST(each_call_is_refused_whole_when_memory_runs_out) {
    for (uint32_t call = 0; call < REGISTER; call++) starve_at_every_point(fixture, call);
}

TEST(registering_types_is_refused_whole_when_memory_runs_out) {
    starve_at_every_point(fixture, REGISTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(every_truncation_is_refused_as_one),
        SAVE_CASE(every_changed_byte_is_refused_as_damage),
        SAVE_CASE(other_bytes_and_bytes_after_the_end_are_damage),
        SAVE_CASE(misuse_is_refused),
        SAVE_CASE(a_scene_of_another_world_is_refused),
        SAVE_CASE(a_load_can_take_its_own_errors),
        SAVE_CASE(progress_rises_to_one_and_cancels_quietly_at_any_point),
        SAVE_CASE(each_call_is_refused_whole_when_memory_runs_out),
        SAVE_CASE(registering_types_is_refused_whole_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
