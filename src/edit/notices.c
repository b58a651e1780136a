#include "edit/notices.h"

#include "base/text.h"

static bool carries_value(const type *component, notice which) {
    return which == REMOVAL && component->desc.size && !type_is_buffer(component);
}

static uint32_t value_offset(const type *component) {
    return (uint32_t)align_up(sizeof(shoal_entity), component->desc.alignment);
}

static shoal_component_desc describe_notice(const type *component, notice which,
                                            shoal_field *fields) {
    const shoal_component_desc *about = &component->desc;
    shoal_component_desc desc = {.size = sizeof(shoal_entity),
                                 .alignment = _Alignof(shoal_entity),
                                 .kind = SHOAL_MESSAGE,
                                 .fields = fields};
    fields[0] = (shoal_field){.name = "entity", .size = sizeof(shoal_entity), .kind = SHOAL_ENTITY};
    if (!carries_value(component, which)) return desc;
    fields[1] = (shoal_field){.name = "value",
                              .offset = value_offset(component),
                              .size = about->size,
                              .kind = about->fields ? SHOAL_STRUCT : SHOAL_U8,
                              .fields = about->fields,
                              .transient = about->transient};
    desc.alignment = max_u32(desc.alignment, about->alignment);
    desc.size = (uint32_t)align_up(fields[1].offset + about->size, desc.alignment);
    return desc;
}

shoal_status notices_observe(editor *edit, const call_site *site, type *component, notice which,
                             const char *type_name, size_t size, type **message) {
    storage *store = edit->store;
    shoal_field fields[3] = {0};
    shoal_component_desc desc = describe_notice(component, which, fields);
    if (size != desc.size)
        return FAIL(site, SHOAL_ERROR_WRONG_TYPE,
                    "the message for losing '%s' is %u bytes, not %llu; use %s",
                    component->desc.name, desc.size, (unsigned long long)size,
                    carries_value(component, which) ? "a struct of a shoal_entity and the value"
                                                    : "shoal_entity");
    const size_t name_bytes = strlen(component->desc.name) + sizeof ".removed";
    TRY(check_memory(site, VECTOR_RESERVE(store->memory, &edit->value, name_bytes)));
    text name = text_in((char *)edit->value.items, name_bytes);
    text_add(&name, "%s.%s", component->desc.name, which == ADDITION ? "added" : "removed");
    desc.name = name.buffer;
    desc.type_name = type_name;
    TRY(messages_register_type(edit->messages, site, &desc, message));
    if (component->notices[which]) return SHOAL_OK;
    os_lock(&store->blocks.mutex);
    component->notice_types[which] = *message;
    os_unlock(&store->blocks.mutex);
    ATOMIC_POKE(&component->notices[which], (*message)->queue);
    const u32_vector having = component->id < store->archetypes_by_type.count
                                  ? store->archetypes_by_type.items[component->id]
                                  : (u32_vector){0};
    for (uint32_t i = 0; i < having.count; i++)
        archetype_find_traits(store->archetypes.items[having.items[i]]);
    return SHOAL_OK;
}

bool notices_promise(editor *edit, const archetype *shape, notice which, uint64_t rows) {
    for (uint32_t i = 0; archetype_sends(shape, which) && i < shape->count; i++) {
        message_queue *queue = shape->types[i]->notices[which];
        if (queue && !queue_promise(edit->messages, queue, rows)) return false;
    }
    return true;
}

void notice_send(editor *edit, const type *component, notice which, shoal_entity entity,
                 location at) {
    message_queue *queue = component->notices[which];
    const size_t size = queue->type->desc.size;
    uint8_t *message = memset(queue_put(edit->messages, queue, size), 0, size);
    memcpy(message, &entity, sizeof entity);
    if (carries_value(component, which))
        memcpy(message + value_offset(component), location_value(at), component->desc.size);
}

void notices_send_all(editor *edit, notice which, shoal_entity entity) {
    location at = locate(edit->store, entity, 0);
    const archetype *shape = chunk_archetype(at.chunk);
    for (at.position = 0; archetype_sends(shape, which) && at.position < shape->count;
         at.position++) {
        if (shape->types[at.position]->notices[which])
            notice_send(edit, shape->types[at.position], which, entity, at);
    }
}
