/* The calls of entity.h that create, destroy or move one entity. */
#include "world/world.h"

static shoal_status check_and_create(shoal_world *world, const call_site *site,
                                     const shoal_entity *prefab, const creation *wanted) {
    TRY(enter_structural(world, site));
    if (prefab) TRY(check_living(world, site, *prefab, "prefab"));
    TRY(check_given(site, wanted != NULL, "the descriptor"));
    TRY(check_parent(world, site, wanted->parent));
    TRY(check_given(site, wanted->values || !wanted->value_count, "values"));
    return conclude(world, prefab ? edit_instantiate(&world->edit, site, *prefab, wanted)
                                  : edit_create(&world->edit, site, wanted));
}

shoal_status world_create_entities(shoal_world *world, const call_site *site,
                                   const shoal_entity *prefab, const creation *wanted) {
    const shoal_status status = check_and_create(world, site, prefab, wanted);
    if (status != SHOAL_OK && world && wanted) creation_drop_gifts(&world->store, wanted);
    return status;
}

shoal_status world_spawn(shoal_world *world, const call_site *site, const shoal_entity *prefab,
                         const shoal_spawn_desc *desc) {
    if (!desc) return world_create_entities(world, site, prefab, NULL);
    const creation wanted = creation_of(desc);
    return world_create_entities(world, site, prefab, &wanted);
}

static NEVER_INLINE shoal_entity checked_create(shoal_world *world, const shoal_value *values,
                                                uint32_t count) {
    shoal_entity created = {0};
    world_create_entities(
        world, SITE_NAMED(world, "shoal_create"), NULL,
        &(creation){.values = values, .value_count = count, .count = 1, .entities = &created});
    return created;
}

shoal_entity shoal_create(shoal_world *world, const shoal_value *values, uint32_t count) {
    if (!is_open_to_changes(world) || !values) return checked_create(world, values, count);
    const shoal_entity created = create_quickly(&world->store, values, count);
    return created.generation ? created : checked_create(world, values, count);
}

static NEVER_INLINE shoal_status checked_destroy(shoal_world *world, shoal_entity entity) {
    const call_site *site = SITE_NAMED(world, "shoal_destroy");
    TRY(enter_structural(world, site));
    const location at = locate(&world->store, entity, 0);
    return at.chunk ? conclude(world, edit_destroy(&world->edit, site, entity, at))
                    : check_real(site, entity);
}

shoal_status shoal_destroy(shoal_world *world, shoal_entity entity) {
    const record *found =
        is_open_to_changes(world) ? record_find(&world->store.records, entity) : NULL;
    chunk *block = found ? chunk_at(&world->store, found->chunk) : NULL;
    if (!block || needs_cleanup(&world->store, block, entity))
        return checked_destroy(world, entity);
    destroy_plainly(&world->store, entity, block, found->row);
    return SHOAL_OK;
}

bool shoal_alive(shoal_world *world, shoal_entity entity) {
    return enter(world, SITE(world)) == SHOAL_OK && record_find(&world->store.records, entity);
}

static NEVER_INLINE shoal_status checked_add(shoal_world *world, shoal_entity entity,
                                             shoal_value value) {
    const call_site *site = SITE_NAMED(world, "shoal_add");
    type *component;
    TRY(enter_structural(world, site));
    TRY(check_value(&world->store, site, value, &component));
    const location at = locate(&world->store, entity, value.component.id);
    TRY(check_alive(site, at, entity, component));
    return conclude(world, edit_add(&world->edit, site, at, component, value));
}

shoal_status shoal_add(shoal_world *world, shoal_entity entity, shoal_value value) {
    if (is_open_to_changes(world) && move_quickly(&world->store, entity, &value, true))
        return SHOAL_OK;
    return end_with_value(world, value, checked_add(world, entity, value));
}

static NEVER_INLINE shoal_status checked_remove(shoal_world *world, shoal_entity entity,
                                                shoal_component component) {
    const call_site *site = SITE_NAMED(world, "shoal_remove");
    type *removed;
    TRY(enter_structural(world, site));
    TRY(check_entity_component(&world->store, site, component, &removed));
    TRY(check_removable(site, removed));
    TRY(check_real(site, entity));
    return conclude(world, edit_remove(&world->edit, site,
                                       locate(&world->store, entity, component.id), removed));
}

shoal_status shoal_remove(shoal_world *world, shoal_entity entity, shoal_component component) {
    if (is_open_to_changes(world) &&
        move_quickly(&world->store, entity, &(shoal_value){.component = component}, false))
        return SHOAL_OK;
    return checked_remove(world, entity, component);
}
