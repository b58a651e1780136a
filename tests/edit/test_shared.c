/* Shared components: equality, the list of values and the hooks. */
#include "support/shorthand.h"

#include <string.h>

static bool together(shoal_world *world, shoal_entity a, shoal_entity b) {
    return chunk_of(world, a).id == chunk_of(world, b).id;
}

TEST(entities_share_a_chunk_only_if_types_and_values_are_equal) {
    const shoal_entity entity = CREATE(world, NUMBER(TEAM, 1), NUMBER(LAYER, 2));
    assert_true(together(world, entity, CREATE(world, NUMBER(LAYER, 2), NUMBER(TEAM, 1))));
    assert_false(together(world, entity, CREATE(world, NUMBER(TEAM, 1), NUMBER(LAYER, 3))));
    assert_false(together(world, entity, CREATE(world, NUMBER(TEAM, 2), NUMBER(LAYER, 1))));
    const shoal_entity tagged = CREATE(world, NUMBER(TEAM, 1), NUMBER(LAYER, 2), PLAIN(RED));
    assert_false(together(world, entity, tagged));
    assert_ptr_equal(SHOAL_GET(world, Number, entity, TEAM),
                     SHOAL_GET(world, Number, tagged, TEAM));
}

typedef struct Padded {
    uint8_t small;
    uint32_t large;
} Padded;

typedef struct Nested {
    uint8_t flag;
    Padded pair[2];
} Nested;

static const shoal_field padded_fields[] = {
    SHOAL_FIELD(Padded, small, SHOAL_U8), SHOAL_FIELD(Padded, large, SHOAL_U32), {0}};
static const shoal_field nested_fields[] = {
    SHOAL_FIELD(Nested, flag, SHOAL_U8),
    SHOAL_FIELD(Nested, pair, SHOAL_STRUCT, .count = 2, .fields = padded_fields),
    {0}};

static shoal_entity create_nested(shoal_world *world, shoal_component type, int junk,
                                  uint8_t last) {
    Nested value;
    memset(&value, junk, sizeof value);
    value.flag = value.pair[0].small = 1;
    value.pair[0].large = value.pair[1].large = 2;
    value.pair[1].small = last;
    return CREATE(world, SHOAL_VALUE_AT(type, &value));
}

TEST(equality_is_by_fields_if_described_and_else_by_bytes) {
    const shoal_component described =
        SHOAL_COMPONENT(world, Nested, .kind = SHOAL_SHARED, .fields = nested_fields);
    const shoal_entity entity = create_nested(world, described, 0x11, 3);
    assert_true(together(world, entity, create_nested(world, described, 0xEE, 3)));
    assert_false(together(world, entity, create_nested(world, described, 0x11, 4)));
    const shoal_component raw = SHOAL_COMPONENT(world, Nested, .name = "Raw", .kind = SHOAL_SHARED);
    const shoal_entity bytes = create_nested(world, raw, 0x11, 3);
    assert_true(together(world, bytes, create_nested(world, raw, 0x11, 3)));
    assert_false(together(world, bytes, create_nested(world, raw, 0xEE, 3)));
}

TEST(fields_that_the_hash_ignores_still_tell_values_apart) {
    typedef struct Texture {
        const void *pixels;
        uint32_t cached;
    } Texture;
    const shoal_field fields[] = {SHOAL_FIELD(Texture, pixels, SHOAL_POINTER),
                                  SHOAL_FIELD(Texture, cached, SHOAL_U32, .transient = true),
                                  {0}};
    const shoal_component type =
        SHOAL_COMPONENT(world, Texture, .kind = SHOAL_SHARED, .fields = fields);
    CREATE(world, SHOAL_VALUE(type, Texture, world, 1));
    CREATE(world, SHOAL_VALUE(type, Texture, fixture, 1));
    CREATE(world, SHOAL_VALUE(type, Texture, fixture, 2));
    assert_int_equal(shoal_inspect_shared(world, type, NULL, 0), 3);
}

TEST(equal_bytes_in_different_types_are_different_values) {
    CREATE(world, NUMBER(TEAM, 1));
    const shoal_entity layered = CREATE(world, NUMBER(LAYER, 1));
    assert_int_equal(world_info(world).shared_value_count, 2);
    assert_ok(shoal_destroy(world, layered));
    assert_int_equal(shoal_inspect_shared(world, TEAM, NULL, 0), 1);
    assert_int_equal(shoal_inspect_shared(world, LAYER, NULL, 0), 0);
}

TEST(the_default_is_one_value_however_it_is_reached) {
    for (Number fallback = 0; fallback < 2; fallback++) {
        const shoal_component type =
            SHOAL_COMPONENT(world, Number, .name = fallback ? "One" : "Zero", .kind = SHOAL_SHARED,
                            .default_value = &fallback);
        CREATE(world, PLAIN(type));
        CREATE(world, NUMBER(type, fallback));
        assert_ok(shoal_add(world, create_entity(world, NULL, 0), PLAIN(type)));
        assert_ok(shoal_set(world, CREATE(world, NUMBER(type, 9)), PLAIN(type)));
        assert_ok(shoal_set(world, CREATE(world, NUMBER(type, 9)), NUMBER(type, fallback)));
        const shoal_entity listed = CREATE(world, NUMBER(type, 9));
        assert_ok(shoal_bulk_set(world, shoal_listed(&listed, 1), PLAIN(type)));
        assert_int_equal(shoal_inspect_shared(world, type, NULL, 0), 1);
        assert_int_equal(walk(world, QUERY_WITH(world, .filters = {PLAIN(type)}), NULL), 6);
        assert_int_equal(walk(world, QUERY_WITH(world, .filters = {NUMBER(type, fallback)}), NULL),
                         6);
    }
}

TEST(the_list_holds_exactly_the_live_values_in_query_order) {
    QUERY_WITH(world, .filters = {NUMBER(TEAM, 99)});
    const shoal_entity gone = CREATE(world, NUMBER(TEAM, 1));
    CREATE(world, NUMBER(TEAM, 7));
    SPAWN(world, 3, NULL, NUMBER(TEAM, 4));
    SPAWN(world, 2, NULL, NUMBER(TEAM, 7), PLAIN(RED));
    assert_ok(shoal_destroy(world, gone));
    shoal_shared_info values[3] = {0};
    assert_int_equal(shoal_inspect_shared(world, TEAM, values, 1), 2);
    assert_null(values[1].value);
    assert_int_equal(shoal_inspect_shared(world, TEAM, values, 3), 2);
    assert_int_equal(*(const Number *)values[0].value, 7);
    assert_int_equal(values[0].entity_count, 3);
    assert_int_equal(values[0].chunk_count, 2);
    assert_int_equal(*(const Number *)values[1].value, 4);
    assert_int_equal(values[1].chunk_count, 1);
    assert_refused(shoal_inspect_shared(world, SCORE, values, 3), SHOAL_ERROR_WRONG_KIND);
}

TEST(only_a_new_value_moves_the_entity_and_other_changes_keep_it) {
    shoal_entity entities[3];
    SPAWN(world, 3, entities, NUMBER(TEAM, 1), NUMBER(LAYER, 2));
    assert_ok(shoal_set(world, entities[0], NUMBER(TEAM, 1)));
    assert_int_equal(row_of(world, entities[0]), 0);
    assert_ok(shoal_set(world, entities[0], NUMBER(TEAM, 5)));
    assert_false(together(world, entities[0], entities[1]));
    const shoal_component types[] = {RED, POSITION, TILE, AWAKE, LAYER};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        assert_number(world, entities[0], LAYER, 2);
        assert_ok(shoal_add(world, entities[0], PLAIN(types[i])));
        assert_ok(shoal_bulk_remove(world, shoal_listed(entities, 3), types[i]));
        assert_number(world, entities[0], TEAM, 5);
        assert_number(world, entities[1], TEAM, 1);
    }
    assert_scores(world, entities, 3);
}

enum { VALUES = 300 };

typedef struct Hooks {
    uint32_t retains, releases, mismatches;
    const void *held[VALUES];
} Hooks;

static void retain(const void *value, void *context) {
    Hooks *hooks = context;
    hooks->retains++;
    hooks->mismatches += hooks->held[*(const Number *)value] != NULL;
    hooks->held[*(const Number *)value] = value;
}

static void release(const void *value, void *context) {
    Hooks *hooks = context;
    hooks->releases++;
    hooks->mismatches += hooks->held[*(const Number *)value] != value;
    hooks->held[*(const Number *)value] = NULL;
}

static shoal_component hooked_type(shoal_world *world, Hooks *hooks) {
    return SHOAL_COMPONENT(world, Number, .name = "Mesh", .kind = SHOAL_SHARED, .retain = retain,
                           .release = release, .hook_context = hooks);
}

#define assert_hooks(hooks, retained, released)                                                 \
    (assert_int_equal((hooks).retains, retained), assert_int_equal((hooks).releases, released), \
     assert_int_equal((hooks).mismatches, 0))

TEST(hooks_fire_once_for_each_distinct_value) {
    static Hooks hooks;
    const shoal_component mesh = hooked_type(world, &hooks);
    const shoal_entity alone = CREATE(world, NUMBER(mesh, 1));
    assert_ok(shoal_add(world, alone, PLAIN(POSITION)));
    assert_ok(shoal_bulk_add(world, shoal_listed(&alone, 1), PLAIN(RED)));
    assert_ok(shoal_set(world, alone, NUMBER(mesh, 1)));
    assert_hooks(hooks, 1, 0);
    assert_ok(shoal_set(world, alone, NUMBER(mesh, 2)));
    assert_hooks(hooks, 2, 1);
    SPAWN(world, 2000, NULL, NUMBER(mesh, 2));
    assert_ok(shoal_remove(world, alone, mesh));
    assert_hooks(hooks, 2, 1);
    assert_ok(shoal_bulk_destroy(world, shoal_matching(QUERY(world, shoal_reads(mesh)))));
    assert_hooks(hooks, 2, 2);
    CREATE(world, PLAIN(mesh));
    assert_ok(shoal_world_clear(world));
    assert_hooks(hooks, 3, 3);
}

TEST(values_keep_their_address_until_the_world_releases_them) {
    static Hooks hooks;
    const shoal_component mesh = hooked_type(world, &hooks);
    for (uint32_t i = 0; i < 2 * VALUES; i++) CREATE(world, NUMBER(mesh, i % VALUES));
    assert_ok(shoal_world_compact(world));
    assert_ok(shoal_world_trim(world));
    assert_hooks(hooks, VALUES, 0);
    fixture_close(fixture);
    assert_hooks(hooks, VALUES, VALUES);
}

TEST(a_filter_is_no_use_of_a_value) {
    static Hooks hooks;
    const shoal_component mesh = hooked_type(world, &hooks);
    QUERY_WITH(world, .filters = {NUMBER(mesh, 1)});
    assert_hooks(hooks, 0, 0);
    assert_ok(shoal_destroy(world, CREATE(world, NUMBER(mesh, 1))));
    assert_hooks(hooks, 1, 1);
}

TEST(registering_again_replaces_the_hooks) {
    static Hooks before, after;
    const shoal_component mesh = hooked_type(world, &before);
    assert_int_equal(hooked_type(world, &after).id, mesh.id);
    assert_ok(shoal_destroy(world, CREATE(world, NUMBER(mesh, 1))));
    assert_hooks(before, 0, 0);
    assert_hooks(after, 1, 1);
}

static void call_the_world(const void *value, void *context) {
    (void)value;
    shoal_create(context, NULL, 0);
}

TEST(a_hook_that_calls_the_world_is_refused) {
    const shoal_component type =
        SHOAL_COMPONENT(world, Number, .kind = SHOAL_SHARED, .retain = call_the_world,
                        .release = call_the_world, .hook_context = world);
    const shoal_entity entity = CREATE(world, PLAIN(type));
    assert_reported(SHOAL_ERROR_BUSY);
    assert_ok(shoal_destroy(world, entity));
    assert_reported(SHOAL_ERROR_BUSY);
    assert_int_equal(world_info(world).entity_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(entities_share_a_chunk_only_if_types_and_values_are_equal),
        CASE(equality_is_by_fields_if_described_and_else_by_bytes),
        CASE(fields_that_the_hash_ignores_still_tell_values_apart),
        CASE(equal_bytes_in_different_types_are_different_values),
        CASE(the_default_is_one_value_however_it_is_reached),
        CASE(the_list_holds_exactly_the_live_values_in_query_order),
        CASE(only_a_new_value_moves_the_entity_and_other_changes_keep_it),
        CASE(hooks_fire_once_for_each_distinct_value),
        CASE(values_keep_their_address_until_the_world_releases_them),
        CASE(a_filter_is_no_use_of_a_value),
        CASE(registering_again_replaces_the_hooks),
        CASE(a_hook_that_calls_the_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
