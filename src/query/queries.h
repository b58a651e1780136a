/* The state of the query layer: users' queries by handle, and every worker's cursors. */
#ifndef SHOAL_QUERY_QUERIES_H
#define SHOAL_QUERY_QUERIES_H

#include "base/handles.h"
#include "query/cursor.h"

typedef struct query_layer {
    storage *store;
    job_graph *jobs;
    handle_table handles;
    cursor_pool *pools; /* One for each worker. */
} query_layer;

/* `queries` starts as zero, and needs queries_destroy even after a failure. */
INTERNAL bool queries_init(query_layer *queries, storage *store, job_graph *jobs);
INTERNAL void queries_destroy(query_layer *queries);

/* Frees every query's cache. */
INTERNAL void queries_trim(query_layer *queries);

/* After a run began inside an exclusive system, only a later stamp shows it what that system goes
 * on to write. */
static inline void queries_restamp_caller(const query_layer *queries) {
    const cursor *caller = queries->pools[0].active;
    if (caller) caller->pass->stamp = storage_now(queries->store);
}

static inline shoal_status check_query(const query_layer *queries, const call_site *site,
                                       shoal_query handle, query **found) {
    *found = handles_get(&queries->handles, handle.index, handle.generation);
    if (*found) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                "the query is null, destroyed or of another world");
}

INTERNAL shoal_status queries_begin_walk(query_layer *queries, const call_site *site, query *target,
                                         shoal_batch **batch);
INTERNAL shoal_status queries_run(query_layer *queries, const call_site *site, query *target,
                                  shoal_batch_function *run, void *context);

/* Ends the walks that a system left open or, given null, that any system but an exclusive one did.
 */
INTERNAL void queries_end_walks(query_layer *queries, const void *owner);

/* The payload of a job whose callback gets batches of `pass`, which must outlast it. */
typedef struct batch_work {
    pass *pass;
    uint64_t order;
    cursor_pool *pools;
    shoal_batch_function *run;
    void *context;
    uint32_t count;
} batch_work;

/* A job_function that calls the user's. */
INTERNAL void queries_run_range(const void *payload, uint32_t first, uint32_t count,
                                uint32_t worker);

/* `work` has its pass and order. `range` is, or calls, queries_run_range. */
INTERNAL shoal_status queries_submit_job(query_layer *queries, const call_site *site,
                                         batch_work work, job_function *range,
                                         const shoal_job_desc *desc, shoal_job *submitted);

#endif
