#include "query/buffer_access.h"

#include "query/verify.h"
#include "storage/buffer.h"

const void *open_for_reading(location at, uint32_t *count) {
    const buffer_cell *cell =
        at.position == NO_POSITION ? NULL : chunk_buffer(at.chunk, at.position, at.row);
    if (count) *count = cell ? cell->count : 0;
    return cell ? buffer_items(chunk_archetype(at.chunk)->types[at.position], cell) : NULL;
}

shoal_buffer open_for_writing(location at, uint64_t stamp, const shoal_batch *batch) {
    if (at.position == NO_POSITION) return (shoal_buffer){.batch_ = batch};
    const type *component = chunk_archetype(at.chunk)->types[at.position];
    buffer_cell *cell = chunk_buffer(at.chunk, at.position, at.row);
    chunk_mark_written(at.chunk, at.position, stamp);
    return (shoal_buffer){buffer_items(component, cell), cell->count, cell, component, batch};
}

static location own_buffer(const shoal_batch *batch, uint32_t term, term_use use, uint32_t row,
                           const char *type_name, size_t size) {
    if (verify_value(batch, term, use, type_name, size) != SHOAL_OK ||
        verify_row(batch, term, use, row) != SHOAL_OK)
        return NOWHERE;
    const cursor *at = cursor_of(batch);
    return (location){at->chunk, at->rows.first + row, at->positions[term]};
}

static location looked_up_buffer(const shoal_batch *batch, uint32_t term, term_use use,
                                 shoal_entity entity, const char *type_name, size_t size) {
    return verify_value(batch, term, use, type_name, size) == SHOAL_OK
               ? look_up(batch, term, entity)
               : NOWHERE;
}

static shoal_buffer open_in_batch(location at, const shoal_batch *batch) {
    return open_for_writing(at, at.chunk ? cursor_of(batch)->pass->stamp : 0, batch);
}

const void *shoal_batch_read_buffer(const shoal_batch *batch, uint32_t term, uint32_t row,
                                    uint32_t *count, const char *type_name, size_t size) {
    return open_for_reading(own_buffer(batch, term, USE_READ_BUFFER, row, type_name, size), count);
}

shoal_buffer shoal_batch_write_buffer(const shoal_batch *batch, uint32_t term, uint32_t row,
                                      const char *type_name, size_t size) {
    return open_in_batch(own_buffer(batch, term, USE_WRITE_BUFFER, row, type_name, size), batch);
}

const void *shoal_lookup_read_buffer(const shoal_batch *batch, uint32_t term, shoal_entity entity,
                                     uint32_t *count, const char *type_name, size_t size) {
    return open_for_reading(
        looked_up_buffer(batch, term, USE_LOOKUP_READ_BUFFER, entity, type_name, size), count);
}

shoal_buffer shoal_lookup_write_buffer(const shoal_batch *batch, uint32_t term, shoal_entity entity,
                                       const char *type_name, size_t size) {
    return open_in_batch(
        looked_up_buffer(batch, term, USE_LOOKUP_WRITE_BUFFER, entity, type_name, size), batch);
}

static shoal_status enter_open_buffer(const shoal_buffer *buffer, const char *call,
                                      call_site *site) {
    *site = batch_site(buffer ? buffer->batch_ : NULL, call);
    TRY(check_given(site, buffer != NULL, "the buffer"));
    if (!buffer->cell_)
        return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                    "the buffer is absent or could not be opened; test its items for null");
    site->sink = ((const type *)buffer->type_)->store->errors;
    return SHOAL_OK;
}

static shoal_status show_cell(shoal_buffer *buffer) {
    buffer->items = buffer_items(buffer->type_, buffer->cell_);
    buffer->count = ((const buffer_cell *)buffer->cell_)->count;
    return SHOAL_OK;
}

static shoal_status extend(shoal_buffer *buffer, const call_site *site, const void *items,
                           uint32_t count) {
    const type *component = buffer->type_;
    buffer_cell *cell = buffer->cell_;
    TRY(check_buffer_bytes(site, component,
                           ((uint64_t)cell->count + count) * component->desc.size));
    TRY(check_fields_real(site, component, items, (uint64_t)count * component->desc.size));
    TRY(check_memory(site, buffer_extend(site->sink->memory, component, cell, items, count)));
    return show_cell(buffer);
}

static shoal_status shorten(shoal_buffer *buffer, uint32_t count) {
    buffer_cell *cell = buffer->cell_;
    if (count == 0) {
        cells_drop(buffer->type_, cell, 1);
        cell->capacity = 0;
    }
    cell->count = count;
    return show_cell(buffer);
}

shoal_status shoal_buffer_resize(shoal_buffer *buffer, uint32_t count) {
    call_site site;
    TRY(enter_open_buffer(buffer, __func__, &site));
    const uint32_t present = ((const buffer_cell *)buffer->cell_)->count;
    return count > present ? extend(buffer, &site, NULL, count - present) : shorten(buffer, count);
}

shoal_status shoal_buffer_append(shoal_buffer *buffer, const void *items, uint32_t count,
                                 size_t size) {
    call_site site;
    TRY(enter_open_buffer(buffer, __func__, &site));
    TRY(check_given(&site, items || !count, "items"));
    TRY(check_size(&site, buffer->type_, size));
    return extend(buffer, &site, items, count);
}

shoal_status shoal_buffer_remove(shoal_buffer *buffer, uint32_t first, uint32_t count) {
    call_site site;
    TRY(enter_open_buffer(buffer, __func__, &site));
    const type *component = buffer->type_;
    const uint32_t present = ((const buffer_cell *)buffer->cell_)->count;
    if (first > present || count > present - first)
        return FAIL(&site, SHOAL_ERROR_INVALID_ARGUMENT,
                    "%u items from %u are outside the %u of '%s'", count, first, present,
                    component->desc.name);
    const size_t size = component->desc.size;
    uint8_t *hole = buffer_items(component, buffer->cell_) + first * size;
    memmove(hole, hole + count * size, (present - first - count) * size);
    return shorten(buffer, present - count);
}
