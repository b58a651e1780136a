/* The calls of entity.h on many entities. */
#include "world/world.h"

shoal_status shoal_spawn(shoal_world *world, const shoal_spawn_desc *desc) {
    return world_spawn(world, SITE(world), NULL, desc);
}

shoal_targets shoal_listed(const shoal_entity *entities, uint32_t count) {
    return (shoal_targets){.entities = entities, .count = count};
}

shoal_targets shoal_matching(shoal_query handle) {
    return (shoal_targets){.kind = SHOAL_TARGETS_MATCHING, .query = handle};
}

shoal_status shoal_bulk_destroy(shoal_world *world, shoal_targets targets) {
    const call_site *site = SITE(world);
    TRY(enter_structural(world, site));
    TRY(pick_targets(world, site, targets));
    return conclude(world, bulk_destroy(&world->edit, site));
}

static shoal_status add_to_targets(shoal_world *world, const call_site *site, shoal_targets targets,
                                   shoal_value value) {
    type *component;
    TRY(enter_structural(world, site));
    TRY(check_value(&world->store, site, value, &component));
    TRY(check_gift_count(site, component, value, 0));
    TRY(pick_targets(world, site, targets));
    return conclude(world, bulk_add(&world->edit, site, component, value));
}

shoal_status shoal_bulk_add(shoal_world *world, shoal_targets targets, shoal_value value) {
    return end_with_value(world, value, add_to_targets(world, SITE(world), targets, value));
}

shoal_status shoal_bulk_remove(shoal_world *world, shoal_targets targets,
                               shoal_component component) {
    const call_site *site = SITE(world);
    type *removed;
    TRY(enter_structural(world, site));
    TRY(check_entity_component(&world->store, site, component, &removed));
    TRY(check_removable(site, removed));
    TRY(pick_targets(world, site, targets));
    return conclude(world, bulk_remove(&world->edit, site, removed));
}

static shoal_status set_on_targets(shoal_world *world, const call_site *site, shoal_targets targets,
                                   shoal_value value) {
    type *component;
    TRY(enter_setting(world, site, value, &component));
    TRY(check_gift_count(site, component, value, 0));
    TRY(pick_targets(world, site, targets));
    return conclude(world, bulk_set(&world->edit, site, component, value));
}

shoal_status shoal_bulk_set(shoal_world *world, shoal_targets targets, shoal_value value) {
    return end_with_value(world, value, set_on_targets(world, SITE(world), targets, value));
}

shoal_status shoal_bulk_enable(shoal_world *world, shoal_targets targets, shoal_component component,
                               bool enabled) {
    const call_site *site = SITE(world);
    type *found;
    TRY(enter(world, site));
    TRY(check_entity_component(&world->store, site, component, &found));
    TRY(check_enableable(site, found));
    TRY(pick_targets(world, site, targets));
    return conclude(world, bulk_enable(&world->edit, site, found, enabled));
}
