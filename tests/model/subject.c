#include "subject.h"

static void hand_over(holdings *held, const void *value, const void *before, const void *after) {
    const uint16_t key = *(const unsigned char *)value;
    if (key < SHARED_KEYS && value_is(held->type, key, value) && held->values[key] == before)
        held->values[key] = after;
    else
        held->wrong_calls++;
}

static void retain(const void *value, void *context) {
    hand_over(context, value, NULL, value);
}

static void release(const void *value, void *context) {
    hand_over(context, value, value, NULL);
}

static shoal_component_desc hooks_of(subject *side, type_index type) {
    if (types[type].owns) return owners_describe(&side->owned, type != TYPE_DEED);
    if (!type_is(type, IS_SHARED)) return (shoal_component_desc){0};
    return (shoal_component_desc){
        .retain = retain, .release = release, .hook_context = &side->held[type]};
}

void subject_open(subject *side, shoal_world_desc desc) {
    side->world = fixture_open(&side->fixture, (FixtureOptions){.world = desc, .bare = true});
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        side->held[type] = (holdings){type};
        side->components[type] = type_register(side->world, type, hooks_of(side, type));
    }
    for (link_kind kind = 0; kind < LINK_KINDS; kind++)
        side->links[kind] = link_register(side->world, kind);
    assert_logged(&side->fixture.errors, SHOAL_OK);
}

void subject_close(subject *side) {
    fixture_close(&side->fixture);
    assert_int_equal(side->owned.wrong_calls, 0);
    assert_int_equal(side->owned.alive, 0);
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        assert_int_equal(side->held[type].wrong_calls, 0);
        for (uint32_t key = 0; key < SHARED_KEYS; key++) assert_null(side->held[type].values[key]);
    }
}

const void *subject_value(const subject *side, shoal_entity handle, type_index type,
                          uint32_t *count) {
    const shoal_component component = side->components[type];
    if (type_is(type, IS_BUFFER))
        return shoal_get_buffer(side->world, handle, component, count, types[type].size);
    *count = 1;
    return shoal_get(side->world, handle, component, types[type].size);
}
