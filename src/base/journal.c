#include "base/journal.h"

bool journal_make_room(memory *heap, journal *log, uint64_t size) {
    if (!VECTOR_ROOM(heap, &log->bytes, max_u64(size, 1))) return false;
    log->open =
        log->open || VECTOR_PUSH(heap, &log->segments, (segment){log->order, log->bytes.count});
    return log->open;
}

void journal_drop_from(journal *log, uint64_t order) {
    while (log->segments.count && log->segments.items[log->segments.count - 1].order >= order)
        log->bytes.count = log->segments.items[--log->segments.count].begin;
    log->open = false;
}

void journal_shrink(memory *heap, journal *log) {
    VECTOR_SHRINK(heap, &log->bytes);
    VECTOR_SHRINK(heap, &log->segments);
}

void journal_free(memory *heap, journal *log) {
    VECTOR_FREE(heap, &log->bytes);
    VECTOR_FREE(heap, &log->segments);
    log->open = false;
}

bool pieces_add(memory *heap, piece_vector *pieces, const journal *log, uint32_t source) {
    if (!VECTOR_ROOM(heap, pieces, log->segments.count)) return false;
    for (uint32_t i = 0; i < log->segments.count; i++) {
        const segment *part = &log->segments.items[i];
        const uint32_t end = i + 1 < log->segments.count ? part[1].begin : log->bytes.count;
        VECTOR_PUT(pieces,
                   (piece){part->order, log->bytes.items + part->begin, end - part->begin, source});
    }
    return true;
}

static int compare_pieces(const void *a, const void *b) {
    const piece *first = a;
    const piece *second = b;
    if (first->order != second->order) return compare_u64(first->order, second->order);
    return compare_u64((uintptr_t)first->bytes, (uintptr_t)second->bytes); /* Of one journal. */
}

void pieces_sort(piece_vector *pieces) {
    VECTOR_SORT(pieces, compare_pieces);
}
