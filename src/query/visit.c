/* The loops that hand a query's chunks to a callback. */
#include "query/cursor.h"

static ALWAYS_INLINE void order_by_chunk(cursor *at, const batch_callback *callback,
                                         uint32_t index) {
    at->order = callback->order == ORDER_OF_CALLER ? ORDER_OF_CALLER : callback->order + index;
}

static NEVER_INLINE bool visit_filtered(cursor *at, const batch_callback *callback,
                                        uint32_t index) {
    if (!cursor_enter_filtered(at, index)) return false;
    order_by_chunk(at, callback, index);
    do {
        callback->run(&at->batch, callback->context);
    } while (cursor_step(at));
    return true;
}

/* A small chunk is over before its successor's header, layout and stamps could be loaded one
 * after another. */
static ALWAYS_INLINE void prefetch_headers(const chunk_ref *listed, uint32_t left) {
    if (left <= 1) return;
    const chunk *next = listed[1].chunk;
    PREFETCH(next->layout);
    PREFETCH((const uint8_t *)next->layout + CACHE_LINE);
    PREFETCH(next->side);
    PREFETCH(listed[left > 2 ? 2 : 1].chunk);
}

static bool visit_plain(cursor *at, const batch_callback *callback, uint32_t first, uint32_t end) {
    const batch_callback call = *callback;
    const chunk_ref *listed = at->chunks + first;
    bool visited = false;
    for (uint32_t index = first; index < end; index++, listed++) {
        prefetch_headers(listed, end - index);
        if (cursor_wants_prefetch(at, index) && index + 1 < end) cursor_prefetch_after(at, index);
        if (at->all_positions[listed->positions + at->term_count]) {
            visited |= visit_filtered(at, callback, index);
            continue;
        }
        cursor_point_at(at, listed, index);
        order_by_chunk(at, &call, index);
        call.run(&at->batch, call.context);
        visited = true;
    }
    return visited;
}

/* Most chunks of a query that watches for changes have none, which a few stamps show. */
static bool visit_changed(cursor *at, const batch_callback *callback, uint32_t first,
                          uint32_t end) {
    const uint32_t watched = at->pass->query->changed_terms;
    const uint64_t since = at->pass->since;
    bool visited = false;
    for (uint32_t index = first; index < end; index++) {
        const chunk *block = at->chunks[index].chunk;
        const uint16_t *positions = at->all_positions + at->chunks[index].positions;
        bool may_pass = *chunk_order_stamp(block) > since || positions[at->term_count];
        for (uint32_t left = watched; left; left &= left - 1) {
            const uint32_t position = positions[lowest_bit(left)];
            may_pass |=
                position != NO_POSITION && ATOMIC_PEEK(chunk_stamp(block, position)) > since;
        }
        if (may_pass) visited |= visit_filtered(at, callback, index);
    }
    return visited;
}

bool cursor_visit(cursor *at, const batch_callback *callback, uint32_t first, uint32_t end) {
    if (at->plain) return visit_plain(at, callback, first, end);
    const pass *run = at->pass;
    if (query_filters_changes(run->query) && run->since &&
        !match_resource_changed(run->query, pass_window(run)))
        return visit_changed(at, callback, first, end);
    bool visited = false;
    for (uint32_t index = first; index < end; index++)
        visited |= visit_filtered(at, callback, index);
    return visited;
}
