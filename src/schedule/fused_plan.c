/* Keeps the union of fused systems' archetypes, and so of their chunks. */
#include "schedule/fused.h"

static uint64_t count_matches(system_node *const *members, uint32_t count) {
    uint64_t matches = 0;
    for (uint32_t i = 0; i < count; i++)
        matches += system_query(members[i])->cache.list.archetypes.count;
    return matches;
}

static bool plan_has_members(const fused_plan *plan, system_node *const *members, uint32_t count) {
    return plan->members.count == count &&
           memcmp(plan->members.items, members, count * sizeof(system_node *)) == 0;
}

static bool add_archetypes(storage *store, chunk_list *all, const chunk_list *own) {
    for (uint32_t i = 0; i < own->archetypes.count; i++) {
        const uint32_t index = own->archetypes.items[i];
        if (chunk_list_match(all, index) < all->archetypes.count) continue;
        all->version = 0;
        if (!chunk_list_add_archetype(store, all, index)) return false;
    }
    return true;
}

static void note_columns(fused_match *match, const archetype *shape, const query *user,
                         const uint16_t *positions) {
    const uint32_t end = min_u32(64, shape->column_end);
    for (uint32_t term = 0; term < user->term_count; term++) {
        const query_term *used = &user->terms[term];
        if (positions[term] >= end || used->declared.match == SHOAL_MATCH_EXCLUDED) continue;
        match->turn_bytes += used->size;
        if (match->columns >> positions[term] & 1) continue;
        match->columns |= (uint64_t)1 << positions[term];
        match->row_bytes += used->size;
    }
}

static void note_uses(const storage *store, fused_plan *plan, const query *user) {
    const chunk_list *own = &user->cache.list;
    for (uint32_t i = 0; i < own->archetypes.count; i++) {
        const uint32_t index = own->archetypes.items[i];
        fused_match *match = &plan->matches.items[chunk_list_match(&plan->all, index)];
        match->turns++;
        /* A system that filters may not touch the chunk at all. */
        if (!query_filters_changes(user))
            note_columns(match, store->archetypes.items[index], user,
                         user->cache.positions.items + (size_t)i * own->stride);
    }
}

static bool take_members(storage *store, fused_plan *plan, system_node *const *members,
                         uint32_t count) {
    plan->members.count = plan->matches.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!add_archetypes(store, &plan->all, &system_query(members[i])->cache.list)) return false;
    }
    if (!VECTOR_RESERVE(store->memory, &plan->members, count) ||
        !VECTOR_EXTEND(store->memory, &plan->matches, plan->all.archetypes.count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VECTOR_PUT(&plan->members, members[i]);
        note_uses(store, plan, system_query(members[i]));
    }
    return true;
}

/* One by one, each member streams through its own columns, which the processor does well. Taking
 * turns breaks those streams. It wins only if the members use the same bytes, and too many of them
 * to stay in the last cache from one member to the next. */
static bool saves_loads(const storage *store, const fused_plan *plan) {
    uint64_t apart = 0;
    uint64_t together = 0;
    for (uint32_t i = 0; i < plan->matches.count; i++) {
        const fused_match *match = &plan->matches.items[i];
        const archetype *shape = store->archetypes.items[plan->all.archetypes.items[i]];
        const uint64_t rows = shape->chunk_bytes / shape->row_bytes;
        const uint64_t visits = (uint64_t)shape->chunk_count * CHUNK_VISIT_BYTES;
        apart += rows * match->turn_bytes + visits * match->turns;
        together += match->turns ? rows * match->row_bytes + visits : 0;
    }
    return together >= LAST_CACHE_BYTES && together * 4 <= apart * 3;
}

bool plan_update(storage *store, fused_plan **plan, system_node *const *members, uint32_t count,
                 uint64_t turns) {
    if (!*plan) *plan = memory_new(store->memory, sizeof **plan);
    fused_plan *made = *plan;
    if (!made) return false;
    const uint64_t matches = count_matches(members, count);
    const bool renumbered = made->reset_version != store->reset_version;
    if (renumbered || matches != made->members_matches || !plan_has_members(made, members, count)) {
        /* Former members' chunks stay while they are few, since those may well be back. */
        if (renumbered || turns < made->all.chunks.count)
            chunk_list_free(store->memory, &made->all);
        made->all.stride = 1;
        made->reset_version = store->reset_version;
        made->members_matches = matches;
        if (!take_members(store, made, members, count)) return false;
    }
    made->saves_loads = !world_fits_last_cache(store) && saves_loads(store, made);
    return true;
}

bool plan_list_chunks(storage *store, fused_plan *plan) {
    return plan->all.version == store->chunk_version ||
           chunk_list_catch_up(store, &plan->all, NULL) != LIST_NO_MEMORY;
}

void plan_destroy(memory *heap, fused_plan *plan) {
    if (!plan) return;
    VECTOR_FREE(heap, &plan->members);
    VECTOR_FREE(heap, &plan->matches);
    chunk_list_free(heap, &plan->all);
    memory_delete(heap, plan, sizeof *plan);
}
