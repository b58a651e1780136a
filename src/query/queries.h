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

/* Runs a user's job with a batch of `run`, which must outlast the job. */
INTERNAL shoal_status queries_submit_job(query_layer *queries, const call_site *site,
                                         const pass *run, const shoal_job_desc *desc,
                                         shoal_job *submitted);

#endif
