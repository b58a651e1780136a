#include "schedule/running_jobs.h"

static void drop_finished(scheduler *schedule) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < schedule->running_job_count; i++) {
        if (!jobs_finished(schedule->jobs, schedule->running_jobs[i].job))
            schedule->running_jobs[kept++] = schedule->running_jobs[i];
    }
    schedule->running_job_count = kept;
}

void running_jobs_add(scheduler *schedule, shoal_job handle, system_node *const *systems,
                      uint32_t count) {
    if (!handle.index) return;
    if (schedule->running_job_count == MOST_RUNNING_JOBS) {
        jobs_wait(schedule->jobs, schedule->running_jobs[0].job);
        drop_finished(schedule);
    }
    schedule->running_jobs[schedule->running_job_count++] = (running_job){handle, systems, count};
}

static bool running_job_conflicts(const running_job *running, system_node *const *systems,
                                  uint32_t count) {
    for (uint32_t i = 0; i < running->count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            if (systems_conflict(running->systems[i], systems[j], false)) return true;
        }
    }
    return false;
}

uint32_t running_jobs_conflicting(scheduler *schedule, system_node *const *systems, uint32_t count,
                                  shoal_job *jobs) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < schedule->running_job_count; i++) {
        const running_job *running = &schedule->running_jobs[i];
        if (running_job_conflicts(running, systems, count) &&
            !jobs_finished(schedule->jobs, running->job))
            jobs[found++] = running->job;
    }
    return found;
}

void running_jobs_wait_for_conflicts(scheduler *schedule, system_node *system) {
    shoal_job jobs[MOST_RUNNING_JOBS];
    const uint32_t count = running_jobs_conflicting(schedule, &system, 1, jobs);
    for (uint32_t i = 0; i < count; i++) jobs_wait(schedule->jobs, jobs[i]);
    if (count) drop_finished(schedule);
}

void running_jobs_wait(scheduler *schedule, const system_node *system) {
    if (schedule->running_job_count == 0) return;
    /* Newest first, since the caller then helps with all that leads up to it. */
    for (uint32_t i = schedule->running_job_count; i-- > 0;) {
        const running_job *running = &schedule->running_jobs[i];
        bool wanted = !system;
        for (uint32_t j = 0; j < running->count && !wanted; j++)
            wanted = running->systems[j] == system;
        if (wanted) jobs_wait(schedule->jobs, running->job);
    }
    drop_finished(schedule);
}
