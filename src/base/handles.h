/* Objects known by an index and a generation, so that stale handles are noticed. */
#ifndef SHOAL_BASE_HANDLES_H
#define SHOAL_BASE_HANDLES_H

#include "base/hash.h"
#include "base/vector.h"

typedef struct handle_slot {
    void *item;
    uint32_t generation, next_free;
} handle_slot;

/* An index is a slot's plus one. */
typedef struct handle_table {
    VECTOR(handle_slot) slots;
    uint32_t first_free, next_generation;
} handle_table;

/* Generations start from the table's address, so that another world's handles are noticed too. */
static inline void handles_init(handle_table *handles) {
    handles->next_generation = (uint32_t)hash_number((uintptr_t)handles, 0);
}

static inline void *handles_get(const handle_table *handles, uint32_t index, uint32_t generation) {
    if (index == 0 || index > handles->slots.count) return NULL;
    const handle_slot *slot = &handles->slots.items[index - 1];
    return slot->generation == generation ? slot->item : NULL;
}

static inline bool handles_room(memory *heap, handle_table *handles) {
    return handles->first_free || VECTOR_ROOM(heap, &handles->slots, 1);
}

/* Needs room. */
static inline void handles_add(handle_table *handles, void *item, uint32_t *index,
                               uint32_t *generation) {
    *index = handles->first_free ? handles->first_free : ++handles->slots.count;
    if (handles->next_generation == 0) handles->next_generation = 1; /* Zero is null. */
    *generation = handles->next_generation++;
    if (handles->first_free) handles->first_free = handles->slots.items[*index - 1].next_free;
    handles->slots.items[*index - 1] = (handle_slot){item, *generation, 0};
}

static inline void handles_remove(handle_table *handles, uint32_t index) {
    handles->slots.items[index - 1] = (handle_slot){.next_free = handles->first_free};
    handles->first_free = index;
}

#endif
