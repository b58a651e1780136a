/* What the world's hash sees, and what it ignores. */
#include "support/shorthand.h"

#include <string.h>

static shoal_entity entities[100];

static uint64_t hash_after(Fixture *fixture, uint32_t change) {
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){0});
    if (change == 1) assert_ok(shoal_destroy(world, create_entity(world, NULL, 0)));
    SPAWN(world, 100, entities, PLAIN(SHIELD), PLAIN(AWAKE), PLAIN(TEAM), PLAIN(TILE));
    const shoal_targets all = shoal_listed(entities, 100);
    switch (change) {
    case 2: assert_ok(shoal_set(world, entities[99], NUMBER(SHIELD, 1))); break;
    case 3: assert_ok(shoal_set(world, entities[98], NUMBER(SHIELD, 1))); break;
    case 4: assert_ok(shoal_enable(world, entities[99], SHIELD, false)); break;
    case 5: assert_ok(shoal_enable(world, entities[99], AWAKE, false)); break;
    case 6: assert_ok(shoal_enable(world, entities[0], AWAKE, false)); break;
    case 7: assert_ok(shoal_bulk_set(world, all, NUMBER(TEAM, 1))); break;
    case 8: assert_ok(shoal_bulk_set(world, all, NUMBER(TILE, 1))); break;
    case 9: assert_ok(shoal_bulk_add(world, all, PLAIN(RED))); break;
    case 10: assert_ok(shoal_bulk_add(world, all, PLAIN(BLUE))); break;
    case 11: assert_ok(shoal_resource_set(world, NUMBER(GRAVITY, 1))); break;
    case 12: create_entity(world, NULL, 0); break;
    case 13: CREATE(world, PLAIN(shoal_prefab_tag())); break;
    case 14:
        assert_ok(shoal_add(world, entities[0], PLAIN(RED)));
        assert_ok(shoal_remove(world, entities[0], RED));
        break;
    default: break;
    }
    return shoal_world_hash(world);
}

TEST(every_kind_of_difference_changes_the_hash_repeatably) {
    uint64_t hashes[15];
    for (uint32_t i = 0; i < LENGTH(hashes); i++) {
        hashes[i] = hash_after(fixture, i);
        assert_int_equal(hash_after(fixture, i), hashes[i]);
        for (uint32_t k = 0; k < i; k++) assert_int_not_equal(hashes[k], hashes[i]);
    }
}

TEST(stamps_and_undone_changes_leave_no_trace) {
    SPAWN(world, 100, entities, PLAIN(SHIELD));
    const uint64_t hash = shoal_world_hash(world);
    assert_int_not_equal(hash, 0);
    assert_non_null(SHOAL_MODIFY(world, Number, entities[0], SCORE));
    assert_ok(shoal_enable(world, entities[0], SHIELD, false));
    assert_ok(shoal_enable(world, entities[0], SHIELD, true));
    assert_int_equal(walk(world, QUERY(world, shoal_changed(shoal_reads(SCORE))), NULL), 100);
    assert_ok(shoal_add(world, entities[99], PLAIN(POSITION)));
    assert_ok(shoal_remove(world, entities[99], POSITION));
    assert_int_equal(shoal_world_hash(world), hash);
}

typedef struct Sprite {
    uint8_t frame;
    const void *texture;
    uint32_t cached;
} Sprite;

static uint64_t hash_of_sprite(Fixture *fixture, shoal_kind kind, bool transient, uint8_t frame,
                               int junk) {
    const shoal_field fields[] = {SHOAL_FIELD(Sprite, frame, SHOAL_U8),
                                  SHOAL_FIELD(Sprite, texture, SHOAL_POINTER),
                                  SHOAL_FIELD(Sprite, cached, SHOAL_U32, .transient = true),
                                  {0}};
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){0});
    const shoal_component type =
        SHOAL_COMPONENT(world, Sprite, .kind = kind, .transient = transient, .fields = fields);
    Sprite sprite;
    memset(&sprite, junk, sizeof sprite);
    sprite.frame = frame;
    if (kind == SHOAL_RESOURCE) assert_ok(shoal_resource_set(world, SHOAL_VALUE_AT(type, &sprite)));
    if (kind != SHOAL_RESOURCE) SPAWN(world, 3, NULL, SHOAL_VALUE_AT(type, &sprite));
    return shoal_world_hash(world);
}

TEST(padding_pointers_and_transient_values_are_ignored_in_every_kind) {
    const shoal_kind kinds[] = {SHOAL_DATA, SHOAL_SHARED, SHOAL_CHUNK, SHOAL_RESOURCE};
    for (uint32_t i = 0; i < LENGTH(kinds); i++) {
        const uint64_t hash = hash_of_sprite(fixture, kinds[i], false, 1, 0x11);
        assert_int_equal(hash_of_sprite(fixture, kinds[i], false, 1, 0xEE), hash);
        assert_int_not_equal(hash_of_sprite(fixture, kinds[i], false, 2, 0x11), hash);
        assert_int_equal(hash_of_sprite(fixture, kinds[i], true, 1, 0),
                         hash_of_sprite(fixture, kinds[i], true, 2, 0));
    }
}

static uint64_t hash_registered(Fixture *fixture, bool backwards) {
    enum { TYPES = 8 };
    const shoal_kind kinds[] = {SHOAL_DATA, SHOAL_SHARED, SHOAL_CHUNK, SHOAL_RESOURCE};
    shoal_world *world = fixture_reopen(fixture, (FixtureOptions){.bare = true});
    shoal_component types[TYPES];
    for (uint32_t step = 0; step < TYPES; step++) {
        const uint32_t i = backwards ? TYPES - 1 - step : step;
        types[i] = SHOAL_COMPONENT(world, Number, .name = (char[]){(char)('a' + i), 0},
                                   .kind = kinds[i / 2], .enableable = i < 2);
    }
    const shoal_entity entity = create_entity(world, NULL, 0);
    for (uint32_t i = 0; i < 6; i++) assert_ok(shoal_add(world, entity, NUMBER(types[i], i)));
    for (uint32_t i = 6; i < TYPES; i++) assert_ok(shoal_resource_set(world, NUMBER(types[i], i)));
    assert_ok(shoal_enable(world, entity, types[0], false));
    return shoal_world_hash(world);
}

TEST(the_order_of_registration_is_ignored) {
    assert_int_equal(hash_registered(fixture, false), hash_registered(fixture, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_difference_changes_the_hash_repeatably),
        CASE(stamps_and_undone_changes_leave_no_trace),
        CASE(padding_pointers_and_transient_values_are_ignored_in_every_kind),
        CASE(the_order_of_registration_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
