/* What a timeline holds of the schedule: groups' clocks, and the switches that frames made. */
#include "schedule/system.h"
#include "snapshot/timeline_parts.h"

bool timeline_capture_systems(const scheduler *schedule, timeline *kept) {
    memory *heap = schedule->store->memory;
    for (uint32_t i = 0; i < schedule->nodes.slots.count; i++) {
        const node *member = schedule->nodes.slots.items[i].item;
        if (!member) continue;
        if (member->switched_in_frame &&
            !VECTOR_PUSH(heap, &kept->switches, (kept_switch){member->name_hash, member->enabled}))
            return false;
        if (node_is_group(member) &&
            !VECTOR_PUSH(heap, &kept->clocks,
                         (kept_clock){member->name_hash, ((const group_node *)member)->clock}))
            return false;
    }
    VECTOR_SORT(&kept->switches, compare_u64_at);
    VECTOR_SORT(&kept->clocks, compare_u64_at);
    return true;
}

static void apply_switch(const timeline *kept, node *member) {
    const kept_switch *found = host_acted_since(kept, member->host_serial)
                                   ? NULL
                                   : FIND_BY_KEY(&kept->switches, member->name_hash);
    node_switch(member, found ? found->enabled != 0 : member->enabled_by_host, found != NULL);
}

/* A group that a save lacks came with a later version of the game. Its systems may read deadlines
 * that were saved, so it gets the clock that it would have if it had always been there. */
static shoal_clock clock_of_new_group(const group_node *group) {
    if (!group->node.parent || !group->node.enabled) return (shoal_clock){0};
    const shoal_clock outer = group->node.parent->clock;
    const double step = (double)group->fixed_step;
    if (step == 0) return (shoal_clock){.time = outer.time, .tick = outer.tick};
    const double steps = outer.time / step;
    const uint64_t tick = steps < (double)INT64_MAX ? (uint64_t)steps : INT64_MAX;
    const double time = (double)tick * step;
    return (shoal_clock){time, tick, time < outer.time ? outer.time - time : 0};
}

static void apply_to_tree(const timeline *kept, node *member) {
    apply_switch(kept, member);
    if (!node_is_group(member)) {
        system_drop_commands((system_node *)member);
        return;
    }
    group_node *group = (group_node *)member;
    const kept_clock *found = FIND_BY_KEY(&kept->clocks, member->name_hash);
    if (found) {
        group->clock = found->clock;
    } else {
        group->clock = kept->for_checkpoint ? (shoal_clock){0} : clock_of_new_group(group);
    }
    for (uint32_t i = 0; i < group->members.count; i++)
        apply_to_tree(kept, group->members.items[i]);
}

void timeline_apply_systems(scheduler *schedule, const timeline *kept) {
    apply_to_tree(kept, &schedule->builtin[SHOAL_GROUP_FRAME]->node);
}
