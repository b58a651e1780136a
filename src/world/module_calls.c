/* What modules need of a world: its error callback and its memory. */
#include "world/world.h"

shoal_status shoal_module_report(shoal_world *world, shoal_status status, const char *call,
                                 const char *message) {
    TRY(check_given(SITE(world), call && message, "the call or the message"));
    return FAIL(SITE_NAMED(world, call), status, "%s", message);
}

shoal_status shoal_module_check(shoal_world *world, shoal_need need, const char *call) {
    TRY(check_given(SITE(world), call != NULL, "the call"));
    const call_site *site = SITE_NAMED(world, call);
    switch (need) {
    case SHOAL_NEED_ACCESS: return enter(world, site);
    case SHOAL_NEED_CHANGES: return enter_structural(world, site);
    case SHOAL_NEED_NO_FRAME: return enter_between_frames(world, site);
    case SHOAL_NEED_REST: return enter_at_rest(world, site);
    }
    return FAIL(SITE(world), SHOAL_ERROR_INVALID_ARGUMENT, "%d is no shoal_need", (int)need);
}

shoal_status shoal_world_last_error(const shoal_world *world) {
    TRY(check_given(&(call_site){.call = __func__}, world != NULL, "the world"));
    return error_sink_last((error_sink *)&world->errors);
}

void *shoal_module_allocate(shoal_world *world, size_t size) {
    if (check_given(SITE(world), world != NULL, "the world") != SHOAL_OK || size > SIZE_MAX / 2)
        return NULL;
    return memory_new(&world->memory, size ? size : 1);
}

void shoal_module_free(shoal_world *world, void *pointer, size_t size) {
    if (pointer && check_given(SITE(world), world != NULL, "the world") == SHOAL_OK)
        memory_delete(&world->memory, pointer, size ? size : 1);
}
