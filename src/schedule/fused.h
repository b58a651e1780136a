/* Runs parallel systems chunk by chunk: all of them on one while the next is prefetched. */
#ifndef SHOAL_SCHEDULE_FUSED_H
#define SHOAL_SCHEDULE_FUSED_H

#include "schedule/system.h"

/* One system's turn at a chunk, which is the `index`th of its query. `positions` is null unless the
 * chunk is one batch with nothing to filter. */
typedef struct fused_turn {
    uint32_t member, index;
    const uint16_t *positions;
} fused_turn;

typedef struct fused_chunk {
    chunk *chunk;
    uint64_t columns; /* A bit for each of the first 64 that some system uses. */
    uint32_t first_turn, turn_count;
} fused_chunk;

/* The union of the members' chunks, good while they and their lists are the same. A single member
 * needs none. */
typedef struct fused_plan {
    VECTOR(system_node *) members;
    u64_vector list_versions;
    VECTOR(fused_chunk) chunks;
    VECTOR(fused_turn) turns;
    u32_vector slot_of_chunk;
} fused_plan;

/* Makes `*plan` that of these systems, whose queries are refreshed. False without memory. */
INTERNAL bool plan_update(storage *store, fused_plan **plan, system_node *const *members,
                          uint32_t count);
INTERNAL void plan_destroy(memory *heap, fused_plan *plan);

/* The pieces of work in it. */
INTERNAL uint32_t plan_size(const fused_plan *plan);

/* A job_function whose payload is a pointer to the plan. */
INTERNAL void plan_run(const void *payload, uint32_t first, uint32_t count, uint32_t worker);

#endif
