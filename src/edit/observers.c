#include "edit/observers.h"

static bool carries_value(const type *component, observed_event which) {
    return which == REMOVAL && component->desc.size && !component->life;
}

static uint32_t value_offset(const type *component) {
    return (uint32_t)align_up(sizeof(shoal_entity), component->desc.alignment);
}

static shoal_component_desc describe_message(const type *component, observed_event which,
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

shoal_status observer_create(editor *edit, const call_site *site, type *component,
                             observed_event which, const char *type_name, size_t size,
                             type **message) {
    storage *store = edit->store;
    shoal_field fields[3] = {0};
    shoal_component_desc desc = describe_message(component, which, fields);
    if (size != desc.size)
        return FAIL(site, SHOAL_ERROR_WRONG_TYPE,
                    "the message for losing '%s' is %u bytes, not %llu; use %s",
                    component->desc.name, desc.size, (unsigned long long)size,
                    carries_value(component, which) ? "a struct of a shoal_entity and the value"
                                                    : "shoal_entity");
    desc.type_name = type_name;
    TRY(messages_register_observer(edit->messages, site, component, which, &desc, message));
    const u32_vector having = component->id < store->archetypes_by_type.count
                                  ? store->archetypes_by_type.items[component->id]
                                  : (u32_vector){0};
    for (uint32_t i = 0; i < having.count; i++)
        archetype_find_traits(store->archetypes.items[having.items[i]]);
    return SHOAL_OK;
}

bool observers_reserve(editor *edit, const archetype *shape, observed_event which, uint64_t rows) {
    for (uint32_t i = 0; archetype_sends(shape, which) && i < shape->count; i++) {
        const type *observer = type_observer(shape->types[i], which);
        if (observer && !queue_promise(edit->messages, observer->queue, rows)) return false;
    }
    return true;
}

void observer_tell(editor *edit, const type *component, observed_event which, shoal_entity entity,
                   location at) {
    message_queue *queue = type_observer(component, which)->queue;
    const size_t size = queue->type->desc.size;
    uint8_t *message = memset(queue_put(edit->messages, queue, size), 0, size);
    memcpy(message, &entity, sizeof entity);
    if (carries_value(component, which))
        memcpy(message + value_offset(component), location_value(at), component->desc.size);
}

void observers_tell_all(editor *edit, observed_event which, shoal_entity entity) {
    location at = locate(edit->store, entity, 0);
    const archetype *shape = chunk_archetype(at.chunk);
    for (at.position = 0; archetype_sends(shape, which) && at.position < shape->count;
         at.position++) {
        if (type_observer(shape->types[at.position], which))
            observer_tell(edit, shape->types[at.position], which, entity, at);
    }
}
