/* What a batch offers only within a system: commands, walks, jobs and the world. */
#include "query/verify.h"
#include "schedule/outbox.h"
#include "schedule/profile.h"
#include "schedule/running_jobs.h"
#include "schedule/turn.h"

shoal_status enter_system(const shoal_batch *batch, const call_site *site, system_node **system) {
    TRY(check_batch(batch, site));
    *system = cursor_of(batch)->pass->owner;
    if (*system) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_UNDECLARED,
                "this batch is not a system's; outside systems use the world's own calls, such as "
                "shoal_commands_create");
}

static shoal_status enter_on_worlds_thread(const shoal_batch *batch, const call_site *site,
                                           system_node **system) {
    TRY(enter_system(batch, site, system));
    if (cursor_of(batch)->order == ORDER_OF_CALLER) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_BUSY,
                "a parallel batch or a job may not start or wait for jobs; do that in a serial "
                "system, or in begin or end");
}

shoal_commands *shoal_batch_commands(const shoal_batch *batch) {
    const call_site site = batch_site(batch, __func__);
    system_node *system;
    if (enter_system(batch, &site, &system) != SHOAL_OK) return NULL;
    scheduler *schedule = system->schedule;
    const bool own = cursor_of(batch)->order == ORDER_OF_CALLER;
    shoal_commands **slot =
        &system->buffers[own ? schedule->jobs->worker_count : batch->worker_index];
    if (!ATOMIC_PEEK(&system->has_commands)) ATOMIC_POKE(&system->has_commands, true);
    if (!*slot) *slot = buffer_create(schedule->commands, &site);
    shoal_commands *buffer = *slot;
    if (check_memory(&site, buffer != NULL) != SHOAL_OK) {
        ATOMIC_POKE(&system->lost, true);
        return &schedule->commands->refusing;
    }
    const bool turned =
        journal_turn_to(&buffer->log, own ? order_of(system->phase, 0) : cursor_of(batch)->order);
    if (turned || buffer->state == BUFFER_CLOSED) buffer_begin_scope(buffer);
    buffer->state = BUFFER_RECORDING;
    buffer->site = site;
    return buffer;
}

/* Only an exclusive system can have changed the world since its run began. */
static shoal_status catch_up_passes(const system_node *system, const call_site *site,
                                    uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        pass *run = &system->body.passes.items[i];
        run->stamp = system->body.passes.items[0].stamp;
        const bool has_chunks = i != 0 || system->body.visits_entities;
        TRY(check_memory(site, !has_chunks || query_refresh(run->store, run->query)));
        TRY(check_memory(site, pass_prepare(run)));
    }
    return SHOAL_OK;
}

static shoal_status begin_system_walk(const shoal_batch *batch, const call_site *site,
                                      uint32_t index, shoal_batch **walk) {
    system_node *system;
    TRY(enter_system(batch, site, &system));
    const system_body *body = &system->body;
    const cursor *parent = cursor_of(batch);
    if (index >= body->passes.count)
        return FAIL(site, SHOAL_ERROR_UNDECLARED,
                    "there is no query %u among the %u declared; add one to further_queries", index,
                    body->passes.count);
    if (index == 0 && !body->visits_entities)
        return FAIL(site, SHOAL_ERROR_UNDECLARED,
                    "the system's query names no entity's type, so there is nothing to walk");
    if (index == 0 && system->node.kind == SHOAL_SYSTEM_PARALLEL && !body->once &&
        parent->order != ORDER_OF_CALLER)
        return FAIL(
            site, SHOAL_ERROR_UNSAFE_PARALLEL,
            "other workers are in this query's chunks; declare a further query that only reads");
    pass *run = &body->passes.items[index];
    const bool of_world =
        system->node.kind == SHOAL_SYSTEM_EXCLUSIVE && parent->order == ORDER_OF_CALLER;
    if (of_world) TRY(catch_up_passes(system, site, index, index + 1));
    cursor *walker = cursor_take(parent->pool);
    if (!walker) return FAIL_MEMORY(site);
    cursor_begin_walk(walker, run, of_world);
    walker->order = parent->order;
    *walk = &walker->batch;
    return SHOAL_OK;
}

shoal_batch *shoal_batch_walk(const shoal_batch *batch, uint32_t index) {
    const call_site site = batch_site(batch, __func__);
    shoal_batch *walk = NULL;
    begin_system_walk(batch, &site, index, &walk);
    return walk;
}

static void run_timed_range(const void *payload, uint32_t first, uint32_t count, uint32_t worker) {
    system_node *system = ((const batch_work *)payload)->pass->owner;
    const uint64_t start = profile_start(system->schedule);
    cursor_pool *pool = &system->schedule->queries->pools[worker];
    const cursor *outer = cursor_activate(pool->for_ranges);
    queries_run_range(payload, first, count, worker);
    pool->active = outer;
    /* A range that the system's own callback works on lies within that callback's span. */
    if (!outer || outer->pass->owner != system)
        profile_stop(system->schedule, &system->node, worker, start, false);
}

shoal_job shoal_batch_submit(const shoal_batch *batch, const shoal_job_desc *desc) {
    const call_site site = batch_site(batch, __func__);
    system_node *system;
    shoal_job submitted = {0};
    if (enter_on_worlds_thread(batch, &site, &system) != SHOAL_OK) return submitted;
    scheduler *schedule = system->schedule;
    const batch_work work = {.pass = system->body.passes.items,
                             .order = order_of(system_next_phase(system), 0)};
    system_next_phase(system);
    const bool exclusive = system->node.kind == SHOAL_SYSTEM_EXCLUSIVE;
    if (exclusive && catch_up_passes(system, &site, 0, system->body.passes.count) != SHOAL_OK)
        return submitted;
    /* Its job could not be kept from the changes that an exclusive system goes on to make. */
    if (exclusive) ATOMIC_ADD(&schedule->store->busy, BUSY_CALLBACK);
    queries_submit_job(schedule->queries, &site, work, run_timed_range, desc, &submitted);
    if (exclusive) {
        jobs_wait(schedule->jobs, submitted);
        ATOMIC_SUBTRACT(&schedule->store->busy, BUSY_CALLBACK);
        /* What the system sends next goes straight to the queues. */
        if (!system->lost && outboxes_promise(system)) outboxes_flush(system, true);
    }
    running_jobs_add(schedule, submitted, &system->self, 1);
    return submitted;
}

shoal_status shoal_batch_wait(const shoal_batch *batch, shoal_job handle) {
    const call_site site = batch_site(batch, __func__);
    system_node *system;
    TRY(enter_on_worlds_thread(batch, &site, &system));
    TRY(check_job(system->schedule->jobs, &site, handle));
    jobs_wait(system->schedule->jobs, handle);
    return SHOAL_OK;
}

shoal_world *shoal_batch_world(const shoal_batch *batch) {
    const call_site site = batch_site(batch, __func__);
    system_node *system;
    if (enter_system(batch, &site, &system) != SHOAL_OK) return NULL;
    if (system->node.kind == SHOAL_SYSTEM_EXCLUSIVE && cursor_of(batch)->order == ORDER_OF_CALLER)
        return system->schedule->world;
    error_report(
        &site, SHOAL_ERROR_UNDECLARED,
        "only an exclusive system reaches the world itself; make it exclusive, or use the batch");
    return NULL;
}

const void *shoal_batch_messages(const shoal_batch *batch, const char *type_name, size_t size) {
    const call_site site = batch_site(batch, __func__);
    system_node *system;
    if (enter_system(batch, &site, &system) != SHOAL_OK) return NULL;
    const message_queue *queue = system->body.handles;
    if (!cursor_of(batch)->has_messages) {
        error_report(
            &site, SHOAL_ERROR_UNDECLARED,
            "this batch has no messages; only those that a handler's run function gets do");
        return NULL;
    }
    const shoal_component_desc *desc = &queue->type->desc;
    if (type_name && strcmp(type_name, desc->type_name) != 0) {
        error_report(&site, SHOAL_ERROR_WRONG_TYPE, "it handles '%s', whose C type is %s, not %s",
                     desc->name, desc->type_name, type_name);
        return NULL;
    }
    return check_size(&site, queue->type, size) == SHOAL_OK
               ? queue->in_hand.items + batch->first_row * size
               : NULL;
}
