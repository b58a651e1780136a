/* Takes and applies a timeline, and its part for each type: resources, messages and stamps. */
#include "snapshot/timeline_parts.h"

static bool stays_outside(const timeline *kept, const type *resource) {
    return kept->for_checkpoint && resource->desc.outside_checkpoints;
}

static bool keeps_resource(const timeline *kept, const type *component) {
    const shoal_component_desc *desc = &component->desc;
    return desc->kind == SHOAL_RESOURCE && desc->size &&
           (kept->for_checkpoint ? !desc->outside_checkpoints : !desc->transient);
}

bool timeline_keep_values(memory *heap, timeline *kept, kept_value_vector *list, type *component,
                          const void *bytes, uint32_t size) {
    if (!VECTOR_ROOM(heap, &kept->bytes, size) ||
        !VECTOR_PUSH(heap, list,
                     (kept_values){component, component->resource_stamp, kept->bytes.count, size}))
        return false;
    memcpy(kept->bytes.items + kept->bytes.count, bytes, size);
    kept->bytes.count += size;
    return true;
}

/* Stamps are rewound and come again, so they cannot tell what was written after a checkpoint. */
static void number_last_write(storage *store, type *resource) {
    if (resource->written_since_serial) resource->written_serial = ++store->host_serial;
    resource->written_since_serial = false;
}

/* A checkpoint stays in its world, whose ids come sorted. */
static uint64_t key_of_type(const timeline *kept, const type *component) {
    return kept->for_checkpoint ? component->id : component->name_hash;
}

static bool capture_type(storage *store, timeline *kept, type *component) {
    memory *heap = store->memory;
    const byte_vector *waiting = component->queue ? &component->queue->waiting : NULL;
    const kept_stamps stamps = {key_of_type(kept, component),
                                {component->move_stamps[ADDITION], component->move_stamps[REMOVAL]},
                                component->resource_stamp};
    if (stays_outside(kept, component)) number_last_write(store, component);
    if ((component->desc.kind == SHOAL_RESOURCE || stamps.moved[ADDITION] ||
         stamps.moved[REMOVAL]) &&
        !VECTOR_PUSH(heap, &kept->stamps, stamps))
        return false;
    if (keeps_resource(kept, component))
        return timeline_keep_values(heap, kept, &kept->values, component, component->scratch,
                                    component->desc.size);
    return !waiting || !waiting->count ||
           timeline_keep_values(heap, kept, &kept->values, component, waiting->items,
                                waiting->count);
}

bool timeline_capture(scheduler *schedule, timeline *kept) {
    storage *store = schedule->store;
    timeline_clear(kept);
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        if (!capture_type(store, kept, store->types.by_id.items[id])) return false;
    }
    VECTOR_SORT(&kept->stamps, compare_u64_at);
    kept->clock = store->clock;
    kept->last_instance = store->last_instance;
    kept->host_serial = store->host_serial;
    return timeline_capture_systems(schedule, kept) && timeline_capture_queries(schedule, kept);
}

bool timeline_reserve(scheduler *schedule, timeline *kept) {
    for (uint32_t i = 0; i < kept->values.count; i++) {
        const kept_values *values = &kept->values.items[i];
        message_queue *queue = values->type->queue;
        if (queue && values->size > queue->waiting.count &&
            !queue_promise(schedule->messages, queue,
                           (values->size - queue->waiting.count) / values->type->desc.size))
            return false;
    }
    return timeline_reserve_queries(schedule, kept);
}

/* `stamps` is null if the timeline lacks the resource. */
static void reset_resource(storage *store, const timeline *kept, type *resource,
                           const kept_stamps *stamps) {
    const uint64_t unlisted = kept->for_checkpoint ? 0 : storage_now(store);
    resource->resource_stamp = stamps ? stamps->written : unlisted;
    resource->earlier_stamp = 0;
    if (!stays_outside(kept, resource)) {
        memcpy(resource->scratch, resource->desc.default_value, resource->desc.size);
        resource->written_since_serial = true;
        return;
    }
    number_last_write(store, resource);
    if (host_acted_since(kept, resource->written_serial))
        resource->resource_stamp = storage_now(store);
}

static void apply_types(scheduler *schedule, const timeline *kept) {
    storage *store = schedule->store;
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        type *component = store->types.by_id.items[id];
        const kept_stamps *stamps = FIND_BY_KEY(&kept->stamps, key_of_type(kept, component));
        component->move_stamps[ADDITION] = stamps ? stamps->moved[ADDITION] : 0;
        component->move_stamps[REMOVAL] = stamps ? stamps->moved[REMOVAL] : 0;
        if (component->desc.kind == SHOAL_RESOURCE) reset_resource(store, kept, component, stamps);
        if (!component->queue) continue;
        component->queue->waiting.count = component->queue->in_hand.count = 0;
        component->queue->is_pending = false;
    }
    schedule->messages->pending.count = 0;
    for (uint32_t i = 0; i < kept->values.count; i++) {
        const kept_values *values = &kept->values.items[i];
        const uint8_t *bytes = kept->bytes.items + values->offset;
        if (values->type->queue) {
            memcpy(queue_put(schedule->messages, values->type->queue, values->size), bytes,
                   values->size);
        } else if (!stays_outside(kept, values->type)) {
            memcpy(values->type->scratch, bytes, values->size);
            values->type->resource_stamp = values->stamp;
        }
    }
    messages_settle_promises(schedule->messages, true);
}

void timeline_apply(scheduler *schedule, const timeline *kept, bool exact) {
    schedule->store->clock = kept->clock;
    schedule->store->last_instance = kept->last_instance;
    apply_types(schedule, kept);
    timeline_apply_queries(schedule->store, kept, exact);
    timeline_apply_systems(schedule, kept);
}

void timeline_clear(timeline *kept) {
    kept->clocks.count = kept->queries.count = kept->switches.count = kept->stamps.count = 0;
    kept->filters.count = kept->values.count = kept->filter_values.count = kept->bytes.count = 0;
}

void timeline_shrink(memory *heap, timeline *kept) {
    VECTOR_SHRINK(heap, &kept->clocks);
    VECTOR_SHRINK(heap, &kept->queries);
    VECTOR_SHRINK(heap, &kept->switches);
    VECTOR_SHRINK(heap, &kept->stamps);
    VECTOR_SHRINK(heap, &kept->filters);
    VECTOR_SHRINK(heap, &kept->values);
    VECTOR_SHRINK(heap, &kept->filter_values);
    VECTOR_SHRINK(heap, &kept->bytes);
    VECTOR_FREE(heap, &kept->present);
}
