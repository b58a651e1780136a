/* Shared values, stored once and counted. */
#ifndef SHOAL_STORAGE_SHARED_H
#define SHOAL_STORAGE_SHARED_H

#include "storage/storage.h"

/* The value follows, with zero padding, at the type's alignment. */
typedef struct shared_value {
    uint32_t id; /* Of its type. */
    uint32_t references;
    uint32_t first_partition; /* Those that have it, in sequence. */
    uint32_t scratch;         /* Zero between uses. */
} shared_value;

static inline size_t shared_offset(const type *component) {
    return align_up(sizeof(shared_value), component->desc.alignment);
}

static inline const void *shared_bytes(const shared_value *value, const type *component) {
    return (const uint8_t *)value + shared_offset(component);
}

/* Null if no such value is in use. Null `bytes` are the default, here and below. */
INTERNAL shared_value *shared_find(const storage *store, type *component, const void *bytes);

/* Takes a reference. Null without memory. */
INTERNAL shared_value *shared_intern(storage *store, type *component, const void *bytes);
INTERNAL void shared_release(storage *store, shared_value *value);

#endif
