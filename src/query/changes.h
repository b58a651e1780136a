/* Change filters: what happened in a chunk since a query last looked.
 *
 * A write leaves a stamp on its column, and a query remembers the stamp of its last run. That is
 * not enough for an entity that was written while it did not match, and enters later: its stamp is
 * old by then. So entering counts as a change too, for the queries that are entered and for no
 * other. Showing a hidden entity, say, stamps the tag's loss and the chunk that gains the row; a
 * query that the tag hides from passes a chunk when both stamps are new. */
#ifndef SHOAL_QUERY_CHANGES_H
#define SHOAL_QUERY_CHANGES_H

#include "query/query.h"

/* `since` is the stamp of the query's last run, or 0 if it has seen nothing yet. `own` is that of
 * the run in progress, or 0. */
typedef struct change_window {
    uint64_t since, own;
} change_window;

static inline change_window unseen_by(const query *target) {
    return (change_window){target->last_seen, 0};
}

/* Whether the chunk passes the query's filters. */
INTERNAL bool match_changes(const query *target, const chunk *block, const uint16_t *positions,
                            change_window window);

/* For a resource `block` may be null. */
INTERNAL bool match_term_changed(const query_term *term, const chunk *block, uint32_t position,
                                 change_window window);

/* Whether any resource that the query filters on was written. */
INTERNAL bool match_resource_changed(const query *target, change_window window);

/* Whether a row of the chunk may have begun to match. */
INTERNAL bool match_entered(const query *target, const chunk *block, const uint16_t *positions,
                            uint64_t since);

#endif
