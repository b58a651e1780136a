/* A shadow's life, and setting it to a saved moment. */
#include "changes/shadow.h"

#include "storage/blob.h"
#include "storage/values.h"

shoal_status shadow_create(storage *store, const call_site *site, const shoal_query_desc *desc,
                           shadow **created) {
    query *own;
    TRY(query_create(store, site, desc, &own));
    *created = memory_new(store->memory, sizeof(shadow));
    if (!*created) {
        query_destroy(store, own);
        return FAIL_MEMORY(site);
    }
    const type *component = own->terms[0].type;
    **created = (shadow){store, own, component, record_layout_of(component)};
    return SHOAL_OK;
}

void shadow_trim(shadow *kept) {
    memory *heap = kept->store->memory;
    for (uint32_t id = 0; id < kept->by_chunk_id.count; id++) {
        VECTOR_SHRINK(heap, &kept->by_chunk_id.items[id].entities);
        VECTOR_SHRINK(heap, &kept->by_chunk_id.items[id].values);
    }
    while (kept->by_chunk_id.count &&
           !kept->by_chunk_id.items[kept->by_chunk_id.count - 1].entities.count)
        kept->by_chunk_id.count--;
    VECTOR_SHRINK(heap, &kept->by_chunk_id);
    VECTOR_SHRINK(heap, &kept->undone_removals);
    VECTOR_FREE(heap, &kept->written);
    VECTOR_FREE(heap, &kept->departures);
    VECTOR_FREE(heap, &kept->present_entities);
    VECTOR_FREE(heap, &kept->present_values);
    query_forget_cache(kept->store, kept->query);
}

void shadow_destroy(shadow *doomed) {
    if (!doomed) return;
    storage *store = doomed->store;
    shadow_forget(doomed);
    shadow_trim(doomed);
    VECTOR_FREE(store->memory, &doomed->records);
    query_destroy(store, doomed->query);
    memory_delete(store->memory, doomed, sizeof *doomed);
}

void shadow_mark_blobs(const shadow *kept) {
    if (kept->type->life || !kept->type->blob_offsets.count) return;
    for (uint32_t id = 0; id < kept->by_chunk_id.count; id++) {
        const shadow_chunk *held = &kept->by_chunk_id.items[id];
        for (uint32_t row = 0; row < held->entities.count; row++) {
            /* The value of a row without an entity is in no record, now or later. */
            if (!held->entities.items[row].generation) continue;
            blobs_mark_values(kept->store, kept->type,
                              held->values.items + (size_t)row * kept->layout.value_size, 1);
        }
    }
    for (uint32_t at = 0; at < kept->undone_removals.count; at += kept->layout.size)
        blobs_mark_values(kept->store, kept->type,
                          kept->undone_removals.items + at + kept->layout.before, 1);
}

bool shadow_reserve_chunk(shadow *kept, const chunk *block) {
    memory *heap = kept->store->memory;
    if (!VECTOR_EXTEND(heap, &kept->by_chunk_id, block->id + 1)) return false;
    shadow_chunk *held = &kept->by_chunk_id.items[block->id];
    return VECTOR_RESERVE(heap, &held->entities, block->count) &&
           VECTOR_RESERVE(heap, &held->values, (uint64_t)block->count * kept->layout.value_size);
}

bool shadow_reserve_undo(shadow *kept, uint32_t record_bytes) {
    return VECTOR_RESERVE(kept->store->memory, &kept->undone_removals, record_bytes);
}

void shadow_forget(shadow *kept) {
    for (uint32_t id = 0; id < kept->by_chunk_id.count; id++)
        kept->by_chunk_id.items[id].entities.count = kept->by_chunk_id.items[id].values.count = 0;
    kept->held_chunks = kept->undone_removals.count = 0;
    kept->clock_seen = 0;
}

static void copy_chunk_into_shadow(shadow *kept, chunk *block, uint32_t position) {
    shadow_chunk *held = &kept->by_chunk_id.items[block->id];
    const uint32_t size = kept->layout.value_size;
    ASSERT(block->id < kept->by_chunk_id.count && held->entities.capacity >= block->count);
    held->entities.count = block->count;
    held->values.count = block->count * size;
    kept->held_chunks++;
    memcpy(held->entities.items, chunk_entities(block), block->count * sizeof(shoal_entity));
    if (kept->type->desc.kind == SHOAL_DATA && !kept->type->life) {
        memcpy(held->values.items, chunk_cell(block, position, 0), held->values.count);
        return;
    }
    for (uint32_t row = 0; size && row < block->count; row++)
        read_compared_value(kept->type, (location){block, row, position},
                            held->values.items + (size_t)row * size);
}

void shadow_copy_world(shadow *kept) {
    uint16_t positions[SHOAL_MAX_TERMS + 1];
    EACH_CHUNK(block, kept->store) {
        if (match_archetype(kept->query, chunk_archetype(block), positions))
            copy_chunk_into_shadow(kept, block, positions[0]);
    }
}

void shadow_undo(shadow *kept, change_records unreported) {
    const record_layout layout = kept->layout;
    for (uint32_t at = 0; at < unreported.bytes; at += layout.size) {
        const uint8_t *bytes = unreported.first + at;
        shoal_change head;
        memcpy(&head, bytes, sizeof head);
        if (head.kind == SHOAL_REMOVED) {
            memcpy(kept->undone_removals.items + kept->undone_removals.count, bytes, layout.size);
            kept->undone_removals.count += layout.size;
            continue;
        }
        /* A save may have been migrated, or forged, so the entity need not be there. */
        const record *found = record_find(&kept->store->records, head.entity);
        shadow_chunk *held = found && found->chunk < kept->by_chunk_id.count
                                 ? &kept->by_chunk_id.items[found->chunk]
                                 : NULL;
        if (!held || !held->entities.count) continue;
        if (head.kind == SHOAL_ADDED) {
            held->entities.items[found->row] = (shoal_entity){0};
        } else if (layout.value_size) {
            memcpy(held->values.items + (size_t)found->row * layout.value_size,
                   bytes + layout.before, layout.value_size);
        }
    }
}
