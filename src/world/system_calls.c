/* The calls of system.h and profile.h that take a world. */
#include "schedule/delivery.h"
#include "schedule/describe.h"
#include "schedule/profile.h"
#include "world/world.h"
#include <float.h>

static shoal_status enter_named(shoal_world *world, call_site *site, bool has_desc,
                                const char *name) {
    TRY(enter_between_frames(world, site));
    site->system = name;
    return check_given(site, has_desc, "the descriptor");
}

shoal_system shoal_system_create(shoal_world *world, const shoal_system_desc *desc) {
    call_site site = *SITE(world);
    shoal_system handle = {0};
    if (enter_named(world, &site, desc != NULL, desc ? desc->name : NULL) == SHOAL_OK)
        scheduler_add_system(&world->schedule, &site, desc, &handle);
    return handle;
}

shoal_system shoal_group_create(shoal_world *world, const shoal_group_desc *desc) {
    call_site site = *SITE(world);
    shoal_system handle = {0};
    if (enter_named(world, &site, desc != NULL, desc ? desc->name : NULL) == SHOAL_OK)
        scheduler_add_group(&world->schedule, &site, desc, SHOAL_SYSTEM_GROUP, &handle);
    return handle;
}

shoal_system shoal_messenger_create(shoal_world *world, const shoal_messenger_desc *desc) {
    call_site site = *SITE(world);
    shoal_system handle = {0};
    if (enter_named(world, &site, desc != NULL, desc ? desc->name : NULL) == SHOAL_OK)
        scheduler_add_group(&world->schedule, &site,
                            &(shoal_group_desc){.name = desc->name,
                                                .place = desc->place,
                                                .max_ticks = desc->max_rounds},
                            SHOAL_SYSTEM_MESSENGER, &handle);
    group_node *made =
        handle.index ? handles_get(&world->schedule.nodes, handle.index, handle.generation) : NULL;
    if (made) made->keeps_messages = desc->keeps_messages;
    return handle;
}

shoal_status shoal_system_destroy(shoal_world *world, shoal_system handle) {
    const call_site *site = SITE(world);
    node *doomed;
    TRY(enter_between_frames(world, site));
    TRY(check_node(&world->schedule, site, handle, &doomed));
    if (handle.index <= BUILTIN_GROUPS)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "'%s' is built in; disable it instead",
                    doomed->name);
    scheduler_remove(&world->schedule, doomed);
    return SHOAL_OK;
}

shoal_status shoal_system_enable(shoal_world *world, shoal_system handle, bool enabled) {
    const call_site *site = SITE(world);
    node *member;
    TRY(enter(world, site));
    TRY(check_node(&world->schedule, site, handle, &member));
    scheduler_enable(&world->schedule, member, enabled);
    return SHOAL_OK;
}

shoal_system shoal_system_find(shoal_world *world, const char *name) {
    const call_site *site = SITE(world);
    if (enter(world, site) != SHOAL_OK || check_given(site, name != NULL, "the name") != SHOAL_OK)
        return (shoal_system){0};
    const node *found = scheduler_find(&world->schedule, name);
    return found ? found->handle : (shoal_system){0};
}

shoal_system shoal_group_builtin(shoal_world *world, shoal_builtin_group which) {
    const call_site *site = SITE(world);
    if (enter(world, site) != SHOAL_OK) return (shoal_system){0};
    if ((uint32_t)which < BUILTIN_GROUPS) return world->schedule.builtin[which]->node.handle;
    error_report(site, SHOAL_ERROR_INVALID_ARGUMENT, "%d is no built-in group", (int)which);
    return (shoal_system){0};
}

static shoal_status check_group(const shoal_world *world, const call_site *site,
                                shoal_system handle, group_node **group) {
    node *found;
    TRY(check_node(&world->schedule, site, handle, &found));
    *group = (group_node *)found;
    return node_is_group(found) ? SHOAL_OK
                                : FAIL(site, SHOAL_ERROR_WRONG_KIND,
                                       "'%s' is no group; put it in one of its own", found->name);
}

static shoal_status check_can_run(const call_site *site, const group_node *group,
                                  float delta_time) {
    if (group->running)
        return FAIL(site, SHOAL_ERROR_BUSY, "'%s' is running already", group->node.name);
    if (delta_time >= 0 && delta_time <= FLT_MAX) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                "the time step is %g; it must be finite and not negative", (double)delta_time);
}

shoal_status shoal_world_update(shoal_world *world, float delta_time) {
    const call_site *site = SITE(world);
    TRY(enter_at_rest(world, site));
    group_node *frame = world->schedule.builtin[SHOAL_GROUP_FRAME];
    TRY(check_can_run(site, frame, delta_time));
    TRY(world_call_hook(world, site, world->hook.before_frame));
    TRY(check_not_walking(&world->store, site));
    shoal_status status = SHOAL_OK;
    if (frame->node.enabled)
        status = scheduler_run(&world->schedule, site, frame, delta_time);
    else
        drop_undeliverable(&world->schedule, true);
    world->schedule.capturing = false;
    return status;
}

shoal_status shoal_group_run(shoal_world *world, shoal_system handle, float delta_time) {
    const call_site *site = SITE(world);
    group_node *group;
    TRY(enter_structural(world, site));
    TRY(check_group(world, site, handle, &group));
    TRY(check_can_run(site, group, delta_time));
    return scheduler_run(&world->schedule, site, group, delta_time);
}

shoal_clock shoal_group_clock(shoal_world *world, shoal_system handle) {
    const call_site *site = SITE(world);
    group_node *group = NULL;
    return enter(world, site) == SHOAL_OK && check_group(world, site, handle, &group) == SHOAL_OK
               ? group->clock
               : (shoal_clock){0};
}

static shoal_status enter_description(shoal_world *world, const call_site *site, bool has_room) {
    TRY(enter_between_frames(world, site));
    TRY(check_given(site, has_room, "the place for the result"));
    return scheduler_compile_all(&world->schedule, site);
}

uint32_t shoal_inspect_systems(shoal_world *world, shoal_system_info *systems, uint32_t capacity) {
    if (enter_description(world, SITE(world), systems || !capacity) != SHOAL_OK) return 0;
    return describe_tree(&world->schedule.builtin[SHOAL_GROUP_FRAME]->node, systems, capacity, 0);
}

shoal_status shoal_inspect_system_query(shoal_world *world, shoal_system system, uint32_t index,
                                        shoal_query_info *info) {
    const call_site *site = SITE(world);
    node *found;
    TRY(enter_between_frames(world, site));
    TRY(check_given(site, info != NULL, "info"));
    TRY(check_node(&world->schedule, site, system, &found));
    if (node_is_group(found) || index >= ((system_node *)found)->body.passes.count)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "'%s' has no query %u", found->name, index);
    return check_memory(site, describe_query((system_node *)found, index, info));
}

size_t shoal_inspect_schedule(shoal_world *world, char *buffer, size_t capacity) {
    if (enter_description(world, SITE(world), buffer || !capacity) != SHOAL_OK) return 0;
    text out = text_in(buffer, capacity);
    describe_in_text(world->schedule.builtin[SHOAL_GROUP_FRAME], &out);
    return out.length;
}

shoal_status shoal_profile_set_level(shoal_world *world, shoal_profile_level level) {
    const call_site *site = SITE(world);
    TRY(enter_between_frames(world, site));
    if ((uint32_t)level > SHOAL_PROFILE_SPANS)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "%d is no level of profiling", (int)level);
    world->schedule.profile = level;
    return SHOAL_OK;
}

shoal_status shoal_world_hook(shoal_world *world, const shoal_frame_hook *hook) {
    const call_site *site = SITE(world);
    TRY(enter_between_frames(world, site));
    TRY(check_given(site, !hook || hook->before_frame, "before_frame"));
    if (hook && world->hook.before_frame)
        return FAIL(site, SHOAL_ERROR_BUSY,
                    "the world has a frame hook already, such as an inspector's");
    world->hook = hook ? *hook : (shoal_frame_hook){0};
    return SHOAL_OK;
}

static shoal_status enter_to_take(shoal_world *world, const call_site *site,
                                  const shoal_span *spans, uint32_t capacity) {
    TRY(enter_between_frames(world, site));
    return check_given(site, spans || !capacity, "spans");
}

uint32_t shoal_profile_take_spans(shoal_world *world, shoal_span *spans, uint32_t capacity) {
    if (enter_to_take(world, SITE(world), spans, capacity) != SHOAL_OK) return 0;
    return profile_take(&world->schedule, spans, capacity);
}

shoal_status shoal_profile_capture(shoal_world *world) {
    TRY(enter_between_frames(world, SITE(world)));
    world->schedule.capturing = true;
    return SHOAL_OK;
}

uint32_t shoal_profile_take_capture(shoal_world *world, shoal_span *spans, uint32_t capacity) {
    if (enter_to_take(world, SITE(world), spans, capacity) != SHOAL_OK) return 0;
    return profile_take_capture(&world->schedule, spans, capacity);
}
