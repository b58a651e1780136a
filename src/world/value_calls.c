/* The calls of entity.h and finder.h on the values and bits of one entity. */
#include "query/lookup.h"
#include "world/world.h"

/* Null unless the world may be called and has the type. */
static ALWAYS_INLINE type *type_at_hand(const shoal_world *world, shoal_component component) {
    return is_open_to_calls(world) ? types_get(&world->store.types, component) : NULL;
}

static shoal_status enter_component(shoal_world *world, const call_site *site,
                                    shoal_component component, type **found) {
    TRY(enter(world, site));
    return check_entity_component(&world->store, site, component, found);
}

static NEVER_INLINE shoal_status checked_set(shoal_world *world, shoal_entity entity,
                                             shoal_value value) {
    const call_site *site = SITE_NAMED(world, "shoal_set");
    type *component;
    TRY(enter_setting(world, site, value, &component));
    const location at = locate(&world->store, entity, value.component.id);
    TRY(check_present(site, at, entity, component));
    return conclude(world, edit_set(&world->edit, site, at, component, value));
}

shoal_status shoal_set(shoal_world *world, shoal_entity entity, shoal_value value) {
    const type *found = type_at_hand(world, value.component);
    const size_t size = found && found->is_plain ? found->desc.size : 0;
    const void *contents = size ? cell_contents(found, &value, size, true) : NULL;
    void *cell =
        contents ? cell_to_write(&world->store, found, entity, storage_now(&world->store)) : NULL;
    if (!cell) return end_with_value(world, value, checked_set(world, entity, value));
    memmove(cell, contents, size);
    return SHOAL_OK;
}

/* Without memory for an index, lookups just stay on the checked way. */
static location locate_and_index(storage *store, shoal_entity entity, type *component) {
    (void)type_make_index(store, component);
    return locate(store, entity, component->id);
}

static NEVER_INLINE bool checked_has(shoal_world *world, shoal_entity entity,
                                     shoal_component component) {
    const call_site *site = SITE_NAMED(world, "shoal_has");
    type *found;
    return enter_component(world, site, component, &found) == SHOAL_OK &&
           check_real(site, entity) == SHOAL_OK &&
           locate_and_index(&world->store, entity, found).position != NO_POSITION;
}

bool shoal_has(shoal_world *world, shoal_entity entity, shoal_component component) {
    const type *found = type_at_hand(world, component);
    if (!found || !type_is_indexed(found) || is_placeholder(entity))
        return checked_has(world, entity, component);
    return indexed_value(&world->store, found, entity) != NULL;
}

static shoal_status enter_value(shoal_world *world, const call_site *site,
                                shoal_component component, size_t size, bool writes, type **found) {
    TRY(enter_component(world, site, component, found));
    const shoal_kind kind = (*found)->desc.kind;
    TRY(check_kind(site, *found, kind != SHOAL_TAG, "it has no value, so use shoal_has"));
    TRY(check_kind(site, *found, !writes || kind != SHOAL_SHARED,
                   "others have the same value, so use shoal_set"));
    TRY(check_kind(site, *found, kind != SHOAL_BUFFER, "use the calls of buffer.h"));
    if (writes) TRY(check_writable_in_place(site, *found));
    return check_size(site, *found, size);
}

static NEVER_INLINE void *checked_value(shoal_world *world, shoal_entity entity,
                                        shoal_component component, size_t size, bool writes) {
    const call_site *site = SITE_NAMED(world, writes ? "shoal_modify" : "shoal_get");
    type *found = NULL;
    if (enter_value(world, site, component, size, writes, &found) != SHOAL_OK ||
        check_real(site, entity) != SHOAL_OK)
        return NULL;
    const location at = writes ? locate(&world->store, entity, found->id)
                               : locate_and_index(&world->store, entity, found);
    if (at.position == NO_POSITION) return NULL;
    if (writes) {
        chunk_mark_written(at.chunk, at.position, storage_now(&world->store));
        note_lending(world, site);
    }
    return (void *)location_value(at);
}

const void *shoal_get(shoal_world *world, shoal_entity entity, shoal_component component,
                      size_t size) {
    const type *found = type_at_hand(world, component);
    if (!found || found->indexed_size != size || size == SIZE_MAX || is_placeholder(entity))
        return checked_value(world, entity, component, size, false);
    return indexed_value(&world->store, found, entity);
}

void *shoal_modify(shoal_world *world, shoal_entity entity, shoal_component component,
                   size_t size) {
    const type *found = type_at_hand(world, component);
    if (!found || !found->is_plain || found->desc.size != size || !size || is_placeholder(entity))
        return checked_value(world, entity, component, size, true);
    return cell_to_write(&world->store, found, entity, storage_now(&world->store));
}

shoal_finder shoal_finder_open(shoal_world *world, shoal_component component, size_t size) {
    const call_site *site = SITE(world);
    type *found = NULL;
    if (enter_value(world, site, component, size, false, &found) != SHOAL_OK ||
        check_memory(site, type_make_index(&world->store, found)) != SHOAL_OK)
        return (shoal_finder){0};
    found->index_is_pinned = true;
    return (shoal_finder){FINDER_MEMBERS(&world->store, found), .world_ = world,
                          .component_ = component};
}

static NEVER_INLINE shoal_status checked_enable(shoal_world *world, shoal_entity entity,
                                                shoal_component component, bool enabled) {
    const call_site *site = SITE_NAMED(world, "shoal_enable");
    type *found;
    TRY(enter_component(world, site, component, &found));
    TRY(check_enableable(site, found));
    const location at = locate(&world->store, entity, component.id);
    TRY(check_present(site, at, entity, found));
    chunk_enable_row(&world->store, at.chunk, at.position, at.row, enabled,
                     storage_now(&world->store));
    return conclude(world, SHOAL_OK);
}

shoal_status shoal_enable(shoal_world *world, shoal_entity entity, shoal_component component,
                          bool enabled) {
    if (is_open_to_calls(world) && enable_quickly(&world->store, entity, component.id, enabled))
        return SHOAL_OK;
    return checked_enable(world, entity, component, enabled);
}

bool shoal_enabled(shoal_world *world, shoal_entity entity, shoal_component component) {
    type *found;
    if (enter_component(world, SITE(world), component, &found) != SHOAL_OK) return false;
    const location at = locate(&world->store, entity, component.id);
    return at.position != NO_POSITION && chunk_row_enabled(at.chunk, at.position, at.row);
}
