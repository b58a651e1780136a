#include "query/queries.h"

bool queries_init(query_layer *queries, storage *store, job_graph *jobs) {
    queries->store = store;
    queries->jobs = jobs;
    handles_init(&queries->handles);
    queries->pools = memory_new(store->memory, jobs->worker_count * sizeof(cursor_pool));
    for (uint32_t worker = 0; queries->pools && worker < jobs->worker_count; worker++) {
        if (!cursor_pool_init(&queries->pools[worker], store, worker)) return false;
    }
    return queries->pools != NULL;
}

void queries_destroy(query_layer *queries) {
    if (!queries->pools) return;
    memory *heap = queries->store->memory;
    for (uint32_t i = 0; i < queries->handles.slots.count; i++)
        query_destroy(queries->store, queries->handles.slots.items[i].item);
    VECTOR_FREE(heap, &queries->handles.slots);
    for (uint32_t worker = 0; worker < queries->jobs->worker_count; worker++)
        cursor_pool_destroy(&queries->pools[worker]);
    memory_delete(heap, queries->pools, queries->jobs->worker_count * sizeof(cursor_pool));
}

void queries_trim(query_layer *queries) {
    for (uint32_t i = 0; i < queries->handles.slots.count; i++) {
        query *target = queries->handles.slots.items[i].item;
        if (target) query_forget_cache(queries->store, target);
    }
}

static shoal_status begin_pass(query_layer *queries, const call_site *site, query *target,
                               pass *run) {
    storage *store = queries->store;
    *run = (pass){.query = target, .store = store, .site = *site};
    TRY(check_memory(site, query_refresh(store, target)));
    query_forget_names(target);
    TRY(check_memory(site, pass_prepare(run)));
    run->stamp = run->first_stamp = storage_take_stamps(store, 1);
    queries_restamp_caller(queries);
    return SHOAL_OK;
}

shoal_status queries_begin_walk(query_layer *queries, const call_site *site, query *target,
                                shoal_batch **batch) {
    cursor *walker = cursor_take(&queries->pools[0]);
    if (!walker) return FAIL_MEMORY(site);
    const shoal_status status = begin_pass(queries, site, target, &walker->own_pass);
    if (status != SHOAL_OK) {
        cursor_return(walker);
        return status;
    }
    walker->order = ORDER_OF_CALLER;
    cursor_begin_walk(walker, &walker->own_pass, true);
    *batch = &walker->batch;
    return SHOAL_OK;
}

void queries_end_walks(query_layer *queries, const void *owner) {
    for (uint32_t worker = 0; worker < queries->jobs->worker_count; worker++) {
        cursor_pool *pool = &queries->pools[worker];
        for (cursor *walker = pool->made; walker && pool->open_walks; walker = walker->next_made) {
            if (walker->walk != WALK_OPEN) continue;
            if (owner ? walker->pass->owner == owner : !walker->holds_world)
                cursor_end_walk(walker);
        }
    }
}

static void visit_chunks(const void *payload, uint32_t first, uint32_t count, uint32_t worker) {
    const batch_work work = *(const batch_work *)payload;
    cursor *at = work.pools[worker].for_ranges;
    cursor_bind(at, work.pass);
    cursor_visit(at, &(batch_callback){work.run, work.context, 0}, first, first + count);
}

shoal_status queries_run(query_layer *queries, const call_site *site, query *target,
                         shoal_batch_function *run, void *context) {
    storage *store = queries->store;
    job_graph *jobs = queries->jobs;
    TRY(query_check_parallel(site, target, target));
    run_errors errors = {0};
    pass whole;
    TRY(begin_pass(queries, site, target, &whole));
    whole.site.run = &errors;
    const uint32_t count = query_chunk_count(target);
    const uint32_t workers = count > 1 ? jobs_workers_for(jobs, &target->estimate, count) : 1;
    const batch_work work = {&whole, 0, queries->pools, run, context, count};
    const job_request request = {.run = visit_chunks,
                                 .payload = &work,
                                 .payload_size = sizeof work,
                                 .count = count,
                                 .grain = jobs_grain(count, workers),
                                 .workers = workers,
                                 .busy_nanoseconds =
                                     jobs->worker_count > 1 ? &target->estimate.nanoseconds : NULL};
    ATOMIC_ADD(&store->busy, BUSY_CALLBACK);
    if (workers > 1) {
        jobs_wait(jobs, jobs_submit(jobs, &request));
    } else {
        jobs_run_here(jobs, &request);
    }
    ATOMIC_SUBTRACT(&store->busy, BUSY_CALLBACK);
    target->estimate.items = count;
    target->last_seen = whole.stamp;
    return run_errors_end(site->sink, &errors);
}

void queries_run_range(const void *payload, uint32_t first, uint32_t count, uint32_t worker) {
    const batch_work *work = payload;
    cursor *at = work->pools[worker].for_ranges;
    cursor_bind(at, work->pass);
    at->order = work->order + first;
    at->batch.count = count;
    at->batch.first_row = first;
    at->batch.total_count = work->count;
    work->run(&at->batch, work->context);
}

shoal_status queries_submit_job(query_layer *queries, const call_site *site, batch_work work,
                                job_function *range, const shoal_job_desc *desc,
                                shoal_job *submitted) {
    TRY(check_given(site, desc && desc->run, "the descriptor or its run function"));
    TRY(check_given(site, desc->after || !desc->after_count, "after"));
    for (uint32_t i = 0; i < desc->after_count; i++)
        TRY(check_job(queries->jobs, site, desc->after[i]));
    work =
        (batch_work){work.pass, work.order, queries->pools, desc->run, desc->context, desc->count};
    const uint32_t grain = desc->grain ? desc->grain : jobs_even_grain(desc->count);
    *submitted = jobs_submit(queries->jobs, &(job_request){.run = range,
                                                           .payload = &work,
                                                           .payload_size = sizeof work,
                                                           .count = desc->count,
                                                           .grain = grain,
                                                           .after = desc->after,
                                                           .after_count = desc->after_count});
    /* Finished, yet not null, which means failure. */
    if (!submitted->index) submitted->generation = 1;
    return SHOAL_OK;
}
