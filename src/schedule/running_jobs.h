/* The jobs of systems that may still be running. A parallel system returns before its job ends, so
 * that the next can start. Each job is listed here with its systems, and new work waits only for
 * those whose access conflicts with its own: a reader of Position for a writer of Position. */
#ifndef SHOAL_SCHEDULE_RUNNING_JOBS_H
#define SHOAL_SCHEDULE_RUNNING_JOBS_H

#include "schedule/system.h"

/* `systems` must last until the job has been waited for. */
INTERNAL void running_jobs_add(scheduler *schedule, shoal_job handle, system_node *const *systems,
                               uint32_t count);

/* Fills `jobs`, of MOST_RUNNING_JOBS, with the unfinished ones that conflict, and returns how many.
 */
INTERNAL uint32_t running_jobs_conflicting(scheduler *schedule, system_node *const *systems,
                                           uint32_t count, shoal_job *jobs);

INTERNAL void running_jobs_wait_for_conflicts(scheduler *schedule, system_node *system);

/* For all of a system's own work or, given null, for everything. */
INTERNAL void running_jobs_wait(scheduler *schedule, const system_node *system);

#endif
