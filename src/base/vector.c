#include "base/vector.h"

#include <stdlib.h>

static bool vector_move(memory *heap, void *items, uint32_t *capacity, uint32_t count,
                        uint32_t wanted, size_t item_size) {
    ASSERT(count <= wanted && count <= *capacity);
    void *fresh = wanted ? memory_allocate(heap, wanted * item_size, DEFAULT_ALIGNMENT) : NULL;
    if (wanted && !fresh) return false;
    void *old;
    memcpy(&old, items, sizeof old);
    if (fresh && count) memcpy(fresh, old, count * item_size);
    memory_free(heap, old, *capacity * item_size, DEFAULT_ALIGNMENT);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = wanted;
    return true;
}

bool vector_grow(memory *heap, void *items, uint32_t *capacity, uint32_t count, uint64_t wanted,
                 size_t item_size) {
    uint64_t grown = max_u64(max_u64(wanted, 4), (uint64_t)*capacity * 2);
    if (grown > UINT32_MAX) grown = UINT32_MAX;
    if (grown < wanted || grown > SIZE_MAX / item_size) return false;
    return vector_move(heap, items, capacity, count, (uint32_t)grown, item_size);
}

void vector_shrink(memory *heap, void *items, uint32_t *capacity, uint32_t count,
                   size_t item_size) {
    if (count < *capacity) (void)vector_move(heap, items, capacity, count, count, item_size);
}

void vector_zero_to(void *items, uint32_t *count, uint32_t wanted, size_t item_size) {
    if (wanted <= *count) return;
    memset((uint8_t *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = wanted;
}

void vector_sort(void *items, uint32_t count, size_t item_size,
                 int (*compare)(const void *, const void *)) {
    const uint8_t *bytes = items;
    for (uint32_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * item_size, bytes + i * item_size) > 0) {
            qsort(items, count, item_size, compare);
            return;
        }
    }
}
