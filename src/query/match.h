/* What a query's terms mean: for an archetype, for a chunk and for its rows. */
#ifndef SHOAL_QUERY_MATCH_H
#define SHOAL_QUERY_MATCH_H

#include "query/changes.h"

enum { MOST_MASK_WORDS = (1 << LARGEST_STANDARD_CLASS) / sizeof(shoal_entity) / 64 };

typedef enum row_match { ROWS_NONE, ROWS_ALL, ROWS_MASKED } row_match;

/* Fills `positions` as query_cache describes. */
INTERNAL bool match_archetype(const query *target, const archetype *shape, uint16_t *positions);

/* Fills `mask` only for ROWS_MASKED, which has some rows and not all. */
INTERNAL row_match match_bits(const query *target, const chunk *block, const uint16_t *positions,
                              uint64_t *mask);

static inline bool query_filters_changes(const query *target) {
    return target->changed_terms || target->order_changed;
}

static ALWAYS_INLINE row_match match_rows(const query *target, const chunk *block,
                                          const uint16_t *positions, change_window window,
                                          uint64_t *mask) {
    if (query_filters_changes(target) && !match_changes(target, block, positions, window))
        return ROWS_NONE;
    return positions[target->term_count] ? match_bits(target, block, positions, mask) : ROWS_ALL;
}

/* The matching rows of a refreshed query. If `first_rows` is not null, it gets the count before
 * each chunk. */
INTERNAL uint32_t match_count(const query *target, change_window window, uint32_t *first_rows);

/* Whether a walk would find a row. Needs only the query's archetypes to be current. */
INTERNAL bool match_any(storage *store, query *target);

static inline bool query_is_plain(const query *target) {
    return !query_filters_changes(target) && !target->whole_chunks && !target->first_rows;
}

#endif
