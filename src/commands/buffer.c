#include "commands/apply.h"
#include "commands/owned.h"
#include "storage/blob.h"

void commands_init(command_layer *layer, editor *edit, query_layer *queries, watch_list *watches) {
    layer->edit = edit;
    layer->queries = queries;
    layer->watches = watches;
    layer->refusing.state = BUFFER_REFUSING;
    layer->refusing.store = edit->store;
    layer->last_tag = queries->handles.next_generation;
}

shoal_commands *buffer_create(command_layer *layer, const call_site *site) {
    storage *store = layer->edit->store;
    shoal_commands *buffer = memory_new(store->memory, sizeof *buffer);
    if (buffer) *buffer = (shoal_commands){.store = store, .layer = layer, .site = *site};
    return buffer;
}

void buffer_drop_from(shoal_commands *buffer, uint64_t order) {
    const uint32_t end = buffer->log.bytes.count;
    journal_drop_from(&buffer->log, order);
    uint8_t *bytes = buffer->log.bytes.items;
    for (uint32_t next = buffer->log.bytes.count; buffer->holds_owned && next < end;) {
        const command_run *run = (const command_run *)(bytes + next);
        for (uint32_t index = run->done; index < run->count; index++)
            command_drop_values(buffer->store, run, index, false);
        next = (uint32_t)(run_item(run, run->count) - bytes);
    }
    buffer->holds_owned &= buffer->log.bytes.count != 0;
}

void buffer_clear(shoal_commands *buffer) {
    buffer_drop_from(buffer, 0);
    buffer->resolved.count = buffer->packed.count = buffer->first_in_scope = 0;
}

static shoal_entity entity_in_run(const entity_run *run, uint32_t number) {
    return (shoal_entity){run->first.index + run->step * (number - run->number),
                          run->first.generation};
}

bool buffer_find_outcome(const shoal_commands *buffer, uint32_t number, shoal_entity *entity) {
    if (number < buffer->resolved.count) *entity = buffer->resolved.items[number];
    if (buffer->packed.count == 0) return number < buffer->resolved.count;
    uint32_t low = 0;
    for (uint32_t span = buffer->packed.count; span > 1; span -= span / 2) {
        if (buffer->packed.items[low + span / 2].number <= number) low += span / 2;
    }
    *entity = entity_in_run(&buffer->packed.items[low], number);
    return low + 1 < buffer->packed.count;
}

/* Outcomes must outlast a trim, and those of a large spawn are a few runs of ids. */
static void pack_outcomes(shoal_commands *buffer) {
    memory *heap = buffer->store->memory;
    const shoal_entity *made = buffer->resolved.items;
    const uint32_t count = buffer->resolved.count;
    bool pays = true;
    for (uint32_t next = 0; pays && next < count;) {
        const entity_run run = {
            next, next + 1 < count ? made[next + 1].index - made[next].index : 0, made[next]};
        while (next < count && shoal_same(made[next], entity_in_run(&run, next))) next++;
        pays = buffer->packed.count < count / 4 && VECTOR_PUSH(heap, &buffer->packed, run);
    }
    if (pays && VECTOR_PUSH(heap, &buffer->packed, (entity_run){.number = count})) {
        buffer->resolved.count = 0;
    } else {
        buffer->packed.count = 0;
    }
}

void buffer_trim(shoal_commands *buffer) {
    memory *heap = buffer->store->memory;
    blobs_mark_bytes(buffer->store, &buffer->log.bytes, 1);
    if (buffer->state == BUFFER_PLAYED && buffer->resolved.count) pack_outcomes(buffer);
    journal_shrink(heap, &buffer->log);
    staged_free(heap, &buffer->staged);
    VECTOR_SHRINK(heap, &buffer->resolved);
    VECTOR_SHRINK(heap, &buffer->packed);
}

void buffer_destroy(shoal_commands *buffer) {
    if (!buffer) return;
    buffer_clear(buffer);
    buffer_trim(buffer);
    memory_delete(buffer->store->memory, buffer, sizeof *buffer);
}

void commands_free_scratch(command_layer *layer) {
    memory *heap = layer->edit->store->memory;
    VECTOR_FREE(heap, &layer->pieces);
    VECTOR_FREE(heap, &layer->runs);
    VECTOR_FREE(heap, &layer->targets);
}

void commands_trim(command_layer *layer) {
    for (shoal_commands *buffer = layer->users_buffers; buffer; buffer = buffer->next)
        buffer_trim(buffer);
    commands_free_scratch(layer);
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
