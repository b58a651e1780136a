/* Types whose layout changed since the save. Each change is tried as every kind of component. */
#include "saves.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define FIELDS(...) ((const shoal_field[]){__VA_ARGS__, {0}})
#define LAYOUT(Type, ...) \
    { .size = sizeof(Type), .alignment = _Alignof(Type), .fields = FIELDS(__VA_ARGS__) }

typedef struct Change {
    shoal_component_desc from, to; /* Named "Thing" by default. */
    const void *value;
    const void *expected; /* Null if the load is to be refused. */
    const char *mention;
    shoal_load_desc options;
    bool exact;
} Change;

static shoal_component open_with(Fixture *fixture, shoal_component_desc desc, shoal_kind kind) {
    desc.name = desc.name ? desc.name : "Thing";
    desc.kind = kind;
    return shoal_component_create(fixture_reopen(fixture, (FixtureOptions){0}), &desc);
}

static const void *value_in(shoal_world *world, shoal_entity entity, shoal_component type) {
    const shoal_component_desc *desc = shoal_inspect_component(world, type);
    uint32_t count;
    switch (desc->kind) {
    case SHOAL_RESOURCE: return shoal_resource_get(world, type, desc->size);
    case SHOAL_MESSAGE: return waiting_messages(world, type, &count);
    case SHOAL_BUFFER: return shoal_get_buffer(world, entity, type, &count, desc->size);
    default: return shoal_get(world, entity, type, desc->size);
    }
}

static void check_as(Fixture *fixture, const Change *change, shoal_kind kind, bool scene) {
    const shoal_value value = {open_with(fixture, change->from, kind), change->from.size,
                               change->value};
    shoal_world *world = fixture->world;
    shoal_entity entity = CREATE(world, PLAIN(SCORE));
    assert_ok(kind == SHOAL_RESOURCE  ? shoal_resource_set(world, value)
              : kind == SHOAL_MESSAGE ? shoal_send(world, value)
                                      : shoal_add(world, entity, value));
    const shoal_load_desc *save =
        scene ? scene_of(world, shoal_subtree(entity)) : snapshot_of(world);
    shoal_load_desc desc = change->options;
    desc.bytes = save->bytes;
    desc.size = save->size;
    const shoal_component type = open_with(fixture, change->to, kind);
    world = fixture->world;
    const shoal_load_desc *before = snapshot_of(world);
    shoal_load_result result;
    const shoal_status status =
        (scene ? shoal_scene_load : shoal_snapshot_load)(world, &desc, &result);
    if (!change->expected) {
        assert_fails(status, SHOAL_ERROR_MIGRATION);
        assert_mentions("Thing");
        if (change->mention) assert_mentions(change->mention);
        assert_saves_as(world, before);
        return;
    }
    assert_reported(SHOAL_OK);
    assert_int_equal(result.exact, change->exact);
    assert_int_equal(result.migrated_types, !change->exact);
    if (scene) entity = member(world, result.instance, 0);
    const void *found = value_in(world, entity, type);
    assert_non_null(found);
    if (kind == SHOAL_BUFFER) {
        /* A buffer's default is to be empty. */
        uint32_t count;
        shoal_get_buffer(world, entity, type, &count, change->to.size);
        assert_int_equal(count, !change->to.transient);
        if (!count) return;
    }
    assert_memory_equal(found, change->expected, change->to.size);
}

static void check(Fixture *fixture, Change change) {
    for (shoal_kind kind = SHOAL_DATA; kind <= SHOAL_MESSAGE; kind++) {
        if (kind == SHOAL_TAG) continue;
        check_as(fixture, &change, kind, false);
        if (kind != SHOAL_RESOURCE && kind != SHOAL_MESSAGE) check_as(fixture, &change, kind, true);
    }
}

typedef struct Pair {
    int32_t a, b;
} Pair;

typedef struct Triple {
    int32_t c, b, a;
} Triple;

#define INTEGER(Type, ...) SHOAL_FIELD(Type, __VA_ARGS__, SHOAL_I32)
static const shoal_field pair_fields[] = {INTEGER(Pair, a), INTEGER(Pair, b), {0}};
static const shoal_field triple_fields[] = {
    INTEGER(Triple, c), INTEGER(Triple, b), INTEGER(Triple, a), {0}};
static const shoal_component_desc pair = {.size = sizeof(Pair), .fields = pair_fields};
static const shoal_component_desc triple = {
    .size = sizeof(Triple), .fields = triple_fields, .default_value = &(const Triple){7, 8, 9}};

TEST(added_fields_take_their_default_and_removed_ones_are_dropped) {
    check(fixture, (Change){pair, triple, &(Pair){1, 2}, .expected = &(Triple){7, 2, 1}});
    check(fixture, (Change){triple, pair, &(Triple){3, 2, 1}, .expected = &(Pair){1, 2}});
}

TEST(fields_of_one_size_that_swap_places_follow_their_names) {
    const shoal_component_desc swapped =
        LAYOUT(Pair, {"b", 0, 4, .kind = SHOAL_I32}, {"a", 4, 4, .kind = SHOAL_I32});
    check(fixture, (Change){pair, swapped, &(Pair){1, 2}, .expected = &(Pair){2, 1}});
}

TEST(a_field_is_found_by_a_whole_former_name_after_its_own) {
    const shoal_component_desc renamed =
        LAYOUT(Triple, {"x", 0, 4, SHOAL_I32, .former_names = "first, b"},
               {"y", 4, 4, SHOAL_I32, .former_names = "ab,ba"},
               {"a", 8, 4, SHOAL_I32, .former_names = "b"});
    check(fixture, (Change){pair, renamed, &(Pair){1, 2}, .expected = &(Triple){2, 0, 1}});
}

TEST(a_type_is_found_by_a_former_name) {
    Change change = {pair, triple, &(Pair){1, 2}, .expected = &(Triple){7, 2, 1}};
    change.to.name = "Object";
    change.to.former_names = "Item,Thing";
    check(fixture, change);
    change.to.former_names = "Things,Thin";
    change.expected = NULL;
    check(fixture, change);
}

TEST(nested_structs_and_arrays_migrate_by_element) {
    typedef struct Old {
        Pair parts[2];
        int16_t numbers[4];
    } Old;
    typedef struct New {
        int32_t numbers[2];
        Triple parts[3];
    } New;
    Change change = {
        LAYOUT(Old, SHOAL_FIELD(Old, parts, SHOAL_STRUCT, .count = 2, .fields = pair_fields),
               SHOAL_FIELD(Old, numbers, SHOAL_I16)),
        LAYOUT(New, INTEGER(New, numbers),
               SHOAL_FIELD(New, parts, SHOAL_STRUCT, .count = 3, .fields = triple_fields)),
        &(Old){{{1, 2}, {3, 4}}, {-5, 6, 0, 0}},
        .expected = &(New){{-5, 6}, {{0, 2, 1}, {8, 4, 3}, {9, 9, 9}}}};
    change.to.default_value = &(New){.parts = {{0}, {8, 8, 8}, {9, 9, 9}}};
    check(fixture, change);
}

TEST(an_array_loses_only_elements_that_are_zero) {
    typedef struct Two {
        Pair parts[2];
    } Two;
    Change numbers = {LAYOUT(Pair, {"parts", 0, sizeof(Pair), SHOAL_I32}),
                      LAYOUT(int32_t, {"parts", 0, 4, SHOAL_I32}), &(Pair){1, 2},
                      .mention = "parts"};
    check(fixture, numbers);
    Change structs = {
        LAYOUT(Two, SHOAL_FIELD(Two, parts, SHOAL_STRUCT, .count = 2, .fields = pair_fields)),
        LAYOUT(Pair, {"parts", 0, sizeof(Pair), SHOAL_STRUCT, .fields = pair_fields}),
        &(Two){{{1, 2}, {0, 4}}}, .mention = "parts"};
    check(fixture, structs);
    structs.value = &(Two){{{1, 2}}};
    structs.expected = &(Pair){1, 2};
    check(fixture, structs);
}

typedef struct Single {
    shoal_field_kind kind;
    uint32_t size;
    const void *value;
} Single;

#define AS(kind, Type, value)                 \
    {                                         \
        SHOAL_##kind, sizeof(Type), &(Type) { \
            value                             \
        }                                     \
    }
#define NO(kind, Type) \
    { SHOAL_##kind, sizeof(Type), NULL }

static void check_singles(Fixture *fixture, const Single (*cases)[2], uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Single from = cases[i][0], to = cases[i][1];
        check(fixture,
              (Change){{.size = from.size,
                        .fields = FIELDS({"amount", 0, from.size, .kind = from.kind})},
                       {.size = to.size, .fields = FIELDS({"amount", 0, to.size, .kind = to.kind})},
                       from.value,
                       to.value,
                       .mention = "amount"});
    }
}

TEST(numbers_are_converted_when_they_fit) {
    const Single cases[][2] = {
        {AS(I8, int8_t, -128), AS(I64, int64_t, -128)},
        {AS(U8, uint8_t, 255), AS(I16, int16_t, 255)},
        {AS(I32, int32_t, -128), AS(I8, int8_t, -128)},
        {AS(I64, int64_t, UINT32_MAX), AS(U32, uint32_t, UINT32_MAX)},
        {AS(U64, uint64_t, INT64_MAX), AS(I64, int64_t, INT64_MAX)},
        {AS(I32, int32_t, -3), AS(F32, float, -3)},
        {AS(F32, float, 0.1F), AS(F64, double, 0.1F)},
        {AS(F64, double, 0.1), AS(F32, float, 0.1F)},
        {AS(F64, double, INFINITY), AS(F32, float, INFINITY)},
        {AS(F64, double, -0x1p63), AS(I64, int64_t, INT64_MIN)},
        {AS(F32, float, 0x1p63F), AS(U64, uint64_t, 1ULL << 63)},
        {AS(BOOL, bool, true), AS(U16, uint16_t, 1)},
    };
    check_singles(fixture, cases, LENGTH(cases));
}

TEST(a_value_that_does_not_fit_is_an_error_that_names_it) {
    const Single cases[][2] = {
        {AS(I32, int32_t, 128), NO(I8, int8_t)},
        {AS(I32, int32_t, -129), NO(I8, int8_t)},
        {AS(I8, int8_t, -1), NO(U64, uint64_t)},
        {AS(U32, uint32_t, 65536), NO(U16, uint16_t)},
        {AS(U64, uint64_t, 1ULL << 63), NO(I64, int64_t)},
        {AS(F32, float, 1.5F), NO(I32, int32_t)},
        {AS(F32, float, NAN), NO(I32, int32_t)},
        {AS(F64, double, 0x1p63), NO(I64, int64_t)},
        {AS(F64, double, 0x1p64), NO(U64, uint64_t)},
        {AS(F64, double, DBL_MAX), NO(F32, float)},
        {AS(U8, uint8_t, 2), NO(BOOL, bool)},
        {AS(U64, uint64_t, 1), NO(ENTITY, shoal_entity)},
    };
    check_singles(fixture, cases, LENGTH(cases));
}

TEST(text_moves_to_any_array_that_holds_it) {
    const Single cases[][2] = {
        {{SHOAL_CHAR, 4, "cod"}, {SHOAL_CHAR, 8, (char[8]){"cod"}}},
        {{SHOAL_CHAR, 8, (char[8]){"cod"}}, {SHOAL_CHAR, 4, "cod"}},
        {{SHOAL_CHAR, 8, "herring"}, {SHOAL_CHAR, 4, NULL}},
    };
    check_singles(fixture, cases, LENGTH(cases));
}

TEST(an_enum_follows_the_names_of_its_constants) {
    const shoal_constant before[] = {{"idle", 0}, {"run", 1}, {"swim", 2}, {0}};
    const shoal_constant after[] = {{"idle", 0}, {"walk", 1}, {"run", 2}, {0}};
    Change change = {LAYOUT(int32_t, {"gait", 0, 4, SHOAL_ENUM, .constants = before}),
                     LAYOUT(int32_t, {"gait", 0, 4, SHOAL_ENUM, .constants = after}), &(int32_t){1},
                     &(int32_t){2}, .mention = "gait"};
    check(fixture, change);
    change.value = &(int32_t){2};
    change.expected = NULL;
    check(fixture, change);
}

static bool add_up(void *to, const void *from, const shoal_component_desc *saved, void *context) {
    assert_string_equal(saved->name, "Thing");
    assert_int_equal(saved->size, sizeof(Pair));
    const Pair *old = from;
    ((Triple *)to)->b += old->a + old->b;
    return *(bool *)context;
}

TEST(a_changed_type_without_fields_needs_a_converter_which_may_refuse) {
    bool accept = true;
    const shoal_converter converter = {"Thing", .convert = add_up, .context = &accept};
    Change change = {{.size = sizeof(Pair)}, triple, .value = &(Pair){1, 2}};
    check(fixture, change);
    change.options = (shoal_load_desc){.converters = &converter, .converter_count = 1};
    change.expected = &(Triple){7, 11, 9};
    check(fixture, change);
    change.from = pair;
    check(fixture, change);
    accept = false;
    change.expected = NULL;
    check(fixture, change);
}

TEST(a_scene_cannot_remap_entity_fields_that_only_one_side_describes) {
    const shoal_component_desc bytes = {.size = sizeof(Link), .alignment = _Alignof(Link)};
    const shoal_component_desc described =
        LAYOUT(Link, SHOAL_FIELD(Link, to, SHOAL_ENTITY), SHOAL_FIELD(Link, art, SHOAL_U64));
    const Link link = {0};
    check_as(fixture, &(Change){bytes, described, &link, .mention = "one side"}, SHOAL_DATA, true);
    check_as(fixture, &(Change){described, bytes, &link, .mention = "one side"}, SHOAL_DATA, true);
}

TEST(transient_values_load_as_the_default) {
    Change change = {triple, triple, &(Triple){1, 2, 3}, &(Triple){7, 8, 9}, .exact = true};
    change.from.transient = change.to.transient = true;
    check(fixture, change);
    change.from.transient = change.to.transient = false;
    change.from.fields = change.to.fields =
        FIELDS(INTEGER(Triple, c), SHOAL_FIELD(Triple, b, SHOAL_I32, .transient = true),
               INTEGER(Triple, a));
    change.expected = &(Triple){1, 8, 3};
    check(fixture, change);
    change.to = triple;
    change.exact = false;
    check(fixture, change);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVE_CASE(added_fields_take_their_default_and_removed_ones_are_dropped),
        SAVE_CASE(fields_of_one_size_that_swap_places_follow_their_names),
        SAVE_CASE(a_field_is_found_by_a_whole_former_name_after_its_own),
        SAVE_CASE(a_type_is_found_by_a_former_name),
        SAVE_CASE(nested_structs_and_arrays_migrate_by_element),
        CASE(an_array_loses_only_elements_that_are_zero),
        SAVE_CASE(numbers_are_converted_when_they_fit),
        SAVE_CASE(a_value_that_does_not_fit_is_an_error_that_names_it),
        SAVE_CASE(text_moves_to_any_array_that_holds_it),
        SAVE_CASE(an_enum_follows_the_names_of_its_constants),
        SAVE_CASE(a_changed_type_without_fields_needs_a_converter_which_may_refuse),
        SAVE_CASE(a_scene_cannot_remap_entity_fields_that_only_one_side_describes),
        SAVE_CASE(transient_values_load_as_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
