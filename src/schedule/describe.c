#include "schedule/describe.h"

shoal_status scheduler_compile_all(scheduler *schedule, const call_site *site) {
    for (uint32_t i = 0; i < schedule->nodes.slots.count; i++) {
        node *member = schedule->nodes.slots.items[i].item;
        if (member && node_is_group(member))
            TRY(group_compile(schedule, site, (group_node *)member));
    }
    return SHOAL_OK;
}

static bool is_fused(const node *member) {
    return member->parent &&
           member->parent->order.items[member->parent->steps.items[member->step].first] != member;
}

static void describe_system(const system_node *system, shoal_system_info *info) {
    info->why_not_fused = system->fusion_break;
    info->query_count = system->body.passes.count;
    info->commands = system->commands;
    if (system->body.handles) info->handles.id = system->body.handles->type->id;
}

bool describe_query(const system_node *system, uint32_t index, shoal_query_info *info) {
    query *target = system->body.passes.items[index].query;
    *info = (shoal_query_info){.term_count = target->term_count};
    for (uint32_t i = 0; i < target->term_count; i++) info->terms[i] = target->terms[i].declared;
    if (index == 0 && !system->body.visits_entities) return true;
    if (!query_refresh(system->schedule->store, target)) return false;
    info->chunk_count = query_chunk_count(target);
    info->entity_count = match_count(target, (change_window){0}, NULL);
    return true;
}

uint32_t describe_tree(const node *root, shoal_system_info *systems, uint32_t capacity,
                       uint32_t count) {
    if (count < capacity) {
        systems[count] = (shoal_system_info){.handle = root->handle,
                                             .name = root->name,
                                             .kind = root->kind,
                                             .enabled = root->enabled,
                                             .fused = is_fused(root),
                                             .runs = root->runs,
                                             .nanoseconds = root->nanoseconds};
        if (root->parent) {
            systems[count].group = root->parent->node.handle;
            systems[count].depth = root->parent->depth + 1;
        }
        if (!node_is_group(root)) describe_system((const system_node *)root, &systems[count]);
    }
    count++;
    const group_node *group = (const group_node *)root;
    for (uint32_t i = 0; node_is_group(root) && i < group->order.count; i++)
        count = describe_tree(group->order.items[i], systems, capacity, count);
    return count;
}

static const access_entry *steps_conflict(const group_node *group, const frame_step *earlier,
                                          const frame_step *later) {
    for (uint32_t i = earlier->first; i < earlier->first + earlier->count; i++) {
        for (uint32_t j = later->first; j < later->first + later->count; j++) {
            const access_entry *cause = systems_conflict(
                (system_node *)group->order.items[i], (system_node *)group->order.items[j], false);
            if (cause) return cause;
        }
    }
    return NULL;
}

/* Names the earlier parallel steps that this one waits for, and those that it can overlap. */
static void describe_overlap(const group_node *group, uint32_t index, int indent, text *out) {
    const frame_step *steps = group->steps.items;
    uint64_t waited =
        1; /* A bit for each step, counted backwards, that is over before this starts. */
    for (uint32_t back = 1; back <= index && back < MOST_RUNNING_JOBS; back++) {
        const frame_step *earlier = &steps[index - back];
        const node *leader = group->order.items[earlier->first];
        if (node_is_group(leader) || leader->kind == SHOAL_SYSTEM_EXCLUSIVE) return;
        const access_entry *cause = steps_conflict(group, earlier, &steps[index]);
        bool over =
            leader->kind != SHOAL_SYSTEM_PARALLEL ||
            ((system_node *)group->order.items[earlier->first + earlier->count - 1])->body.end;
        for (uint32_t between = 1; between < back && !over; between++)
            over = waited >> between & 1 && steps_conflict(group, earlier, &steps[index - between]);
        waited |= (uint64_t)(over || cause) << back;
        if (over) continue;
        text_add(out, "%*s%s '%s'%s", indent, "", cause ? "waits for" : "runs together with",
                 leader->name, earlier->count > 1 ? " and those fused with it" : "");
        if (cause) text_add(out, ", because of '%s'", cause->type->desc.name);
        text_add(out, "\n");
    }
}

static void describe_step(const group_node *group, uint32_t index, text *out) {
    static const char *const kinds[] = {"serial", "parallel", "exclusive"};
    const frame_step *taken = &group->steps.items[index];
    const system_node *leader = (const system_node *)group->order.items[taken->first];
    const int indent = (int)group->depth * 2 + 2;
    text_add(out, "%*s%s:", indent, "", taken->count > 1 ? "fused" : kinds[leader->node.kind]);
    for (uint32_t i = 0; i < taken->count; i++) {
        const node *member = group->order.items[taken->first + i];
        text_add(out, "%s '%s'%s", i ? "," : "", member->name,
                 member->enabled ? "" : " (disabled)");
    }
    text_add(out, "\n");
    if (leader->fusion_break)
        text_add(out, "%*sstarts a new run: %s\n", indent + 2, "", leader->fusion_break);
    if (leader->body.handles) {
        text_add(out, "%*shandles '%s'\n", indent + 2, "", leader->body.handles->type->desc.name);
    } else if (leader->node.kind != SHOAL_SYSTEM_EXCLUSIVE) {
        describe_overlap(group, index, indent + 2, out);
    }
}

void describe_in_text(const group_node *group, text *out) {
    text_add(out, "%*s%s '%s'%s", (int)group->depth * 2, "",
             group->node.kind == SHOAL_SYSTEM_MESSENGER ? "messenger" : "group", group->node.name,
             group->node.enabled ? "" : " (disabled)");
    if (group->fixed_step > 0) text_add(out, ", every %g s", (double)group->fixed_step);
    text_add(out, "\n");
    for (uint32_t i = 0; i < group->steps.count; i++) {
        const node *leader = group->order.items[group->steps.items[i].first];
        if (node_is_group(leader)) {
            describe_in_text((const group_node *)leader, out);
        } else {
            describe_step(group, i, out);
        }
    }
}
