/* Jobs: work that is not per chunk, on the world's workers. */
#ifndef SHOAL_JOB_H
#define SHOAL_JOB_H

#include <shoal/batch.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A submitted job. Null counts as finished. */
typedef struct shoal_job {
    uint32_t index, generation;
} shoal_job;

/** A job to submit. */
typedef struct shoal_job_desc {
    /** Called for each range `first_row` to `first_row + count`, on any worker. The batch has no
     *  rows of entities. It may not call the world. */
    shoal_batch_function *run;
    void *context;
    /** Items to share out; with 0, `run` is called once with an empty range. */
    uint32_t count;
    /** Items in a range. Default: a 64th of `count`, rounded up. Never depends on the workers. */
    uint32_t grain;
    /** Jobs that must finish first. */
    const shoal_job *after;
    uint32_t after_count;
} shoal_job_desc;

/** Starts a job, which may have run by the time this returns. Null on failure. */
SHOAL_API shoal_job shoal_job_submit(shoal_world *world, const shoal_job_desc *desc);

/** Works on the job, and on those before it, until it is finished. */
SHOAL_API shoal_status shoal_job_wait(shoal_world *world, shoal_job handle);

#ifdef __cplusplus
}
#endif
#endif
