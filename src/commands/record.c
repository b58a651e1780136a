/* Recording commands on entities that are there already. */
#include "commands/record.h"

static bool shapes_equal(command_shape a, command_shape b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

NEVER_INLINE uint8_t *append_run(shoal_commands *buffer, const call_site *site, command_shape shape,
                                 uint64_t item_bytes) {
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

static shoal_status check_link_command(const shoal_commands *buffer, const call_site *site,
                                       operation what, shoal_value link) {
    type *relation;
    TRY(check_link(buffer->store, site, link, what == DO_LINK_WITH, &relation));
    const shoal_entity target = target_of_link(link);
    if (what != DO_UNLINK && !target.generation)
        return FAIL(site, SHOAL_ERROR_DEAD_ENTITY,
                    "a link of '%s' needs a target; to have none, unlink", relation->desc.name);
    TRY(check_in_scope(buffer, site, target));
    return check_fields_in_scope(buffer, site, relation, link.data, link.size);
}

static ALWAYS_INLINE shoal_status check_command(const shoal_commands *buffer, const call_site *site,
                                                operation what, shoal_value value) {
    type *component;
    if (what == DO_DESTROY) return SHOAL_OK;
    if (operation_is_on_links(what)) return check_link_command(buffer, site, what, value);
    if (what == DO_SET_PARENT)
        return check_in_scope(buffer, site, *(const shoal_entity *)value.data);
    TRY(check_value_type(buffer->store, site, value, &component));
    if (what == DO_SET) TRY(check_writable(site, component));
    if (what == DO_REMOVE) TRY(check_removable(site, component));
    if (what == DO_ENABLE || what == DO_DISABLE) return check_enableable(site, component);
    return check_fields_in_scope(buffer, site, component, value.data, size_in_bytes(value.size));
}

static ALWAYS_INLINE bool value_owns(const storage *store, shoal_value value) {
    return value.data && value.component.id &&
           type_is_owning(store->types.by_id.items[value.component.id]);
}

/* Points a checked value at one of the command's own. The caller ends with settle_own_values. */
static NEVER_INLINE shoal_status take_own_value(shoal_commands *buffer, const call_site *site,
                                                shoal_value *value) {
    return command_take_values(buffer, site, &(creation){.values = value, .value_count = 1}, value,
                               NULL);
}

/* Returns `status`. A call that fails drops what it was given. */
static ALWAYS_INLINE shoal_status end_recording(const shoal_commands *buffer, shoal_value value,
                                                shoal_status status) {
    if (status != SHOAL_OK && buffer) gifts_drop(buffer->store, value, 1);
    return status;
}

static ALWAYS_INLINE shoal_status append_single(shoal_commands *buffer, const call_site *site,
                                                operation what, shoal_entity entity,
                                                shoal_value value) {
    uint8_t *item = append_item(
        buffer, site,
        (command_shape){(uint8_t)what, false, (uint16_t)value.component.id, value.size});
    if (!item) return SHOAL_ERROR_OUT_OF_MEMORY;
    memcpy(item, &entity, sizeof entity);
    if (value.size) copy_value(item + sizeof entity, value.data, value.size);
    return SHOAL_OK;
}

static NEVER_INLINE shoal_status append_owning(shoal_commands *buffer, const call_site *site,
                                               operation what, shoal_entity entity,
                                               shoal_value value) {
    shoal_status status = take_own_value(buffer, site, &value);
    if (status == SHOAL_OK) status = append_single(buffer, site, what, entity, value);
    return settle_own_values(buffer, status);
}

static ALWAYS_INLINE shoal_status record_single(shoal_commands *buffer, const char *call,
                                                operation what, shoal_entity entity,
                                                shoal_value value) {
    call_site site;
    TRY(enter_buffer(buffer, call, &site));
    TRY(check_command(buffer, &site, what, value));
    if (is_placeholder(entity)) TRY(check_in_scope(buffer, &site, entity));
    return value_owns(buffer->store, value) ? append_owning(buffer, &site, what, entity, value)
                                            : append_single(buffer, &site, what, entity, value);
}

static shoal_status append_bulk(shoal_commands *buffer, const call_site *site, operation what,
                                const stored_targets *stored, const shoal_entity *list,
                                shoal_value value) {
    if (value_owns(buffer->store, value)) {
        TRY(check_gift_count(site, buffer->store->types.by_id.items[value.component.id], value, 0));
        TRY(take_own_value(buffer, site, &value));
    }
    const uint64_t list_bytes = (uint64_t)stored->count * sizeof(shoal_entity);
    uint8_t *item =
        append_run(buffer, site,
                   (command_shape){(uint8_t)what, true, (uint16_t)value.component.id, value.size},
                   sizeof *stored + list_bytes + align_up(value.size, COMMAND_ALIGNMENT));
    if (!item) return SHOAL_ERROR_OUT_OF_MEMORY;
    item = put_bytes(item, stored, sizeof *stored);
    put_bytes(put_bytes(item, list, (size_t)list_bytes), value.data, value.size);
    return SHOAL_OK;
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
    return settle_own_values(buffer,
                             append_bulk(buffer, &site, what, &stored, targets.entities, value));
}

shoal_status shoal_defer_destroy(shoal_commands *commands, shoal_entity entity) {
    return record_single(commands, __func__, DO_DESTROY, entity, (shoal_value){0});
}

static operation addition_of(shoal_value value) {
    return value.data && !value.size ? DO_ADD_EMPTY : DO_ADD;
}

shoal_status shoal_defer_add(shoal_commands *commands, shoal_entity entity, shoal_value value) {
    return end_recording(commands, value,
                         record_single(commands, __func__, addition_of(value), entity, value));
}

shoal_status shoal_defer_remove(shoal_commands *commands, shoal_entity entity,
                                shoal_component component) {
    return record_single(commands, __func__, DO_REMOVE, entity,
                         (shoal_value){.component = component});
}

shoal_status shoal_defer_set(shoal_commands *commands, shoal_entity entity, shoal_value value) {
    return end_recording(commands, value, record_single(commands, __func__, DO_SET, entity, value));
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
    return end_recording(commands, value,
                         record_bulk(commands, __func__, addition_of(value), targets, value));
}

shoal_status shoal_defer_bulk_remove(shoal_commands *commands, shoal_targets targets,
                                     shoal_component component) {
    return record_bulk(commands, __func__, DO_REMOVE, targets,
                       (shoal_value){.component = component});
}

shoal_status shoal_defer_bulk_set(shoal_commands *commands, shoal_targets targets,
                                  shoal_value value) {
    return end_recording(commands, value, record_bulk(commands, __func__, DO_SET, targets, value));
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

shoal_status shoal_defer_link(shoal_commands *commands, shoal_entity source,
                              shoal_component relation, shoal_entity target) {
    return record_single(commands, __func__, DO_LINK, source, SHOAL_VALUE_AT(relation, &target));
}

shoal_status shoal_defer_link_with(shoal_commands *commands, shoal_entity source,
                                   shoal_value link) {
    return record_single(commands, __func__, DO_LINK_WITH, source, link);
}

shoal_status shoal_defer_unlink(shoal_commands *commands, shoal_entity source,
                                shoal_component relation, shoal_entity target) {
    return record_single(commands, __func__, DO_UNLINK, source, SHOAL_VALUE_AT(relation, &target));
}

shoal_status shoal_defer_bulk_link(shoal_commands *commands, shoal_targets sources,
                                   shoal_component relation, shoal_entity target) {
    return record_bulk(commands, __func__, DO_LINK, sources, SHOAL_VALUE_AT(relation, &target));
}

shoal_status shoal_defer_bulk_link_with(shoal_commands *commands, shoal_targets sources,
                                        shoal_value link) {
    return record_bulk(commands, __func__, DO_LINK_WITH, sources, link);
}

shoal_status shoal_defer_bulk_unlink(shoal_commands *commands, shoal_targets sources,
                                     shoal_component relation, shoal_entity target) {
    return record_bulk(commands, __func__, DO_UNLINK, sources, SHOAL_VALUE_AT(relation, &target));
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
