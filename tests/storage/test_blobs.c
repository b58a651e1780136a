/* Immutable data: building it, reading it, and what keeps it. */
#include "commands/buffers.h"

#include <string.h>

typedef struct Track {
    shoal_blob_array name, keys;
} Track;

typedef struct Clip {
    shoal_blob_array title, unused, tracks;
} Clip;

typedef struct Holder {
    shoal_blob blob;
} Holder;

enum { TRACKS = 200 };
static const char *const names[] = {"", "hip", "left knee"};

static shoal_blob build_clip(shoal_world *world) {
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(Clip));
    Clip *clip = shoal_blob_root(builder);
    Track *tracks = SHOAL_BLOB_ADD_ARRAY(builder, Track, &clip->tracks, TRACKS);
    for (uint32_t i = 0; i < TRACKS; i++) {
        assert_ok(shoal_blob_add_text(builder, &tracks[i].name, names[i % 3]));
        uint64_t *keys = SHOAL_BLOB_ADD_ARRAY(builder, uint64_t, &tracks[i].keys, i);
        for (uint32_t key = 0; key < i; key++) keys[key] += i + key;
    }
    assert_ok(shoal_blob_add_text(builder, &clip->title, "walk"));
    return shoal_blob_finish(world, builder);
}

static bool track_is_right(const Clip *clip, uint32_t index) {
    const Track *track = (const Track *)shoal_blob_items(&clip->tracks) + index;
    const uint64_t *keys = shoal_blob_items(&track->keys);
    bool right = track->keys.count == index && track->name.count == strlen(names[index % 3]) &&
                 strcmp(shoal_blob_items(&track->name), names[index % 3]) == 0;
    for (uint32_t key = 0; key < index; key++) right &= keys[key] == index + key;
    return right;
}

static shoal_blob blob_of(shoal_world *world, Number number) {
    return shoal_blob_create(world, &number, sizeof number);
}

static uint32_t blobs_after_trim(shoal_world *world) {
    assert_ok(shoal_world_trim(world));
    return world_info(world).blob_count;
}

static shoal_component holder_type(shoal_world *world, shoal_component_desc desc) {
    const shoal_field fields[] = {SHOAL_FIELD(Holder, blob, SHOAL_BLOB), {0}};
    desc.size = sizeof(Holder);
    desc.fields = fields;
    return shoal_component_create(world, &desc);
}

TEST(equal_blobs_are_stored_once_aligned_and_stay_put) {
    const shoal_blob first = blob_of(world, 0);
    size_t size;
    const void *bytes = shoal_blob_get(world, first, &size);
    assert_int_equal(size, sizeof(Number));
    for (Number i = 0; i < 2000; i++) {
        const Number *stored = shoal_blob_get(world, blob_of(world, i / 2), NULL);
        assert_int_equal(*stored, i / 2);
        assert_int_equal((uintptr_t)stored % 64, 0);
    }
    assert_int_equal(blobs_after_trim(world), 1000);
    assert_ptr_equal(shoal_blob_get(world, first, NULL), bytes);
    assert_int_not_equal(shoal_blob_create(world, bytes, size - 1).id, first.id);
    assert_null(shoal_blob_get(world, (shoal_blob){0}, &size));
    assert_int_equal(size, 0);
}

TEST(a_built_blob_is_relocatable_and_the_same_in_every_world) {
    const shoal_blob blob = build_clip(world);
    assert_int_equal(build_clip(world).id, blob.id);
    size_t size;
    const void *bytes = shoal_blob_get(world, blob, &size);
    Fixture other;
    shoal_world *second = fixture_open(&other, (FixtureOptions){.bare = true});
    assert_int_equal(shoal_blob_create(second, bytes, size).id, blob.id);
    fixture_close(fixture);
    const Clip *clip = shoal_blob_get(second, blob, NULL);
    assert_string_equal(shoal_blob_items(&clip->title), "walk");
    assert_string_equal(shoal_blob_items(&clip->unused), "");
    assert_int_equal(clip->tracks.count, TRACKS);
    for (uint32_t i = 0; i < TRACKS; i++) assert_true(track_is_right(clip, i));
    fixture_close(&other);
}

TEST(arrays_keep_their_alignment) {
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(Track));
    Track *track = shoal_blob_root(builder);
    assert_ok(shoal_blob_add_text(builder, &track->name, "odd"));
    assert_int_equal((uintptr_t)shoal_blob_add_array(builder, &track->keys, 2, 64, 64) % 64, 0);
    const Track *built = shoal_blob_get(world, shoal_blob_finish(world, builder), NULL);
    assert_int_equal((uintptr_t)shoal_blob_items(&built->keys) % 64, 0);
}

typedef struct Reading {
    const shoal_world *world;
    shoal_blob blob;
    bool right[TRACKS];
} Reading;

static void read_tracks(const shoal_batch *batch, void *context) {
    Reading *reading = context;
    const Clip *clip = shoal_batch_blob(batch, reading->blob, NULL);
    for (uint32_t i = batch->first_row; i < batch->first_row + batch->count; i++)
        reading->right[i] =
            clip == shoal_blob_get(reading->world, reading->blob, NULL) && track_is_right(clip, i);
}

static void submit_reading(const shoal_batch *batch, void *context) {
    shoal_batch_submit(batch, &(shoal_job_desc){read_tracks, context, TRACKS});
}

TEST(jobs_read_a_blob_with_no_term_even_while_more_are_made) {
    world =
        fixture_reopen(fixture, (FixtureOptions){.world = {.workers = 4, .inline_nanoseconds = 1}});
    Reading outside = {world, build_clip(world)}, inside = outside;
    shoal_system_create(world, &(shoal_system_desc){"read", submit_reading, &inside});
    assert_ok(shoal_world_update(world, 1));
    assert_ok(shoal_blob_release(world, outside.blob));
    shoal_job_submit(world, &(shoal_job_desc){read_tracks, &outside, TRACKS, .grain = 1});
    for (Number i = 0; i < 500; i++) blob_of(world, i);
    /* The trim frees the clip, so it has to wait for the job. */
    assert_int_equal(blobs_after_trim(world), 500);
    for (uint32_t i = 0; i < TRACKS; i++) assert_true(outside.right[i] && inside.right[i]);
}

TEST(each_create_or_retain_holds_a_blob_until_its_release) {
    const shoal_blob blob = blob_of(world, 1);
    blob_of(world, 1);
    assert_ok(shoal_blob_retain(world, blob));
    for (int holds = 3; holds > 0; holds--) {
        assert_int_equal(blobs_after_trim(world), 1);
        assert_ok(shoal_blob_release(world, blob));
    }
    assert_int_not_equal(shoal_blob_release(world, blob), SHOAL_OK);
    assert_int_equal(error_log_take(&fixture->errors), 1);
    assert_non_null(shoal_blob_get(world, blob, NULL));
    assert_int_equal(blobs_after_trim(world), 0);
    assert_refused(shoal_blob_get(world, blob, NULL), SHOAL_ERROR_INVALID_HANDLE);
    assert_fails(shoal_blob_retain(world, blob), SHOAL_ERROR_INVALID_HANDLE);
}

TEST(a_described_field_of_any_kind_holds_a_blob) {
    const shoal_kind kinds[] = {SHOAL_DATA, SHOAL_SHARED, SHOAL_CHUNK, SHOAL_BUFFER};
    for (uint32_t i = 0; i < LENGTH(kinds); i++) {
        const char name[] = {(char)('A' + i), 0};
        const shoal_component type =
            holder_type(world, (shoal_component_desc){name, .kind = kinds[i]});
        const uint32_t count = kinds[i] == SHOAL_BUFFER ? 20 : 1;
        Holder holders[20] = {0};
        holders[count - 1].blob = blob_of(world, 1);
        const shoal_entity entity =
            CREATE(world, SHOAL_ITEMS(type, holders, count), PLAIN(shoal_prefab_tag()));
        assert_ok(shoal_blob_release(world, holders[count - 1].blob));
        assert_int_equal(blobs_after_trim(world), 1);
        assert_ok(shoal_destroy(world, entity));
        assert_int_equal(blobs_after_trim(world), 0);
    }
}

TEST(resources_defaults_and_waiting_commands_hold_blobs_but_plain_bytes_do_not) {
    const Holder holders[] = {
        {blob_of(world, 0)}, {blob_of(world, 1)}, {blob_of(world, 2)}, {blob_of(world, 3)}};
    const shoal_component resource =
        holder_type(world, (shoal_component_desc){"Resource", .kind = SHOAL_RESOURCE});
    const shoal_component data =
        holder_type(world, (shoal_component_desc){"Data", .default_value = &holders[1]});
    assert_ok(shoal_resource_set(world, SHOAL_VALUE_AT(resource, &holders[0])));
    shoal_commands *commands = shoal_commands_create(world);
    DEFER_CREATE(commands, SHOAL_VALUE_AT(data, &holders[2]));
    CREATE(world, SHOAL_VALUE_AT(SHOAL_COMPONENT(world, Holder), &holders[3]));
    for (uint32_t i = 0; i < LENGTH(holders); i++)
        assert_ok(shoal_blob_release(world, holders[i].blob));
    assert_int_equal(blobs_after_trim(world), 3);
    for (uint32_t i = 0; i < 3; i++) assert_non_null(shoal_blob_get(world, holders[i].blob, NULL));
}

TEST(a_message_still_with_its_sender_holds_a_blob) {
    const Holder holder = {blob_of(world, 0)};
    shoal_sender *sender = shoal_sender_create(
        world, holder_type(world, (shoal_component_desc){"Parcel", .kind = SHOAL_MESSAGE}));
    assert_ok(shoal_sender_send(sender, &holder, 1, sizeof holder));
    assert_ok(shoal_blob_release(world, holder.blob));
    assert_int_equal(blobs_after_trim(world), 1);
    assert_ok(shoal_world_update(world, 0));
    assert_int_equal(blobs_after_trim(world), 0);
}

TEST(a_trim_gives_the_bytes_back) {
    static const char large[1 << 20];
    assert_ok(shoal_blob_release(world, shoal_blob_create(world, large, sizeof large)));
    assert_true(fixture->allocator.bytes > sizeof large);
    assert_int_equal(blobs_after_trim(world), 0);
    assert_true(fixture->allocator.bytes < sizeof large);
}

TEST(a_misused_builder_reports_once_and_makes_nothing) {
    for (uint32_t mistake = 0; mistake < 6; mistake++) {
        shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(Track));
        Track *track = shoal_blob_root(builder), foreign;
        const shoal_status invalid = SHOAL_ERROR_INVALID_ARGUMENT;
        switch (mistake) {
        case 0: assert_fails(shoal_blob_add_text(builder, &foreign.name, "x"), invalid); break;
        case 1: assert_fails(shoal_blob_add_text(builder, &track->name, NULL), invalid); break;
        case 2:
            assert_refused(shoal_blob_add_array(builder, &track->keys, 1, 3, 3), invalid);
            break;
        case 3:
            assert_null(shoal_blob_add_array(builder, &track->keys, 1, 128, 128));
            assert_int_equal(error_log_take(&fixture->errors), 1);
            break;
        case 4: /* The product is zero in 32 bits. */
            assert_refused(shoal_blob_add_array(builder, &track->keys, 1 << 16, 1 << 16, 1),
                           SHOAL_ERROR_LIMIT);
            break;
        default:
            assert_refused(shoal_blob_add_array(builder, &track->keys, 2, SIZE_MAX / 2 + 2, 1),
                           SHOAL_ERROR_LIMIT);
        }
        assert_int_not_equal(shoal_blob_add_text(builder, &track->name, "later"), SHOAL_OK);
        assert_int_equal(shoal_blob_finish(world, builder).id, 0);
        assert_reported(SHOAL_OK);
    }
    assert_refused(shoal_blob_create(world, NULL, 1).id, SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(shoal_blob_create(world, names, (1 << 30) + 1).id, SHOAL_ERROR_LIMIT);
    assert_int_equal(world_info(world).blob_count, 0);
}

TEST(a_builder_that_is_never_finished_goes_with_the_world) {
    assert_non_null(shoal_blob_root(shoal_blob_begin(world, sizeof(Clip))));
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(equal_blobs_are_stored_once_aligned_and_stay_put),
        CASE(a_built_blob_is_relocatable_and_the_same_in_every_world),
        CASE(arrays_keep_their_alignment),
        CASE(jobs_read_a_blob_with_no_term_even_while_more_are_made),
        CASE(each_create_or_retain_holds_a_blob_until_its_release),
        CASE(a_described_field_of_any_kind_holds_a_blob),
        CASE(resources_defaults_and_waiting_commands_hold_blobs_but_plain_bytes_do_not),
        CASE(a_message_still_with_its_sender_holds_a_blob),
        CASE(a_trim_gives_the_bytes_back),
        CASE(a_misused_builder_reports_once_and_makes_nothing),
        CASE(a_builder_that_is_never_finished_goes_with_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
