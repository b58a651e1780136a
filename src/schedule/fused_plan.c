/* Merges the chunk lists of fused systems into one plan. */
#include "schedule/fused.h"

static bool plan_is_current(const fused_plan *plan, system_node *const *members, uint32_t count) {
    if (plan->members.count != count) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (plan->members.items[i] != members[i] ||
            plan->list_versions.items[i] != system_query(members[i])->list_version)
            return false;
    }
    return true;
}

static uint64_t columns_used(const query *user, const chunk_ref *listed) {
    const uint32_t end = min_u32(64, chunk_archetype(listed->chunk)->column_end);
    const uint16_t *positions = query_positions(user, listed);
    uint64_t columns = 0;
    for (uint32_t term = 0; term < user->term_count; term++) {
        if (positions[term] < end && user->terms[term].declared.match != SHOAL_MATCH_EXCLUDED)
            columns |= (uint64_t)1 << positions[term];
    }
    /* A system that filters may not touch the chunk at all. */
    return query_filters_changes(user) ? 0 : columns;
}

/* Lists each chunk once, and counts its turns. */
static void gather_chunks(fused_plan *plan, const query *user) {
    for (uint32_t i = 0; i < user->cache.chunks.count; i++) {
        const chunk_ref *listed = &user->cache.chunks.items[i];
        uint32_t *slot = &plan->slot_of_chunk.items[listed->chunk->id];
        if (!*slot) {
            VECTOR_PUT(&plan->chunks, (fused_chunk){.chunk = listed->chunk});
            *slot = plan->chunks.count;
        }
        plan->chunks.items[*slot - 1].turn_count++;
        plan->chunks.items[*slot - 1].columns |= columns_used(user, listed);
    }
}

static const uint16_t *plain_positions(const query *user, const chunk_ref *listed) {
    const uint16_t *positions = query_positions(user, listed);
    return query_is_plain(user) && !user->group_by && !positions[user->term_count] ? positions
                                                                                   : NULL;
}

static bool merge_lists(storage *store, fused_plan *plan, system_node *const *members,
                        uint32_t count) {
    uint64_t turns = 0;
    for (uint32_t i = 0; i < count; i++) turns += system_query(members[i])->cache.chunks.count;
    if (!VECTOR_RESERVE(store->memory, &plan->turns, turns) ||
        !VECTOR_RESERVE(store->memory, &plan->chunks,
                        min_u32((uint32_t)turns, store->chunks.count)) ||
        !VECTOR_EXTEND(store->memory, &plan->slot_of_chunk, table_limit(&store->chunks)))
        return false;
    for (uint32_t i = 0; i < count; i++) gather_chunks(plan, system_query(members[i]));
    for (uint32_t i = 0, first_turn = 0; i < plan->chunks.count; i++) {
        fused_chunk *visited = &plan->chunks.items[i];
        visited->first_turn = first_turn;
        first_turn += visited->turn_count;
        visited->turn_count = 0;
    }
    for (uint32_t member = 0; member < count; member++) {
        const query *user = system_query(members[member]);
        for (uint32_t i = 0; i < user->cache.chunks.count; i++) {
            fused_chunk *visited =
                &plan->chunks
                     .items[plan->slot_of_chunk.items[user->cache.chunks.items[i].chunk->id] - 1];
            plan->turns.items[visited->first_turn + visited->turn_count++] =
                (fused_turn){member, i, plain_positions(user, &user->cache.chunks.items[i])};
        }
    }
    for (uint32_t i = 0; i < plan->chunks.count; i++)
        plan->slot_of_chunk.items[plan->chunks.items[i].chunk->id] = 0;
    return true;
}

bool plan_update(storage *store, fused_plan **plan, system_node *const *members, uint32_t count) {
    if (!*plan) *plan = memory_new(store->memory, sizeof **plan);
    fused_plan *made = *plan;
    if (!made || plan_is_current(made, members, count)) return made != NULL;
    made->members.count = made->list_versions.count = made->chunks.count = 0;
    if (!VECTOR_RESERVE(store->memory, &made->members, count) ||
        !VECTOR_RESERVE(store->memory, &made->list_versions, count) ||
        (count > 1 && !merge_lists(store, made, members, count)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VECTOR_PUT(&made->members, members[i]);
        VECTOR_PUT(&made->list_versions, system_query(members[i])->list_version);
    }
    return true;
}

void plan_destroy(memory *heap, fused_plan *plan) {
    if (!plan) return;
    VECTOR_FREE(heap, &plan->members);
    VECTOR_FREE(heap, &plan->list_versions);
    VECTOR_FREE(heap, &plan->chunks);
    VECTOR_FREE(heap, &plan->turns);
    VECTOR_FREE(heap, &plan->slot_of_chunk);
    memory_delete(heap, plan, sizeof *plan);
}

uint32_t plan_size(const fused_plan *plan) {
    if (plan->members.count > 1) return plan->chunks.count;
    return plan->members.items[0]->body.once
               ? 1
               : system_query(plan->members.items[0])->cache.chunks.count;
}
