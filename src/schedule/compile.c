/* Cuts a sorted group into steps, fusing what may be fused. */
#include "base/text.h"
#include "schedule/fused.h"
#include "schedule/order.h"

/* Why a parallel system may not join the run of those before it, or null if it may. */
static const char *fusion_break(const scheduler *schedule, system_node *const *run, uint32_t count,
                                system_node *next) {
    if (!schedule->fuses) return schedule->checks ? "checks are on" : "fusion is off";
    if (next->body.once) return "it runs once, not per batch";
    if (run[0]->body.once) return "the system before it runs once, not per batch";
    if (run[count - 1]->body.end) return "the system before it has an end callback";
    if (system_query(next)->first_rows || next->body.further_first_rows)
        return "it asks for first rows";
    if (next->body.begin) return "it has a begin callback";
    if (system_looks_first(next))
        return "its callbacks depend on whether a required type is enabled anywhere";
    if (count == MOST_FUSED) return "the run is full";
    for (uint32_t i = 0; i < count; i++) {
        const access_entry *cause = systems_conflict(run[i], next, true);
        if (!cause) continue;
        const char *how = "a further query";
        if (!cause->within) how = type_on_entities(cause->type) ? "a lookup" : "the resource";
        text reason = text_in(next->conflict_text, sizeof next->conflict_text);
        text_add(&reason, "%s%s '%s' conflicts with '%s'", how,
                 type_on_entities(cause->type) ? " of" : "", cause->type->desc.name,
                 run[i]->node.name);
        return next->conflict_text;
    }
    return NULL;
}

static bool joins_last_step(const scheduler *schedule, group_node *group, uint32_t position) {
    node *member = group->order.items[position];
    if (node_is_group(member)) return false;
    system_node *system = (system_node *)member;
    system->fusion_break = NULL;
    group->has_filters |= system->body.passes.count && system_query(system)->filters.count;
    group->needs_enabled |= system->body.needs_enabled;
    if (position == 0 || system->body.handles || member->kind != SHOAL_SYSTEM_PARALLEL ||
        group->order.items[position - 1]->kind != SHOAL_SYSTEM_PARALLEL)
        return false;
    const frame_step *last = &group->steps.items[group->steps.count - 1];
    system_node *run[MOST_FUSED];
    for (uint32_t i = 0; i < last->count; i++)
        run[i] = (system_node *)group->order.items[last->first + i];
    system->fusion_break = fusion_break(schedule, run, last->count, system);
    return !system->fusion_break;
}

shoal_status group_compile(scheduler *schedule, const call_site *site, group_node *group) {
    memory *heap = schedule->store->memory;
    const uint32_t count = group->members.count;
    if (group->compiled) return SHOAL_OK;
    /* With this room, a frame's own bookkeeping cannot fail. */
    TRY(check_memory(site, VECTOR_RESERVE(heap, &group->steps, count) &&
                               VECTOR_RESERVE(heap, &group->awake, count) &&
                               VECTOR_RESERVE(heap, &group->ran, count)));
    TRY(group_sort(schedule, site, group));
    group->has_filters = group->needs_enabled = false;
    for (uint32_t position = 0; position < count; position++) {
        if (!joins_last_step(schedule, group, position))
            VECTOR_PUT(&group->steps, (frame_step){.first = position});
        group->steps.items[group->steps.count - 1].count++;
        group->order.items[position]->position = position;
        group->order.items[position]->step = group->steps.count - 1;
    }
    group->compiled = true;
    return SHOAL_OK;
}

void group_free_plans(scheduler *schedule, group_node *group) {
    for (uint32_t i = 0; i < group->steps.count; i++) {
        plan_destroy(schedule->store->memory, group->steps.items[i].plan);
        group->steps.items[i].plan = NULL;
    }
}

void group_invalidate(scheduler *schedule, group_node *group) {
    group_free_plans(schedule, group);
    group->steps.count = 0;
    group->compiled = false;
    group->awake_key = 0;
}
