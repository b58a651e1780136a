/* The calls of changes.h. */
#include "world/world.h"

shoal_component shoal_changed_message(shoal_world *world, shoal_component component,
                                      const char *type_name, size_t size) {
    const call_site *site = SITE(world);
    type *found = NULL;
    type *message = NULL;
    if (enter(world, site) != SHOAL_OK ||
        check_entity_component(&world->store, site, component, &found) != SHOAL_OK ||
        conclude(world, tracking_begin(&world->changes, site, found, type_name, size, &message)) !=
            SHOAL_OK)
        return (shoal_component){0};
    return (shoal_component){message->id};
}

shoal_mirror shoal_mirror_create(shoal_world *world, const shoal_query_desc *desc) {
    shoal_mirror handle = {0};
    if (enter(world, SITE(world)) == SHOAL_OK)
        conclude(world, mirror_create(&world->changes, SITE(world), desc, &handle));
    return handle;
}

static shoal_status enter_mirror(shoal_world *world, const call_site *site, shoal_mirror handle,
                                 shadow **found) {
    TRY(enter(world, site));
    *found = handles_get(&world->changes.mirrors, handle.index, handle.generation);
    if (*found) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                "the mirror is null, destroyed or of another world");
}

shoal_status shoal_mirror_destroy(shoal_world *world, shoal_mirror handle) {
    shadow *found;
    TRY(enter_mirror(world, SITE(world), handle, &found));
    shadow_destroy(found);
    handles_remove(&world->changes.mirrors, handle.index);
    return SHOAL_OK;
}

const void *shoal_mirror_poll(shoal_world *world, shoal_mirror handle, uint32_t *count,
                              size_t size) {
    const call_site *site = SITE(world);
    shadow *found = NULL;
    if (count) *count = 0;
    if (enter_mirror(world, site, handle, &found) != SHOAL_OK ||
        check_given(site, count != NULL, "count") != SHOAL_OK ||
        check_record_size(site, found->type, size) != SHOAL_OK)
        return NULL;
    /* One large poll, as after a load, must not keep its room for ever. */
    if (found->records.count < found->records.capacity / 16 && found->records.capacity > 1 << 16)
        VECTOR_FREE(&world->memory, &found->records);
    if (!shadow_compare(found)) {
        VECTOR_FREE(&world->memory, &found->records);
        conclude(world, FAIL_MEMORY(site));
        return NULL;
    }
    shadow_accept(found);
    *count = shadow_records(found).bytes / found->layout.size;
    return shadow_records(found).first;
}

static shoal_status add_watch(shoal_world *world, const call_site *site,
                              const shoal_watch_desc *desc, shoal_watch *handle) {
    type *found;
    TRY(enter_between_frames(world, site));
    TRY(check_given(site, desc != NULL, "the descriptor"));
    TRY(check_entity_component(&world->store, site, desc->component, &found));
    TRY(check_living(world, site, desc->entity, "watched entity"));
    return check_memory(site, watch_create(&world->changes.watches, desc, handle));
}

shoal_watch shoal_watch_create(shoal_world *world, const shoal_watch_desc *desc) {
    shoal_watch handle = {0};
    add_watch(world, SITE(world), desc, &handle);
    return handle;
}

shoal_status shoal_watch_destroy(shoal_world *world, shoal_watch handle) {
    TRY(enter_between_frames(world, SITE(world)));
    if (watch_destroy(&world->changes.watches, handle)) return SHOAL_OK;
    return FAIL(SITE(world), SHOAL_ERROR_INVALID_HANDLE,
                "the watch is null, destroyed or of another world");
}
