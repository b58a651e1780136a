/* Growable arrays. They start as zero. A macro evaluates the vector more than once. */
#ifndef SHOAL_BASE_VECTOR_H
#define SHOAL_BASE_VECTOR_H

#include "base/memory.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression)
#define VECTOR(Item)              \
    struct {                      \
        Item *items;              \
        uint32_t count, capacity; \
    }

/* Makes room for `wanted` items in all. False, with the vector unchanged, on failure. */
#define VECTOR_RESERVE(heap, vector, wanted)                                           \
    ((uint64_t)(wanted) <= (vector)->capacity ||                                       \
     vector_grow(heap, &(vector)->items, &(vector)->capacity, (vector)->count, wanted, \
                 sizeof *(vector)->items))

#define VECTOR_ROOM(heap, vector, more) \
    VECTOR_RESERVE(heap, vector, (uint64_t)(vector)->count + (more))

/* Appends where room was made before. */
#define VECTOR_PUT(vector, ...) ((vector)->items[(vector)->count++] = (__VA_ARGS__))

#define VECTOR_PUSH(heap, vector, ...) \
    (VECTOR_ROOM(heap, vector, 1) && (VECTOR_PUT(vector, __VA_ARGS__), true))

/* Lengthens the vector to at least `wanted` items, the new ones zero. */
#define VECTOR_EXTEND(heap, vector, wanted)  \
    (VECTOR_RESERVE(heap, vector, wanted) && \
     (vector_zero_to((vector)->items, &(vector)->count, wanted, sizeof *(vector)->items), true))

#define VECTOR_FREE(heap, vector)                                                             \
    (memory_free(heap, (void *)(vector)->items, (vector)->capacity * sizeof *(vector)->items, \
                 DEFAULT_ALIGNMENT),                                                          \
     (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

/* Gives back the spare room, if there is memory for a smaller copy. */
#define VECTOR_SHRINK(heap, vector)                                             \
    vector_shrink(heap, &(vector)->items, &(vector)->capacity, (vector)->count, \
                  sizeof *(vector)->items)

#define VECTOR_SORT(vector, compare) \
    vector_sort((vector)->items, (vector)->count, sizeof *(vector)->items, compare)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

typedef VECTOR(uint8_t) byte_vector;
typedef VECTOR(uint32_t) u32_vector;
typedef VECTOR(uint64_t) u64_vector;
typedef VECTOR(shoal_entity) entity_vector;

/* `items` is the address of the vector's pointer. */
INTERNAL bool vector_grow(memory *heap, void *items, uint32_t *capacity, uint32_t count,
                          uint64_t wanted, size_t item_size);
INTERNAL void vector_shrink(memory *heap, void *items, uint32_t *capacity, uint32_t count,
                            size_t item_size);
INTERNAL void vector_zero_to(void *items, uint32_t *count, uint32_t wanted, size_t item_size);

/* Not stable, so items that `compare` finds equal must be alike. Quick on sorted input. */
INTERNAL void vector_sort(void *items, uint32_t count, size_t item_size,
                          int (*compare)(const void *, const void *));

#endif
