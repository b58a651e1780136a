/* Members go in the order of creation, and each pulls ahead of itself those that must precede it.
 */
#include "schedule/order.h"

#include "base/text.h"

enum { TIERS = 3, CYCLE_TEXT_BYTES = 640 };

/* Ranks lie far apart, so that long chains of new members fit between two old ones. */
enum { RANK_SPACING = 1 << 30, RANK_STEP = 1 << 12 };

static uint64_t spaced_rank(uint64_t position) {
    return UINT64_MAX / 4 + position * RANK_SPACING;
}

static const node *node_named_by(const scheduler *schedule, shoal_system handle) {
    return handles_get(&schedule->nodes, handle.index, handle.generation);
}

bool node_find_rank(const scheduler *schedule, node *fresh) {
    const node *below = NULL;
    const node *above = NULL;
    for (uint32_t i = 0; i < SHOAL_MAX_CONSTRAINTS; i++) {
        const node *earlier = node_named_by(schedule, fresh->place.after[i]);
        const node *later = node_named_by(schedule, fresh->place.before[i]);
        if ((earlier && node_tier(earlier) > node_tier(fresh)) ||
            (later && node_tier(later) < node_tier(fresh)))
            return false;
        if (earlier && (!below || earlier->rank > below->rank)) below = earlier;
        if (later && (!above || later->rank < above->rank)) above = later;
    }
    const uint64_t low = below ? below->rank : 0;
    const uint64_t high = above ? above->rank : UINT64_MAX;
    if (low >= high || high - low < 2) return false;
    fresh->rank = spaced_rank(fresh->serial);
    if (low < fresh->rank && fresh->rank < high) return true;
    /* A chain goes on from its newest member, so the room is left on the other side. */
    const uint64_t step = high - low > RANK_STEP ? RANK_STEP : 1;
    fresh->rank = below && (!above || below->serial > above->serial) ? low + step : high - step;
    return true;
}

static int compare_serials(const void *a, const void *b) {
    return compare_u64((*(node *const *)a)->serial, (*(node *const *)b)->serial);
}

void group_sort_by_creation(group_node *group) {
    node_vector *members = &group->members;
    VECTOR_SORT(members, compare_serials);
    for (uint32_t turn = 0; turn < members->count; turn++) members->items[turn]->turn = turn;
}

typedef struct precedence {
    uint32_t later, earlier;
} precedence;

typedef struct visit {
    enum { UNSEEN, ON_PATH, PLACED } state;
    uint32_t next_edge, wanted_by;
} visit;

typedef struct sorting {
    const call_site *site;
    group_node *group;
    VECTOR(precedence) edges; /* Sorted by `later`. */
    VECTOR(visit) visits;
} sorting;

static int compare_precedences(const void *a, const void *b) {
    const precedence *first = a;
    const precedence *second = b;
    return first->later != second->later ? compare_u64(first->later, second->later)
                                         : compare_u64(first->earlier, second->earlier);
}

static shoal_status add_precedence(memory *heap, sorting *sort, const node *earlier,
                                   const node *later) {
    if (!earlier || !later) return SHOAL_OK;
    if (node_tier(earlier) > node_tier(later))
        return FAIL(sort->site, SHOAL_ERROR_CYCLE,
                    "'%s' must precede '%s', but first and last put it after; drop one of them",
                    earlier->name, later->name);
    return check_memory(sort->site,
                        VECTOR_PUSH(heap, &sort->edges, (precedence){later->turn, earlier->turn}));
}

static shoal_status list_precedences(const scheduler *schedule, sorting *sort) {
    memory *heap = schedule->store->memory;
    const node_vector *members = &sort->group->members;
    TRY(check_memory(sort->site, VECTOR_EXTEND(heap, &sort->visits, members->count) &&
                                     VECTOR_RESERVE(heap, &sort->group->order, members->count)));
    for (uint32_t turn = 0; turn < members->count; turn++) {
        const node *member = members->items[turn];
        for (uint32_t i = 0; i < SHOAL_MAX_CONSTRAINTS; i++) {
            const node *later = node_named_by(schedule, member->place.before[i]);
            const node *earlier = node_named_by(schedule, member->place.after[i]);
            TRY(add_precedence(heap, sort, member, later));
            TRY(add_precedence(heap, sort, earlier, member));
        }
    }
    VECTOR_SORT(&sort->edges, compare_precedences);
    for (uint32_t i = sort->edges.count; i-- > 0;)
        sort->visits.items[sort->edges.items[i].later].next_edge = i;
    return SHOAL_OK;
}

static shoal_status refuse_cycle(const sorting *sort, uint32_t start, uint32_t from) {
    node *const *members = sort->group->members.items;
    char names[CYCLE_TEXT_BYTES];
    text list = text_in(names, sizeof names);
    text_add(&list, "'%s'", members[start]->name);
    for (uint32_t turn = from; turn != start; turn = sort->visits.items[turn].wanted_by)
        text_add(&list, " before '%s'", members[turn]->name);
    return FAIL(sort->site, SHOAL_ERROR_CYCLE,
                "constraints put %s before '%s' again; drop one of them", names,
                members[start]->name);
}

static shoal_status place_with_predecessors(sorting *sort, uint32_t root) {
    visit *visits = sort->visits.items;
    for (uint32_t turn = root; visits[root].state != PLACED;) {
        visit *here = &visits[turn];
        here->state = ON_PATH;
        if (here->next_edge >= sort->edges.count ||
            sort->edges.items[here->next_edge].later != turn) {
            here->state = PLACED;
            VECTOR_PUT(&sort->group->order, sort->group->members.items[turn]);
            turn = here->wanted_by;
            continue;
        }
        const uint32_t earlier = sort->edges.items[here->next_edge++].earlier;
        if (visits[earlier].state == ON_PATH) return refuse_cycle(sort, earlier, turn);
        if (visits[earlier].state == PLACED) continue;
        visits[earlier].wanted_by = turn;
        turn = earlier;
    }
    return SHOAL_OK;
}

shoal_status group_sort(const scheduler *schedule, const call_site *site, group_node *group) {
    sorting sort = {.site = site, .group = group};
    group->order.count = 0;
    group_sort_by_creation(group);
    shoal_status status = list_precedences(schedule, &sort);
    for (uint32_t tier = 0; tier < TIERS; tier++) {
        for (uint32_t turn = 0; status == SHOAL_OK && turn < group->members.count; turn++) {
            if (node_tier(group->members.items[turn]) == tier)
                status = place_with_predecessors(&sort, turn);
        }
    }
    for (uint32_t position = 0; status == SHOAL_OK && position < group->order.count; position++)
        group->order.items[position]->rank = spaced_rank(position);
    VECTOR_FREE(schedule->store->memory, &sort.edges);
    VECTOR_FREE(schedule->store->memory, &sort.visits);
    return status;
}
