/* The calls of name.h. */
#include "storage/keys.h"
#include "storage/node.h"
#include "world/world.h"

shoal_component shoal_name_component(void) {
    return (shoal_component){NAME_ID};
}

shoal_value shoal_named(const char *name) {
    if (!name) return (shoal_value){{NAME_ID}, 0, ""};
    /* One past the limit is enough to be refused. */
    uint32_t length = 0;
    while (length <= SHOAL_MAX_NAME_BYTES && name[length]) length++;
    return (shoal_value){{NAME_ID}, length + 1, name};
}

static bool enter_on_entity(shoal_world *world, const call_site *site, shoal_entity entity) {
    return enter(world, site) == SHOAL_OK && check_real(site, entity) == SHOAL_OK;
}

const char *shoal_name(shoal_world *world, shoal_entity entity) {
    return enter_on_entity(world, SITE(world), entity) ? name_of(&world->store, entity) : NULL;
}

static size_t path_length(const storage *store, shoal_entity entity) {
    size_t length = 0;
    for (; entity.generation; entity = parent_of(store, entity)) {
        const char *name = name_of(store, entity);
        if (!name) return 0;
        length += strlen(name) + (length != 0);
    }
    return length;
}

size_t shoal_path(shoal_world *world, shoal_entity entity, char *path, size_t capacity) {
    const call_site *site = SITE(world);
    if (path && capacity) *path = '\0';
    if (!enter_on_entity(world, site, entity) ||
        check_given(site, path || !capacity, "path") != SHOAL_OK)
        return 0;
    const storage *store = &world->store;
    const size_t length = path_length(store, entity);
    if (!capacity || !length) return length;
    const size_t kept = (size_t)min_u64(length, capacity - 1);
    for (size_t end = length; entity.generation; entity = parent_of(store, entity)) {
        const char *name = name_of(store, entity);
        const size_t start = end - strlen(name);
        if (start < kept) memcpy(path + start, name, (size_t)min_u64(end, kept) - start);
        if (end < kept) path[end] = '/';
        end = start - 1;
    }
    path[kept] = '\0';
    return length;
}

static shoal_status follow_path(shoal_world *world, const call_site *site, uint64_t instance,
                                const char *path, shoal_entity *entity) {
    TRY(check_given(site, path != NULL, "the path"));
    const size_t length = strlen(path);
    if (!length || path[0] == '/' || path[length - 1] == '/' || strstr(path, "//"))
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                    "the path '%s' has an empty name; write it as 'ship/turret'", path);
    TRY(check_memory(site, names_refresh(&world->store)));
    for (const char *end = path + length; path < end; instance = 0) {
        const char *slash = memchr(path, '/', (size_t)(end - path));
        const name_place where = {*entity, path, (size_t)((slash ? slash : end) - path)};
        *entity = names_find(&world->store, where, instance);
        path = slash && entity->generation ? slash + 1 : end;
    }
    return SHOAL_OK;
}

shoal_entity shoal_find(shoal_world *world, shoal_entity parent, const char *path) {
    const call_site *site = SITE(world);
    const bool followed = enter_on_entity(world, site, parent) &&
                          follow_path(world, site, 0, path, &parent) == SHOAL_OK;
    return followed ? parent : (shoal_entity){0};
}

shoal_entity shoal_instance_find(shoal_world *world, shoal_instance instance, shoal_entity parent,
                                 const char *path) {
    const call_site *site = SITE(world);
    const bool followed = enter_on_entity(world, site, parent) &&
                          check_instance(world, site, instance) == SHOAL_OK &&
                          follow_path(world, site, instance.id, path, &parent) == SHOAL_OK;
    return followed ? parent : (shoal_entity){0};
}

shoal_entity shoal_find_key(shoal_world *world, uint64_t key) {
    const call_site *site = SITE(world);
    if (enter(world, site) != SHOAL_OK ||
        check_memory(site, keys_catch_up(&world->store)) != SHOAL_OK)
        return (shoal_entity){0};
    return keys_find(&world->store, key);
}
