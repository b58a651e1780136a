/* Recording commands. */
#include "commands/buffer.h"

static ALWAYS_INLINE shoal_status enter_buffer(shoal_commands *buffer, const char *call,
                                               call_site *site) {
    *site = buffer ? buffer->site : (call_site){0};
    site->call = call;
    TRY(check_given(site, buffer != NULL, "the command buffer"));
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

static bool shapes_equal(command_shape a, command_shape b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static NEVER_INLINE uint8_t *append_run(shoal_commands *buffer, const call_site *site,
                                        command_shape shape, uint64_t item_bytes) {
    if (buffer->state == BUFFER_PLAYED) buffer_clear(buffer);
    buffer->state = BUFFER_RECORDING;
    uint8_t *bytes =
        journal_append(buffer->store->memory, &buffer->log, sizeof(command_run) + item_bytes);
    if (!bytes) {
        if (!buffer->lost || !site->system) error_report_memory(site);
        buffer->lost = true;
        return NULL;
    }
    buffer->last_run = (uint32_t)(bytes - buffer->log.bytes.items);
    *(command_run *)bytes = (command_run){shape, (uint32_t)item_bytes, 1, 0};
    return bytes + sizeof(command_run);
}

/* Room for one command on one entity, in the last run if that is alike. Null after a report. */
static ALWAYS_INLINE uint8_t *append_item(shoal_commands *buffer, const call_site *site,
                                          command_shape shape) {
    journal *log = &buffer->log;
    const uint32_t item_bytes =
        (uint32_t)(sizeof(shoal_entity) + align_up(shape.value_size, COMMAND_ALIGNMENT));
    if (log->open && item_bytes <= log->bytes.capacity - log->bytes.count) {
        command_run *run = (command_run *)(log->bytes.items + buffer->last_run);
        if (shapes_equal(run->shape, shape)) {
            run->count++;
            return journal_append(buffer->store->memory, log, item_bytes);
        }
    }
    return append_run(buffer, site, shape, item_bytes);
}

static ALWAYS_INLINE shoal_status check_command(const shoal_commands *buffer, const call_site *site,
                                                operation what, shoal_value value) {
    type *component;
    if (what == DO_DESTROY) return SHOAL_OK;
    if (what == DO_SET_PARENT)
        return check_in_scope(buffer, site, *(const shoal_entity *)value.data);
    TRY(check_value_type(buffer->store, site, value, &component));
    if (what == DO_SET || what == DO_REMOVE) TRY(check_writable(site, component));
    if (what == DO_ENABLE || what == DO_DISABLE) return check_enableable(site, component);
    return check_fields_in_scope(buffer, site, component, value.data, value.size);
}

static ALWAYS_INLINE shoal_status record_single(shoal_commands *buffer, const char *call,
                                                operation what, shoal_entity entity,
                                                shoal_value value) {
    call_site site;
    TRY(enter_buffer(buffer, call, &site));
    TRY(check_command(buffer, &site, what, value));
    if (is_placeholder(entity)) TRY(check_in_scope(buffer, &site, entity));
    uint8_t *item = append_item(
        buffer, &site,
        (command_shape){(uint8_t)what, false, (uint16_t)value.component.id, value.size});
    if (!item) return SHOAL_ERROR_OUT_OF_MEMORY;
    memcpy(item, &entity, sizeof entity);
    if (value.size) copy_value(item + sizeof entity, value.data, value.size);
    return SHOAL_OK;
}

static uint8_t *put_bytes(uint8_t *to, const void *from, size_t size) {
    if (size) memcpy(to, from, size);
    return to + align_up(size, COMMAND_ALIGNMENT);
}

static shoal_status record_bulk(shoal_commands *buffer, const char *call, operation what,
                                shoal_targets targets, shoal_value value) {
    call_site site;
    query *source;
    TRY(enter_buffer(buffer, call, &site));
    TRY(check_command(buffer, &site, what, value));
    const stored_targets stored = {targets.kind,
                                   targets.kind == SHOAL_TARGETS_LISTED ? targets.count : 0,
                                   targets.query, targets.root};
    if (stored.kind > SHOAL_TARGETS_SUBTREE) return refuse_target_kind(&site);
    if (stored.kind == SHOAL_TARGETS_MATCHING)
        TRY(check_query(buffer->layer->queries, &site, targets.query, &source));
    TRY(check_in_scope(buffer, &site, targets.root));
    TRY(check_given(&site, targets.entities || !stored.count, "the list of entities"));
    const uint64_t list_bytes = (uint64_t)stored.count * sizeof(shoal_entity);
    for (uint32_t i = 0; list_bytes <= UINT32_MAX && i < stored.count; i++)
        TRY(check_in_scope(buffer, &site, targets.entities[i]));
    uint8_t *item =
        append_run(buffer, &site,
                   (command_shape){(uint8_t)what, true, (uint16_t)value.component.id, value.size},
                   sizeof stored + list_bytes + align_up(value.size, COMMAND_ALIGNMENT));
    if (!item) return SHOAL_ERROR_OUT_OF_MEMORY;
    item = put_bytes(item, &stored, sizeof stored);
    put_bytes(put_bytes(item, targets.entities, (size_t)list_bytes), value.data, value.size);
    return SHOAL_OK;
}

static shoal_status measure_creation(const shoal_commands *buffer, const call_site *site,
                                     const creation *wanted, uint64_t *bytes) {
    type *types[SHOAL_MAX_TYPES_PER_ENTITY];
    TRY(check_creation(buffer->store, site, wanted, types));
    *bytes = sizeof(stored_creation);
    for (uint32_t i = 0; i < wanted->value_count + wanted->array_count; i++) {
        const stretch values = creation_values(wanted, i);
        const uint64_t size = (uint64_t)values.count * values.size;
        *bytes += sizeof(stored_value) +
                  (size + COMMAND_ALIGNMENT - 1) / COMMAND_ALIGNMENT * COMMAND_ALIGNMENT;
        if (*bytes <= UINT32_MAX)
            TRY(check_fields_in_scope(buffer, site, types[i], values.data, size));
    }
    return SHOAL_OK;
}

static void give_placeholders(shoal_commands *buffer, uint32_t count, shoal_entity *placeholders) {
    if (buffer->resolved.count == 0) buffer->tag = ATOMIC_ADD(&buffer->layer->last_tag, 2) | 1;
    for (uint32_t i = 0; i < count; i++) {
        if (placeholders)
            placeholders[i] =
                (shoal_entity){FIRST_PLACEHOLDER + buffer->resolved.count, buffer->tag};
        VECTOR_PUT(&buffer->resolved, (shoal_entity){0});
    }
}

/* append_run, with room for `count` placeholders too. */
static shoal_status append_creating(shoal_commands *buffer, const call_site *site,
                                    command_shape shape, uint64_t bytes, uint32_t count,
                                    uint8_t **item) {
    if (count > MOST_PLACEHOLDERS - buffer->resolved.count)
        return FAIL(site, SHOAL_ERROR_LIMIT, "a buffer holds at most %u placeholders",
                    MOST_PLACEHOLDERS);
    /* Asking for more than a journal can hold fails in the one place that deals with failing. */
    *item = append_run(buffer, site, shape,
                       VECTOR_ROOM(buffer->store->memory, &buffer->resolved, count) ? bytes
                                                                                    : UINT32_MAX);
    return *item ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY;
}

/* `prefab` is null unless these are copies of one. */
static shoal_status record_creation(shoal_commands *buffer, const call_site *site,
                                    const shoal_entity *prefab, const creation *wanted) {
    uint64_t bytes;
    uint8_t *item;
    TRY(check_in_scope(buffer, site, wanted->parent));
    TRY(measure_creation(buffer, site, wanted, &bytes));
    TRY(append_creating(buffer, site,
                        (command_shape){.operation = prefab ? DO_INSTANTIATE : DO_CREATE},
                        bytes + (prefab ? sizeof *prefab : 0), wanted->count, &item));
    if (prefab) item = put_bytes(item, prefab, sizeof *prefab);
    item = put_bytes(item,
                     &(stored_creation){wanted->count, buffer->resolved.count, wanted->value_count,
                                        wanted->array_count, wanted->parent},
                     sizeof(stored_creation));
    for (uint32_t i = 0; i < wanted->value_count + wanted->array_count; i++) {
        const stretch values = creation_values(wanted, i);
        item = put_bytes(item, &(stored_value){values.id, values.size}, sizeof(stored_value));
        item = put_bytes(item, values.data, (size_t)values.count * values.size);
    }
    give_placeholders(buffer, wanted->count, wanted->entities);
    return SHOAL_OK;
}

static shoal_entity record_one(shoal_commands *buffer, const char *call, shoal_entity parent,
                               const shoal_value *values, uint32_t count) {
    call_site site;
    shoal_entity placeholder = {0};
    if (enter_buffer(buffer, call, &site) == SHOAL_OK &&
        check_given(&site, values || !count, "values") == SHOAL_OK) {
        record_creation(buffer, &site, NULL,
                        &(creation){.values = values,
                                    .value_count = count,
                                    .count = 1,
                                    .entities = &placeholder,
                                    .parent = parent});
    }
    return placeholder;
}

shoal_entity shoal_defer_create(shoal_commands *commands, const shoal_value *values,
                                uint32_t count) {
    return record_one(commands, __func__, (shoal_entity){0}, values, count);
}

shoal_entity shoal_defer_create_child(shoal_commands *commands, shoal_entity parent,
                                      const shoal_value *values, uint32_t count) {
    return record_one(commands, __func__, parent, values, count);
}

shoal_status shoal_defer_spawn(shoal_commands *commands, const shoal_spawn_desc *desc) {
    call_site site;
    TRY(enter_buffer(commands, __func__, &site));
    TRY(check_given(&site, desc != NULL, "the descriptor"));
    const creation wanted = creation_of(desc);
    return record_creation(commands, &site, NULL, &wanted);
}

shoal_status shoal_defer_destroy(shoal_commands *commands, shoal_entity entity) {
    return record_single(commands, __func__, DO_DESTROY, entity, (shoal_value){0});
}

static operation addition_of(shoal_value value) {
    return value.data && !value.size ? DO_ADD_EMPTY : DO_ADD;
}

shoal_status shoal_defer_add(shoal_commands *commands, shoal_entity entity, shoal_value value) {
    return record_single(commands, __func__, addition_of(value), entity, value);
}

shoal_status shoal_defer_remove(shoal_commands *commands, shoal_entity entity,
                                shoal_component component) {
    return record_single(commands, __func__, DO_REMOVE, entity,
                         (shoal_value){.component = component});
}

shoal_status shoal_defer_set(shoal_commands *commands, shoal_entity entity, shoal_value value) {
    return record_single(commands, __func__, DO_SET, entity, value);
}

shoal_status shoal_defer_enable(shoal_commands *commands, shoal_entity entity,
                                shoal_component component, bool enabled) {
    return record_single(commands, __func__, enabled ? DO_ENABLE : DO_DISABLE, entity,
                         (shoal_value){.component = component});
}

shoal_status shoal_defer_bulk_destroy(shoal_commands *commands, shoal_targets targets) {
    return record_bulk(commands, __func__, DO_DESTROY, targets, (shoal_value){0});
}

shoal_status shoal_defer_bulk_add(shoal_commands *commands, shoal_targets targets,
                                  shoal_value value) {
    return record_bulk(commands, __func__, addition_of(value), targets, value);
}

shoal_status shoal_defer_bulk_remove(shoal_commands *commands, shoal_targets targets,
                                     shoal_component component) {
    return record_bulk(commands, __func__, DO_REMOVE, targets,
                       (shoal_value){.component = component});
}

shoal_status shoal_defer_bulk_set(shoal_commands *commands, shoal_targets targets,
                                  shoal_value value) {
    return record_bulk(commands, __func__, DO_SET, targets, value);
}

shoal_status shoal_defer_bulk_enable(shoal_commands *commands, shoal_targets targets,
                                     shoal_component component, bool enabled) {
    return record_bulk(commands, __func__, enabled ? DO_ENABLE : DO_DISABLE, targets,
                       (shoal_value){.component = component});
}

shoal_status shoal_defer_set_parent(shoal_commands *commands, shoal_entity child,
                                    shoal_entity parent) {
    return record_single(commands, __func__, DO_SET_PARENT, child,
                         (shoal_value){.size = sizeof parent, .data = &parent});
}

shoal_status shoal_defer_bulk_set_parent(shoal_commands *commands, shoal_targets children,
                                         shoal_entity parent) {
    return record_bulk(commands, __func__, DO_SET_PARENT, children,
                       (shoal_value){.size = sizeof parent, .data = &parent});
}

shoal_status shoal_defer_instantiate(shoal_commands *commands, shoal_entity prefab,
                                     const shoal_spawn_desc *desc) {
    call_site site;
    TRY(enter_buffer(commands, __func__, &site));
    TRY(check_in_scope(commands, &site, prefab));
    TRY(check_given(&site, desc != NULL, "the descriptor"));
    const creation roots = creation_of(desc);
    return record_creation(commands, &site, &prefab, &roots);
}

shoal_entity shoal_commands_resolve(shoal_commands *commands, shoal_entity placeholder) {
    call_site site;
    if (enter_buffer(commands, __func__, &site) != SHOAL_OK) return (shoal_entity){0};
    const uint32_t number = placeholder.index - FIRST_PLACEHOLDER;
    shoal_entity entity;
    if (commands->state == BUFFER_PLAYED && placeholder.generation == commands->tag &&
        buffer_find_outcome(commands, number, &entity))
        return entity;
    error_report(&site, SHOAL_ERROR_PLACEHOLDER,
                 "%u:%u is no placeholder of this buffer's last playback; resolve after playing "
                 "and before recording again",
                 ENTITY_PARTS(placeholder));
    return (shoal_entity){0};
}
