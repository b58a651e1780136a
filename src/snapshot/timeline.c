/* Takes and applies a timeline, and its part for each type: resources, messages and stamps. */
#include "snapshot/timeline_parts.h"
#include "storage/blob.h"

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
    if (size) memcpy(kept->bytes.items + kept->bytes.count, bytes, size);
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

shoal_status timeline_capture(scheduler *schedule, const call_site *site, timeline *kept) {
    storage *store = schedule->store;
    timeline_clear(kept);
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        type *component = store->types.by_id.items[id];
        TRY(check_memory(site, capture_type(store, kept, component)));
        if (kept->for_checkpoint && component->life && keeps_resource(kept, component))
            TRY(stage_copies(&kept->owned, site, component, component->scratch, 1));
    }
    VECTOR_SORT(&kept->stamps, compare_u64_at);
    kept->clock = store->clock;
    kept->last_instance = store->last_instance;
    kept->host_serial = store->host_serial;
    return check_memory(site, timeline_capture_systems(schedule, kept) &&
                                  timeline_capture_queries(schedule, kept) &&
                                  timeline_capture_changes(schedule, kept));
}

static bool is_replaced_owner(const timeline *kept, const type *component) {
    return component->life && component->desc.kind == SHOAL_RESOURCE &&
           !stays_outside(kept, component);
}

/* A checkpoint keeps its value for the next restore, and a save's moves. */
static shoal_status stage_resource(staged_cells *staged, const call_site *site,
                                   const timeline *kept, const type *resource) {
    for (uint32_t run = 0; run < kept->owned.runs.count; run++) {
        if (kept->owned.runs.items[run].type == resource)
            return stage_array(staged, site, resource, staged_cell(&kept->owned, run, 0), 1,
                               !kept->for_checkpoint);
    }
    return stage_value(staged, site, resource, (shoal_value){0}, 1);
}

shoal_status timeline_reserve(scheduler *schedule, const call_site *site, timeline *kept) {
    const type_registry *types = &schedule->store->types;
    for (uint32_t id = 1; id < types->by_id.count; id++) {
        if (is_replaced_owner(kept, types->by_id.items[id]))
            TRY(stage_resource(&schedule->commands->edit->staged, site, kept,
                               types->by_id.items[id]));
    }
    for (uint32_t i = 0; i < kept->values.count; i++) {
        const kept_values *values = &kept->values.items[i];
        message_queue *queue = values->type->queue;
        if (queue && values->size > queue->waiting.count)
            TRY(check_memory(site, queue_promise(schedule->messages, queue,
                                                 (values->size - queue->waiting.count) /
                                                     values->type->desc.size)));
    }
    return check_memory(site, timeline_reserve_queries(schedule, kept) &&
                                  timeline_reserve_changes(schedule, kept));
}

void timeline_abandon(scheduler *schedule) {
    staged_settle(&schedule->commands->edit->staged, false);
}

static void replace_owning_resources(scheduler *schedule, timeline *kept) {
    staged_cells *staged = &schedule->commands->edit->staged;
    for (uint32_t run = staged->runs.count; run-- > 0;) {
        const type *resource = staged->runs.items[run].type;
        cells_drop(resource, resource->scratch, 1);
        memcpy(resource->scratch, staged_cell(staged, run, 0), resource->desc.size);
    }
    staged_settle(staged, true);
    if (!kept->for_checkpoint) staged_settle(&kept->owned, true);
}

/* `stamps` is null if the timeline lacks the resource. */
static void reset_resource(storage *store, const timeline *kept, type *resource,
                           const kept_stamps *stamps) {
    const uint64_t unlisted = kept->for_checkpoint ? 0 : storage_now(store);
    resource->resource_stamp = stamps ? stamps->written : unlisted;
    resource->earlier_stamp = 0;
    if (!stays_outside(kept, resource)) {
        if (!resource->life)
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
            if (!values->type->life) memcpy(values->type->scratch, bytes, values->size);
            values->type->resource_stamp = values->stamp;
        }
    }
    messages_settle_promises(schedule->messages, true);
}

void timeline_apply(scheduler *schedule, timeline *kept, bool exact) {
    storage_note_rewind(schedule->store);
    schedule->store->clock = kept->clock;
    schedule->store->last_instance = kept->last_instance;
    replace_owning_resources(schedule, kept);
    apply_types(schedule, kept);
    timeline_apply_changes(schedule, kept);
    timeline_apply_queries(schedule->store, kept, exact);
    timeline_apply_systems(schedule, kept);
}

static void mark_listed_blobs(const storage *store, const timeline *kept,
                              const kept_value_vector *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const kept_values *values = &list->items[i];
        if (values->size)
            blobs_mark_values(store, values->type, kept->bytes.items + values->offset,
                              values->size / values->type->desc.size);
    }
}

void timeline_mark_blobs(const storage *store, const timeline *kept) {
    mark_listed_blobs(store, kept, &kept->values);
    mark_listed_blobs(store, kept, &kept->unreported);
}

void timeline_clear(timeline *kept) {
    staged_settle(&kept->owned, false);
    kept->unreported.count = 0;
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
    VECTOR_SHRINK(heap, &kept->unreported);
    VECTOR_SHRINK(heap, &kept->bytes);
    staged_free(heap, &kept->owned);
    VECTOR_FREE(heap, &kept->present);
}
