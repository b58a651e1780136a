#include "schedule/outbox.h"

#include "query/verify.h"

static journal *outbox_at(const system_body *body, uint32_t lane, uint32_t term) {
    return body->outboxes[lane] ? &body->outboxes[lane][term] : NULL;
}

static ALWAYS_INLINE uint32_t lane_of(const cursor *at) {
    return at->order == ORDER_OF_CALLER ? 0 : at->batch.worker_index + 1;
}

static NEVER_INLINE shoal_status send_fully(const shoal_batch *batch, uint32_t term,
                                            const void *messages, uint32_t count,
                                            const char *type_name, size_t size) {
    const call_site site = batch_site(batch, "shoal_batch_send");
    cursor *at = cursor_of(batch);
    const uint64_t bytes = (uint64_t)count * size;
    system_node *system;
    TRY(verify_value(batch, term, USE_SEND, type_name, size));
    TRY(enter_system(batch, &site, &system));
    TRY(check_given(&site, messages || !count, "messages"));
    TRY(check_sent(&site, at->terms[term].type, messages, bytes));
    if (count == 0) return SHOAL_OK;
    scheduler *schedule = system->schedule;
    const uint32_t lane = lane_of(at);
    /* It may also send through the world, and its calls keep their order. */
    if (lane == 0 && system->node.kind == SHOAL_SYSTEM_EXCLUSIVE)
        return check_memory(
            &site, queue_append(schedule->messages, at->terms[term].type->queue, messages, bytes));
    if (!system->body.outboxes[lane])
        system->body.outboxes[lane] =
            memory_new(schedule->store->memory, at->term_count * sizeof(journal));
    journal *log = outbox_at(&system->body, lane, term);
    if (log) journal_turn_to(log, lane ? at->order : order_of(system->phase, 0));
    uint8_t *room = log ? journal_append(schedule->store->memory, log, bytes) : NULL;
    if (room) {
        memcpy(room, messages, (size_t)bytes);
        at->last_send.log =
            is_small(size) && !at->terms[term].type->entity_offsets.count ? log : NULL;
        at->last_send.type_name = type_name;
        at->last_send.order = at->order;
        at->last_send.term = term;
        at->last_send.size = (uint32_t)size;
        return SHOAL_OK;
    }
    bool lost = false;
    return ATOMIC_REPLACE(&system->lost, &lost, true) ? FAIL_MEMORY(&site)
                                                      : SHOAL_ERROR_OUT_OF_MEMORY;
}

shoal_status shoal_batch_send(const shoal_batch *batch, uint32_t term, const void *messages,
                              uint32_t count, const char *type_name, size_t size) {
    const cursor *at = cursor_of(batch);
    journal *log = batch ? at->last_send.log : NULL;
    if (!log || count != 1 || !messages || at->last_send.term != term ||
        at->last_send.type_name != type_name || at->last_send.size != size ||
        at->last_send.order != at->order || !log->open ||
        size > log->bytes.capacity - log->bytes.count)
        return send_fully(batch, term, messages, count, type_name, size);
    uint8_t *room = log->bytes.items + log->bytes.count;
    log->bytes.count += (uint32_t)size;
    copy_small(room, messages, size);
    return SHOAL_OK;
}

static uint64_t bytes_sent(const system_node *system, uint32_t term) {
    uint64_t bytes = 0;
    for (uint32_t lane = 0; lane < system_buffer_count(system->schedule); lane++) {
        if (system->body.outboxes[lane]) bytes += system->body.outboxes[lane][term].bytes.count;
    }
    return bytes;
}

bool outboxes_hold_for(const system_node *system, const group_node *messenger, bool may) {
    const query *own = system_query(system);
    for (uint32_t term = 0; system->body.outboxes && term < own->term_count; term++) {
        const message_queue *queue = own->terms[term].type->queue;
        if (queue && messenger_of(system->schedule, queue) == messenger &&
            (may || bytes_sent(system, term)))
            return true;
    }
    return false;
}

/* The one journal that holds all of a term's messages, already in order; else null. */
static journal *whole_outbox(const system_node *system, uint32_t term, uint64_t bytes) {
    for (uint32_t lane = 0; lane < system_buffer_count(system->schedule); lane++) {
        journal *log = outbox_at(&system->body, lane, term);
        if (!log || log->bytes.count != bytes) continue;
        for (uint32_t i = 1; i < log->segments.count; i++) {
            if (log->segments.items[i].order < log->segments.items[i - 1].order) return NULL;
        }
        return log;
    }
    return NULL;
}

bool outboxes_promise(system_node *system) {
    scheduler *schedule = system->schedule;
    const query *own = system_query(system);
    for (uint32_t term = 0; system->body.outboxes && term < own->term_count; term++) {
        message_queue *queue = own->terms[term].type->queue;
        const uint64_t bytes = queue ? bytes_sent(system, term) : 0;
        if (bytes == 0 || (queue->waiting.count == 0 && whole_outbox(system, term, bytes)))
            continue;
        uint64_t segments = 0;
        for (uint32_t lane = 0; lane < system_buffer_count(schedule); lane++) {
            if (system->body.outboxes[lane])
                segments += system->body.outboxes[lane][term].segments.count;
        }
        schedule->commands->pieces.count = 0;
        if (!queue_room(schedule->messages, queue, bytes) ||
            !VECTOR_RESERVE(schedule->store->memory, &schedule->commands->pieces, segments))
            return false;
    }
    return true;
}

static void merge_into_queue(system_node *system, uint32_t term, message_queue *queue,
                             uint64_t bytes) {
    scheduler *schedule = system->schedule;
    journal *whole = queue->waiting.count ? NULL : whole_outbox(system, term, bytes);
    if (whole) {
        const byte_vector empty = queue->waiting;
        queue->waiting = whole->bytes;
        whole->bytes = empty;
        whole->segments.count = 0;
        queue_mark_pending(schedule->messages, queue);
        return;
    }
    piece_vector *pieces = &schedule->commands->pieces;
    pieces->count = 0;
    for (uint32_t lane = 0; lane < system_buffer_count(schedule); lane++) {
        if (system->body.outboxes[lane])
            pieces_add(schedule->store->memory, pieces, &system->body.outboxes[lane][term], lane);
    }
    pieces_sort(pieces);
    for (uint32_t i = 0; i < pieces->count; i++)
        queue_append(schedule->messages, queue, pieces->items[i].bytes, pieces->items[i].size);
}

void outboxes_flush(system_node *system, bool keep) {
    const query *own = system_query(system);
    for (uint32_t term = 0; system->body.outboxes && term < own->term_count; term++) {
        message_queue *queue = own->terms[term].type->queue;
        const uint64_t bytes = queue ? bytes_sent(system, term) : 0;
        if (keep && bytes) merge_into_queue(system, term, queue, bytes);
        for (uint32_t lane = 0; bytes && lane < system_buffer_count(system->schedule); lane++) {
            if (system->body.outboxes[lane])
                journal_drop_from(&system->body.outboxes[lane][term], 0);
        }
    }
}

void outboxes_free(scheduler *schedule, system_body *body) {
    for (uint32_t lane = 0; body->outboxes && lane < system_buffer_count(schedule); lane++) {
        const uint32_t term_count = body->passes.items[0].query->term_count;
        for (uint32_t term = 0; body->outboxes[lane] && term < term_count; term++)
            journal_free(schedule->store->memory, &body->outboxes[lane][term]);
        memory_delete(schedule->store->memory, body->outboxes[lane], term_count * sizeof(journal));
        body->outboxes[lane] = NULL;
    }
}
