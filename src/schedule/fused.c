#include "schedule/fused.h"

#include "schedule/profile.h"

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

/* Asking for a whole chunk at once would stall. A slice of every column before each system keeps
 * memory busy while the processor works, and keeps its own prefetching going on all of them. */
enum { MOST_PREFETCHED = 16 };

typedef struct prefetcher {
    uint32_t count;
    struct {
        uintptr_t next; /* It may pass the chunk's end. */
        size_t slice;   /* Whole lines, and the same each time, so that the loop is predicted. */
    } columns[MOST_PREFETCHED];
} prefetcher;

static ALWAYS_INLINE void prefetcher_aim(prefetcher *ahead, const fused_chunk *next,
                                         uint32_t slices) {
    const chunk *block = next->chunk;
    const size_t rows = (block->count + slices - 1) / slices;
    uint32_t count = 0;
    for (uint64_t left = next->columns; left && count < MOST_PREFETCHED;
         left &= left - 1, count++) {
        const place *column = &block->layout->places[lowest_bit(left)];
        ahead->columns[count].next = (uintptr_t)(block->data + column->offset);
        ahead->columns[count].slice = align_up(rows * column->size, CACHE_LINE);
    }
    ahead->count = count;
}

static ALWAYS_INLINE void prefetch_slice(prefetcher *ahead) {
    for (uint32_t i = 0; i < ahead->count; i++) {
        uintptr_t line = ahead->columns[i].next;
        const uintptr_t end = ahead->columns[i].next = line + ahead->columns[i].slice;
        do {
            PREFETCH((const void *)line); // NOLINT(*-no-int-to-ptr)
            line += CACHE_LINE;
        } while (line < end);
    }
}

/* What a plain turn needs of its system, side by side, so that a turn chases no pointers. */
typedef struct member_view {
    shoal_batch_function *run;
    void *context;
    pass *pass;
    query_term *terms;
    uint64_t order;
    uint32_t term_count, chunk_count;
    bool visited;
} member_view;

static member_view view_of(system_node *system) {
    pass *run = system->body.passes.items;
    return (member_view){system->body.run,
                         system->body.context,
                         run,
                         run->query->terms,
                         order_of(system->batch_phase, 0),
                         run->query->term_count,
                         run->blank.chunk_count,
                         false};
}

/* The members' batches have the same timing, so between plain turns at a chunk little changes. */
static ALWAYS_INLINE void take_plain_turn(cursor *at, member_view *member, const fused_turn *turn) {
    at->pass = member->pass;
    at->last_send.log = NULL;
    at->terms = member->terms;
    at->term_count = member->term_count;
    at->positions = turn->positions;
    at->order = member->order + turn->index;
    at->batch.chunk_index = turn->index;
    at->batch.chunk_count = member->chunk_count;
    member->visited = true;
    member->run(&at->batch, member->context);
}

static NEVER_INLINE void take_filtered_turn(cursor *at, member_view *member, const fused_turn *turn,
                                            chunk *block) {
    cursor_bind(at, member->pass);
    at->order = member->order + turn->index;
    member->visited |= cursor_visit(at, turn->index, member->run, member->context);
    cursor_bind(at, member->pass);
    at->batch.total_count = 0;
    cursor_take_whole(at, block);
}

/* The stamps of the next chunk, and the header of the one after. */
static ALWAYS_INLINE void prefetch_bookkeeping(const fused_chunk *next, const fused_chunk *end) {
    PREFETCH(next->chunk->side);
    if (next + 1 != end) PREFETCH(next[1].chunk);
}

static ALWAYS_INLINE void run_fused(const fused_plan *plan, cursor *at, uint32_t first,
                                    uint32_t count, uint64_t *shares) {
    const bool prefetches = plan->chunks.count >= PREFETCH_FROM_CHUNKS;
    member_view members[MOST_FUSED];
    for (uint32_t i = 0; i < plan->members.count; i++) members[i] = view_of(plan->members.items[i]);
    cursor_bind(at, plan->members.items[0]->body.passes.items);
    at->batch.total_count = 0;
    for (uint32_t i = first; i < first + count; i++) {
        const fused_chunk *visited = &plan->chunks.items[i];
        prefetcher ahead;
        ahead.count = 0;
        if (prefetches && i + 1 < plan->chunks.count) {
            prefetcher_aim(&ahead, visited + 1, visited->turn_count);
            prefetch_bookkeeping(visited + 1, plan->chunks.items + plan->chunks.count);
        }
        cursor_take_whole(at, visited->chunk);
        const fused_turn *turn = plan->turns.items + visited->first_turn;
        for (const fused_turn *end = turn + visited->turn_count; turn != end; turn++) {
            const uint64_t start = shares ? os_nanoseconds() : 0;
            prefetch_slice(&ahead);
            if (turn->positions) {
                take_plain_turn(at, &members[turn->member], turn);
            } else {
                take_filtered_turn(at, &members[turn->member], turn, visited->chunk);
            }
            if (shares) shares[turn->member] += os_nanoseconds() - start;
        }
    }
    for (uint32_t i = 0; i < plan->members.count; i++) {
        if (members[i].visited) pass_mark_visited(members[i].pass);
    }
}

static void run_alone(system_node *system, cursor *at, uint32_t first, uint32_t count) {
    cursor_bind(at, system->body.passes.items);
    for (uint32_t index = first; index < first + count; index++) {
        at->order = order_of(system->batch_phase, index);
        if (system->body.once) {
            system->body.run(&at->batch, system->body.context);
        } else if (cursor_visit_ahead(at, index, system->body.run, system->body.context)) {
            pass_mark_visited(system->body.passes.items);
        }
    }
}

void plan_run(const void *payload, uint32_t first, uint32_t count, uint32_t worker) {
    const fused_plan *plan = *(const fused_plan *const *)payload;
    system_node *const *members = plan->members.items;
    scheduler *schedule = members[0]->schedule;
    cursor *at = schedule->queries->pools[worker].for_ranges;
    uint64_t start = profile_start(schedule);
    const cursor *outer = cursor_activate(at);
    if (plan->members.count == 1) {
        run_alone(members[0], at, first, count);
        profile_stop(schedule, &members[0]->node, worker, start, false);
    } else if (!profile_is_timing(schedule)) {
        run_fused(plan, at, first, count, NULL);
    } else {
        uint64_t shares[MOST_FUSED] = {0};
        run_fused(plan, at, first, count, shares);
        for (uint32_t i = 0; i < plan->members.count; start += shares[i++]) {
            if (shares[i])
                profile_record(schedule, &members[i]->node, worker, start, shares[i], false);
        }
    }
    at->pool->active = outer;
}
