#include "snapshot/adopt.h"

#include "snapshot/replace.h"
#include "storage/type_index.h"

static archetype *archetype_with_extras(storage *store, const archetype *staged,
                                        extra_values extras) {
    type *types[SHOAL_MAX_TYPES_PER_ENTITY];
    uint32_t count = 0;
    for (; count < staged->count; count++) types[count] = staged->types[count];
    for (uint32_t i = 0; i < extras.count; i++) {
        if (archetype_position(staged, extras.values[i].component.id) == NO_POSITION)
            types[count++] = types_get(&store->types, extras.values[i].component);
    }
    return archetype_of(store, types, count);
}

static const void *shared_value_for(image *staged, const staged_partition *part, type *component,
                                    extra_values extras,
                                    void (*remap)(image *, const type *, value_span)) {
    if (staged->is_scene && component->id == INSTANCE_ID) return &staged->result.instance;
    for (uint32_t i = 0; i < extras.count; i++) {
        if (extras.values[i].component.id == component->id) return extras.values[i].data;
    }
    const uint8_t *bytes = staged->bytes.items + part->values;
    for (uint32_t position = part->shape->column_end; part->shape->types[position] != component;
         position++)
        bytes += part->shape->types[position]->desc.size;
    memcpy(component->scratch, bytes, component->desc.size);
    if (remap) remap(staged, component, (value_span){component->scratch, 1});
    return component->scratch;
}

static partition *find_partition(image *staged, const staged_partition *part, extra_values extras,
                                 void (*remap)(image *, const type *, value_span)) {
    storage *store = staged->store;
    archetype *shape = archetype_with_extras(store, part->shape, extras);
    if (!shape) return NULL;
    shared_value *values[SHOAL_MAX_TYPES_PER_ENTITY];
    values[0] = NULL;
    uint32_t interned = 0;
    for (; interned < archetype_shared_count(shape); interned++) {
        type *component = shape->types[shape->column_end + interned];
        values[interned] = shared_intern(store, component,
                                         shared_value_for(staged, part, component, extras, remap));
        if (!values[interned]) break;
    }
    return partition_of_interned(store, shape, values, interned);
}

/* Extra shared values add stamps, which moves all else in the side block. */
static bool give_header(storage *store, chunk *staged, archetype *shape) {
    const chunk_layout *layout = layout_like(store, shape, staged->layout);
    staged->id = layout ? chunk_id_take(store) : 0;
    if (!staged->id) return false;
    chunk *block = chunk_at(store, staged->id);
    *block = *staged;
    block->layout = layout;
    if (shape->count == chunk_archetype(staged)->count) return true;
    block->side = side_allocate(store, layout);
    for (uint32_t position = 0; block->side && position < shape->stamped_end; position++) {
        const uint32_t from = chunk_position(staged, shape->types[position]->id);
        if (from != NO_POSITION) chunk_copy_side_of(block, position, staged, from);
    }
    return block->side != NULL;
}

bool adoption_plan(editor *edit, image *staged, extra_values extras,
                   void (*remap)(image *staged, const type *component, value_span values)) {
    storage *store = edit->store;
    if (!VECTOR_RESERVE(store->memory, &edit->targets, staged->partitions.count) ||
        !blobs_room(store, staged->blobs.count))
        return false;
    for (uint32_t i = 0; i < staged->partitions.count; i++) {
        staged_partition *part = &staged->partitions.items[i];
        part->target = find_partition(staged, part, extras, remap);
        if (!part->target) return false;
        editor_claim(edit, part->target);
        for (uint32_t j = 0; j < part->chunk_count; j++) {
            if (!give_header(store, &staged->chunks.items[part->first_chunk + j],
                             part->target->archetype))
                return false;
        }
    }
    return true;
}

void adoption_abandon(editor *edit, image *staged) {
    storage *store = edit->store;
    for (uint32_t i = 0; i < staged->chunks.count && staged->chunks.items[i].id; i++) {
        const chunk *block = adopted_chunk(staged, i);
        if (block->side != staged->chunks.items[i].side)
            block_free(&store->blocks, block->side, block->layout->side_class);
        table_release(&store->chunks, block->id);
        staged->chunks.items[i].id = 0;
    }
    editor_end_plan(edit, false);
}

void adoption_finish(image *staged) {
    for (uint32_t i = 0; i < staged->chunks.count; i++) {
        const chunk *block = &staged->chunks.items[i];
        if (adopted_chunk(staged, i)->side != block->side)
            block_free(&staged->store->blocks, block->side, block->layout->side_class);
    }
    for (uint32_t i = 0; i < staged->blobs.count; i++)
        blob_intern(staged->store, staged->blobs.items[i]);
    staged->chunks.count = staged->made.count = staged->blobs.count = 0;
}

static void install_records(storage *store, image *staged) {
    bool renumbered = false;
    for (uint32_t i = 0; i < staged->chunks.count; i++)
        renumbered |= staged->chunks.items[i].id != i + 1;
    for (uint32_t i = 0; renumbered && i < staged->records.pages.count; i++) {
        const record_page *page = &staged->records.pages.items[i];
        for (record *slot = page->records; page->used && slot != page->records + page->used;
             slot++) {
            if (slot->chunk) slot->chunk = staged->chunks.items[slot->chunk - 1].id;
        }
    }
    const record_table old = store->records;
    store->records = staged->records;
    staged->records = old;
}

static shoal_status plan_install(scheduler *schedule, const call_site *site, image *staged) {
    TRY(timeline_reserve(schedule, site, &staged->timeline));
    TRY(check_memory(site,
                     adoption_plan(schedule->commands->edit, staged, (extra_values){0}, NULL)));
    for (uint32_t i = 0; i < staged->chunks.count; i++)
        TRY(check_memory(site,
                         tracking_reserve_chunk(schedule->changes, adopted_chunk(staged, i))));
    return SHOAL_OK;
}

shoal_status snapshot_install(scheduler *schedule, const call_site *site, image *staged) {
    editor *edit = schedule->commands->edit;
    storage *store = edit->store;
    const shoal_status status = plan_install(schedule, site, staged);
    if (status != SHOAL_OK) {
        adoption_abandon(edit, staged);
        timeline_abandon(schedule);
        return status;
    }
    /* Partitions that differed only in what is not saved have become one. */
    staged->result.exact &= edit->targets.count == staged->partitions.count;
    replace_begin(edit);
    /* The stamps of the save say nothing of what was written since the last checkpoint. */
    store->now_at_last_copies = 0;
    install_records(store, staged);
    for (uint32_t i = 0; i < staged->partitions.count; i++) {
        const staged_partition *part = &staged->partitions.items[i];
        for (uint32_t j = 0; j < part->chunk_count; j++)
            replace_attach(store, part->target, adopted_chunk(staged, part->first_chunk + j));
        for (uint32_t j = 0; j < part->open_count; j++)
            replace_reopen(
                store, adopted_chunk(staged, part->first_chunk +
                                                 staged->open_chunks.items[part->first_open + j]));
    }
    adoption_finish(staged);
    timeline_apply(schedule, &staged->timeline, staged->result.exact);
    return SHOAL_OK;
}
