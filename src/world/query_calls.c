/* The calls of query.h that take a world. */
#include "world/world.h"

static shoal_status add_query(shoal_world *world, const call_site *site,
                              const shoal_query_desc *desc, shoal_query *handle) {
    query *created;
    TRY(enter(world, site));
    TRY(check_given(site, desc != NULL, "the descriptor"));
    TRY(check_memory(site, handles_room(&world->memory, &world->queries.handles)));
    TRY(query_create(&world->store, site, desc, &created));
    handles_add(&world->queries.handles, created, &handle->index, &handle->generation);
    return SHOAL_OK;
}

shoal_query shoal_query_create(shoal_world *world, const shoal_query_desc *desc) {
    shoal_query handle = {0};
    add_query(world, SITE(world), desc, &handle);
    return handle;
}

static shoal_status enter_query(shoal_world *world, const call_site *site, shoal_query handle,
                                query **found) {
    TRY(enter(world, site));
    return check_query(&world->queries, site, handle, found);
}

static shoal_status enter_resting_query(shoal_world *world, const call_site *site,
                                        shoal_query handle, query **found) {
    TRY(enter_query(world, site, handle, found));
    if (!(*found)->walks) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_ITERATING,
                "the query is being walked; end the walk with shoal_batch_end");
}

shoal_status shoal_query_destroy(shoal_world *world, shoal_query handle) {
    query *found;
    TRY(enter_resting_query(world, SITE(world), handle, &found));
    query_destroy(&world->store, found);
    handles_remove(&world->queries.handles, handle.index);
    return SHOAL_OK;
}

shoal_status shoal_query_filter(shoal_world *world, shoal_query handle, const shoal_value *filters,
                                uint32_t count) {
    const call_site *site = SITE(world);
    query *found;
    TRY(enter_resting_query(world, site, handle, &found));
    TRY(check_given(site, filters || !count, "filters"));
    return query_set_filters(&world->store, site, found, filters, count,
                             world->schedule.running_groups != 0);
}

uint32_t shoal_query_count(shoal_world *world, shoal_query handle) {
    const call_site *site = SITE(world);
    query *found = NULL;
    if (enter_query(world, site, handle, &found) != SHOAL_OK ||
        check_memory(site, query_refresh(&world->store, found)) != SHOAL_OK)
        return 0;
    return match_count(found, unseen_by(found), NULL);
}

bool shoal_query_is_empty(shoal_world *world, shoal_query handle) {
    const call_site *site = SITE(world);
    query *found = NULL;
    return enter_query(world, site, handle, &found) != SHOAL_OK ||
           check_memory(site, query_match_archetypes(&world->store, found)) != SHOAL_OK ||
           !match_any(&world->store, found);
}

shoal_batch *shoal_query_begin(shoal_world *world, shoal_query handle) {
    const call_site *site = SITE(world);
    query *found = NULL;
    shoal_batch *batch = NULL;
    if (enter_query(world, site, handle, &found) != SHOAL_OK) return NULL;
    if (query_writes(found)) note_lending(world, site);
    queries_begin_walk(&world->queries, site, found, &batch);
    return batch;
}

shoal_status shoal_query_run(shoal_world *world, shoal_query handle, shoal_batch_function *run,
                             void *context) {
    const call_site *site = SITE(world);
    query *found;
    TRY(enter(world, site));
    TRY(check_query(&world->queries, site, handle, &found));
    TRY(check_given(site, run != NULL, "the function"));
    const shoal_status status = queries_run(&world->queries, site, found, run, context);
    conclude(world, SHOAL_OK);
    return status;
}
