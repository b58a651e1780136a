/* What the two files that record commands share. */
#ifndef SHOAL_COMMANDS_RECORD_H
#define SHOAL_COMMANDS_RECORD_H

#include "commands/owned.h"

static ALWAYS_INLINE shoal_status enter_buffer(shoal_commands *buffer, const char *call,
                                               call_site *site) {
    *site = buffer ? buffer->site : (call_site){0};
    site->call = call;
    TRY(check_given(site, buffer != NULL, "the command buffer"));
    if (ATOMIC_PEEK(&buffer->store->busy) & BUSY_HOOK)
        TRY(check_outside_hooks(buffer->store, site));
    if (buffer->state >= BUFFER_RECORDING) return SHOAL_OK;
    if (buffer->state == BUFFER_REFUSING) return SHOAL_ERROR_OUT_OF_MEMORY;
    return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                "the command buffer is destroyed, or its system's run is over");
}

static ALWAYS_INLINE shoal_status check_in_scope(const shoal_commands *buffer,
                                                 const call_site *site, shoal_entity entity) {
    const uint32_t number = entity.index - FIRST_PLACEHOLDER;
    const bool in_scope = buffer->state == BUFFER_RECORDING && entity.generation == buffer->tag &&
                          number >= buffer->first_in_scope && number < buffer->resolved.count;
    return in_scope ? SHOAL_OK : check_real(site, entity);
}

static ALWAYS_INLINE shoal_status check_fields_in_scope(const shoal_commands *buffer,
                                                        const call_site *site,
                                                        const type *component, const void *values,
                                                        uint64_t bytes) {
    for (uint32_t field = 0; values && field < component->entity_offsets.count; field++) {
        for (size_t i = 0; i < bytes / component->desc.size; i++)
            TRY(check_in_scope(buffer, site, type_entity_field(component, values, i, field)));
    }
    return SHOAL_OK;
}

static inline uint8_t *put_bytes(uint8_t *to, const void *from, size_t size) {
    if (size) memcpy(to, from, size);
    return to + align_up(size, COMMAND_ALIGNMENT);
}

/* Ends a recording that may have staged values. Returns its status. */
static inline shoal_status settle_own_values(shoal_commands *buffer, shoal_status recording) {
    buffer->holds_owned |= buffer->staged.runs.count && recording == SHOAL_OK;
    staged_settle(&buffer->staged, recording == SHOAL_OK);
    return recording;
}

/* Room for a run of one command. Null after a report. */
INTERNAL uint8_t *append_run(shoal_commands *buffer, const call_site *site, command_shape shape,
                             uint64_t item_bytes);

#endif
