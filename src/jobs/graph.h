/* What the files of the job graph offer each other. The caller holds the graph's mutex. */
#ifndef SHOAL_JOBS_GRAPH_H
#define SHOAL_JOBS_GRAPH_H

#include "jobs/jobs.h"

/* Takes part in a ready job that has room for the worker, unlocking meanwhile. False if none. */
INTERNAL bool graph_work(job_graph *graph, job_worker *worker);

/* Finishes every job and frees them all. Takes the mutex itself. */
INTERNAL void graph_drain(job_graph *graph);

/* Unlocks, and calls idle workers to what has changed. */
INTERNAL void graph_unlock(job_graph *graph);

/* Unlocks, and spins briefly for a call. False if none came. */
INTERNAL bool graph_spin(job_graph *graph, job_worker *worker);

/* Spins, then sleeps, until the worker is called. */
INTERNAL void graph_idle(job_graph *graph, job_worker *worker);

/* Lists the worker as asleep or, on a host's pool, as having no task. */
INTERNAL void graph_retire(job_graph *graph, const job_worker *worker);

/* Calls a worker that has no task, if one is wanted; else null. */
INTERNAL job_worker *graph_call_absent(job_graph *graph);

/* Ends the call to a worker. False if there was none. */
INTERNAL bool graph_answer(job_graph *graph, job_worker *worker);

/* Gives the host's pool a task for each open seat, unlocking meanwhile. */
INTERNAL void workers_recruit(job_graph *graph);

#endif
