/* Turns a script's commands into deferred calls. Their arguments do not outlive the calls. */
#include "script.h"

#include <string.h>

static shoal_entity as_recorded(const script *list, shoal_entity entity) {
    for (uint32_t i = 0; i < list->birth_count; i++)
        if (list->births[i].index == entity.index &&
            list->births[i].generation == entity.generation)
            return list->placeholders[i];
    return entity;
}

static shoal_value value_of(const script *list, type_index type, uint16_t key, bool has_data,
                            value_bytes *storage) {
    const shoal_component component = list->run->real.components[type];
    if (!has_data) return shoal_default(component);
    const uint32_t size =
        value_write(type, key, (unsigned char)list->run->options.workers, storage->bytes);
    return (shoal_value){component, size, storage->bytes};
}

static shoal_status record_creation(script *list, const command *given, shoal_value link,
                                    shoal_commands *commands) {
    const bool spawns = given->form == FORM_SPAWN;
    shoal_spawn_desc desc = {.count = given->count, .entities = list->placeholders + given->first};
    value_bytes storage[TYPE_COUNT];
    unsigned char vectors[MAX_BIRTHS][12];
    link_value links[MAX_BIRTHS];
    owned_value parcels[MAX_BIRTHS];
    uint32_t values = 0, arrays = 0;
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        const cell *component = &given->cells[type];
        if (!component->present) continue;
        if (spawns && type == TYPE_PARCEL && given->count % 3) {
            for (uint32_t row = 0; row < given->count; row++)
                value_write(type, component->key, 0, &parcels[row]);
            desc.arrays[arrays++] = SHOAL_ARRAY(list->run->real.components[type], parcels);
            continue;
        }
        if (!spawns || type != TYPE_VECTOR) {
            desc.values[values++] =
                value_of(list, type, component->key, component->key != 0, &storage[type]);
            continue;
        }
        for (uint32_t row = 0; row < given->count; row++)
            value_write(type, (uint16_t)(component->key + row), 0, vectors[row]);
        desc.arrays[arrays++] = SHOAL_ARRAY(list->run->real.components[type], vectors);
    }
    if (spawns && given->link == LINK_DATA && given->count % 2) {
        for (uint32_t row = 0; row < given->count; row++) memcpy(&links[row], link.data, link.size);
        desc.arrays[arrays] = SHOAL_ARRAY(link.component, links);
    } else if (given->link != NO_LINK) {
        desc.values[values++] = link;
    }
    spawn_offer room;
    const shoal_spawn_desc *offered = offer_spawn(list->run, &desc, given->first, &room);
    if (spawns) return shoal_defer_spawn(commands, offered);
    *desc.entities = shoal_defer_create(commands, offered->values, values);
    return attempt_status(list->run, !shoal_same(*desc.entities, (shoal_entity){0}));
}

static shoal_status record_single(const script *list, const command *given, shoal_value value,
                                  shoal_commands *commands) {
    const shoal_entity entity = as_recorded(list, list->listed[given->first]);
    if (given->adopts)
        return shoal_defer_set_parent(commands, entity, as_recorded(list, given->parent));
    owned_value room;
    if (given->verb == VERB_ADD || given->verb == VERB_SET)
        value = offer_value(list->run, &list->run->real, value, given->first, &room);
    switch (given->verb) {
    case VERB_DESTROY: return shoal_defer_destroy(commands, entity);
    case VERB_ADD: return shoal_defer_add(commands, entity, value);
    case VERB_REMOVE: return shoal_defer_remove(commands, entity, value.component);
    case VERB_SET: return shoal_defer_set(commands, entity, value);
    default: return shoal_defer_enable(commands, entity, value.component, given->enabled);
    }
}

static shoal_status record_bulk(const script *list, const command *given, shoal_value value,
                                shoal_commands *commands) {
    shoal_entity listed[MAX_POPULATION];
    for (uint32_t i = 0; i < given->count; i++)
        listed[i] = as_recorded(list, list->listed[given->first + i]);
    shoal_targets targets = shoal_listed(listed, given->count);
    if (given->form == FORM_MATCHING) targets = shoal_matching(given->query);
    if (given->form == FORM_SUBTREE) targets = shoal_subtree(as_recorded(list, given->root));
    if (given->adopts)
        return shoal_defer_bulk_set_parent(commands, targets, as_recorded(list, given->parent));
    switch (given->verb) {
    case VERB_DESTROY: return shoal_defer_bulk_destroy(commands, targets);
    case VERB_ADD: return shoal_defer_bulk_add(commands, targets, value);
    case VERB_REMOVE: return shoal_defer_bulk_remove(commands, targets, value.component);
    case VERB_SET: return shoal_defer_bulk_set(commands, targets, value);
    default: return shoal_defer_bulk_enable(commands, targets, value.component, given->enabled);
    }
}

shoal_status script_record(script *list, uint32_t index, shoal_commands *commands) {
    const command *given = &list->commands[index];
    if (given->form == FORM_INSTANTIATE)
        return shoal_defer_instantiate(
            commands, as_recorded(list, given->root),
            &(shoal_spawn_desc){.count = given->count,
                                .entities =
                                    given->keeps_roots ? list->placeholders + given->first : NULL});
    value_bytes storage;
    link_values link;
    const shoal_value value =
        given->link == NO_LINK ? value_of(list, given->type, given->key, given->has_data, &storage)
                               : link_to(list->run->real.links[given->link], given->link,
                                         as_recorded(list, given->link_target), &link);
    if (given->form == FORM_CREATE || given->form == FORM_SPAWN)
        return record_creation(list, given, value, commands);
    if (given->form != FORM_SINGLE) return record_bulk(list, given, value, commands);
    return record_single(list, given, value, commands);
}
