/* Finding entities. It walks archetypes, since a query would use up one of the program's handles.
 */
#include "call.h"

/* Each value is written as JSON to be searched, while the program waits. */
enum { MOST_SEARCHED_BYTES = 4 << 20 };

typedef struct search {
    shoal_component type; /* Null for every entity. */
    bool roots;
    /* If not null, the sorted addresses of the shared values that are wanted. */
    uintptr_t *values;
    uint32_t value_count;
    bool cut;

    uint32_t total;
    json_t *items;
} search;

static int compare_addresses(const void *left, const void *right) {
    const uintptr_t a = *(const uintptr_t *)left;
    const uintptr_t b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static bool page_overlaps(const route_call *call, uint32_t first, uint32_t count) {
    return first + count > call->offset && first < page_end(call, UINT32_MAX);
}

static void take(route_call *call, search *found, const shoal_entity *entities, uint32_t count) {
    const uint32_t first = found->total;
    found->total += count;
    for (uint32_t i = first > call->offset ? first : call->offset; i < page_end(call, found->total);
         i++)
        found->items = with_item(found->items, shoal_summary_(call, entities[i - first]));
}

static void search_chunk(route_call *call, search *found, const shoal_chunk_info *chunk) {
    if (!chunk->count) return;
    if (found->roots) {
        const shoal_node *nodes =
            SHOAL_GET(call->world, shoal_node, chunk->entities[0], found->type);
        for (uint32_t row = 0; row < chunk->count; row++)
            if (nodes[row].first_child.generation && !nodes[row].parent.generation)
                take(call, found, &chunk->entities[row], 1);
        return;
    }
    if (found->values) {
        const uintptr_t value = (uintptr_t)shoal_get(call->world, chunk->entities[0], found->type,
                                                     type_of(call, found->type)->size);
        if (!bsearch(&value, found->values, found->value_count, sizeof value, compare_addresses))
            return;
    }
    take(call, found, chunk->entities, chunk->count);
}

static bool has_type(const shoal_archetype_info *archetype, shoal_component type) {
    for (uint32_t i = 0; i < archetype->component_count; i++)
        if (archetype->components[i].id == type.id) return true;
    return false;
}

static bool search_archetypes(route_call *call, search *found) {
    for (uint32_t index = 0; index < call->totals.archetype_count; index++) {
        const shoal_archetype_info archetype = archetype_at(call, index);
        if (found->type.id && !has_type(&archetype, found->type)) continue;
        if (!found->roots && !found->values &&
            !page_overlaps(call, found->total, archetype.entity_count)) {
            found->total += archetype.entity_count;
            continue;
        }
        const shoal_chunk_info *chunks = shoal_list_chunks_(call, index, archetype.chunk_count);
        if (!chunks) return false;
        for (uint32_t i = 0; i < archetype.chunk_count; i++) search_chunk(call, found, &chunks[i]);
    }
    return true;
}

static bool want_value_like(route_call *call, search *found, const char *text) {
    const shoal_component_desc *type = type_of(call, found->type);
    shoal_entity entity;
    if (!shoal_find_entity_(call, text, &entity)) return false;
    const void *value = shoal_get(call->world, entity, found->type, type->size);
    if (!value) return shoal_refuse_(call, NOT_FOUND, "entity %s has no '%s'", text, type->name);
    found->values = new_array(1, sizeof *found->values);
    if (found->values) found->values[found->value_count++] = (uintptr_t)value;
    return found->values;
}

/* The program may have given Jansson an allocator of its own. */
static void free_written(char *written) {
    json_free_t release = NULL;
    json_get_alloc_funcs(NULL, &release);
    if (written) release(written);
}

static bool want_values_containing(route_call *call, search *found, const char *text) {
    const shoal_component_desc *type = type_of(call, found->type);
    uint32_t room = MOST_SEARCHED_BYTES / type->size;
    if (room > call->totals.shared_value_count) room = call->totals.shared_value_count;
    shoal_shared_info *values = new_array(room, sizeof *values);
    found->values = new_array(room, sizeof *found->values);
    bool done = values && found->values;
    const uint32_t count = done ? shoal_inspect_shared(call->world, found->type, values, room) : 0;
    found->cut = count > room;
    for (uint32_t i = 0; done && i < count && i < room; i++) {
        json_t *json = shoal_live_value_to_json_(type, values[i].value);
        char *written = json_dumps(json, JSON_COMPACT);
        done = written != NULL;
        if (done && strstr(written, text))
            found->values[found->value_count++] = (uintptr_t)values[i].value;
        free_written(written);
        json_decref(json);
    }
    free(values);
    if (done) qsort(found->values, found->value_count, sizeof *found->values, compare_addresses);
    return done;
}

static bool search_by_type(route_call *call, search *found, const char *text) {
    const shoal_component_desc *type = shoal_find_type_(call, text, &found->type);
    if (!type) return false;
    if (!on_entities(type))
        return shoal_refuse_(call, BAD_REQUEST, "entities cannot have '%s'", type->name);
    char like[PARAMETER_BYTES];
    char value[PARAMETER_BYTES];
    const bool by_like = shoal_parameter_(call, "like", like);
    const bool by_value = shoal_parameter_(call, "value", value);
    if ((by_like || by_value) && type->kind != SHOAL_SHARED)
        return shoal_refuse_(call, BAD_REQUEST, "'%s' is not a shared type", type->name);
    if (by_like && by_value)
        return shoal_refuse_(call, BAD_REQUEST, "'like' and 'value' exclude each other");
    if (by_like && !want_value_like(call, found, like)) return false;
    if (by_value && !want_values_containing(call, found, value)) return false;
    return search_archetypes(call, found);
}

static bool search_by_id(route_call *call, search *found, const char *text) {
    shoal_entity entity;
    if (!shoal_parse_entity_(call, text, &entity)) return false;
    take(call, found, &entity, entity.generation != 0);
    return true;
}

static bool search_children(route_call *call, search *found, const char *text) {
    shoal_entity parent;
    if (!shoal_find_entity_(call, text, &parent)) return false;
    const uint32_t room = page_end(call, call->totals.entity_count);
    shoal_entity *children = new_array(room, sizeof *children);
    if (!children) return false;
    take(call, found, children, shoal_children(call->world, parent, children, room));
    free(children);
    return true;
}

static bool search_roots(route_call *call, search *found, const char *text) {
    if (strcmp(text, "1") != 0)
        return shoal_refuse_(call, BAD_REQUEST, "'roots' must be 1, not '%s'", text);
    found->roots = true;
    found->type = shoal_node_component();
    return search_archetypes(call, found);
}

static bool run_search(route_call *call, search *found) {
    static const struct {
        const char *name;
        bool (*run)(route_call *call, search *found, const char *text);
    } ways[] = {{"id", search_by_id},
                {"parent", search_children},
                {"roots", search_roots},
                {"type", search_by_type}};
    char text[PARAMETER_BYTES];
    int chosen = -1;
    for (int i = 0; i < (int)(sizeof ways / sizeof *ways); i++) {
        if (!shoal_parameter_(call, ways[i].name, text)) continue;
        if (chosen >= 0)
            return shoal_refuse_(call, BAD_REQUEST, "'%s' and '%s' exclude each other",
                                 ways[chosen].name, ways[i].name);
        chosen = i;
    }
    if (!shoal_parameter_(call, "type", text) &&
        (shoal_parameter_(call, "like", text) || shoal_parameter_(call, "value", text)))
        return shoal_refuse_(call, BAD_REQUEST, "'like' and 'value' need a shared 'type'");
    if (chosen < 0) return search_archetypes(call, found);
    shoal_parameter_(call, ways[chosen].name, text);
    return ways[chosen].run(call, found, text);
}

json_t *shoal_get_entities_(route_call *call) {
    search found = {.items = json_array()};
    const bool done = run_search(call, &found);
    free(found.values);
    json_t *page = page_of(call, found.total, found.items);
    if (done) return found.cut ? with_flag(page, "cut", true) : page;
    json_decref(page);
    return NULL;
}
