/* Registers the module's types, group and system. */
#include "matrices.h"
#include "state.h"

static const char group_name[] = "shoal.transform", system_name[] = "shoal.transform.matrices";

static const shoal_field position_fields[] = {SHOAL_FIELD(shoal_position, xyz), {0}};
static const shoal_field rotation_fields[] = {SHOAL_FIELD(shoal_rotation, xyzw), {0}};
static const shoal_field scale_fields[] = {SHOAL_FIELD(shoal_scale, xyz), {0}};
static const shoal_field matrix_fields[] = {SHOAL_FIELD(shoal_matrix, m), {0}};

static size_t state_size(uint32_t workers) {
    return sizeof(transform_state) + workers * sizeof(worker_state);
}

static void free_state(void *context) {
    transform_state *state = context;
    for (uint32_t i = 0; i < state->worker_count; i++)
        LIST_FREE(state->world, &state->workers[i].noted);
    LIST_FREE(state->world, &state->changed);
    LIST_FREE(state->world, &state->wrong);
    LIST_FREE(state->world, &state->is_whole);
    LIST_FREE(state->world, &state->is_wrong);
    LIST_FREE(state->world, &state->parents);
    shoal_module_free(state->world, state, state_size(state->worker_count));
}

static bool register_types(shoal_world *world, shoal_transform_types *types) {
    return (types->position = SHOAL_COMPONENT(world, shoal_position, .name = "shoal.Position",
                                              .fields = position_fields))
               .id &&
           (types->rotation =
                SHOAL_COMPONENT(world, shoal_rotation, .name = "shoal.Rotation",
                                .fields = rotation_fields, .default_value = &no_rotation))
               .id &&
           (types->scale = SHOAL_COMPONENT(world, shoal_scale, .name = "shoal.Scale",
                                           .fields = scale_fields, .default_value = &no_scaling))
               .id &&
           (types->matrix = SHOAL_COMPONENT(world, shoal_matrix, .name = "shoal.Matrix",
                                            .fields = matrix_fields, .default_value = &identity))
               .id &&
           (types->manual = shoal_tag_create(world, "shoal.ManualMatrix")).id;
}

static bool register_group(shoal_world *world, shoal_transform_types *types) {
    types->group = shoal_system_find(world, group_name);
    if (!types->group.generation)
        types->group = shoal_group_create(
            world,
            &(shoal_group_desc){.name = group_name,
                                .place = {.group = shoal_group_builtin(world, SHOAL_GROUP_PRESENT),
                                          .first = true}});
    return types->group.generation != 0;
}

static bool create_system(shoal_world *world, const shoal_transform_types *types,
                          transform_state *state) {
    const shoal_term node = shoal_reads(shoal_node_component());
    const shoal_term matrix = shoal_reads(types->matrix);
    const shoal_query_desc changed = {
        .terms = {[NODE] = shoal_lookup(node),
                  [POSITION] = shoal_lookup(shoal_reads(types->position)),
                  [ROTATION] = shoal_lookup(shoal_reads(types->rotation)),
                  [SCALE] = shoal_lookup(shoal_reads(types->scale)),
                  [MATRIX] = shoal_lookup(shoal_writes(types->matrix)),
                  [MANUAL] = shoal_lookup(shoal_reads(types->manual)),
                  [OWN_NODE] = shoal_changed(shoal_any(node)),
                  [OWN_MATRIX] = shoal_changed(shoal_any(matrix)),
                  [OWN_POSITION] = shoal_changed(shoal_optional(shoal_reads(types->position))),
                  [OWN_ROTATION] = shoal_changed(shoal_optional(shoal_reads(types->rotation))),
                  [OWN_SCALE] = shoal_changed(shoal_optional(shoal_reads(types->scale)))},
        .order_changed = true};
    const shoal_system_desc desc = {
        .name = system_name,
        .run = shoal_transform_update_,
        .destroy = free_state,
        .context = state,
        .once = true,
        .query = changed,
        .further_queries = &(shoal_query_desc){.terms = {shoal_any(node), shoal_any(matrix)}},
        .further_query_count = 1,
        .place.group = types->group};
    return shoal_system_create(world, &desc).generation != 0;
}

shoal_status shoal_transform_register(shoal_world *world, shoal_transform_types *transforms) {
    if (!world || !transforms)
        return shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                                   world ? "transforms is null" : "the world is null");
    *transforms = (shoal_transform_types){0};
    const shoal_status timely = shoal_module_check(world, SHOAL_NEED_NO_FRAME, __func__);
    if (timely != SHOAL_OK) return timely;
    shoal_transform_types types = {0};
    if (!register_types(world, &types) || !register_group(world, &types))
        return shoal_world_last_error(world);
    if (!shoal_system_find(world, system_name).generation) {
        const uint32_t workers = shoal_world_workers(world);
        transform_state *state = shoal_module_allocate(world, state_size(workers));
        if (!state)
            return shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                                       "there is no memory for the system's state");
        state->world = world;
        state->worker_count = workers;
        if (!create_system(world, &types, state)) {
            free_state(state);
            return shoal_world_last_error(world);
        }
    }
    *transforms = types;
    return SHOAL_OK;
}
