/* Runs parallel systems tile by tile: all of them on a few chunks while the next are prefetched. */
#ifndef SHOAL_SCHEDULE_FUSED_H
#define SHOAL_SCHEDULE_FUSED_H

#include "schedule/system.h"

/* Visiting a chunk loads a few scattered lines, which take about as long as a stream of this many
 * bytes. The second is a core's likely share of the last cache. */
enum { CHUNK_VISIT_BYTES = 512, LAST_CACHE_BYTES = 8 << 20 };

/* Then fusing saves no loads, whatever the systems use. */
static inline bool world_fits_last_cache(const storage *store) {
    return store->chunk_bytes + (uint64_t)store->chunks.count * CHUNK_VISIT_BYTES <
           LAST_CACHE_BYTES;
}

/* What the members do with one archetype. */
typedef struct fused_match {
    uint64_t columns;    /* A bit for each of the first 64 that some member uses. */
    uint32_t row_bytes;  /* Of those. */
    uint32_t turns;      /* The members that match it. */
    uint32_t turn_bytes; /* What they use of a row, added up. */
} fused_match;

/* `all` has the chunks of each member, and perhaps of former ones. The members' lists are in the
 * same order as it, so a tile is a stretch of each. */
typedef struct fused_plan {
    VECTOR(system_node *) members;
    chunk_list all;
    VECTOR(fused_match) matches;
    uint64_t members_matches; /* Their sum, which rises when a member matches a new archetype. */
    uint64_t reset_version;
    bool saves_loads; /* Else it only makes one job of them, and a tile is a whole range. */
} fused_plan;

/* Makes `*plan` that of these systems, whose queries are refreshed and have `turns` chunks between
 * them. Its own chunks are left to plan_list_chunks. Both are false without memory. */
INTERNAL bool plan_update(storage *store, fused_plan **plan, system_node *const *members,
                          uint32_t count, uint64_t turns);
INTERNAL bool plan_list_chunks(storage *store, fused_plan *plan);

INTERNAL void plan_destroy(memory *heap, fused_plan *plan);

/* A job_function over the plan's chunks, whose payload is a pointer to it. */
INTERNAL void plan_run(const void *payload, uint32_t first, uint32_t count, uint32_t worker);

/* The same for one system and its own chunks. */
INTERNAL void system_run_range(const void *payload, uint32_t first, uint32_t count,
                               uint32_t worker);

/* The pieces of work in a parallel system's run. */
static inline uint32_t system_turns(const system_node *system) {
    return system->body.once ? 1 : query_chunk_count(system_query(system));
}

#endif
