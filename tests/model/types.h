/* The component types in play. The reference holds each value as a key, a small number from which
 * the bytes follow; key 0 is the type's default. */
#ifndef MODEL_TYPES_H
#define MODEL_TYPES_H

#include "random.h"

#include <shoal/shoal.h>

typedef enum type_index {
    TYPE_BYTE,
    TYPE_ODD,
    TYPE_VECTOR,
    TYPE_ALIGNED,
    TYPE_WIDE,
    TYPE_SWITCHED_SHORT,
    TYPE_SWITCHED_LONG,
    TYPE_RED,
    TYPE_BLUE,
    TYPE_SWITCHED_TAG,
    TYPE_LOOK,
    TYPE_TEAM,
    TYPE_BOUNDS,
    TYPE_PREFAB,
    TYPE_DISABLED,
    TYPE_CLOCK,
    TYPE_SETTINGS,
    TYPE_COUNT,
    NO_TYPE = TYPE_COUNT
} type_index;

enum { LARGEST_VALUE = 1500, SHARED_KEYS = 32 };

/* Bits by which types are chosen: one for each shoal_kind, then properties across kinds. */
enum {
    IS_DATA = 1 << SHOAL_DATA,
    IS_TAG = 1 << SHOAL_TAG,
    IS_SHARED = 1 << SHOAL_SHARED,
    IS_CHUNK = 1 << SHOAL_CHUNK,
    IS_RESOURCE = 1 << SHOAL_RESOURCE,
    IS_ENABLEABLE = 1 << 16,
    HAS_VALUE = IS_DATA | IS_SHARED | IS_CHUNK,
    ON_ENTITY = HAS_VALUE | IS_TAG
};

typedef struct type_info {
    const char *name;
    shoal_kind kind;
    uint32_t size, alignment;
    uint32_t weight; /* how often it is chosen */
    bool enableable, has_default;
    uint32_t padding_offset, padding_size;
    shoal_component (*hidden_tag)(void);
} type_info;

typedef struct value_bytes {
    _Alignas(8) unsigned char bytes[LARGEST_VALUE];
} value_bytes;

/* Two more types hold references to entities, which no key can stand for. */
typedef enum link_kind { LINK_DATA, LINK_SHARED, LINK_KINDS, NO_LINK = LINK_KINDS } link_kind;

typedef struct link_value {
    uint32_t before;
    shoal_entity targets[2];
} link_value;

link_value link_to(shoal_entity target);
shoal_component link_register(shoal_world *world, link_kind kind);

extern const type_info types[TYPE_COUNT];

/* Whether the type has any of the traits. */
bool type_is(type_index type, uint32_t traits);
type_index random_type(dice *source, uint32_t traits);
uint16_t random_key(dice *source, type_index type);

/* Writes the key's bytes, with `filler` in the padding. The first byte is the key's lowest. */
void value_write(type_index type, uint16_t key, unsigned char filler, void *value);

/* Whether `value` is there, aligned, and holds the key's bytes outside its padding. */
bool value_is(type_index type, uint16_t key, const void *value);

/* `hooks` has the hooks and their context, and nothing else. */
shoal_component type_register(shoal_world *world, type_index type, shoal_component_desc hooks);

#endif
