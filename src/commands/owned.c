#include "commands/owned.h"

#include "commands/apply.h"

/* Null unless it is owning. */
static const type *owning_type(const storage *store, uint32_t id) {
    const type *component = store->types.by_id.items[id];
    return component && type_is_owning(component) ? component : NULL;
}

shoal_status command_take_values(shoal_commands *buffer, const call_site *site, creation *own,
                                 shoal_value *values, shoal_array *arrays) {
    const uint32_t list_count = own->value_count + own->array_count;
    for (uint32_t i = 0; i < list_count; i++) {
        const value_list list = creation_values(own, i);
        const type *component = owning_type(buffer->store, list.id);
        if (!component || !list.data) continue;
        const shoal_status status =
            stage_array(&buffer->staged, site, component, list.data, list.count, list.is_gift);
        /* As in append_run: a system's other commands must not play without this one. */
        buffer->lost |= status == SHOAL_ERROR_OUT_OF_MEMORY;
        TRY(status);
    }
    for (uint32_t i = 0, run = 0; i < list_count; i++) {
        value_list list = creation_values(own, i);
        if (list.data && owning_type(buffer->store, list.id))
            list.data = staged_cell(&buffer->staged, run++, 0);
        if (i < own->value_count) {
            values[i] = (shoal_value){{list.id}, list.size, list.data};
        } else {
            arrays[i - own->value_count] = (shoal_array){{list.id}, list.size, list.data};
        }
    }
    own->values = values;
    own->arrays = arrays;
    return SHOAL_OK;
}

void command_drop_values(const storage *store, const command_run *run, uint32_t index,
                         bool was_applied) {
    if (!run_creates(run)) {
        const type *component = owning_type(store, run->shape.id);
        if (component && run->shape.value_size && (run->shape.is_bulk || !was_applied))
            values_drop_loose(component, item_value_bytes(run, index), 1);
        return;
    }
    const stored_creation *stored = creation_in(run);
    uint8_t *next = (uint8_t *)(stored + 1);
    for (uint32_t i = 0; i < stored->value_count + stored->array_count; i++) {
        const value_list list = take_stored_list(stored, i, &next);
        const type *component = owning_type(store, list.id);
        if (component && list.data && !(list.is_gift && was_applied))
            values_drop_loose(component, list.data, list.count);
    }
}
