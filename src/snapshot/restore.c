/* Restoring a checkpoint. Chunks stay where they are if they can, which keeps strips in order, and
 * only what differs from its copy is written. */
#include "snapshot/checkpoint.h"
#include "snapshot/replace.h"
#include "storage/type_index.h"

/* Null if a clone must take its place. */
static ALWAYS_INLINE chunk *staying_chunk(const storage *store, const kept_chunk *saved) {
    if (!table_has(&store->chunks, saved->id)) return NULL;
    chunk *block = chunk_at(store, saved->id);
    return block->copy == saved->copy || chunk_can_refill(store, block, saved->copy) ? block : NULL;
}

static bool reserve_pages(storage *store, const record_table *saved) {
    record_table *records = &store->records;
    if (!VECTOR_RESERVE(store->memory, &records->pages, saved->pages.count)) return false;
    while (records->pages.count < saved->pages.count)
        VECTOR_PUT(&records->pages, (record_page){.first_generation = 1});
    for (uint32_t i = 0; i < saved->pages.count; i++) {
        record_page *page = &records->pages.items[i];
        if (!saved->pages.items[i].used || page->records) continue;
        page->records = block_allocate(&store->blocks, RECORD_PAGE_CLASS);
        if (!page->records) return false;
        records->room += PAGE_RECORDS;
    }
    return true;
}

static bool claim_partitions(editor *edit, checkpoint *kept) {
    storage *store = edit->store;
    if (!VECTOR_RESERVE(store->memory, &edit->targets, kept->partitions.count)) return false;
    for (uint32_t i = 0, values = 0; i < kept->partitions.count; i++) {
        kept_partition *part = &kept->partitions.items[i];
        part->target = partition_of(store, part->shape,
                                    kept->values.count ? kept->values.items + values : NULL);
        if (!part->target) return false;
        editor_claim(edit, part->target);
        values += archetype_shared_count(part->shape);
    }
    return true;
}

static shoal_status plan_restore(checkpoint_ring *recent, const call_site *site, editor *edit,
                                 checkpoint *kept) {
    storage *store = edit->store;
    TRY(timeline_reserve(recent->schedule, site, &kept->timeline));
    TRY(check_memory(site, claim_partitions(edit, kept)));
    for (uint32_t i = 0; i < kept->chunks.count; i++) {
        const kept_chunk *saved = &kept->chunks.items[i];
        chunk clone;
        TRY(check_memory(site,
                         tracking_reserve_chunk(recent->schedule->changes, &saved->copy->chunk)));
        if (staying_chunk(store, saved)) continue;
        TRY(check_memory(site, chunk_id_reach(store, saved->id) &&
                                   VECTOR_ROOM(store->memory, &recent->clones, 1)));
        TRY(chunk_clone(store, site, &clone, &saved->copy->chunk));
        clone.copy = saved->copy;
        VECTOR_PUT(&recent->clones, clone);
    }
    return check_memory(site, reserve_pages(store, &kept->records));
}

static void restore_records(storage *store, const record_table *saved) {
    record_table *records = &store->records;
    for (uint32_t i = 0; i < records->pages.count; i++) {
        record_page *page = &records->pages.items[i];
        const record_page wanted =
            i < saved->pages.count ? saved->pages.items[i] : (record_page){.first_generation = 1};
        if (!wanted.used) {
            block_free(&store->blocks, page->records, RECORD_PAGE_CLASS);
            page->records = NULL;
        } else if (page->copy != wanted.copy) {
            memcpy(page->records, wanted.copy->records, wanted.used * sizeof(record));
        }
        *page = (record_page){page->records, wanted.used, wanted.first_generation, wanted.copy};
    }
    record_table restored = *saved;
    restored.pages = records->pages;
    *records = restored;
}

/* The partitions' chunk lists stand, and so do the queries' and the schedule's. */
static void refill_chunks(editor *edit, const checkpoint *kept) {
    storage *store = edit->store;
    for (uint32_t i = 0; i < kept->chunks.count; i++) {
        const kept_chunk *saved = &kept->chunks.items[i];
        chunk *block = chunk_at(store, saved->id);
        if (block->copy != saved->copy) chunk_refill(store, block, saved->copy);
    }
    for (uint32_t i = 0; i < kept->open_chunks.count; i++)
        replace_reopen(store, chunk_at(store, kept->open_chunks.items[i]));
    editor_end_plan(edit, true);
}

static void relist_chunks(checkpoint_ring *recent, editor *edit, const checkpoint *kept) {
    storage *store = edit->store;
    for (uint32_t i = 0; i < kept->chunks.count; i++) {
        const kept_chunk *saved = &kept->chunks.items[i];
        chunk *block = staying_chunk(store, saved);
        if (!block) continue;
        if (block->copy != saved->copy) chunk_refill(store, block, saved->copy);
        block->partition = NULL;
    }
    replace_begin(edit);
    for (uint32_t i = 0; i < recent->clones.count; i++) {
        table_claim(&store->chunks, recent->clones.items[i].id);
        *chunk_at(store, recent->clones.items[i].id) = recent->clones.items[i];
    }
    for (uint32_t i = 0, next_chunk = 0, next_open = 0; i < kept->partitions.count; i++) {
        const kept_partition *part = &kept->partitions.items[i];
        for (uint32_t j = 0; j < part->chunk_count; j++)
            replace_attach(store, part->target,
                           chunk_at(store, kept->chunks.items[next_chunk++].id));
        for (uint32_t j = 0; j < part->open_count; j++)
            replace_reopen(store, chunk_at(store, kept->open_chunks.items[next_open++]));
    }
}

static void abandon_restore(checkpoint_ring *recent, editor *edit) {
    for (uint32_t i = 0; i < recent->clones.count; i++) {
        const chunk *clone = &recent->clones.items[i];
        chunk_drop_cells(clone, NO_POSITION, (row_run){0, clone->count});
        chunk_free_blocks(edit->store, clone);
    }
    editor_end_plan(edit, false);
    timeline_abandon(recent->schedule);
}

shoal_status checkpoint_restore(checkpoint_ring *recent, const call_site *site, checkpoint *kept) {
    editor *edit = recent->schedule->commands->edit;
    recent->clones.count = 0;
    const shoal_status status = plan_restore(recent, site, edit, kept);
    if (status != SHOAL_OK) {
        abandon_restore(recent, edit);
        return status;
    }
    if (kept->chunk_version == edit->store->chunk_version && recent->clones.count == 0) {
        refill_chunks(edit, kept);
    } else {
        relist_chunks(recent, edit, kept);
        kept->chunk_version = edit->store->chunk_version;
    }
    restore_records(edit->store, &kept->records);
    timeline_apply(recent->schedule, &kept->timeline, true);
    checkpoint_remember_copies(edit->store, kept);
    return SHOAL_OK;
}
