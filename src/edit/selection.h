/* The targets of a bulk call, gathered by chunk. */
#ifndef SHOAL_EDIT_SELECTION_H
#define SHOAL_EDIT_SELECTION_H

#include "query/queries.h"
#include <shoal/entity.h>

/* `count` rows of a chunk. Unless that is all of them, `mask` is where their bits start. */
typedef struct pick {
    chunk *chunk;
    uint32_t chunk_id, count, mask;
} pick;

/* Picks are in the order in which their chunks were first met. `list` is the caller's list without
 * duplicates and dead handles, and is empty for a query, whose order is that of the picks. */
typedef struct selection {
    VECTOR(pick) picks;
    u64_vector masks;
    entity_vector list;
    uint32_t dead_count;
    uint32_t covered_count;   /* Roots of subtrees that lay within an earlier one. */
    shoal_entity placeholder; /* One that was among the dead, or null. */
    u32_vector pick_of_chunk; /* By chunk id, plus one. Zero unless `indexed`. */
    bool indexed;
    bool single; /* For a call on one entity, which moves a row and never a chunk. */
} selection;

/* These are false without memory. */
INTERNAL bool select_list(selection *picked, storage *store, const shoal_entity *entities,
                          uint32_t count);
INTERNAL bool select_subtrees(selection *picked, storage *store, const shoal_entity *roots,
                              uint32_t count);
/* All who die with the roots: for each its subtree and then, nearest first, the sources of
 * relations that cascade, with theirs. The index of links is not stale. */
INTERNAL bool select_doomed(selection *picked, storage *store, const shoal_entity *roots,
                            uint32_t count);
/* The same as if nobody linked to the roots by `relation`. The roots come first. */
INTERNAL bool select_doomed_unlinked(selection *picked, storage *store, const shoal_entity *roots,
                                     uint32_t count, const type *relation);
INTERNAL bool select_everything(selection *picked, storage *store);
INTERNAL bool select_sharing(selection *picked, storage *store,
                             const shared_value *value); /* May be null. */

/* Fills `list` if it is empty. */
INTERNAL bool selection_make_list(selection *picked, memory *heap);

/* For a selection made from a list, in a world that has not changed since. */
INTERNAL bool selection_has(const selection *picked, const storage *store, shoal_entity entity);

static inline shoal_status refuse_target_kind(const call_site *site) {
    return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                "make targets with shoal_listed, shoal_matching or shoal_subtree");
}

INTERNAL shoal_status select_targets(selection *picked, query_layer *queries, const call_site *site,
                                     shoal_targets targets);
INTERNAL void selection_free(selection *picked, memory *heap);

/* Null for a whole chunk, as bits_next_run takes it. */
static inline const uint64_t *pick_mask(const selection *picked, const pick *one) {
    return one->count == one->chunk->count ? NULL : picked->masks.items + one->mask;
}

#endif
