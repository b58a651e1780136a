/* The calls of entity.h on one entity. */
#include "storage/shortcuts.h"
#include "world/world.h"

static NEVER_INLINE shoal_entity checked_create(shoal_world *world, const shoal_value *values,
                                                uint32_t count) {
    const call_site *site = SITE_NAMED(world, "shoal_create");
    shoal_entity created = {0};
    if (enter_structural(world, site) == SHOAL_OK &&
        check_given(site, values || !count, "values") == SHOAL_OK)
        conclude(world, edit_create_one(&world->edit, site, values, count, &created));
    return created;
}

static NEVER_INLINE shoal_entity create_any(shoal_world *world, const shoal_value *values,
                                            uint32_t count) {
    const shoal_entity created =
        repeat_creation(&world->edit.recent.creation, &world->store, values, count, false);
    return created.generation ? created : checked_create(world, values, count);
}

shoal_entity shoal_create(shoal_world *world, const shoal_value *values, uint32_t count) {
    if (!is_open_to_changes(world) || !values) return checked_create(world, values, count);
    const repeatable_creation *recent = &world->edit.recent.creation;
    if (!recent->plain) return create_any(world, values, count);
    const shoal_entity created = repeat_creation(recent, &world->store, values, count, true);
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
    if (!block || has_belongings(block)) return checked_destroy(world, entity);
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
    if (is_open_to_changes(world) &&
        repeat_move(&world->edit.recent.addition, &world->store, entity, value))
        return SHOAL_OK;
    return checked_add(world, entity, value);
}

static NEVER_INLINE shoal_status checked_remove(shoal_world *world, shoal_entity entity,
                                                shoal_component component) {
    const call_site *site = SITE_NAMED(world, "shoal_remove");
    type *removed;
    TRY(enter_structural(world, site));
    TRY(check_entity_component(&world->store, site, component, &removed));
    TRY(check_writable(site, removed));
    TRY(check_real(site, entity));
    return conclude(world, edit_remove(&world->edit, site,
                                       locate(&world->store, entity, component.id), removed));
}

shoal_status shoal_remove(shoal_world *world, shoal_entity entity, shoal_component component) {
    if (is_open_to_changes(world) && repeat_move(&world->edit.recent.removal, &world->store, entity,
                                                 (shoal_value){.component = component}))
        return SHOAL_OK;
    return checked_remove(world, entity, component);
}

shoal_status shoal_set(shoal_world *world, shoal_entity entity, shoal_value value) {
    const call_site *site = SITE(world);
    type *component;
    TRY(enter_setting(world, site, value, &component));
    const location at = locate(&world->store, entity, value.component.id);
    TRY(check_present(site, at, entity, component));
    return conclude(world, edit_set(&world->edit, site, at, component, value));
}

static shoal_status enter_component(shoal_world *world, const call_site *site,
                                    shoal_component component, type **found) {
    TRY(enter(world, site));
    return check_entity_component(&world->store, site, component, found);
}

bool shoal_has(shoal_world *world, shoal_entity entity, shoal_component component) {
    type *found;
    return enter_component(world, SITE(world), component, &found) == SHOAL_OK &&
           check_real(SITE(world), entity) == SHOAL_OK &&
           locate(&world->store, entity, component.id).position != NO_POSITION;
}

static NEVER_INLINE void *checked_value(shoal_world *world, shoal_entity entity,
                                        shoal_component component, size_t size, bool writes) {
    const call_site *site = SITE_NAMED(world, writes ? "shoal_modify" : "shoal_get");
    type *found = NULL;
    if (enter_component(world, site, component, &found) != SHOAL_OK ||
        check_kind(site, found, found->desc.kind != SHOAL_TAG,
                   "it has no value, so use shoal_has") != SHOAL_OK ||
        check_kind(site, found, !writes || found->desc.kind != SHOAL_SHARED,
                   "others have the same value, so use shoal_set") != SHOAL_OK ||
        check_kind(site, found, !type_is_buffer(found), "use the calls of buffer.h") != SHOAL_OK ||
        (writes && check_writable(site, found) != SHOAL_OK) ||
        check_size(site, found, size) != SHOAL_OK || check_real(site, entity) != SHOAL_OK)
        return NULL;
    if (!writes) (void)expect_lookups(&world->store, found);
    const location at = locate_and_learn(&world->store, found, entity);
    if (at.position == NO_POSITION) return NULL;
    if (writes) chunk_mark_written(at.chunk, at.position, storage_now(&world->store));
    return (void *)location_value(at);
}

const void *shoal_get(shoal_world *world, shoal_entity entity, shoal_component component,
                      size_t size) {
    const type *found = is_open_to_calls(world) ? types_get(&world->store.types, component) : NULL;
    const void *cell = NULL;
    if (found && found->desc.size == size) {
        prefetch_likely_cell(found, entity, size);
        cell = known_cell(&world->store.records, found, entity, size);
    }
    return cell ? cell : checked_value(world, entity, component, size, false);
}

void *shoal_modify(shoal_world *world, shoal_entity entity, shoal_component component,
                   size_t size) {
    return checked_value(world, entity, component, size, true);
}

static NEVER_INLINE shoal_status checked_enable(shoal_world *world, shoal_entity entity,
                                                shoal_component component, bool enabled) {
    const call_site *site = SITE_NAMED(world, "shoal_enable");
    type *found;
    TRY(enter_component(world, site, component, &found));
    TRY(check_enableable(site, found));
    const location at = locate(&world->store, entity, component.id);
    TRY(check_present(site, at, entity, found));
    remember_toggle(&world->edit.recent.toggle, &world->store, at, component.id);
    chunk_enable_row(&world->store, at.chunk, at.position, at.row, enabled,
                     storage_now(&world->store));
    return SHOAL_OK;
}

shoal_status shoal_enable(shoal_world *world, shoal_entity entity, shoal_component component,
                          bool enabled) {
    if (is_open_to_calls(world) &&
        repeat_toggle(&world->edit.recent.toggle, &world->store, entity, component.id, enabled))
        return SHOAL_OK;
    return checked_enable(world, entity, component, enabled);
}

bool shoal_enabled(shoal_world *world, shoal_entity entity, shoal_component component) {
    type *found;
    if (enter_component(world, SITE(world), component, &found) != SHOAL_OK) return false;
    const location at = locate(&world->store, entity, component.id);
    return at.position != NO_POSITION && chunk_row_enabled(at.chunk, at.position, at.row);
}
