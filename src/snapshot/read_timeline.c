/* Reads a snapshot's timeline. */
#include "snapshot/image.h"
#include "snapshot/saved_cells.h"
#include <float.h>

#define LATEST_CLOCK ((uint64_t)1 << 62)

/* Reads a list whose items are saved as they are, and start with a key. */
#define READ_LIST(in, list) \
    read_list(in, &(list)->items, &(list)->count, &(list)->capacity, sizeof *(list)->items)

static shoal_status read_list(input *in, void *items, uint32_t *count, uint32_t *capacity,
                              size_t size) {
    const uint32_t listed = take_count(&in->part, size);
    if (listed == 0) return SHOAL_OK;
    TRY(check_memory(in->site,
                     vector_grow(in->site->sink->memory, items, capacity, 0, listed, size)));
    uint8_t *bytes;
    memcpy(&bytes, items, sizeof bytes);
    memcpy(bytes, take_bytes(&in->part, listed * size), listed * size);
    *count = listed;
    bool sorted = true;
    for (uint32_t i = 1; i < listed; i++)
        sorted &= compare_u64_at(bytes + (i - 1) * size, bytes + i * size) <= 0;
    return check_sound(in, sorted, "its clocks are out of order");
}

static bool is_duration(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}

static shoal_status check_clocks(const reader *load) {
    const timeline *kept = &load->image->timeline;
    uint64_t latest = load->latest_stamp;
    bool sound = kept->clock < LATEST_CLOCK && kept->last_instance < LATEST_CLOCK;
    for (uint32_t i = 0; i < kept->clocks.count; i++) {
        const shoal_clock *group = &kept->clocks.items[i].clock;
        sound &= is_duration(group->time) && is_duration(group->remainder);
    }
    for (uint32_t i = 0; i < kept->queries.count; i++)
        sound &= kept->queries.items[i].last_seen <= kept->clock;
    for (uint32_t i = 0; i < kept->stamps.count; i++) {
        const kept_stamps *stamps = &kept->stamps.items[i];
        latest = max_u64(max_u64(latest, stamps->written),
                         max_u64(stamps->moved[ADDITION], stamps->moved[REMOVAL]));
    }
    return check_sound(&load->in, sound && latest <= kept->clock + 1, "its clocks make no sense");
}

/* Adds nothing to `list` if the type is skipped. */
static shoal_status read_values(reader *load, kept_value_vector *list, const migration *plan,
                                uint32_t count, uint64_t stamp) {
    input *in = &load->in;
    timeline *kept = &load->image->timeline;
    memory *heap = load->image->store->memory;
    const uint64_t size = plan->target ? (uint64_t)count * plan->target->desc.size : 0;
    if (size == 0) return read_cells(in, &(migration){.saved = plan->saved}, NULL, count);
    TRY(check_memory(in->site, VECTOR_ROOM(heap, &kept->bytes, size) &&
                                   VECTOR_PUSH(heap, list,
                                               (kept_values){plan->target, stamp, kept->bytes.count,
                                                             (uint32_t)size})));
    kept->bytes.count += (uint32_t)size;
    uint8_t *bytes = kept->bytes.items + kept->bytes.count - size;
    if (!plan->target->life) return read_cells(in, plan, bytes, count);
    staged_run *run = stage_room(&kept->owned, plan->target, count);
    TRY(check_memory(in->site, run != NULL));
    TRY(read_cells(in, plan, kept->owned.bytes + run->offset, count));
    run->is_own = true;
    memcpy(bytes, kept->owned.bytes + run->offset, (size_t)size);
    return SHOAL_OK;
}

static shoal_status read_resource_or_messages(reader *load, kept_value_vector *list,
                                              uint32_t *least_index) {
    input *in = &load->in;
    const bool takes_resources = list == &load->image->timeline.values;
    const uint32_t index = take_u32(&in->part);
    const uint32_t count = take_u32(&in->part);
    const uint64_t stamp = take_u64(&in->part);
    TRY(check_sound(in, index >= *least_index && index < load->migrations.count,
                    "a resource or message makes no sense"));
    *least_index = index + 1;
    load->latest_stamp = max_u64(load->latest_stamp, stamp);
    const migration *plan = &load->migrations.items[index];
    const shoal_component_desc *saved = plan->saved;
    TRY(check_sound(in,
                    (saved->kind == SHOAL_MESSAGE ||
                     (takes_resources && saved->kind == SHOAL_RESOURCE && count == 1)) &&
                        (uint64_t)count * desc_saved_size(saved) <= in->part.left,
                    "a resource or message makes no sense"));
    return read_values(load, list, plan, count, stamp);
}

static shoal_status read_value_list(reader *load, kept_value_vector *list) {
    uint32_t least_index = 0;
    for (uint32_t left = take_u32(&load->in.part); left; left--)
        TRY(read_resource_or_messages(load, list, &least_index));
    return SHOAL_OK;
}

static shoal_status read_filters(reader *load) {
    input *in = &load->in;
    timeline *kept = &load->image->timeline;
    kept_filters filters = {.key = take_u64(&in->part), .first = kept->filter_values.count};
    const uint32_t count = take_u32(&in->part);
    const uint32_t known = kept->filters.count;
    TRY(check_sound(in,
                    count <= SHOAL_MAX_FILTERS &&
                        (known == 0 || kept->filters.items[known - 1].key <= filters.key),
                    "a query's filters make no sense"));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = take_u32(&in->part);
        TRY(check_sound(in,
                        index < load->migrations.count &&
                            load->migrations.items[index].saved->kind == SHOAL_SHARED,
                        "a query's filters make no sense"));
        TRY(read_values(load, &kept->filter_values, &load->migrations.items[index], 1, 0));
    }
    filters.count = kept->filter_values.count - filters.first;
    return check_memory(in->site, VECTOR_PUSH(load->image->store->memory, &kept->filters, filters));
}

shoal_status read_timeline(reader *load) {
    input *in = &load->in;
    timeline *kept = &load->image->timeline;
    TRY(check_part(in, PART_TIMELINE));
    kept->has_first_keys = in->header.version == 1;
    kept->clock = take_u64(&in->part);
    kept->last_instance = take_u64(&in->part);
    TRY(READ_LIST(in, &kept->clocks));
    TRY(READ_LIST(in, &kept->queries));
    TRY(read_value_list(load, &kept->values));
    if (in->header.version > 1) {
        TRY(READ_LIST(in, &kept->switches));
        TRY(READ_LIST(in, &kept->stamps));
        for (uint32_t left = take_u32(&in->part); left; left--) TRY(read_filters(load));
        TRY(read_value_list(load, &kept->unreported));
    }
    TRY(check_clocks(load));
    return input_next(in);
}
