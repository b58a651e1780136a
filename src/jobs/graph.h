/* What the job graph offers its workers. The caller holds the graph's mutex. */
#ifndef SHOAL_JOBS_GRAPH_H
#define SHOAL_JOBS_GRAPH_H

#include "jobs/jobs.h"

/* Takes part in the first ready job, unlocking meanwhile. False if none is ready. */
INTERNAL bool graph_work(job_graph *graph, job_worker *worker);

/* Unlocks, and spins briefly for a change. False if none came. */
INTERNAL bool graph_spin(job_graph *graph);

/* Spins, then sleeps, until the graph changes. */
INTERNAL void graph_idle(job_graph *graph);
INTERNAL void graph_announce(job_graph *graph);

/* Finishes every job and frees them all. Takes the mutex itself. */
INTERNAL void graph_drain(job_graph *graph);

/* Gives the host's pool a task for each worker that has none, unlocking meanwhile. */
INTERNAL void workers_recruit(job_graph *graph);

#endif
