#include "query/cursor.h"

#include "storage/links.h"

enum { PREFETCH_BYTES = 512 };

cursor *cursor_take(cursor_pool *pool) {
    cursor *taken = pool->spare;
    if (taken) {
        pool->spare = taken->next_spare;
        taken->walk = WALK_NONE;
        return taken;
    }
    taken = memory_new(pool->memory, pool->cursor_bytes);
    if (!taken) return NULL;
    taken->pool = pool;
    taken->next_made = pool->made;
    pool->made = taken;
    return taken;
}

/* It stays allocated, so that a stale batch gives an error and not a crash. */
void cursor_return(cursor *done) {
    /* Its pass may go before it does. */
    if (done->pass) done->own_pass = (pass){.site.sink = done->pass->site.sink};
    done->pass = &done->own_pass;
    done->walk = WALK_OVER;
    done->uses = done->plain_end = 0;
    done->last_send.log = NULL;
    done->batch = (shoal_batch){0};
    done->next_spare = done->pool->spare;
    done->pool->spare = done;
}

bool cursor_pool_init(cursor_pool *pool, const storage *store, uint32_t worker) {
    const size_t most_rows = class_bytes(store->blocks.standard_class) / sizeof(shoal_entity);
    *pool = (cursor_pool){
        .memory = store->memory, .cursor_bytes = sizeof(cursor) + most_rows / 8, .worker = worker};
    pool->for_ranges = cursor_take(pool);
    return pool->for_ranges != NULL;
}

void cursor_pool_destroy(cursor_pool *pool) {
    while (pool->made) {
        cursor *doomed = pool->made;
        pool->made = doomed->next_made;
        memory_delete(pool->memory, doomed, pool->cursor_bytes);
    }
}

bool pass_prepare(pass *run) {
    query *target = run->query;
    run->blank.total_count =
        target->first_rows ? match_count(target, unseen_by(target), target->cache.first_rows.items)
                           : 0;
    run->since = target->last_seen;
    run->blank.chunk_count = query_chunk_count(target);
    return !target->looks_up_links || links_refresh(run->store);
}

NEVER_INLINE bool cursor_enter_filtered(cursor *at, uint32_t index) {
    const query *target = at->pass->query;
    const chunk_ref *listed = &at->chunks[index];
    /* Callers sized their arrays by the count, so a chunk that only passes by now has to wait. */
    const uint32_t *first_rows = target->cache.first_rows.items;
    if (target->first_rows &&
        first_rows[index] ==
            (index + 1 < at->batch.chunk_count ? first_rows[index + 1] : at->batch.total_count))
        return false;
    const row_match matched = match_rows(target, listed->chunk, query_positions(target, listed),
                                         pass_window(at->pass), at->mask);
    if (matched == ROWS_NONE) return false;
    cursor_point_at(at, listed, index);
    if (target->first_rows) at->batch.first_row = first_rows[index];
    if (target->whole_chunks) {
        if (matched == ROWS_ALL) bits_fill(at->mask, at->rows.count);
        at->batch.mask = at->mask;
    } else if (matched == ROWS_MASKED) {
        at->masked = true;
        at->rows.count = 0;
        cursor_step(at);
    }
    return true;
}

NEVER_INLINE bool cursor_prefetch_after(const cursor *at, uint32_t index) {
    if (index + 1 == at->batch.chunk_count) return true;
    const chunk_ref *next = &at->chunks[index + 1];
    if (next->chunk->data == at->chunks[index].chunk->data) return true; /* One strip has no gap. */
    const uint32_t column_end = chunk_archetype(next->chunk)->column_end;
    for (uint32_t term = 0; term < at->term_count; term++) {
        const uint32_t position = at->all_positions[next->positions + term];
        if (position >= column_end) continue;
        const uint8_t *column = chunk_cell(next->chunk, position, 0);
        for (size_t offset = 0; offset < PREFETCH_BYTES; offset += CACHE_LINE)
            PREFETCH(column + offset);
    }
    return true;
}

void cursor_begin_walk(cursor *walker, pass *run, bool holds_world) {
    cursor_bind(walker, run);
    walker->walk = WALK_OPEN;
    walker->holds_world = holds_world;
    walker->next_chunk = 0;
    walker->start_stamp = run->stamp;
    walker->clock = holds_world ? &run->store->clock : &walker->start_stamp;
    walker->plain_end =
        walker->plain && !run->query->has_enableable ? walker->batch.chunk_count : 0;
    walker->pool->open_walks++;
    if (!holds_world) return;
    run->query->walks++;
    run->store->walks++;
}

void cursor_end_walk(cursor *walker) {
    if (walker->holds_world) {
        walker->pass->query->walks--;
        walker->pass->store->walks--;
    }
    walker->pool->open_walks--;
    cursor_return(walker);
}

static bool check_is_walk(const cursor *walker, const char *call) {
    if (walker->walk != WALK_NONE) return walker->walk != WALK_OVER;
    call_site site = walker->pass->site;
    site.call = call;
    error_report(&site, SHOAL_ERROR_INVALID_ARGUMENT,
                 "a callback's batch is moved on by Shoal; just return");
    return false;
}

static NEVER_INLINE bool walk_on(shoal_batch *batch) {
    cursor *walker = cursor_of(batch);
    if (!batch || !check_is_walk(walker, "shoal_batch_next")) return false;
    pass *run = walker->pass;
    /* If another run began meanwhile, only a later stamp shows it what this one goes on to write.
     */
    if (!run->owner && run->store->clock != walker->start_stamp)
        run->stamp = storage_now(run->store);
    if (cursor_step(walker)) return true;
    while (walker->next_chunk < batch->chunk_count) {
        const uint32_t index = walker->next_chunk++;
        if (!cursor_enter(walker, index)) continue;
        return !walker->plain || !cursor_wants_prefetch(walker, index) ||
               cursor_prefetch_after(walker, index);
    }
    if (run->owner) {
        pass_mark_visited(run);
    } else {
        run->query->last_seen = max_u64(run->query->last_seen, walker->start_stamp);
    }
    cursor_end_walk(walker);
    return false;
}

bool shoal_batch_next(shoal_batch *batch) {
    cursor *walker = cursor_of(batch);
    if (!batch || walker->next_chunk >= walker->plain_end || *walker->clock != walker->start_stamp)
        return walk_on(batch);
    const uint32_t index = walker->next_chunk;
    walker->next_chunk = index + 1;
    cursor_point_at(walker, &walker->chunks[index], index);
    return !cursor_wants_prefetch(walker, index) || cursor_prefetch_after(walker, index);
}

void shoal_batch_end(shoal_batch *batch) {
    if (batch && check_is_walk(cursor_of(batch), __func__)) cursor_end_walk(cursor_of(batch));
}
