#include "types.h"

#include <string.h>

#define OWNING                                                                                   \
    sizeof(owned_value), _Alignof(owned_value), .owns = true,                                    \
                                                .padding_offset = offsetof(owned_value, ticket), \
                                                .padding_size = sizeof(uint64_t)

const type_info types[TYPE_COUNT] = {
    [TYPE_BYTE] = {"Byte", SHOAL_DATA, 1, 1, .weight = 8},
    [TYPE_ODD] = {"Odd", SHOAL_DATA, 7, 1, .weight = 6, .has_default = true},
    [TYPE_VECTOR] = {"Vector", SHOAL_DATA, 12, 4, .weight = 8},
    [TYPE_ALIGNED] = {"Aligned", SHOAL_DATA, 128, 128, .weight = 3, .has_default = true},
    [TYPE_WIDE] = {"Wide", SHOAL_DATA, LARGEST_VALUE, 4, .weight = 2},
    [TYPE_SWITCHED_SHORT] = {"SwitchedShort", SHOAL_DATA, 2, 2, .weight = 8, .enableable = true},
    [TYPE_SWITCHED_LONG] = {"SwitchedLong", SHOAL_DATA, 24, 8, .weight = 6, .enableable = true,
                            .has_default = true, .has_blob = true, .padding_offset = 3,
                            .padding_size = 5},
    [TYPE_PATH] = {"Path", SHOAL_BUFFER, 16, 8, .weight = 5, .has_default = true, .has_blob = true,
                   .padding_offset = 6, .padding_size = 2},
    [TYPE_SWITCHED_BAG] = {"SwitchedBag", SHOAL_BUFFER, 3, 1, .weight = 5, .enableable = true,
                           .inline_count = 2},
    [TYPE_PARCEL] = {"Parcel", SHOAL_DATA, OWNING, .weight = 8, .enableable = true,
                     .has_default = true},
    /* It has no `copy`, so only hold_deeds chooses it. */
    [TYPE_DEED] = {"Deed", SHOAL_DATA, OWNING},
    [TYPE_RED] = {"Red", SHOAL_TAG, .weight = 8},
    [TYPE_BLUE] = {"Blue", SHOAL_TAG, .weight = 4},
    [TYPE_SWITCHED_TAG] = {"SwitchedTag", SHOAL_TAG, .weight = 8, .enableable = true},
    [TYPE_LOOK] = {"Look", SHOAL_SHARED, 8, 4, .weight = 8, .padding_offset = 1, .padding_size = 3},
    [TYPE_TEAM] = {"Team", SHOAL_SHARED, 32, 32, .weight = 6, .has_default = true, .has_blob = true,
                   .padding_offset = 10, .padding_size = 6},
    [TYPE_BOUNDS] = {"Bounds", SHOAL_CHUNK, 24, 8, .weight = 5, .has_default = true,
                     .has_blob = true},
    [TYPE_PREFAB] = {"prefab tag", SHOAL_TAG, .weight = 1, .hidden_tag = shoal_prefab_tag},
    [TYPE_DISABLED] = {"disabled tag", SHOAL_TAG, .weight = 1, .hidden_tag = shoal_disabled_tag},
    [TYPE_CLOCK] = {"Clock", SHOAL_RESOURCE, 5, 1, .weight = 2},
    [TYPE_SETTINGS] = {"Settings", SHOAL_RESOURCE, 256, 256, .weight = 2, .has_default = true,
                       .has_blob = true},
    [TYPE_OPTIONS] = {"Options", SHOAL_RESOURCE, 4, 4, .weight = 2, .outside_checkpoints = true},
    [TYPE_ARCHIVE] = {"Archive", SHOAL_RESOURCE, OWNING, .weight = 2},
};

bool type_is(type_index type, uint32_t traits) {
    return (traits >> types[type].kind & 1) ||
           (types[type].enableable && (traits & IS_ENABLEABLE)) ||
           (types[type].owns && (traits & IS_OWNING));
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

uint32_t item_count(type_index type, uint16_t key) {
    if (!type_is(type, IS_BUFFER)) return 1;
    return key % 16 == 15 ? key % 256 / 4 : key % 256 % 6;
}

uint32_t blob_of(type_index type, uint16_t key) {
    return types[type].has_blob && item_count(type, key) && key % 256 < BLOBS ? key % 256 : 0;
}

void item_write(type_index type, uint16_t key, unsigned char filler, void *value) {
    const type_info *info = &types[type];
    unsigned char *bytes = value;
    uint64_t word = key != 0 || info->has_default ? (key + 1U) * 0x9E3779B97F4A7C15U : 0;
    uint32_t at = 0;
    for (; at + sizeof word <= info->size; at += sizeof word, word *= 5)
        memcpy(bytes + at, &word, sizeof word);
    memcpy(bytes + at, &word, info->size - at);
    memset(bytes + info->padding_offset, info->owns ? 0 : filler, info->padding_size);
    bytes[0] = (unsigned char)key;
    if (!info->has_blob) return;
    const shoal_blob blob = blob_named(blob_of(type, key));
    memcpy(bytes + info->size - sizeof blob, &blob, sizeof blob);
}

static uint16_t item_key(uint16_t key, uint32_t item) {
    return (uint16_t)(key + item * 256);
}

uint32_t value_write(type_index type, uint16_t key, unsigned char filler, void *value) {
    const uint32_t count = item_count(type, key), size = types[type].size;
    for (uint32_t i = 0; i < count; i++)
        item_write(type, item_key(key, i), filler, (unsigned char *)value + i * size);
    return count * size;
}

void value_overwrite(type_index type, uint16_t key, void *value) {
    const uint64_t ticket = types[type].owns ? ((owned_value *)value)->ticket : 0;
    value_write(type, key, 0, value);
    if (types[type].owns) ((owned_value *)value)->ticket = ticket;
}

bool keys_are_alike(type_index type, uint16_t a, uint16_t b) {
    if (a == b || type_is(type, IS_TAG)) return true;
    value_bytes first, second;
    const uint32_t size = value_write(type, a, 0, first.bytes);
    return value_write(type, b, 0, second.bytes) == size && memcmp(&first, &second, size) == 0;
}

bool value_is(type_index type, uint16_t key, const void *value) {
    const type_info *info = &types[type];
    if (!value || (uintptr_t)value % info->alignment != 0) return false;
    const unsigned char *bytes = value;
    value_bytes expected;
    item_write(type, key, 0, expected.bytes);
    memcpy(expected.bytes + info->padding_offset, bytes + info->padding_offset, info->padding_size);
    return memcmp(expected.bytes, bytes, info->size) == 0;
}

bool items_are(type_index type, uint16_t key, const void *items, uint32_t count) {
    if (!items || count != item_count(type, key)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!value_is(type, item_key(key, i), (const char *)items + i * types[type].size))
            return false;
    return true;
}

shoal_component type_register(shoal_world *world, type_index type, shoal_component_desc hooks) {
    const type_info *info = &types[type];
    if (info->hidden_tag) return info->hidden_tag();

    const uint32_t tail = info->padding_offset + info->padding_size;
    const uint32_t blob = info->size - (info->has_blob ? (uint32_t)sizeof(shoal_blob) : 0);
    shoal_field fields[4] = {0}, *next = fields;
    if (info->padding_offset) *next++ = (shoal_field){"head", 0, info->padding_offset, SHOAL_U8};
    if (tail < blob) *next++ = (shoal_field){"tail", tail, blob - tail, SHOAL_U8};
    if (info->has_blob) *next = (shoal_field){"blob", blob, sizeof(shoal_blob), SHOAL_BLOB};
    value_bytes default_value;
    item_write(type, 0, 0, default_value.bytes);

    shoal_component_desc desc = hooks;
    desc.name = info->name;
    desc.kind = info->kind;
    desc.size = info->size;
    desc.alignment = info->alignment;
    desc.enableable = info->enableable;
    desc.outside_checkpoints = info->outside_checkpoints;
    desc.inline_count = info->inline_count;
    if (!info->owns) desc.fields = info->padding_size || info->has_blob ? fields : NULL;
    desc.default_value = info->has_default ? default_value.bytes : NULL;
    return shoal_component_create(world, &desc);
}

shoal_value link_to(shoal_component component, link_kind kind, shoal_entity target,
                    link_values *storage) {
    const link_value item = {UINT32_MAX, {target, target}};
    *storage = (link_values){{item, item, item}};
    return (shoal_value){component, kind == LINK_BUFFER ? sizeof *storage : sizeof item, storage};
}

shoal_component link_register(shoal_world *world, link_kind kind) {
    const shoal_field fields[] = {SHOAL_FIELD(link_value, before, SHOAL_U32),
                                  SHOAL_FIELD(link_value, targets, SHOAL_ENTITY),
                                  {0}};
    static const char *const names[] = {"Link", "SharedLink", "Links"};
    static const shoal_kind kinds[] = {SHOAL_DATA, SHOAL_SHARED, SHOAL_BUFFER};
    return SHOAL_COMPONENT(world, link_value, .name = names[kind], .kind = kinds[kind],
                           .fields = fields);
}
