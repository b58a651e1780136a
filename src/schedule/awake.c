#include "schedule/awake.h"

static bool lacks_chunks(const system_node *system) {
    return system->body.visits_entities && query_chunk_count(system_query(system)) == 0;
}

/* Types that were written in the listing `might_enable` count as enabled. */
static bool lacks_enabled_type(const system_node *system, uint64_t might_enable) {
    const query *own = system_query(system);
    for (uint32_t i = 0; system->body.needs_enabled && i < own->term_count; i++) {
        const type *required = own->terms[i].type;
        if (term_requires_enabled(&own->terms[i]) && !ATOMIC_PEEK(&required->enabled_chunks) &&
            system->schedule->written_in_listing.items[required->id] != might_enable)
            return true;
    }
    return false;
}

bool system_is_idle(const system_node *system, bool bits_settled) {
    return !system->body.always_run &&
           (lacks_chunks(system) || (bits_settled && lacks_enabled_type(system, UINT64_MAX)));
}

static void mark_written_types(const scheduler *schedule, const system_node *system) {
    for (uint32_t i = 0; i < system->body.accesses.count; i++) {
        const access_entry *entry = &system->body.accesses.items[i];
        if (entry->writes)
            schedule->written_in_listing.items[entry->type->id] = schedule->awake_serial;
    }
}

static bool may_have_work(scheduler *schedule, system_node *system) {
    const system_body *body = &system->body;
    if (body->always_run || system->started) return true;
    if (lacks_enabled_type(system, schedule->awake_serial)) return false;
    /* A query that cannot be refreshed is left for its turn to report. */
    return !body->visits_entities || !query_refresh(schedule->store, system_query(system)) ||
           !lacks_chunks(system);
}

/* A system is listed also if one before it might enable what it requires. */
static void list_awake(scheduler *schedule, group_node *group, uint32_t first, bool to_the_end) {
    schedule->awake_serial++;
    group->awake.count = 0;
    for (uint32_t position = first; position < group->order.count; position++) {
        node *member = group->order.items[position];
        if (!member->enabled) continue;
        if (!node_is_group(member)) {
            if (!may_have_work(schedule, (system_node *)member)) continue;
            if (group->needs_enabled) mark_written_types(schedule, (system_node *)member);
        }
        VECTOR_PUT(&group->awake, position);
        if (!to_the_end &&
            (member->kind == SHOAL_SYSTEM_EXCLUSIVE || member->kind == SHOAL_SYSTEM_GROUP))
            return;
    }
}

void group_list_awake(scheduler *schedule, group_node *group) {
    list_awake(schedule, group, 0, true);
    group->awake_key = awake_key_now(schedule, group);
}

void group_list_next_awake(scheduler *schedule, group_node *group, uint32_t first) {
    list_awake(schedule, group, first, false);
    group->awake_key = 0;
}
