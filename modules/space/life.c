/* Making and ending a space, and its place in the frame.
 *
 * A space is in no checkpoint and no save, so what it held in the last frame cannot be had again
 * after a restore. Systems are therefore never shown that: the rebuild puts the space in its
 * resource, and a second system takes it out at the end of the frame. */
#include "state.h"

#include <stdio.h>

enum { LONGEST_NAME = 200 };

static const shoal_field access_fields[] = {SHOAL_FIELD(shoal_space_access, space), {0}};

static void release(void *context) {
    space_state *space = context;
    if (space->access) space->access->space = NULL;
    shoal_module_free(space->world, space->block, space->block_size);
    shoal_module_free(space->world, space, sizeof *space);
}

static void expire(const shoal_batch *batch, void *context) {
    (void)context;
    SHOAL_WRITE_RESOURCE(batch, shoal_space_access, 0)->space = NULL;
}

static bool create_systems(space_state *space, const char *name, shoal_query_desc *query,
                           const shoal_placement *place) {
    shoal_world *world = space->world;
    space->query = shoal_query_create(world, query);
    if (!space->query.generation) return false;
    const shoal_component resource = space->head.resource =
        SHOAL_COMPONENT(world, shoal_space_access, .name = name, .kind = SHOAL_RESOURCE,
                        .fields = access_fields, .transient = true, .outside_checkpoints = true);
    if (!resource.id) return false;
    space->access = SHOAL_RESOURCE_MODIFY(world, shoal_space_access, resource);

    char expiry_name[LONGEST_NAME + sizeof ".expire"];
    snprintf(expiry_name, sizeof expiry_name, "%s.expire", name);
    const shoal_system_desc expiry = {
        .name = expiry_name,
        .run = expire,
        .query.terms = {shoal_writes(resource)},
        .place = {.group = shoal_group_builtin(world, SHOAL_GROUP_FRAME), .last = true}};
    space->expiry = shoal_system_create(world, &expiry);
    if (!space->expiry.generation) return false;

    query->terms[space->resource_term] = shoal_writes_disjoint(resource);
    const shoal_system_desc rebuild = {.name = name,
                                       .begin = shoal_space_begin_,
                                       .run = shoal_space_gather_,
                                       .end = shoal_space_end_,
                                       .destroy = release,
                                       .context = space,
                                       .query = *query,
                                       .place = *place,
                                       .parallel = true,
                                       .always_run = true};
    space->head.system = shoal_system_create(world, &rebuild);
    return space->head.system.generation != 0;
}

static void end_helpers(const space_state *space) {
    if (space->query.generation) shoal_query_destroy(space->world, space->query);
    if (space->expiry.generation) shoal_system_destroy(space->world, space->expiry);
}

static space_state *start(shoal_world *world, const void *desc, const char *name,
                          const char *call) {
    if (shoal_module_check(world, SHOAL_NEED_NO_FRAME, call) != SHOAL_OK) return NULL;
    const char *fault = !desc                         ? "the descriptor is null"
                        : !name || !*name             ? "a space needs a name"
                        : strlen(name) > LONGEST_NAME ? "the name is longer than 200 bytes"
                        : shoal_system_find(world, name).generation
                            ? "a system or a space has this name already"
                            : NULL;
    if (fault) {
        shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, call, fault);
        return NULL;
    }
    space_state *space = shoal_module_allocate(world, sizeof *space);
    if (!space) {
        shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, call, "there is no memory for it");
        return NULL;
    }
    space->world = world;
    return space;
}

/* Even an empty space has columns, so that null always means a failure. */
static shoal_space *finish(space_state *space, shoal_status described, const char *name,
                           shoal_query_desc *query, const shoal_placement *place,
                           const char *call) {
    if (described == SHOAL_OK && !shoal_space_reserve_(space, 0))
        described = shoal_module_report(space->world, SHOAL_ERROR_OUT_OF_MEMORY, call,
                                        "there is no memory for its columns");
    if (described == SHOAL_OK && create_systems(space, name, query, place)) return &space->head;
    end_helpers(space);
    release(space);
    return NULL;
}

shoal_space *shoal_space_create(shoal_world *world, const shoal_space_desc *desc) {
    space_state *space = start(world, desc, desc ? desc->name : NULL, __func__);
    if (!space) return NULL;
    shoal_query_desc query;
    const shoal_status described = shoal_space_describe_(space, desc, &query, __func__);
    return finish(space, described, desc->name, &query, &desc->place, __func__);
}

shoal_space *shoal_space_create_sorted(shoal_world *world, const shoal_sorted_desc *desc) {
    space_state *space = start(world, desc, desc ? desc->name : NULL, __func__);
    if (!space) return NULL;
    shoal_query_desc query;
    const shoal_status described = shoal_space_describe_sorted_(space, desc, &query, __func__);
    return finish(space, described, desc->name, &query, &desc->place, __func__);
}

shoal_status shoal_space_destroy(shoal_space *space) {
    if (!space) return SHOAL_OK;
    shoal_world *world = state_of(space)->world;
    const shoal_status timely = shoal_module_check(world, SHOAL_NEED_NO_FRAME, __func__);
    if (timely != SHOAL_OK) return timely;
    end_helpers(state_of(space));
    return shoal_system_destroy(world, space->system);
}

const shoal_space *shoal_space_read(const shoal_batch *batch, uint32_t term) {
    if (!batch) {
        shoal_module_report(NULL, SHOAL_ERROR_INVALID_ARGUMENT, __func__, "the batch is null");
        return NULL;
    }
    const shoal_space_access *access = SHOAL_READ_RESOURCE(batch, shoal_space_access, term);
    if (access && !access->space)
        shoal_batch_fail(batch, SHOAL_ERROR_INVALID_HANDLE,
                         "shoal_space_read: the space has not been rebuilt in this frame; place "
                         "this system after the space's own");
    return access ? access->space : NULL;
}
