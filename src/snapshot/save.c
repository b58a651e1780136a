/* Writes a whole snapshot or scene. */
#include "snapshot/writer.h"
#include "storage/blob.h"
#include "storage/values.h"

enum { LIKELY_OVERHEAD = 4096, LIKELY_CHUNK_OVERHEAD = 128 };

static int compare_names(const void *a, const void *b) {
    return strcmp((*(type *const *)a)->desc.name, (*(type *const *)b)->desc.name);
}

/* Finds the types in use, numbers a scene's rows, and guesses the size. */
static shoal_status survey(writer *save, const call_site *site, uint32_t *entity_count,
                           uint64_t *likely_size) {
    const storage *store = save->store;
    memory *heap = store->memory;
    TRY(check_memory(site,
                     VECTOR_EXTEND(heap, &save->saved_index, store->types.by_id.count) &&
                         VECTOR_RESERVE(heap, &save->types, store->types.by_id.count) &&
                         (save->picked
                              ? VECTOR_EXTEND(heap, &save->first_number, save->picked->picks.count)
                              : VECTOR_EXTEND(heap, &save->scratch, table_limit(&store->chunks)))));
    uint32_t *used = save->saved_index.items;
    EACH_CHUNK(block, store) {
        const archetype *shape = chunk_archetype(block);
        const uint64_t *rows;
        uint32_t count;
        if (!writer_rows(save, block, &rows, &count)) continue;
        if (save->picked)
            save->first_number.items[save->picked->pick_of_chunk.items[block->id] - 1] =
                *entity_count;
        for (uint32_t i = 0; i < shape->count; i++)
            used[shape->types[i]->id] = writer_keeps(save, shape->types[i]);
        *entity_count += count;
        *likely_size +=
            (uint64_t)count * shape->row_bytes + block->layout->side_bytes + LIKELY_CHUNK_OVERHEAD;
    }
    for (uint32_t i = 0; i < save->timeline.values.count; i++)
        used[save->timeline.values.items[i].type->id] = true;
    for (uint32_t i = 0; i < save->timeline.filter_values.count; i++)
        used[save->timeline.filter_values.items[i].type->id] = true;
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        if (used[id]) TRY(check_saveable(site, store->types.by_id.items[id]));
        if (used[id]) VECTOR_PUT(&save->types, store->types.by_id.items[id]);
    }
    VECTOR_SORT(&save->types, compare_names);
    for (uint32_t i = 0; i < save->types.count; i++) used[save->types.items[i]->id] = i + 1;
    return SHOAL_OK;
}

static void write_free_records(output *out, const record_table *records, bool retired) {
    const size_t count_at = out->bytes->size;
    uint32_t count = 0;
    output_u32(out, 0);
    for (uint32_t next = retired ? 0 : records->first_free; next;
         next = record_at(records, next - 1)->row, count++) {
        output_bytes(out, &(shoal_entity){next - 1, record_at(records, next - 1)->generation},
                     sizeof(shoal_entity));
    }
    for (uint32_t i = 0; retired && records->has_retired && i < records->pages.count; i++) {
        const record_page *page = &records->pages.items[i];
        for (uint32_t slot = 0; slot < page->used; slot++) {
            if (page->records[slot].chunk || page->records[slot].row != RECORD_RETIRED) continue;
            output_u32(out, i * PAGE_RECORDS + slot);
            count++;
        }
    }
    if (out->status == SHOAL_OK)
        memcpy((uint8_t *)out->bytes->data + count_at, &count, sizeof count);
}

static void write_records(output *out, const record_table *records) {
    uint32_t count = records->pages.count;
    while (count && page_was_never_used(&records->pages.items[count - 1])) count--;
    output_begin_part(out, PART_RECORDS);
    output_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        output_u32(out, records->pages.items[i].used);
        output_u32(out, records->pages.items[i].first_generation);
    }
    write_free_records(out, records, false);
    write_free_records(out, records, true);
    output_end_part(out);
}

static void write_blobs(writer *save) {
    VECTOR_SORT(&save->blobs, compare_u64_at);
    for (uint32_t i = 0; i < save->blobs.count; i++) {
        const blob *stored = i && save->blobs.items[i] == save->blobs.items[i - 1]
                                 ? NULL
                                 : blob_find(save->store, save->blobs.items[i]);
        if (!stored) continue;
        output_begin_part(&save->out, PART_BLOB);
        output_bytes(&save->out, blob_bytes(stored), stored->size);
        output_end_part(&save->out);
    }
}

static shoal_status write_all(writer *save, const call_site *site, const shoal_save_desc *desc) {
    const storage *store = save->store;
    output *out = &save->out;
    file_header header = {.is_scene = save->picked != NULL,
                          .chunk_class = (uint16_t)store->blocks.standard_class,
                          .chunk_rows = (uint16_t)store->chunk_rows};
    uint64_t likely_size = LIKELY_OVERHEAD + (uint64_t)desc->metadata_size +
                           save->timeline.bytes.count +
                           (uint64_t)store->records.pages.count * sizeof(uint64_t);
    TRY(survey(save, site, &header.entity_count, &likely_size));
    TRY(output_begin(out, site, desc, likely_size));
    output_begin_part(out, PART_METADATA);
    output_bytes(out, desc->metadata, desc->metadata_size);
    output_end_part(out);
    schema_write(out, &save->types);
    RING_EACH(id, world_ring(store), store->first_partition)
    write_partition(save, partition_at(store, id));
    if (save->picked) {
        output_begin_part(out, PART_KEYS);
        output_bytes(out, save->keys.items, save->keys.count * sizeof(uint64_t));
        output_end_part(out);
        write_roots(save);
    } else {
        write_records(out, &store->records);
        write_timeline(save);
    }
    write_blobs(save);
    return output_end(out, header);
}

shoal_status save_world(scheduler *schedule, const call_site *site, editor *picked,
                        const shoal_save_desc *desc) {
    memory *heap = schedule->store->memory;
    writer save = {.store = schedule->store, .picked = picked ? &picked->picked : NULL};
    shoal_status status = check_memory(site, picked ? editor_pick_descendants(picked)
                                                    : timeline_capture(schedule, &save.timeline));
    if (status == SHOAL_OK) status = write_all(&save, site, desc);
    if (status != SHOAL_OK && desc->bytes) desc->bytes->size = 0;
    VECTOR_FREE(heap, &save.first_number);
    VECTOR_FREE(heap, &save.types);
    VECTOR_FREE(heap, &save.saved_index);
    VECTOR_FREE(heap, &save.blobs);
    VECTOR_FREE(heap, &save.keys);
    VECTOR_FREE(heap, &save.scratch);
    timeline_free(heap, &save.timeline);
    return status;
}
