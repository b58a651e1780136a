/* Applies one recorded command. */
#ifndef SHOAL_COMMANDS_APPLY_H
#define SHOAL_COMMANDS_APPLY_H

#include "commands/buffer.h"

static inline uint8_t *run_item(const command_run *run, uint32_t index) {
    return (uint8_t *)(run + 1) + (size_t)index * run->item_bytes;
}

static inline shoal_entity resolve_entity(const shoal_commands *buffer, shoal_entity entity) {
    return is_placeholder(entity) ? buffer->resolved.items[entity.index - FIRST_PLACEHOLDER]
                                  : entity;
}

/* The target of a command on one entity. */
static inline shoal_entity item_target(run_ref at, uint32_t index) {
    return resolve_entity(at.buffer, *(const shoal_entity *)run_item(at.run, index));
}

/* Its value, with placeholders replaced. */
INTERNAL shoal_value item_value(run_ref at, uint32_t index);

/* Applies the run's next command, and leaves counting it as done to the caller. */
INTERNAL shoal_status apply_command(command_layer *layer, const call_site *site, run_ref at);

/* Applies a command to the editor's selection. */
INTERNAL shoal_status apply_to_selection(editor *edit, const call_site *site, command_shape shape,
                                         shoal_value value);

#endif
