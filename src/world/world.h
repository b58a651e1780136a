/* A world is its layers; the files here check public calls and hand them on. */
#ifndef SHOAL_WORLD_WORLD_H
#define SHOAL_WORLD_WORLD_H

#include "edit/editor.h"
#include "query/queries.h"
#include <shoal/shoal.h>

struct shoal_world {
    storage store;
    editor edit;
    query_layer queries;
    pass free_jobs; /* For jobs submitted outside systems. */
    error_sink errors;
    _Alignas(CACHE_LINE) memory memory;
    job_graph jobs;
};

/* The site of the public call in which it stands. */
#define SITE(world) \
    (&(const call_site){.sink = (world) ? &(world)->errors : NULL, .call = __func__})

/* Every call on a world starts with one of these two. */
static inline shoal_status enter(const shoal_world *world, const call_site *site) {
    TRY(check_given(site, world != NULL, "the world"));
    return check_not_busy(&world->store, site);
}

static inline shoal_status enter_structural(const shoal_world *world, const call_site *site) {
    TRY(enter(world, site));
    return check_not_walking(&world->store, site);
}

/* For calls that may wait for jobs, which a job must not. */
static inline shoal_status enter_waiting(shoal_world *world, const call_site *site) {
    if (world && jobs_inside(&world->jobs))
        return FAIL(site, SHOAL_ERROR_BUSY,
                    "the world may not be called from a job or a batch's callback");
    return enter(world, site);
}

#endif
