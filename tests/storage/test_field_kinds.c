/* A field's kind comes from its member's type, and a stated one is checked against that. */
#include "support/shorthand.h"

#define FIELDS(...) ((const shoal_field[]){__VA_ARGS__, {0}})

typedef enum Mood { CALM, ANGRY } Mood;

typedef struct Members {
    double f64;
    int64_t i64;
    uint64_t u64;
    shoal_blob blob;
    shoal_entity friends[2];
    const char *label;
    float *home;
    float f32, vector[3], matrix[4][4];
    Position at;
    Mood mood;
    int32_t i32;
    uint32_t u32;
    int16_t i16;
    uint16_t u16;
    int8_t i8;
    uint8_t bytes[8];
    char name[6];
    bool flag;
} Members;

static const shoal_constant moods[] = {{"CALM", CALM}, {"ANGRY", ANGRY}, {0}};
static const shoal_field position_fields[] = {
    SHOAL_FIELD(Position, x), SHOAL_FIELD(Position, y), SHOAL_FIELD(Position, z), {0}};

/* Registers a type of that field alone. */
static shoal_component register_alone(shoal_world *world, shoal_field field) {
    field.offset = 0;
    return shoal_component_create(
        world, &(shoal_component_desc){field.name, .size = field.size, .fields = FIELDS(field)});
}

TEST(the_kind_and_count_follow_from_the_member) {
    static const struct {
        shoal_field field;
        shoal_field_kind kind;
        uint32_t count;
    } cases[] = {{SHOAL_FIELD(Members, f64), SHOAL_F64, 1},
                 {SHOAL_FIELD(Members, i64), SHOAL_I64, 1},
                 {SHOAL_FIELD(Members, u64), SHOAL_U64, 1},
                 {SHOAL_FIELD(Members, blob), SHOAL_BLOB, 1},
                 {SHOAL_FIELD(Members, friends), SHOAL_ENTITY, 2},
                 {SHOAL_FIELD(Members, label, .transient = true), SHOAL_POINTER, 1},
                 {SHOAL_FIELD(Members, f32), SHOAL_F32, 1},
                 {SHOAL_FIELD(Members, vector), SHOAL_F32, 3},
                 {SHOAL_FIELD(Members, matrix), SHOAL_F32, 16},
                 {SHOAL_FIELD(Members, at, .fields = position_fields), SHOAL_STRUCT, 1},
                 {SHOAL_FIELD(Members, at.y), SHOAL_F32, 1},
                 {SHOAL_FIELD(Members, mood, .constants = moods), SHOAL_ENUM, 1},
                 {SHOAL_FIELD(Members, i32), SHOAL_I32, 1},
                 {SHOAL_FIELD(Members, u32), SHOAL_U32, 1},
                 {SHOAL_FIELD(Members, i16), SHOAL_I16, 1},
                 {SHOAL_FIELD(Members, u16), SHOAL_U16, 1},
                 {SHOAL_FIELD(Members, i8), SHOAL_I8, 1},
                 {SHOAL_FIELD(Members, bytes), SHOAL_U8, 8},
                 {SHOAL_FIELD(Members, name), SHOAL_CHAR, 6},
                 {SHOAL_FIELD(Members, flag), SHOAL_BOOL, 1}};
    for (uint32_t i = 0; i < LENGTH(cases); i++) {
        const shoal_field *field =
            shoal_inspect_component(world, register_alone(world, cases[i].field))->fields;
        assert_int_equal(field->kind, cases[i].kind);
        assert_int_equal(field->count, cases[i].count);
    }
}

TEST(the_short_and_the_stated_form_are_one_layout) {
    const shoal_component first = register_alone(world, (shoal_field)SHOAL_FIELD(Members, vector));
    assert_true(first.id);
    assert_int_equal(register_alone(world, (shoal_field)SHOAL_FIELD(Members, vector, SHOAL_F32)).id,
                     first.id);
}

TEST(a_member_whose_type_tells_nothing_needs_a_kind) {
    const shoal_field untold[] = {SHOAL_FIELD(Members, home), SHOAL_FIELD(Members, at)};
    for (uint32_t i = 0; i < LENGTH(untold); i++) {
        assert_refused(register_alone(world, untold[i]).id, SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions("needs a kind");
    }
}

TEST(a_kind_that_cannot_be_right_is_refused) {
    const shoal_field wrong[] = {
        SHOAL_FIELD(Members, i32, SHOAL_F32),      SHOAL_FIELD(Members, f64, SHOAL_F32),
        SHOAL_FIELD(Members, f32, SHOAL_U32),      SHOAL_FIELD(Members, matrix, SHOAL_F64),
        SHOAL_FIELD(Members, i64, SHOAL_I32),      SHOAL_FIELD(Members, blob, SHOAL_ENTITY),
        SHOAL_FIELD(Members, friends, SHOAL_BLOB), SHOAL_FIELD(Members, f32, SHOAL_ENUM)};
    for (uint32_t i = 0; i < LENGTH(wrong); i++) {
        assert_refused(register_alone(world, wrong[i]).id, SHOAL_ERROR_INVALID_ARGUMENT);
        assert_mentions(wrong[i].name);
        assert_mentions("its C type is not");
    }
}

TEST(a_kind_that_may_be_meant_is_kept) {
    const shoal_field meant[] = {
        SHOAL_FIELD(Members, f64, SHOAL_U8),
        SHOAL_FIELD(Members, bytes, SHOAL_F32),
        SHOAL_FIELD(Members, u64, SHOAL_ENTITY),
        SHOAL_FIELD(Members, friends, SHOAL_U64),
        SHOAL_FIELD(Members, i64, SHOAL_I32, 2),
        SHOAL_FIELD(Members, u32, SHOAL_U16),
        SHOAL_FIELD(Members, i32, SHOAL_U32),
        SHOAL_FIELD(Members, mood, SHOAL_I32),
        SHOAL_FIELD(Members, name, SHOAL_I8),
        SHOAL_FIELD(Members, at, SHOAL_F32),
        SHOAL_FIELD(Members, home, SHOAL_POINTER, .transient = true, ),
        SHOAL_FIELD(Members, vector, SHOAL_STRUCT, .fields = position_fields)};
    for (uint32_t i = 0; i < LENGTH(meant); i++)
        assert_int_equal(
            shoal_inspect_component(world, register_alone(world, meant[i]))->fields->kind,
            meant[i].kind);
}

#define HEIGHT at.y

TEST(a_member_that_is_a_macro_keeps_its_spelling) {
    const shoal_field field = SHOAL_FIELD(Members, HEIGHT, SHOAL_F32);
    assert_string_equal(field.name, "HEIGHT");
    assert_int_equal(field.offset, offsetof(Members, at.y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_kind_and_count_follow_from_the_member),
        CASE(the_short_and_the_stated_form_are_one_layout),
        CASE(a_member_whose_type_tells_nothing_needs_a_kind),
        CASE(a_kind_that_cannot_be_right_is_refused),
        CASE(a_kind_that_may_be_meant_is_kept),
        CASE(a_member_that_is_a_macro_keeps_its_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
