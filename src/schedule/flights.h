/* Keeps track of work that may still be running, so that new work waits only for its conflicts. */
#ifndef SHOAL_SCHEDULE_FLIGHTS_H
#define SHOAL_SCHEDULE_FLIGHTS_H

#include "schedule/system.h"

/* `systems` must last until the job has been waited for. */
INTERNAL void flights_add(scheduler *schedule, shoal_job handle, system_node *const *systems,
                          uint32_t count);

/* Fills `jobs`, of MOST_FLIGHTS, with the unfinished ones that conflict, and returns how many. */
INTERNAL uint32_t flights_conflicting(scheduler *schedule, system_node *const *systems,
                                      uint32_t count, shoal_job *jobs);

INTERNAL void flights_wait_for_conflicts(scheduler *schedule, system_node *system);

/* For all of a system's own work or, given null, for everything. */
INTERNAL void flights_wait(scheduler *schedule, const system_node *system);

#endif
