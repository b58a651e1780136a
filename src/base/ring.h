/* Circular lists of a table's items, linked by id. A list is the id of its first item, or 0. */
#ifndef SHOAL_BASE_RING_H
#define SHOAL_BASE_RING_H

#include "base/internal.h"

typedef struct ring_link {
    uint32_t previous, next;
} ring_link;

/* How to find an item's link in one kind of list. */
typedef struct ring {
    ring_link *(*link)(const void *owner, uint32_t key, uint32_t id);
    const void *owner;
    uint32_t key;
} ring;

static ALWAYS_INLINE ring_link *ring_at(ring kind, uint32_t id) {
    return kind.link(kind.owner, kind.key, id);
}

/* These give 0 past the end. */
static ALWAYS_INLINE uint32_t ring_next(ring kind, uint32_t first, uint32_t id) {
    const uint32_t next = ring_at(kind, id)->next;
    return next == first ? 0 : next;
}
static ALWAYS_INLINE uint32_t ring_previous(ring kind, uint32_t first, uint32_t id) {
    return id == first ? 0 : ring_at(kind, id)->previous;
}
static ALWAYS_INLINE uint32_t ring_last(ring kind, uint32_t first) {
    return first ? ring_at(kind, first)->previous : 0;
}

static ALWAYS_INLINE void ring_append(ring kind, uint32_t *first, uint32_t id) {
    if (*first == 0) {
        *ring_at(kind, id) = (ring_link){id, id};
        *first = id;
        return;
    }
    ring_link *head = ring_at(kind, *first);
    *ring_at(kind, id) = (ring_link){head->previous, *first};
    ring_at(kind, head->previous)->next = id;
    head->previous = id;
}

static ALWAYS_INLINE void ring_remove(ring kind, uint32_t *first, uint32_t id) {
    const ring_link link = *ring_at(kind, id);
    ring_at(kind, link.previous)->next = link.next;
    ring_at(kind, link.next)->previous = link.previous;
    if (*first == id) *first = link.next == id ? 0 : link.next;
}

static ALWAYS_INLINE void ring_move_to_end(ring kind, uint32_t *first, uint32_t id) {
    ring_remove(kind, first, id);
    ring_append(kind, first, id);
}

/* The body must not remove `id`. */
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define RING_EACH(id, kind, first) for (uint32_t id = (first); id; id = ring_next(kind, first, id))

#endif
