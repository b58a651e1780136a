#include "schedule/placement.h"

/* Only all zeros end a list or choose the default.
 */
static bool system_is_given(shoal_system handle) {
    return handle.index || handle.generation;
}

static shoal_status check_constraints(const scheduler *schedule, const call_site *site,
                                      const shoal_system *others, const group_node *parent) {
    uint32_t count = SHOAL_MAX_CONSTRAINTS;
    while (count && !system_is_given(others[count - 1])) count--;
    for (uint32_t i = 0; i < count; i++) {
        node *other;
        if (!others[i].generation)
            return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                        "entry %u of `before` or `after` is null; create that system first, or "
                        "leave it out",
                        i);
        TRY(check_node(schedule, site, others[i], &other));
        if (other->parent != parent)
            return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                        "'%s' is no member of '%s'; order systems within a group, and groups among "
                        "each other",
                        other->name, parent->node.name);
    }
    return SHOAL_OK;
}

/* The group that a node goes to. `known` is the node of that name, and `handled` the queue of a
 * handler; either may be null. */
static shoal_status choose_group(const scheduler *schedule, const call_site *site,
                                 shoal_system wanted, const node *known,
                                 const message_queue *handled, group_node **parent) {
    node *group = &schedule->builtin[SHOAL_GROUP_SIMULATE]->node;
    if (known && known->parent) group = &known->parent->node;
    if (handled) group = &messenger_of(schedule, handled)->node;
    if (system_is_given(wanted)) TRY(check_node(schedule, site, wanted, &group));
    if (!node_is_group(group))
        return FAIL(site, SHOAL_ERROR_WRONG_KIND, "'%s' is no group", group->name);
    *parent = (group_node *)group;
    const bool routes = handled && !handled->messenger && !handled->first_handler &&
                        group->kind == SHOAL_SYSTEM_MESSENGER;
    if (handled && !routes && *parent != messenger_of(schedule, handled))
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                    "'%s' is delivered by '%s', not '%s'; see shoal_message_route",
                    handled->type->desc.name, messenger_of(schedule, handled)->node.name,
                    group->name);
    if (!handled && group->kind == SHOAL_SYSTEM_MESSENGER)
        return FAIL(site, SHOAL_ERROR_WRONG_KIND, "'%s' is a messenger, which holds only handlers",
                    group->name);
    return SHOAL_OK;
}

shoal_status check_placement(const scheduler *schedule, const call_site *site,
                             const shoal_placement *where, shoal_system_kind kind,
                             const message_queue *handled, group_node **parent, node **known) {
    if (!site->system || !*site->system)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "a system or group needs a name");
    *known = scheduler_find(schedule, site->system);
    TRY(choose_group(schedule, site, where->group, *known, handled, parent));
    if (*known && (node_is_group(*known) ? (*known)->kind != kind : kind >= SHOAL_SYSTEM_GROUP))
        return FAIL(site, SHOAL_ERROR_WRONG_KIND, "that name is taken by a %s",
                    node_is_group(*known) ? "group or messenger" : "system");
    if (*known && (*known)->parent != *parent)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "it exists outside '%s'; destroy it first",
                    (*parent)->node.name);
    if (where->first && where->last)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "it cannot be both first and last");
    TRY(check_constraints(schedule, site, where->before, *parent));
    return check_constraints(schedule, site, where->after, *parent);
}
