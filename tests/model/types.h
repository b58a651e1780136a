/* The component types in play. The reference holds each value as a key, a small number from which
 * the bytes follow; key 0 is the type's default. A buffer's key stands for all its items. */
#ifndef MODEL_TYPES_H
#define MODEL_TYPES_H

#include "owners.h"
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
    TYPE_PATH,
    TYPE_SWITCHED_BAG,
    TYPE_PARCEL,
    TYPE_DEED,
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
    TYPE_OPTIONS,
    TYPE_ARCHIVE,
    TYPE_COUNT,
    NO_TYPE = TYPE_COUNT
} type_index;

enum { LARGEST_VALUE = 1500, SHARED_KEYS = 32, BLOBS = 32 };

/* Bits by which types are chosen: one for each shoal_kind, then properties across kinds. */
enum {
    IS_DATA = 1 << SHOAL_DATA,
    IS_TAG = 1 << SHOAL_TAG,
    IS_SHARED = 1 << SHOAL_SHARED,
    IS_CHUNK = 1 << SHOAL_CHUNK,
    IS_RESOURCE = 1 << SHOAL_RESOURCE,
    IS_BUFFER = 1 << SHOAL_BUFFER,
    IS_ENABLEABLE = 1 << 16,
    IS_OWNING = 1 << 17,
    HAS_VALUE = IS_DATA | IS_SHARED | IS_CHUNK | IS_BUFFER,
    ON_ENTITY = HAS_VALUE | IS_TAG
};

typedef struct type_info {
    const char *name;
    shoal_kind kind;
    uint32_t size, alignment;
    uint32_t weight; /* how often it is chosen */
    bool enableable, has_default;
    bool outside_checkpoints;
    bool owns;     /* an owned_value, whose ticket is treated as padding */
    bool has_blob; /* in its last bytes */
    uint32_t inline_count;
    uint32_t padding_offset, padding_size;
    shoal_component (*hidden_tag)(void);
} type_info;

typedef struct value_bytes {
    _Alignas(8) unsigned char bytes[LARGEST_VALUE];
} value_bytes;

/* Three more types hold references to entities, which no key can stand for. */
typedef enum link_kind {
    LINK_DATA,
    LINK_SHARED,
    LINK_BUFFER,
    LINK_KINDS,
    NO_LINK = LINK_KINDS
} link_kind;

typedef struct link_value {
    uint32_t before;
    shoal_entity targets[2];
} link_value;

/* The buffer has this many items, more than fit in its chunk; the others have the first. */
typedef struct link_values {
    link_value items[3];
} link_values;

shoal_value link_to(shoal_component component, link_kind kind, shoal_entity target,
                    link_values *storage);
shoal_component link_register(shoal_world *world, link_kind kind);

extern const type_info types[TYPE_COUNT];

/* Whether the type has any of the traits. */
bool type_is(type_index type, uint32_t traits);
type_index random_type(dice *source, uint32_t traits);
uint16_t random_key(dice *source, type_index type);

/* More or fewer than 1 only for a buffer, where it follows from the key's lowest byte. */
uint32_t item_count(type_index type, uint16_t key);

/* The number of the blob that the value refers to; 0 for none. */
uint32_t blob_of(type_index type, uint16_t key);

/* blobs.c: valid once blobs_name has been called. */
void blobs_name(void);
shoal_blob blob_named(uint32_t number);

/* Writes one item: key 0 is what a buffer is filled with. */
void item_write(type_index type, uint16_t key, unsigned char filler, void *value);

/* Writes the key's bytes, with `filler` in the padding. The first byte is the key's lowest.
 * Returns their number. */
uint32_t value_write(type_index type, uint16_t key, unsigned char filler, void *value);

/* As value_write, over a value in the world, which keeps what it owns. */
void value_overwrite(type_index type, uint16_t key, void *value);

/* Whether the two stand for the same bytes. */
bool keys_are_alike(type_index type, uint16_t a, uint16_t b);

/* Whether `value` is there, aligned, and holds the key's bytes outside its padding. */
bool value_is(type_index type, uint16_t key, const void *value);

bool items_are(type_index type, uint16_t key, const void *items, uint32_t count);

/* `hooks` has the hooks and their context, an owning type's fields, and nothing else. */
shoal_component type_register(shoal_world *world, type_index type, shoal_component_desc hooks);

#endif
