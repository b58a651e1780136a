/* Switching systems and groups on and off. A switch inside a frame is part of the world's state;
 * one between frames is the host's. The host switches any actor, and frames those at odd places. */
#include "scene.h"

void switch_in_frame(scene *run, uint64_t digest) {
    if (run->seed % 3 == 0) return;
    const bool of_group = digest % 4 == 0;
    const shoal_system handle =
        of_group ? run->groups[digest / 4 % run->group_count]
                 : run->actors[digest / 4 % (run->actor_count / 2) * 2 + 1].handle;
    /* A group that is off holds back much of the scene, so that is rarer. */
    EXPECT_OK(run, shoal_system_enable(run->world, handle, (digest >> 32) % (of_group ? 4 : 2)));
    count_event(run, of_group ? EVENT_GROUP_SWITCHED_IN_FRAME : EVENT_SYSTEM_SWITCHED_IN_FRAME, 1);
}

void switch_as_host(actor *self, bool enabled) {
    EXPECT_OK(self->scene, shoal_system_enable(self->scene->world, self->handle, enabled));
    self->off = !enabled;
}

actor *random_host_actor(scene *run) {
    return &run->actors[roll(&run->dice, run->actor_count) / 2 * 2];
}

bool is_enabled(scene *run, shoal_system handle) {
    shoal_system_info systems[MAX_SCHEDULED];
    const uint32_t count = shoal_inspect_systems(run->world, systems, LENGTH(systems));
    uint32_t i = 0;
    while (i < count && systems[i].handle.index != handle.index) i++;
    EXPECT(run, i < count);
    return systems[i].enabled;
}
