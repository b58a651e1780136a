#include "schedule/flights.h"

static void drop_finished(scheduler *schedule) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < schedule->flight_count; i++) {
        if (!jobs_finished(schedule->jobs, schedule->flights[i].job))
            schedule->flights[kept++] = schedule->flights[i];
    }
    schedule->flight_count = kept;
}

void flights_add(scheduler *schedule, shoal_job handle, system_node *const *systems,
                 uint32_t count) {
    if (!handle.index) return;
    if (schedule->flight_count == MOST_FLIGHTS) {
        jobs_wait(schedule->jobs, schedule->flights[0].job);
        drop_finished(schedule);
    }
    schedule->flights[schedule->flight_count++] = (flight){handle, systems, count};
}

static bool flight_conflicts(const flight *running, system_node *const *systems, uint32_t count) {
    for (uint32_t i = 0; i < running->count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            if (systems_conflict(running->systems[i], systems[j], false)) return true;
        }
    }
    return false;
}

uint32_t flights_conflicting(scheduler *schedule, system_node *const *systems, uint32_t count,
                             shoal_job *jobs) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < schedule->flight_count; i++) {
        const flight *running = &schedule->flights[i];
        if (flight_conflicts(running, systems, count) &&
            !jobs_finished(schedule->jobs, running->job))
            jobs[found++] = running->job;
    }
    return found;
}

void flights_wait_for_conflicts(scheduler *schedule, system_node *system) {
    shoal_job jobs[MOST_FLIGHTS];
    const uint32_t count = flights_conflicting(schedule, &system, 1, jobs);
    for (uint32_t i = 0; i < count; i++) jobs_wait(schedule->jobs, jobs[i]);
    if (count) drop_finished(schedule);
}

void flights_wait(scheduler *schedule, const system_node *system) {
    if (schedule->flight_count == 0) return;
    /* Newest first, since the caller then helps with all that leads up to it. */
    for (uint32_t i = schedule->flight_count; i-- > 0;) {
        const flight *running = &schedule->flights[i];
        bool wanted = !system;
        for (uint32_t j = 0; j < running->count && !wanted; j++)
            wanted = running->systems[j] == system;
        if (wanted) jobs_wait(schedule->jobs, running->job);
    }
    drop_finished(schedule);
}
