/* Registering types and describing their fields. */
#include "support/shorthand.h"

#include <stdio.h>
#include <string.h>

typedef struct Body {
    Position at;
    float weights[4];
    int32_t mood;
    shoal_entity target;
} Body;

static const shoal_field position_fields[] = {SHOAL_FIELD(Position, x, SHOAL_F32),
                                              SHOAL_FIELD(Position, y, SHOAL_F32),
                                              SHOAL_FIELD(Position, z, SHOAL_F32),
                                              {0}};

#define DESC(...) (&(shoal_component_desc){__VA_ARGS__})

TEST(ids_follow_registration_and_names_find_them) {
    const uint32_t count = world_info(world).component_count;
    assert_int_equal(shoal_component_find(world, "Green").id, 0);
    assert_int_equal(shoal_tag_create(world, "Green").id, count + 1);
    assert_int_equal(shoal_tag_create(world, "green").id, count + 2);
    assert_int_equal(shoal_component_find(world, "Green").id, count + 1);
    assert_int_equal(shoal_component_find(world, "Position").id, POSITION.id);
    assert_int_equal(shoal_inspect_component(world, shoal_prefab_tag())->kind, SHOAL_TAG);
    assert_int_equal(shoal_inspect_component(world, shoal_disabled_tag())->kind, SHOAL_TAG);
}

TEST(names_and_alignment_have_defaults) {
    const uint32_t sizes[][2] = {{1, 1}, {6, 2}, {12, 4}, {24, 8}, {64, 16}};
    for (uint32_t i = 0; i < LENGTH(sizes); i++) {
        const char name[] = {(char)('a' + i), 0};
        const shoal_component_desc *desc = shoal_inspect_component(
            world, shoal_component_create(world, DESC(name, .size = sizes[i][0])));
        assert_string_equal(desc->type_name, name);
        assert_int_equal(desc->alignment, sizes[i][1]);
    }
    assert_string_equal(shoal_inspect_component(world, POSITION)->name, "Position");
}

TEST(names_fields_and_defaults_are_copied) {
    struct {
        char name[8], field[8], constant[8];
        shoal_constant constants[2];
        shoal_field inner[4], fields[5];
        Body fallback;
    } given = {"Body",
               "mood",
               "calm",
               {{given.constant, 3}},
               .fields = {SHOAL_FIELD(Body, at, SHOAL_STRUCT, .fields = given.inner),
                          SHOAL_FIELD(Body, weights, SHOAL_F32),
                          SHOAL_FIELD(Body, mood, SHOAL_ENUM, .constants = given.constants),
                          SHOAL_FIELD(Body, target, SHOAL_ENTITY)},
               {.mood = 3}};
    memcpy(given.inner, position_fields, sizeof position_fields);
    given.fields[2].name = given.field;
    const shoal_component body = SHOAL_COMPONENT(
        world, Body, .name = given.name, .fields = given.fields, .default_value = &given.fallback);
    memset(&given, 'x', sizeof given);

    const shoal_component_desc *desc = shoal_inspect_component(world, body);
    assert_string_equal(desc->name, "Body");
    assert_string_equal(desc->fields[0].fields[2].name, "z");
    assert_int_equal(desc->fields[0].count, 1);
    assert_int_equal(desc->fields[1].count, 4);
    assert_string_equal(desc->fields[2].name, "mood");
    assert_string_equal(desc->fields[2].constants[0].name, "calm");
    assert_null(desc->fields[4].name);
    assert_int_equal(SHOAL_GET(world, Body, CREATE(world, PLAIN(body)), body)->mood, 3);
    assert_int_equal(shoal_component_create(world, desc).id, body.id);
}

TEST(a_name_registers_again_only_with_the_same_layout) {
    const shoal_component_desc first = {"Spot", .size = 12, .fields = position_fields};
    const shoal_component spot = shoal_component_create(world, &first);
    shoal_field fields[3][4];
    shoal_component_desc changed[8];
    for (uint32_t i = 0; i < LENGTH(changed); i++) changed[i] = first;
    for (uint32_t i = 0; i < LENGTH(fields); i++)
        changed[i].fields = memcpy(fields[i], position_fields, sizeof position_fields);
    assert_int_equal(shoal_component_create(world, &changed[0]).id, spot.id);
    fields[0][1].name = "height";
    fields[1][1].kind = SHOAL_I32;
    fields[2][1].size = 8;
    fields[2][2] = (shoal_field){0};
    changed[3].size = 16;
    changed[4].alignment = 2;
    changed[5].kind = SHOAL_SHARED;
    changed[6].enableable = true;
    changed[7].fields = NULL;
    for (uint32_t i = 0; i < LENGTH(changed); i++) {
        assert_refused(shoal_component_create(world, &changed[i]).id, SHOAL_ERROR_LAYOUT_CHANGED);
        assert_mentions("Spot");
    }
    assert_int_equal(shoal_component_create(world, &first).id, spot.id);
}

TEST(descriptors_that_make_no_sense_are_refused) {
    const shoal_component_desc *bad[] = {
        NULL,
        DESC(.size = 4),
        DESC("", .size = 4),
        DESC("Bad", .size = 0),
        DESC("Bad", .size = 0, .kind = SHOAL_SHARED),
        DESC("Bad", .size = 4, .kind = SHOAL_TAG),
        DESC("Bad", .size = 4, .kind = (shoal_kind)99),
        DESC("Bad", .size = 12, .alignment = 3),
        DESC("Bad", .size = 12, .alignment = 8),
    };
    const uint32_t count = world_info(world).component_count;
    for (uint32_t i = 0; i < LENGTH(bad); i++)
        assert_refused(shoal_component_create(world, bad[i]).id, SHOAL_ERROR_INVALID_ARGUMENT);
    for (shoal_kind kind = SHOAL_SHARED; kind <= SHOAL_RESOURCE; kind++)
        assert_refused(SHOAL_COMPONENT(world, Number, .kind = kind, .enableable = true).id,
                       SHOAL_ERROR_WRONG_KIND);
    assert_refused(shoal_tag_create(world, NULL).id, SHOAL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(world_info(world).component_count, count);
}

TEST(fields_that_do_not_fit_are_refused_by_name) {
    const shoal_field bad[][3] = {
        {{"culprit", 8, 4, SHOAL_U32}},
        {{"culprit", UINT32_MAX - 1, 4, SHOAL_U32}},
        {{"culprit", 0, 4, SHOAL_F64}},
        {{"culprit", 0, 8, SHOAL_U32, .count = 3}},
        {{"culprit", 0, 4}},
        {{"culprit", 0, 4, (shoal_field_kind)99}},
        {{"culprit", 0, 8, SHOAL_STRUCT}},
        {{"culprit", 0, 4, SHOAL_U32}, {"culprit", 4, 4, SHOAL_U32}},
        {{"outer", 0, 4, SHOAL_STRUCT,
          .fields = (shoal_field[]){{"culprit", 4, 4, SHOAL_U32}, {0}}}},
    };
    for (uint32_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(SHOAL_COMPONENT(world, uint64_t, .fields = bad[i]).id,
                       SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions("culprit");
    }
}

TEST(fields_nest_up_to_the_limit) {
    shoal_field levels[SHOAL_MAX_FIELD_DEPTH + 1][2] = {{{"leaf", 0, 4, SHOAL_I32}}};
    for (uint32_t i = 1; i < LENGTH(levels); i++)
        levels[i][0] = (shoal_field){"inner", 0, 4, SHOAL_STRUCT, .fields = levels[i - 1]};
    assert_refused(SHOAL_COMPONENT(world, Number, .fields = levels[SHOAL_MAX_FIELD_DEPTH]).id,
                   SHOAL_ERROR_LIMIT);
    assert_true(SHOAL_COMPONENT(world, Number, .fields = levels[SHOAL_MAX_FIELD_DEPTH - 1]).id);
    levels[1][0].fields = levels[1];
    assert_refused(SHOAL_COMPONENT(world, float, .fields = levels[1]).id, SHOAL_ERROR_LIMIT);
}

TEST(size_and_alignment_have_limits) {
    assert_refused(
        shoal_component_create(world, DESC("Big", .size = SHOAL_MAX_COMPONENT_SIZE + 1)).id,
        SHOAL_ERROR_LIMIT);
    assert_refused(shoal_component_create(world, DESC("Wide", .size = 512, .alignment = 512)).id,
                   SHOAL_ERROR_LIMIT);
}

TEST(types_register_up_to_the_limit) {
    const shoal_component_desc *early = shoal_inspect_component(world, POSITION);
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 1));
    shoal_component last = {0};
    for (uint32_t i = world_info(world).component_count; i < SHOAL_MAX_TYPES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%u", i);
        last = SHOAL_COMPONENT(world, Number, .name = name);
    }
    assert_int_equal(last.id, SHOAL_MAX_TYPES);
    assert_refused(shoal_tag_create(world, "Extra").id, SHOAL_ERROR_LIMIT);
    assert_int_equal(shoal_tag_create(world, "Red").id, RED.id);
    assert_ptr_equal(shoal_inspect_component(world, POSITION), early);
    assert_null(SHOAL_GET(world, Number, entity, last));
    assert_ok(shoal_add(world, entity, NUMBER(last, 2)));
    assert_number(world, entity, last, 2);
    assert_int_equal(walk(world, QUERY(world, shoal_reads(last)), NULL), 1);
}

TEST(a_member_left_out_of_the_fields_is_refused) {
    const shoal_field *all = position_fields;
    const struct {
        shoal_field fields[3];
        const char *gap;
    } cases[] = {{{all[1], all[2]}, "4 bytes before 'y'"},
                 {{all[2], all[0]}, "4 bytes after 'x'"},
                 {{all[0]}, "8 bytes after 'x'"},
                 {{{"at", 0, sizeof(Position), SHOAL_STRUCT, .fields = all + 2}}, "before 'z'"}};
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        const shoal_component_desc *desc =
            DESC("Part", .size = sizeof(Position), .fields = cases[i].fields);
        assert_refused(shoal_component_create(world, desc).id, SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions(cases[i].gap);
        assert_refused(shoal_handler_create(world, desc, &(shoal_system_desc){0}).id,
                       SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions(cases[i].gap);
    }
    assert_int_equal(shoal_component_find(world, "Part").id, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(ids_follow_registration_and_names_find_them),
        CASE(names_and_alignment_have_defaults),
        CASE(names_fields_and_defaults_are_copied),
        CASE(a_name_registers_again_only_with_the_same_layout),
        CASE(descriptors_that_make_no_sense_are_refused),
        CASE(fields_that_do_not_fit_are_refused_by_name),
        CASE(a_member_left_out_of_the_fields_is_refused),
        CASE(fields_nest_up_to_the_limit),
        CASE(size_and_alignment_have_limits),
        CASE(types_register_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
