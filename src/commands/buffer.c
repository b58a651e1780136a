#include "commands/buffer.h"

#include "storage/blob.h"

void commands_init(command_layer *layer, editor *edit, query_layer *queries) {
    layer->edit = edit;
    layer->queries = queries;
    layer->refusing.state = BUFFER_REFUSING;
    layer->last_tag = queries->handles.next_generation;
}

shoal_commands *buffer_create(command_layer *layer, const call_site *site) {
    storage *store = layer->edit->store;
    shoal_commands *buffer = memory_new(store->memory, sizeof *buffer);
    if (buffer) *buffer = (shoal_commands){.store = store, .layer = layer, .site = *site};
    return buffer;
}

void buffer_clear(shoal_commands *buffer) {
    journal_drop_from(&buffer->log, 0);
    buffer->resolved.count = buffer->first_in_scope = 0;
}

void buffer_trim(shoal_commands *buffer) {
    blobs_mark_bytes(buffer->store, &buffer->log.bytes, 1);
    if (buffer->log.bytes.count) return;
    journal_free(buffer->store->memory, &buffer->log);
    if (buffer->resolved.count == 0) VECTOR_FREE(buffer->store->memory, &buffer->resolved);
}

void buffer_destroy(shoal_commands *buffer) {
    if (!buffer) return;
    buffer_clear(buffer);
    buffer_trim(buffer);
    memory_delete(buffer->store->memory, buffer, sizeof *buffer);
}

void commands_trim(command_layer *layer) {
    memory *heap = layer->edit->store->memory;
    for (shoal_commands *buffer = layer->users_buffers; buffer; buffer = buffer->next)
        buffer_trim(buffer);
    VECTOR_FREE(heap, &layer->pieces);
    VECTOR_FREE(heap, &layer->runs);
    VECTOR_FREE(heap, &layer->targets);
}

void commands_destroy(command_layer *layer) {
    if (!layer->edit) return;
    while (layer->users_buffers) {
        shoal_commands *doomed = layer->users_buffers;
        layer->users_buffers = doomed->next;
        buffer_destroy(doomed);
    }
    commands_trim(layer);
}
