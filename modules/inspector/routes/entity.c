/* One entity, in short and in full. */
#include "call.h"

enum { MOST_ANCESTORS = 64 };

/* Inspecting an archetype visits all its chunks, so a page does it once for each. */
static json_t *types_in(route_call *call, uint32_t index) {
    char key[16];
    snprintf(key, sizeof key, "%u", index);
    if (!call->type_lists) call->type_lists = json_object();
    if (!json_object_get(call->type_lists, key)) {
        const shoal_archetype_info archetype = archetype_at(call, index);
        json_object_set_new(call->type_lists, key, shoal_type_names_(call, &archetype));
    }
    return json_incref(json_object_get(call->type_lists, key));
}

json_t *shoal_summary_(route_call *call, shoal_entity entity) {
    shoal_chunk_info chunk = {0};
    shoal_inspect_entity(call->world, entity, &chunk, NULL);
    json_t *json = with_member(json_object(), "id", shoal_entity_to_json_(entity));
    if (shoal_name(call->world, entity))
        json = with_member(json, "name", shoal_entity_name_to_json_(call->world, entity));
    json = with_count(json, "archetype", chunk.archetype);
    json = with_member(json, "types", types_in(call, chunk.archetype));
    json = with_member(json, "parent", shoal_entity_to_json_(shoal_parent(call->world, entity)));
    return with_count(json, "children", shoal_children(call->world, entity, NULL, 0));
}

static json_t *with_ancestors(const route_call *call, json_t *json, shoal_entity entity) {
    shoal_entity nearest[MOST_ANCESTORS];
    uint32_t count = 0;
    shoal_entity above = shoal_parent(call->world, entity);
    for (; above.generation && count < MOST_ANCESTORS; above = shoal_parent(call->world, above))
        nearest[count++] = above;
    json_t *ancestors = json_array();
    while (count) ancestors = with_item(ancestors, shoal_entity_to_json_(nearest[--count]));
    return with_flag(with_member(json, "ancestors", ancestors), "ancestors_cut",
                     above.generation != 0);
}

json_t *shoal_get_entity_(route_call *call) {
    shoal_entity entity;
    if (!shoal_find_entity_(call, call->parts[0], &entity)) return NULL;
    shoal_chunk_info chunk = {0};
    uint32_t row = 0;
    shoal_inspect_entity(call->world, entity, &chunk, &row);
    const shoal_archetype_info archetype = archetype_at(call, chunk.archetype);
    const shoal_chunk_info *chunks =
        shoal_list_chunks_(call, chunk.archetype, archetype.chunk_count);
    if (!chunks) return NULL;
    uint32_t position = 0;
    while (chunks[position].id != chunk.id) position++;

    json_t *values = json_array();
    for (uint32_t i = 0; i < archetype.component_count; i++)
        values = with_item(values, shoal_held_value_(call, entity, archetype.components[i]));
    json_t *json = with_count(shoal_summary_(call, entity), "chunk", position);
    json = with_ancestors(call, with_count(json, "row", row), entity);
    return with_member(json, "values", values);
}
