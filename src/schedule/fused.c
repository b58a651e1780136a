/* Runs a plan. */
#include "schedule/prefetcher.h"
#include "schedule/profile.h"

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
            if (system_has_news(system)) system->body.run(&at->batch, system->body.context);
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
