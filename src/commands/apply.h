/* Applies one recorded command. */
#ifndef SHOAL_COMMANDS_APPLY_H
#define SHOAL_COMMANDS_APPLY_H

#include "commands/buffer.h"

static inline uint8_t *run_item(const command_run *run, uint32_t index) {
    return (uint8_t *)(run + 1) + (size_t)index * run->item_bytes;
}

static inline uint8_t *item_value_bytes(const command_run *run, uint32_t index) {
    return run_item(run, index + 1) - align_up(run->shape.value_size, COMMAND_ALIGNMENT);
}

static inline bool run_creates(const command_run *run) {
    return run->shape.operation == DO_CREATE || run->shape.operation == DO_INSTANTIATE;
}

static inline const stored_creation *creation_in(const command_run *run) {
    const bool has_prefab = run->shape.operation == DO_INSTANTIATE;
    return (const stored_creation *)(run_item(run, 0) + (has_prefab ? sizeof(shoal_entity) : 0));
}

/* The `index`th list of a stored creation, which starts at `*next`. That is moved to its end. A
 * list goes to the entities as a gift if each of its values has one to go to. */
static inline value_list take_stored_list(const stored_creation *stored, uint32_t index,
                                          uint8_t **next) {
    const stored_value value = *(const stored_value *)*next;
    const uint32_t count = index < stored->value_count ? 1 : stored->count;
    const uint8_t *data = *next + sizeof value;
    *next += sizeof value + align_up((size_t)count * value.size, COMMAND_ALIGNMENT);
    return (value_list){value.id, value.size, count, value.size ? data : NULL,
                        value.size && count == stored->count};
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
