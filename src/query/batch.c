/* The accessors of a batch's own chunk, and of resources. */
#include "query/verify.h"

static ALWAYS_INLINE uint32_t verified_position(const shoal_batch *batch, uint32_t term,
                                                term_use use, const char *type_name, size_t size) {
    return verify_value(batch, term, use, type_name, size) == SHOAL_OK
               ? cursor_of(batch)->positions[term]
               : NO_POSITION;
}

static ALWAYS_INLINE void *take_column(const cursor *at, uint32_t term, term_use use, size_t size) {
    const uint32_t position = at->positions[term];
    if (position == NO_POSITION) return NULL;
    chunk *block = at->chunk;
    void *cells = block->data + block->layout->places[position].offset + at->rows.first * size;
    if (use == USE_WRITE) chunk_mark_written(block, position, at->pass->stamp);
    return cells;
}

/* Apart, so that the usual way through the next two needs no stack frame. */
static NEVER_INLINE void *verify_column(const shoal_batch *batch, uint32_t term,
                                        const char *type_name, size_t size, term_use use) {
    return verify_type(batch, term, use, type_name, size) == SHOAL_OK
               ? take_column(cursor_of(batch), term, use, size)
               : NULL;
}

const void *shoal_batch_read(const shoal_batch *batch, uint32_t term, const char *type_name,
                             size_t size) {
    if (!value_is_verified(batch, term, USE_READ, type_name, size))
        return verify_column(batch, term, type_name, size, USE_READ);
    return take_column(cursor_of(batch), term, USE_READ, size);
}

void *shoal_batch_write(const shoal_batch *batch, uint32_t term, const char *type_name,
                        size_t size) {
    if (!value_is_verified(batch, term, USE_WRITE, type_name, size))
        return verify_column(batch, term, type_name, size, USE_WRITE);
    return take_column(cursor_of(batch), term, USE_WRITE, size);
}

const void *shoal_batch_read_shared(const shoal_batch *batch, uint32_t term, const char *type_name,
                                    size_t size) {
    const uint32_t position = verified_position(batch, term, USE_READ_SHARED, type_name, size);
    return position == NO_POSITION
               ? NULL
               : partition_shared_bytes(cursor_of(batch)->chunk->partition, position);
}

const void *shoal_batch_read_chunk(const shoal_batch *batch, uint32_t term, const char *type_name,
                                   size_t size) {
    const uint32_t position = verified_position(batch, term, USE_READ_CHUNK, type_name, size);
    return position == NO_POSITION ? NULL : chunk_value(cursor_of(batch)->chunk, position);
}

void *shoal_batch_write_chunk(const shoal_batch *batch, uint32_t term, const char *type_name,
                              size_t size) {
    const cursor *at = cursor_of(batch);
    const uint32_t position = verified_position(batch, term, USE_WRITE_CHUNK, type_name, size);
    if (position == NO_POSITION) return NULL;
    chunk_mark_written(at->chunk, position, at->pass->stamp);
    return chunk_value(at->chunk, position);
}

const void *shoal_batch_read_resource(const shoal_batch *batch, uint32_t term,
                                      const char *type_name, size_t size) {
    if (verify_value(batch, term, USE_READ_RESOURCE, type_name, size) != SHOAL_OK) return NULL;
    return cursor_of(batch)->terms[term].type->scratch;
}

void *shoal_batch_write_resource(const shoal_batch *batch, uint32_t term, const char *type_name,
                                 size_t size) {
    if (verify_value(batch, term, USE_WRITE_RESOURCE, type_name, size) != SHOAL_OK) return NULL;
    type *resource = cursor_of(batch)->terms[term].type;
    resource_mark_written(resource, cursor_of(batch)->pass->stamp);
    return resource->scratch;
}

bool shoal_batch_has(const shoal_batch *batch, uint32_t term) {
    return verify_use(batch, term, USE_HAS) == SHOAL_OK &&
           cursor_of(batch)->positions[term] != NO_POSITION;
}

bool shoal_batch_changed(const shoal_batch *batch, uint32_t term) {
    const cursor *at = cursor_of(batch);
    /* A resource's change needs no chunk. */
    if (batch && at->walk != WALK_OVER && term < at->term_count &&
        at->terms[term].type->desc.kind == SHOAL_RESOURCE)
        return match_term_changed(&at->terms[term], NULL, NO_POSITION, pass_window(at->pass));
    if (verify_use(batch, term, USE_CHANGED) != SHOAL_OK) return false;
    const pass *run = at->pass;
    return match_term_changed(&at->terms[term], at->chunk, at->positions[term], pass_window(run)) ||
           (at->positions[term] < chunk_archetype(at->chunk)->stamped_end &&
            match_entered(run->query, at->chunk, at->positions, run->since));
}

bool shoal_batch_enabled(const shoal_batch *batch, uint32_t term, uint32_t row) {
    const cursor *at = cursor_of(batch);
    return verify_row(batch, term, USE_ENABLED, row) == SHOAL_OK &&
           at->positions[term] != NO_POSITION &&
           chunk_row_enabled(at->chunk, at->positions[term], at->rows.first + row);
}

shoal_status shoal_batch_enable(const shoal_batch *batch, uint32_t term, uint32_t row,
                                bool enabled) {
    const cursor *at = cursor_of(batch);
    TRY(verify_row(batch, term, USE_ENABLE, row));
    const location cell = {at->chunk, at->rows.first + row, at->positions[term]};
    if (cell.position == NO_POSITION) {
        const call_site site = batch_site(batch, __func__);
        return check_present(&site, cell, batch->entities[row], at->terms[term].type);
    }
    switch_row(at, cell, enabled);
    return SHOAL_OK;
}

shoal_status shoal_batch_fail(const shoal_batch *batch, shoal_status status, const char *message) {
    const call_site site = batch_site(batch, __func__);
    TRY(check_batch(batch, &site));
    TRY(check_given(&site, message != NULL, "the message"));
    if (status == SHOAL_OK)
        return FAIL(&site, SHOAL_ERROR_INVALID_ARGUMENT, "SHOAL_OK is no error: %s", message);
    return FAIL(&site, status, "%s", message);
}
