#include "saves.h"

#include <stdlib.h>
#include <string.h>

shoal_component TARGET, LINKS, OWNER, ANCHOR, FOCUS, PING;
Fixture second;

typedef struct Kept {
    struct Kept *next;
    shoal_load_desc save;
    char bytes[];
} Kept;

static Kept *kept;

void register_links(shoal_world *world) {
    const shoal_field fields[] = {
        SHOAL_FIELD(Link, to, SHOAL_ENTITY), SHOAL_FIELD(Link, art, SHOAL_BLOB), {0}};
#define LINK_TYPE(title, of) \
    SHOAL_COMPONENT(world, Link, .name = title, .kind = of, .fields = fields)
    TARGET = LINK_TYPE("Target", SHOAL_DATA);
    LINKS = LINK_TYPE("Links", SHOAL_BUFFER);
    OWNER = LINK_TYPE("Owner", SHOAL_SHARED);
    ANCHOR = LINK_TYPE("Anchor", SHOAL_CHUNK);
    FOCUS = LINK_TYPE("Focus", SHOAL_RESOURCE);
    PING = LINK_TYPE("Ping", SHOAL_MESSAGE);
}

shoal_world *open_linked(Fixture *fixture, shoal_world_desc desc) {
    register_links(fixture_reopen(fixture, (FixtureOptions){.world = desc}));
    return fixture->world;
}

shoal_world *open_second(void) {
    return open_linked(&second, (shoal_world_desc){0});
}

int saves_set_up(void **state) {
    fixture_set_up(state);
    register_links(((Fixture *)*state)->world);
    return 0;
}

int saves_tear_down(void **state) {
    while (kept) {
        Kept *next = kept->next;
        free(kept);
        kept = next;
    }
    fixture_close(&second);
    return fixture_tear_down(state);
}

shoal_load_desc *keep_bytes(const void *data, size_t size) {
    Kept *copy = malloc(sizeof *copy + size);
    assert_non_null(copy);
    copy->next = kept;
    copy->save = (shoal_load_desc){.bytes = memcpy(copy->bytes, data, size), .size = size};
    kept = copy;
    return &copy->save;
}

static shoal_load_desc *keep_and_free(shoal_bytes *bytes) {
    shoal_load_desc *save = keep_bytes(bytes->data, bytes->size);
    shoal_bytes_free(bytes);
    return save;
}

shoal_load_desc *snapshot_of(shoal_world *world) {
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &bytes}));
    return keep_and_free(&bytes);
}

shoal_load_desc *scene_of(shoal_world *world, shoal_targets targets) {
    shoal_bytes bytes = {0};
    assert_ok(shoal_scene_save(world, targets, &(shoal_save_desc){.bytes = &bytes}));
    return keep_and_free(&bytes);
}

shoal_load_result load_snapshot(shoal_world *world, const shoal_load_desc *save) {
    shoal_load_result result;
    assert_ok(shoal_snapshot_load(world, save, &result));
    assert_ok(shoal_world_validate(world));
    return result;
}

shoal_load_result load_scene(shoal_world *world, const shoal_load_desc *save) {
    shoal_load_result result;
    assert_ok(shoal_scene_load(world, save, &result));
    assert_ok(shoal_world_validate(world));
    return result;
}

shoal_checkpoint take_checkpoint(shoal_world *world) {
    const shoal_checkpoint checkpoint = shoal_checkpoint_create(world);
    assert_true(shoal_checkpoint_kept(world, checkpoint));
    return checkpoint;
}

void assert_same_bytes(const shoal_load_desc *a, const shoal_load_desc *b) {
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->bytes, b->bytes, a->size);
}

void assert_saves_as(shoal_world *world, const shoal_load_desc *save) {
    assert_ok(shoal_world_validate(world));
    assert_same_bytes(snapshot_of(world), save);
}

shoal_entity member(shoal_world *world, shoal_instance instance, Number score) {
    shoal_entity members[64];
    const uint32_t count = shoal_instance_entities(world, instance, members, LENGTH(members));
    assert_in_range(count, 1, LENGTH(members));
    for (uint32_t i = 0; i < count; i++) {
        if (number_of(world, members[i], SCORE) == score) return members[i];
    }
    fail_msg("No member has the score %d", score);
    return NOBODY;
}

shoal_blob loose_blob(shoal_world *world, const char *text) {
    const shoal_blob blob = shoal_blob_create(world, text, strlen(text) + 1);
    assert_ok(shoal_blob_release(world, blob));
    return blob;
}

void assert_blob(shoal_world *world, shoal_blob blob, const char *text) {
    size_t size;
    const char *found = shoal_blob_get(world, blob, &size);
    assert_non_null(found);
    assert_int_equal(size, strlen(text) + 1);
    assert_string_equal(found, text);
}

Link link_of(shoal_world *world, shoal_entity entity, shoal_component component) {
    const Link *link = SHOAL_GET(world, Link, entity, component);
    assert_non_null(link);
    return *link;
}
