/* Cursors: what is behind a shoal_batch, stepping through a query's chunks and runs of rows. */
#ifndef SHOAL_QUERY_CURSOR_H
#define SHOAL_QUERY_CURSOR_H

#include "query/match.h"
#include "query/term_use.h"

/* One run of a query, shared by all the cursors that take part in it. */
typedef struct pass {
    query *query;   /* Null for a job that may touch nothing. */
    storage *store; /* Likewise. */
    call_site site;
    uint64_t stamp; /* For what it writes. */
    uint32_t total_count;
} pass;

typedef enum walk_state { WALK_NONE, WALK_OF_WORLD, WALK_OVER } walk_state;

typedef struct cursor {
    shoal_batch batch;
    query_term *terms;
    uint32_t term_count;
    uint32_t uses; /* The term_use bits that are possible at the moment. */
    chunk *chunk;
    const uint16_t *positions;
    row_run rows; /* The batch's, in its chunk. */
    const pass *pass;
    bool masked;

    walk_state walk;
    uint32_t next_chunk;
    uint64_t start_stamp;
    pass own_pass;
    struct cursor_pool *pool;
    struct cursor *next_spare, *next_made;
    uint64_t mask[];
} cursor;

/* One worker's cursors. `for_ranges` serves its parts of jobs, which never nest. */
typedef struct cursor_pool {
    _Alignas(CACHE_LINE) cursor *for_ranges;
    cursor *spare, *made;
    memory *memory;
    size_t cursor_bytes;
    uint32_t worker;
} cursor_pool;

INTERNAL bool cursor_pool_init(cursor_pool *pool, const storage *store, uint32_t worker);
INTERNAL void cursor_pool_destroy(cursor_pool *pool);

/* Null without memory. */
INTERNAL cursor *cursor_take(cursor_pool *pool);
INTERNAL void cursor_return(cursor *done);

/* Readies a refreshed query for a run. `total_count` and first rows are counted if it asks. */
INTERNAL void pass_prepare(pass *run);

/* Starts a walk whose `own_pass` is filled in. */
INTERNAL void cursor_begin_walk(cursor *walker, walk_state walk);

static inline cursor *cursor_of(const shoal_batch *batch) {
    return (cursor *)batch;
}

/* Attaches the cursor to a pass, outside any chunk. */
static inline void cursor_bind(cursor *at, const pass *run) {
    query *target = run->query;
    at->pass = run;
    at->terms = target ? target->terms : NULL;
    at->term_count = target ? target->term_count : 0;
    at->uses = USES_WITHOUT_CHUNK;
    at->batch = (shoal_batch){.total_count = run->total_count,
                              .chunk_count = target ? target->cache.chunks.count : 0,
                              .worker_index = at->pool->worker};
}

/* Moves to the first batch of a chunk. False if it has none. */
static ALWAYS_INLINE bool cursor_enter(cursor *at, uint32_t index) {
    const query *target = at->pass->query;
    const chunk_ref *listed = &target->cache.chunks.items[index];
    chunk *block = listed->chunk;
    const uint16_t *positions = query_positions(target, listed->match);
    const row_match matched = match_rows(target, block, positions, target->last_seen, at->mask);
    if (matched == ROWS_NONE) return false;
    row_run rows = {0, block->count};
    at->masked = matched == ROWS_MASKED && !target->whole_chunks;
    if (target->whole_chunks) {
        if (matched == ROWS_ALL) bits_fill(at->mask, block->count);
        at->batch.mask = at->mask;
    } else if (matched == ROWS_MASKED) {
        rows.count = 0;
        bits_next_run(at->mask, block->count, &rows);
    }
    at->chunk = block;
    at->positions = positions;
    at->rows = rows;
    at->uses = USES_WITH_CHUNK;
    at->batch.count = rows.count;
    at->batch.entities = chunk_entities(block) + rows.first;
    at->batch.chunk_index = index;
    at->batch.group_index = listed->group;
    if (target->first_rows) at->batch.first_row = target->cache.first_rows.items[index];
    return true;
}

/* Moves to the chunk's next batch. False if there is none. */
static ALWAYS_INLINE bool cursor_step(cursor *at) {
    if (!at->masked) return false;
    if (at->pass->query->first_rows) at->batch.first_row += at->rows.count;
    at->masked = bits_next_run(at->mask, at->chunk->count, &at->rows);
    at->batch.count = at->rows.count;
    at->batch.entities = chunk_entities(at->chunk) + at->rows.first;
    return at->masked;
}

/* Calls `run` for each batch of a chunk. False if it has none. */
static ALWAYS_INLINE bool cursor_visit(cursor *at, uint32_t index, shoal_batch_function *run,
                                       void *context) {
    if (!cursor_enter(at, index)) return false;
    do {
        run(&at->batch, context);
    } while (cursor_step(at));
    return true;
}

#endif
