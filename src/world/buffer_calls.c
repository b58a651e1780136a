/* The calls of buffer.h that take a world. */
#include "query/buffer_access.h"
#include "world/world.h"

static location find_buffer(shoal_world *world, const call_site *site, shoal_entity entity,
                            shoal_component component, size_t size, bool writes) {
    type *found = NULL;
    if (enter(world, site) != SHOAL_OK ||
        check_component(&world->store, site, component, &found) != SHOAL_OK ||
        check_kind(site, found, type_is_buffer(found), "this call is for buffers") != SHOAL_OK ||
        (writes && check_writable_in_place(site, found) != SHOAL_OK) ||
        check_size(site, found, size) != SHOAL_OK || check_real(site, entity) != SHOAL_OK)
        return NOWHERE;
    return locate(&world->store, entity, component.id);
}

const void *shoal_get_buffer(shoal_world *world, shoal_entity entity, shoal_component component,
                             uint32_t *count, size_t size) {
    return open_for_reading(find_buffer(world, SITE(world), entity, component, size, false), count);
}

shoal_buffer shoal_modify_buffer(shoal_world *world, shoal_entity entity, shoal_component component,
                                 size_t size) {
    const location at = find_buffer(world, SITE(world), entity, component, size, true);
    if (at.chunk) note_lending(world, SITE(world));
    return open_for_writing(at, world ? storage_now(&world->store) : 0, NULL);
}
