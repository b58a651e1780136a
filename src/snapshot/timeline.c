#include "snapshot/timeline.h"

#include "schedule/system.h"
#include <stdlib.h>

/* Like kept_clock and kept_query it starts with its key, by which all three are sorted. */
typedef struct keyed_query {
    uint64_t key;
    uint32_t age;
    query *query;
} keyed_query;

static int compare_keys_and_ages(const void *a, const void *b) {
    const int by_key = compare_u64_at(a, b);
    return by_key ? by_key
                  : compare_u64(((const keyed_query *)b)->age, ((const keyed_query *)a)->age);
}

static bool list_users_queries(const scheduler *schedule, timeline *kept) {
    const handle_table *handles = &schedule->queries->handles;
    for (uint32_t i = 0; i < handles->slots.count; i++) {
        const handle_slot *slot = &handles->slots.items[i];
        if (!slot->item) continue;
        const keyed_query found = {kept->for_checkpoint ? slot->generation
                                                        : query_signature(slot->item),
                                   handles->next_generation - slot->generation, slot->item};
        if (!VECTOR_PUSH(schedule->store->memory, &kept->present, found)) return false;
    }
    /* Those with the same terms are told apart by their order of creation. */
    VECTOR_SORT(&kept->present, compare_keys_and_ages);
    for (uint32_t end = kept->present.count; end > 0;) {
        uint32_t first = end - 1;
        while (first > 0 && kept->present.items[first - 1].key == kept->present.items[first].key)
            first--;
        for (; end > first; end--)
            kept->present.items[end - 1].key =
                hash_number(end - first, kept->present.items[end - 1].key);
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
            if (!VECTOR_PUSH(
                    schedule->store->memory, &kept->present,
                    (keyed_query){hash_text(system->node.name, query_signature(own) + j), 0, own}))
                return false;
        }
    }
    return true;
}

static bool keeps_resource(const timeline *kept, const type *component) {
    const shoal_component_desc *desc = &component->desc;
    return desc->kind == SHOAL_RESOURCE &&
           (kept->for_checkpoint ? !desc->outside_checkpoints : desc->size && !desc->transient);
}

static bool keep_values(memory *heap, timeline *kept, type *component, const void *bytes,
                        uint32_t size) {
    if (!VECTOR_ROOM(heap, &kept->bytes, max_u32(size, 1)) ||
        !VECTOR_PUSH(heap, &kept->values,
                     (kept_values){component, component->resource_stamp, kept->bytes.count, size}))
        return false;
    memcpy(kept->bytes.items + kept->bytes.count, bytes, size);
    kept->bytes.count += size;
    return true;
}

bool timeline_capture(scheduler *schedule, timeline *kept) {
    const storage *store = schedule->store;
    memory *heap = store->memory;
    kept->clock = store->clock;
    kept->last_instance = store->last_instance;
    kept->clocks.count = kept->queries.count = kept->values.count = kept->bytes.count = 0;
    for (uint32_t i = 0; i < schedule->nodes.slots.count; i++) {
        const group_node *group = schedule->nodes.slots.items[i].item;
        if (!group || !node_is_group(&group->node) ||
            (!group->clock.tick && group->clock.remainder == 0))
            continue;
        if (!VECTOR_PUSH(heap, &kept->clocks,
                         (kept_clock){hash_text(group->node.name, 0), group->clock}))
            return false;
    }
    if (!list_queries(schedule, kept)) return false;
    for (uint32_t i = 0; i < kept->present.count; i++) {
        const keyed_query *found = &kept->present.items[i];
        if (found->query->last_seen && !found->query->sees_restores &&
            !VECTOR_PUSH(heap, &kept->queries, (kept_query){found->key, found->query->last_seen}))
            return false;
    }
    VECTOR_SORT(&kept->clocks, compare_u64_at);
    VECTOR_SORT(&kept->queries, compare_u64_at);
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        type *component = store->types.by_id.items[id];
        const byte_vector *waiting = component->queue ? &component->queue->waiting : NULL;
        if (keeps_resource(kept, component) &&
            !keep_values(heap, kept, component, component->scratch, component->desc.size))
            return false;
        if (waiting && waiting->count &&
            !keep_values(heap, kept, component, waiting->items, waiting->count))
            return false;
    }
    return true;
}

bool timeline_reserve(scheduler *schedule, timeline *kept) {
    for (uint32_t i = 0; i < kept->values.count; i++) {
        message_queue *queue = kept->values.items[i].type->queue;
        if (queue &&
            !VECTOR_RESERVE(schedule->store->memory, &queue->waiting, kept->values.items[i].size))
            return false;
    }
    return list_queries(schedule, kept);
}

static const void *find_by_key(const void *items, uint32_t count, size_t size, uint64_t key) {
    return count ? bsearch(&key, items, count, size, compare_u64_at) : NULL;
}

static void apply_values(scheduler *schedule, const timeline *kept) {
    const storage *store = schedule->store;
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        type *component = store->types.by_id.items[id];
        if (component->queue) {
            component->queue->waiting.count = component->queue->in_hand.count = 0;
            component->queue->is_pending = false;
        } else if (component->desc.kind == SHOAL_RESOURCE) {
            if (!kept->for_checkpoint || !component->desc.outside_checkpoints)
                memcpy(component->scratch, component->desc.default_value, component->desc.size);
            component->resource_stamp = storage_now(store);
        }
    }
    schedule->messages->pending.count = 0;
    for (uint32_t i = 0; i < kept->values.count; i++) {
        const kept_values *values = &kept->values.items[i];
        if (values->type->queue) {
            queue_append(schedule->messages, values->type->queue,
                         kept->bytes.items + values->offset, values->size);
        } else if (!kept->for_checkpoint || !values->type->desc.outside_checkpoints) {
            memcpy(values->type->scratch, kept->bytes.items + values->offset, values->size);
            values->type->resource_stamp = values->stamp;
        }
    }
}

void timeline_apply(scheduler *schedule, const timeline *kept, bool exact) {
    schedule->store->clock = kept->clock;
    schedule->store->last_instance = kept->last_instance;
    for (uint32_t i = 0; i < schedule->nodes.slots.count; i++) {
        node *member = schedule->nodes.slots.items[i].item;
        if (member && node_is_group(member)) {
            const kept_clock *found = find_by_key(kept->clocks.items, kept->clocks.count,
                                                  sizeof *found, hash_text(member->name, 0));
            ((group_node *)member)->clock = found ? found->clock : (shoal_clock){0};
        } else if (member) {
            system_drop_commands((system_node *)member);
        }
    }
    for (uint32_t i = 0; i < kept->present.count; i++) {
        const kept_query *found = find_by_key(kept->queries.items, kept->queries.count,
                                              sizeof *found, kept->present.items[i].key);
        query *own = kept->present.items[i].query;
        own->last_seen = found && exact && !own->sees_restores ? found->last_seen : 0;
    }
    apply_values(schedule, kept);
}

void timeline_free(memory *heap, timeline *kept) {
    VECTOR_FREE(heap, &kept->clocks);
    VECTOR_FREE(heap, &kept->queries);
    VECTOR_FREE(heap, &kept->values);
    VECTOR_FREE(heap, &kept->bytes);
    VECTOR_FREE(heap, &kept->present);
}
