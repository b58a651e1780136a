#include "types.h"

#include <string.h>

const type_info types[TYPE_COUNT] = {
    [TYPE_BYTE] = {"Byte", SHOAL_DATA, 1, 1, .weight = 8},
    [TYPE_ODD] = {"Odd", SHOAL_DATA, 7, 1, .weight = 6, .has_default = true},
    [TYPE_VECTOR] = {"Vector", SHOAL_DATA, 12, 4, .weight = 8},
    [TYPE_ALIGNED] = {"Aligned", SHOAL_DATA, 128, 128, .weight = 3, .has_default = true},
    [TYPE_WIDE] = {"Wide", SHOAL_DATA, LARGEST_VALUE, 4, .weight = 2},
    [TYPE_SWITCHED_SHORT] = {"SwitchedShort", SHOAL_DATA, 2, 2, .weight = 8, .enableable = true},
    [TYPE_SWITCHED_LONG] = {"SwitchedLong", SHOAL_DATA, 24, 8, .weight = 6, .enableable = true,
                            .has_default = true, .padding_offset = 3, .padding_size = 5},
    [TYPE_RED] = {"Red", SHOAL_TAG, .weight = 8},
    [TYPE_BLUE] = {"Blue", SHOAL_TAG, .weight = 4},
    [TYPE_SWITCHED_TAG] = {"SwitchedTag", SHOAL_TAG, .weight = 8, .enableable = true},
    [TYPE_LOOK] = {"Look", SHOAL_SHARED, 8, 4, .weight = 8, .padding_offset = 1, .padding_size = 3},
    [TYPE_TEAM] = {"Team", SHOAL_SHARED, 32, 32, .weight = 6, .has_default = true,
                   .padding_offset = 10, .padding_size = 6},
    [TYPE_BOUNDS] = {"Bounds", SHOAL_CHUNK, 20, 4, .weight = 5, .has_default = true},
    [TYPE_PREFAB] = {"prefab tag", SHOAL_TAG, .weight = 1, .hidden_tag = shoal_prefab_tag},
    [TYPE_DISABLED] = {"disabled tag", SHOAL_TAG, .weight = 1, .hidden_tag = shoal_disabled_tag},
    [TYPE_CLOCK] = {"Clock", SHOAL_RESOURCE, 5, 1, .weight = 2},
    [TYPE_SETTINGS] = {"Settings", SHOAL_RESOURCE, 256, 256, .weight = 2, .has_default = true},
};

bool type_is(type_index type, uint32_t traits) {
    return (traits >> types[type].kind & 1) || (types[type].enableable && (traits & IS_ENABLEABLE));
}

type_index random_type(dice *source, uint32_t traits) {
    enum { HEAVIEST = 8 };
    for (;;) {
        const type_index type = roll(source, TYPE_COUNT);
        if (type_is(type, traits) && roll(source, HEAVIEST) < types[type].weight) return type;
    }
}

uint16_t random_key(dice *source, type_index type) {
    if (type_is(type, IS_TAG)) return 0;
    if (!type_is(type, IS_SHARED)) return (uint16_t)roll(source, UINT16_MAX);
    /* A few values are common, so partitions meet; the rest come and go. */
    return (uint16_t)roll(source, one_in(source, 4) ? SHARED_KEYS : 3);
}

void value_write(type_index type, uint16_t key, unsigned char filler, void *value) {
    const type_info *info = &types[type];
    unsigned char *bytes = value;
    uint64_t word = key != 0 || info->has_default ? (key + 1U) * 0x9E3779B97F4A7C15U : 0;
    uint32_t at = 0;
    for (; at + sizeof word <= info->size; at += sizeof word, word *= 5)
        memcpy(bytes + at, &word, sizeof word);
    memcpy(bytes + at, &word, info->size - at);
    memset(bytes + info->padding_offset, filler, info->padding_size);
    bytes[0] = (unsigned char)key;
}

bool value_is(type_index type, uint16_t key, const void *value) {
    const type_info *info = &types[type];
    if (!value || (uintptr_t)value % info->alignment != 0) return false;
    const unsigned char *bytes = value;
    value_bytes expected;
    value_write(type, key, 0, expected.bytes);
    memcpy(expected.bytes + info->padding_offset, bytes + info->padding_offset, info->padding_size);
    return memcmp(expected.bytes, bytes, info->size) == 0;
}

shoal_component type_register(shoal_world *world, type_index type, shoal_component_desc hooks) {
    const type_info *info = &types[type];
    if (info->hidden_tag) return info->hidden_tag();

    const uint32_t tail = info->padding_offset + info->padding_size;
    const shoal_field fields[] = {{"head", 0, info->padding_offset, SHOAL_U8},
                                  {"tail", tail, info->size - tail, SHOAL_U8},
                                  {0}};
    value_bytes default_value;
    value_write(type, 0, 0, default_value.bytes);

    shoal_component_desc desc = hooks;
    desc.name = info->name;
    desc.kind = info->kind;
    desc.size = info->size;
    desc.alignment = info->alignment;
    desc.enableable = info->enableable;
    desc.fields = info->padding_size ? fields : NULL;
    desc.default_value = info->has_default ? default_value.bytes : NULL;
    return shoal_component_create(world, &desc);
}

link_value link_to(shoal_entity target) {
    return (link_value){UINT32_MAX, {target, target}};
}

shoal_component link_register(shoal_world *world, link_kind kind) {
    const shoal_field fields[] = {SHOAL_FIELD(link_value, before, SHOAL_U32),
                                  SHOAL_FIELD(link_value, targets, SHOAL_ENTITY),
                                  {0}};
    return SHOAL_COMPONENT(world, link_value, .name = kind == LINK_DATA ? "Link" : "SharedLink",
                           .kind = kind == LINK_DATA ? SHOAL_DATA : SHOAL_SHARED, .fields = fields);
}
