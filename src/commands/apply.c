#include "commands/apply.h"

/* In place, which is harmless if the command has to wait and comes here again. */
static const void *resolve_values(const shoal_commands *buffer, uint32_t id, uint8_t *values,
                                  uint32_t count) {
    const type *component = buffer->store->types.by_id.items[id];
    for (uint32_t field = 0; field < component->entity_offsets.count; field++) {
        for (uint32_t i = 0; i < count; i++)
            type_set_entity_field(
                component, values, i, field,
                resolve_entity(buffer, type_entity_field(component, values, i, field)));
    }
    return values;
}

const void *item_value(run_ref at, uint32_t index) {
    const command_shape shape = at.run->shape;
    uint8_t *end = run_item(at.run, index + 1);
    return shape.value_size ? resolve_values(at.buffer, shape.id,
                                             end - align_up(shape.value_size, COMMAND_ALIGNMENT), 1)
                            : NULL;
}

static shoal_status apply_creation(editor *edit, const call_site *site, run_ref at) {
    shoal_value values[SHOAL_MAX_TYPES_PER_ENTITY];
    shoal_array arrays[SHOAL_MAX_SPAWN_VALUES];
    const stored_creation *stored = (const stored_creation *)run_item(at.run, 0);
    uint8_t *next = (uint8_t *)(stored + 1);
    for (uint32_t i = 0; i < stored->value_count + stored->array_count; i++) {
        const stored_value value = *(const stored_value *)next;
        const uint32_t count = i < stored->value_count ? 1 : stored->count;
        const void *data =
            value.size ? resolve_values(at.buffer, value.id, next + sizeof value, count) : NULL;
        if (i < stored->value_count) {
            values[i] = (shoal_value){{value.id}, value.size, data};
        } else {
            arrays[i - stored->value_count] = (shoal_array){{value.id}, value.size, data};
        }
        next += sizeof value + align_up((size_t)count * value.size, COMMAND_ALIGNMENT);
    }
    if (stored->count == 0) return SHOAL_OK;
    shoal_entity *created = at.buffer->resolved.items + stored->first_placeholder;
    if (stored->count > 1 || stored->array_count)
        return edit_create(edit, site,
                           &(creation){values, stored->value_count, arrays, stored->array_count,
                                       stored->count, created});
    *created = edit_create_again(edit, edit->store, values, stored->value_count);
    return created->generation ? SHOAL_OK
                               : edit_create_one(edit, site, values, stored->value_count, created);
}

shoal_status apply_to_selection(editor *edit, const call_site *site, command_shape shape,
                                const void *value) {
    type *component = edit->store->types.by_id.items[shape.id];
    switch (shape.operation) {
    case DO_DESTROY: return bulk_destroy(edit, site);
    case DO_ADD: return bulk_add(edit, site, component, value);
    case DO_REMOVE: return bulk_remove(edit, site, component);
    case DO_SET: return bulk_set(edit, site, component, value);
    default: return bulk_enable(edit, site, component, shape.operation == DO_ENABLE);
    }
}

static shoal_status apply_bulk(command_layer *layer, const call_site *site, run_ref at) {
    const stored_targets *stored = (const stored_targets *)run_item(at.run, 0);
    shoal_entity *list = (shoal_entity *)(stored + 1);
    for (uint32_t i = 0; i < stored->count; i++) list[i] = resolve_entity(at.buffer, list[i]);
    TRY(select_targets(&layer->edit->picked, layer->queries, site,
                       (shoal_targets){list, stored->count, stored->by_query, stored->query}));
    return apply_to_selection(layer->edit, site, at.run->shape, item_value(at, 0));
}

static shoal_status apply_single(editor *edit, const call_site *site, run_ref at,
                                 shoal_entity entity, location cell) {
    const command_shape shape = at.run->shape;
    type *component = edit->store->types.by_id.items[shape.id];
    switch (shape.operation) {
    case DO_DESTROY: return edit_destroy(edit, site, entity, cell);
    case DO_ADD: return edit_add(edit, site, cell, component, item_value(at, at.run->done));
    case DO_REMOVE: return edit_remove(edit, site, cell, component);
    default: break;
    }
    TRY(check_present(site, cell, entity, component));
    if (shape.operation == DO_SET)
        return edit_set(edit, site, cell, component, item_value(at, at.run->done));
    chunk_enable_row(edit->store, cell.chunk, cell.position, cell.row, shape.operation == DO_ENABLE,
                     storage_now(edit->store));
    return SHOAL_OK;
}

shoal_status apply_command(command_layer *layer, const call_site *site, run_ref at) {
    shoal_status status;
    if (at.run->shape.operation == DO_CREATE) {
        status = apply_creation(layer->edit, site, at);
    } else if (at.run->shape.is_bulk) {
        status = apply_bulk(layer, site, at);
    } else {
        const shoal_entity entity = item_target(at, at.run->done);
        const location cell = locate(layer->edit->store, entity, at.run->shape.id);
        if (!cell.chunk) {
            layer->skipped++;
            return SHOAL_OK;
        }
        status = apply_single(layer->edit, site, at, entity, cell);
    }
    layer->played += status == SHOAL_OK;
    return status;
}
