/* The chunks of some archetypes, in the world's order: by partition, and within one by arrival.
 *
 * A list follows storage's log of chunks that came and went, so keeping it current costs what
 * changed. It is made anew only when that is the cheaper way, or the log has moved on too far. */
#ifndef SHOAL_QUERY_CHUNK_LIST_H
#define SHOAL_QUERY_CHUNK_LIST_H

#include "query/filters.h"

typedef struct chunk_ref {
    chunk *chunk;
    uint64_t sequence;  /* Its partition's. */
    uint32_t positions; /* Its match, times the list's stride. */
    uint32_t group;     /* The owner's. */
} chunk_ref;

typedef VECTOR(chunk_ref) chunk_ref_vector;

enum { SIEVE_BITS = 256 };

/* A match is an index into `archetypes`. Starts as zero but for `stride`. */
typedef struct chunk_list {
    chunk_ref_vector chunks;
    uint64_t version;      /* Storage's `chunk_version`, or 0 to list anew. */
    u32_vector archetypes; /* Their indices, rising. */
    uint32_t stride;
    uint64_t sieve[SIEVE_BITS / 64]; /* Rules out most other archetypes by their low bits. */
} chunk_list;

typedef enum list_outcome { LIST_NO_MEMORY, LIST_SAME, LIST_CHANGED } list_outcome;

/* The archetype has had no chunk since the list was last current, or `version` is set to 0. */
INTERNAL bool chunk_list_add_archetype(storage *store, chunk_list *list, uint32_t index);

/* The count of `archetypes` if it is not among them. */
INTERNAL uint32_t chunk_list_match(const chunk_list *list, uint32_t index);

/* `filters` may be null. They are the same each time, or `version` is set to 0. */
INTERNAL list_outcome chunk_list_catch_up(storage *store, chunk_list *list,
                                          const filter_list *filters);

/* Stops the search by returning true. */
typedef bool chunk_test(void *context, chunk_ref listed);

/* Tries the chunks that the list would have if it were current, in no promised order. */
INTERNAL bool chunk_list_search(storage *store, const chunk_list *list, const filter_list *filters,
                                chunk_test *test, void *context);

INTERNAL void chunk_list_free(memory *heap, chunk_list *list);

/* How many chunks come before the partition with this sequence. */
static inline uint32_t chunks_before(const chunk_ref_vector *chunks, uint64_t sequence) {
    if (!chunks->count) return 0;
    uint32_t low = 0;
    for (uint32_t span = chunks->count; span > 1; span -= span / 2)
        low += chunks->items[low + span / 2].sequence < sequence ? span / 2 : 0;
    return low + (chunks->items[low].sequence < sequence);
}

#endif
