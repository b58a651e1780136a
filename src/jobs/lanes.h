/* Shares a job's ranges out without a lock. They are cut into one lane for each worker that the job
 * repays. A worker starts on its own lane, so that it meets the same memory from frame to frame,
 * and then steals from the others. A bit for each lane says whether it has ranges left, so a thief
 * never looks at an empty one: 64 workers that end together read one word each, not 63 lanes. */
#ifndef SHOAL_JOBS_LANES_H
#define SHOAL_JOBS_LANES_H

#include "jobs/jobs.h"

typedef struct job_lane {
    _Alignas(CACHE_LINE) uint32_t next; /* Atomic. */
    uint32_t end;
} job_lane;

/* A lane's bit in `open` is cleared by whoever claims its last range. */
typedef struct job_lanes {
    _Alignas(CACHE_LINE) uint64_t open[WORKER_WORDS]; /* Atomic. */
    uint32_t count;
    job_lane *items;
} job_lanes;

static inline uint32_t range_count(const job_request *request) {
    return request->count ? (request->count - 1) / request->grain + 1 : 1;
}

static inline void run_range(const job_request *request, uint32_t range, uint32_t worker) {
    const uint32_t first = range * request->grain;
    request->run(request->payload, first, min_u32(request->grain, request->count - first), worker);
}

/* `items` has room for `count` lanes, which are no more than the ranges. */
INTERNAL void lanes_fill(job_lanes *lanes, uint32_t count, uint32_t ranges);

/* Runs ranges until all are claimed. Returns how many lanes it looked at. */
INTERNAL uint32_t lanes_run(job_lanes *lanes, const job_request *request, uint32_t worker);

#endif
