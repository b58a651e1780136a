/* What is compared of a type's values, and how a record of a change lies. */
#ifndef SHOAL_CHANGES_RECORD_LAYOUT_H
#define SHOAL_CHANGES_RECORD_LAYOUT_H

#include "base/hash.h"
#include "storage/cell_hash.h"
#include "storage/rows.h"
#include <shoal/changes.h>

_Static_assert(sizeof(shoal_change) == 12, "a record's head is saved as it is");

/* A shoal_change, then `before` and `after`, as a C compiler would lay out SHOAL_CHANGE_OF. */
typedef struct record_layout {
    uint32_t value_size, before, size, alignment;
} record_layout;

/* A record is plain bytes and cannot own a copy, so a cell with a life cycle is known by its hash.
 */
static inline record_layout record_layout_of(const type *component) {
    const uint32_t size = component->life ? (uint32_t)sizeof(uint64_t) : component->desc.size;
    const uint32_t own =
        component->life ? (uint32_t) _Alignof(uint64_t) : component->desc.alignment;
    const uint32_t alignment = max_u32(size ? own : 1, _Alignof(shoal_change));
    const uint32_t before = (uint32_t)align_up(sizeof(shoal_change), alignment);
    return (record_layout){size, before, (uint32_t)align_up(before + 2 * (size_t)size, alignment),
                           alignment};
}

/* The `value_size` bytes of a row that has the type. */
static inline void read_compared_value(const type *component, location at, void *to) {
    if (!component->life) {
        if (component->desc.size) memcpy(to, location_value(at), component->desc.size);
        return;
    }
    const value_span span = cell_values(component, location_value(at));
    const uint64_t hash = hash_values(component, span, hash_number(span.count, 0));
    memcpy(to, &hash, sizeof hash);
}

static inline bool compared_values_equal(const type *component, const void *a, const void *b) {
    return component->life ? memcmp(a, b, sizeof(uint64_t)) == 0
                           : type_same_value(component, a, b, component->desc.size);
}

#endif
