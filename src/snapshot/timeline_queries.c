/* What a timeline holds of queries: what each has seen, and the filters that frames gave it. */
#include "schedule/system.h"
#include "snapshot/timeline_parts.h"
#include "storage/cell_hash.h"

static uint64_t key_of_parts(uint64_t owner, uint64_t signature, uint64_t number) {
    const uint64_t parts[] = {owner, signature, number};
    return hash_bytes(parts, sizeof parts, 0);
}

static int compare_keys_and_ages(const void *a, const void *b) {
    const int by_key = compare_u64_at(a, b);
    return by_key ? by_key
                  : compare_u64(((const keyed_query *)b)->age, ((const keyed_query *)a)->age);
}

static bool list_users_queries(const scheduler *schedule, timeline *kept) {
    const handle_table *handles = &schedule->queries->handles;
    for (uint32_t i = 0; i < handles->slots.count; i++) {
        const handle_slot *slot = &handles->slots.items[i];
        query *own = slot->item;
        if (!own) continue;
        const keyed_query found = {kept->for_checkpoint ? slot->generation : own->signature,
                                   handles->next_generation - slot->generation, own};
        if (!VECTOR_PUSH(schedule->store->memory, &kept->present, found)) return false;
    }
    /* Those with the same terms are told apart by their order of creation. */
    VECTOR_SORT(&kept->present, compare_keys_and_ages);
    keyed_query *listed = kept->present.items;
    for (uint32_t end = kept->present.count; end > 0;) {
        const uint64_t shared = listed[end - 1].key;
        uint32_t first = end - 1;
        while (first > 0 && listed[first - 1].key == shared) first--;
        for (; end > first; end--)
            listed[end - 1].key = kept->has_first_keys ? hash_number(end - first, shared)
                                                       : key_of_parts(0, shared, end - first);
    }
    return true;
}

static bool list_queries(const scheduler *schedule, timeline *kept) {
    kept->present.count = 0;
    if (!list_users_queries(schedule, kept)) return false;
    for (uint32_t i = 0; i < schedule->nodes.slots.count; i++) {
        const system_node *system = schedule->nodes.slots.items[i].item;
        for (uint32_t j = 0;
             system && !node_is_group(&system->node) && j < system->body.passes.count; j++) {
            query *own = system->body.passes.items[j].query;
            const uint64_t key = kept->has_first_keys
                                     ? hash_text(system->node.name, own->signature + j)
                                     : key_of_parts(system->node.name_hash, own->signature, j);
            if (!VECTOR_PUSH(schedule->store->memory, &kept->present, (keyed_query){key, 0, own}))
                return false;
        }
    }
    if (kept->has_first_keys) VECTOR_SORT(&kept->present, compare_u64_at);
    return true;
}

/* What a query has seen holds only for the entities that it matched then. */
static uint64_t key_with_filters(const keyed_query *listed) {
    const query *own = listed->query;
    if (!own->filters.count && !own->group_by) return listed->key;
    uint64_t filters = 0;
    for (uint32_t i = 0; i < own->filters.count; i++) {
        const type *component = own->filters.types[i];
        filters +=
            component->desc.transient
                ? component->name_hash
                : hash_values(component, (value_span){(uint8_t *)filter_value(&own->filters, i), 1},
                              component->name_hash);
    }
    return key_of_parts(listed->key, filters, own->group_by ? own->group_by->name_hash : 0);
}

static bool keep_filters(memory *heap, timeline *kept, const keyed_query *listed) {
    const filter_list *filters = &listed->query->filters;
    if (!VECTOR_PUSH(heap, &kept->filters,
                     (kept_filters){listed->key, kept->filter_values.count, filters->count}))
        return false;
    for (uint32_t i = 0; i < filters->count; i++) {
        if (!timeline_keep_values(heap, kept, &kept->filter_values, filters->types[i],
                                  filter_value(filters, i), filters->types[i]->desc.size))
            return false;
    }
    return true;
}

bool timeline_capture_queries(const scheduler *schedule, timeline *kept) {
    memory *heap = schedule->store->memory;
    if (!list_queries(schedule, kept)) return false;
    for (uint32_t i = 0; i < kept->present.count; i++) {
        const keyed_query *listed = &kept->present.items[i];
        const query *own = listed->query;
        if (own->filtered_in_frame && !keep_filters(heap, kept, listed)) return false;
        if (own->last_seen && !own->sees_restores &&
            !VECTOR_PUSH(heap, &kept->queries,
                         (kept_query){key_with_filters(listed), own->last_seen}))
            return false;
    }
    VECTOR_SORT(&kept->queries, compare_u64_at);
    VECTOR_SORT(&kept->filters, compare_u64_at);
    return true;
}

/* Null if the query goes back to the host's filters. */
static const kept_filters *filters_for(const timeline *kept, const keyed_query *listed) {
    return host_acted_since(kept, listed->query->host_serial)
               ? NULL
               : FIND_BY_KEY(&kept->filters, listed->key);
}

bool timeline_reserve_queries(const scheduler *schedule, timeline *kept) {
    if (!list_queries(schedule, kept)) return false;
    for (uint32_t i = 0; i < kept->present.count; i++) {
        const kept_filters *found = filters_for(kept, &kept->present.items[i]);
        uint32_t bytes = 0;
        for (uint32_t j = 0; found && j < found->count; j++)
            bytes += kept->filter_values.items[found->first + j].size;
        if (!VECTOR_RESERVE(schedule->store->memory,
                            &kept->present.items[i].query->next_filters.bytes, bytes))
            return false;
    }
    return true;
}

static void apply_filters(const storage *store, const timeline *kept, const keyed_query *listed) {
    const kept_filters *found = filters_for(kept, listed);
    if (!found) {
        query_take_hosts_filters(listed->query);
        return;
    }
    shoal_value filters[SHOAL_MAX_FILTERS];
    for (uint32_t i = 0; i < found->count; i++) {
        const kept_values *value = &kept->filter_values.items[found->first + i];
        filters[i] =
            (shoal_value){{value->type->id}, value->size, kept->bytes.items + value->offset};
    }
    filters_fill(store, &listed->query->next_filters, filters, found->count);
    query_take_next_filters(listed->query, true);
}

/* Version 1 can give one key to two systems of similar names. Neither can then trust it. */
static uint64_t last_seen_by(const timeline *kept, uint32_t index) {
    const keyed_query *listed = &kept->present.items[index];
    if (kept->has_first_keys && ((index > 0 && listed[-1].key == listed->key) ||
                                 (index + 1 < kept->present.count && listed[1].key == listed->key)))
        return 0;
    const kept_query *found =
        FIND_BY_KEY(&kept->queries, kept->has_first_keys ? listed->key : key_with_filters(listed));
    return found ? found->last_seen : 0;
}

void timeline_apply_queries(const storage *store, const timeline *kept, bool exact) {
    for (uint32_t i = 0; i < kept->present.count; i++) {
        query *own = kept->present.items[i].query;
        apply_filters(store, kept, &kept->present.items[i]);
        own->last_seen = exact && !own->sees_restores ? last_seen_by(kept, i) : 0;
    }
}
