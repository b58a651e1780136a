/* The calls of job.h. */
#include "world/world.h"

shoal_job shoal_job_submit(shoal_world *world, const shoal_job_desc *desc) {
    const call_site *site = SITE(world);
    shoal_job submitted = {0};
    if (enter(world, site) != SHOAL_OK) return submitted;
    if (!(ATOMIC_PEEK(&world->store.busy) & BUSY_JOBS)) ATOMIC_ADD(&world->store.busy, BUSY_JOBS);
    queries_submit_job(&world->queries, site, (batch_work){.pass = &world->free_jobs},
                       queries_run_range, desc, &submitted);
    return submitted;
}

shoal_status shoal_job_wait(shoal_world *world, shoal_job handle) {
    const call_site *site = SITE(world);
    TRY(enter(world, site));
    TRY(check_job(&world->jobs, site, handle));
    jobs_wait(&world->jobs, handle);
    return SHOAL_OK;
}
