/* The calls of commands.h that take a world. */
#include "world/world.h"

shoal_commands *shoal_commands_create(shoal_world *world) {
    const call_site *site = SITE(world);
    if (enter(world, site) != SHOAL_OK) return NULL;
    shoal_commands *buffer = world->commands.closed_buffers;
    if (buffer) {
        world->commands.closed_buffers = buffer->next_closed;
    } else {
        buffer = buffer_create(&world->commands, site);
        if (check_memory(site, buffer != NULL) != SHOAL_OK) return NULL;
        buffer->next = world->commands.users_buffers;
        world->commands.users_buffers = buffer;
    }
    buffer->state = BUFFER_RECORDING;
    return buffer;
}

static shoal_status check_users_buffer(const shoal_world *world, const call_site *site,
                                       const shoal_commands *buffer) {
    TRY(check_given(site, buffer != NULL, "the command buffer"));
    if (buffer->layer == &world->commands && buffer->state != BUFFER_CLOSED && !buffer->site.system)
        return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                "the command buffer is destroyed, a system's or of another world");
}

shoal_status shoal_commands_destroy(shoal_world *world, shoal_commands *commands) {
    const call_site *site = SITE(world);
    TRY(enter(world, site));
    TRY(check_users_buffer(world, site, commands));
    buffer_clear(commands);
    buffer_trim(commands);
    commands->state = BUFFER_CLOSED;
    commands->next_closed = world->commands.closed_buffers;
    world->commands.closed_buffers = commands;
    return SHOAL_OK;
}

shoal_status shoal_commands_play(shoal_world *world, shoal_commands *commands) {
    run_errors errors = {0};
    call_site site = *SITE(world);
    site.run = &errors;
    TRY(enter_structural(world, &site));
    TRY(check_users_buffer(world, &site, commands));
    if (commands_play(&world->commands, &site, &commands, 1)) {
        buffer_drop_from(commands, 0);
        commands->state = BUFFER_PLAYED;
    }
    return run_errors_end(site.sink, &errors);
}
