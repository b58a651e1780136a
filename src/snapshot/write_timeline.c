/* Writes a snapshot's timeline. */
#include "snapshot/saved_cells.h"

_Static_assert(sizeof(kept_clock) == 32 && sizeof(kept_query) == 16 && sizeof(kept_switch) == 16 &&
                   sizeof(kept_stamps) == 32,
               "these are written as they are");

#define WRITE_LIST(out, list)        \
    (output_u32(out, (list)->count), \
     output_bytes(out, (list)->items, (uint64_t)(list)->count * sizeof *(list)->items))

static int compare_kept_names(const void *a, const void *b) {
    return strcmp(((const kept_values *)a)->type->desc.name,
                  ((const kept_values *)b)->type->desc.name);
}

static void write_type_index(writer *save, const type *component) {
    output_u32(&save->out, save->saved_index.items[component->id] - 1);
}

static void write_value_list(writer *save, kept_value_vector *list) {
    VECTOR_SORT(list, compare_kept_names);
    output_u32(&save->out, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const kept_values *values = &list->items[i];
        const type *component = values->type;
        const uint32_t count = values->size / component->desc.size;
        write_type_index(save, component);
        output_u32(&save->out, count);
        output_u64(&save->out, values->stamp);
        /* A hook needs its value aligned, as the resource itself is. */
        write_cells(save, component,
                    component->life ? component->scratch
                                    : save->timeline.bytes.items + values->offset,
                    count);
    }
}

static void write_filters(writer *save) {
    const timeline *kept = &save->timeline;
    output_u32(&save->out, kept->filters.count);
    for (uint32_t i = 0; i < kept->filters.count; i++) {
        const kept_filters *filters = &kept->filters.items[i];
        output_u64(&save->out, filters->key);
        output_u32(&save->out, filters->count);
        for (uint32_t j = 0; j < filters->count; j++) {
            const kept_values *value = &kept->filter_values.items[filters->first + j];
            write_type_index(save, value->type);
            write_values(save, value->type, kept->bytes.items + value->offset, 1);
        }
    }
}

void write_timeline(writer *save) {
    const timeline *kept = &save->timeline;
    output *out = &save->out;
    output_begin_part(out, PART_TIMELINE);
    output_u64(out, kept->clock);
    output_u64(out, kept->last_instance);
    WRITE_LIST(out, &kept->clocks);
    WRITE_LIST(out, &kept->queries);
    write_value_list(save, &save->timeline.values);
    WRITE_LIST(out, &kept->switches);
    WRITE_LIST(out, &kept->stamps);
    write_filters(save);
    write_value_list(save, &save->timeline.unreported);
    output_end_part(out);
}
