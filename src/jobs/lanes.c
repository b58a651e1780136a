#include "jobs/lanes.h"

#include "base/atomics.h"
#include "base/bits.h"

void lanes_fill(job_lanes *lanes, uint32_t count, uint32_t ranges) {
    ASSERT(count >= 1 && count <= ranges && count <= SHOAL_MAX_WORKERS);
    lanes->count = count;
    memset(lanes->open, 0, sizeof lanes->open);
    uint32_t first = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        lanes->open[lane / 64] |= (uint64_t)1 << lane % 64;
        lanes->items[lane].next = first;
        lanes->items[lane].end = first = (uint32_t)((uint64_t)ranges * (lane + 1) / count);
    }
}

/* The first lane from `lane` on that has ranges left, or else `end` or more. */
static uint32_t next_open_lane(job_lanes *lanes, uint32_t lane, uint32_t end) {
    for (; lane < end; lane = (lane / 64 + 1) * 64) {
        const uint64_t open = ATOMIC_PEEK(&lanes->open[lane / 64]) >> lane % 64;
        if (open) return lane + lowest_bit(open);
    }
    return end;
}

static void run_lane(job_lanes *lanes, uint32_t lane, const job_request *request, uint32_t worker) {
    job_lane *share = &lanes->items[lane];
    const uint32_t end = share->end;
    uint32_t range = ATOMIC_PEEK(&share->next);
    while (range < end) {
        if (!ATOMIC_REPLACE(&share->next, &range, range + 1)) continue;
        if (range + 1 == end) ATOMIC_SUBTRACT(&lanes->open[lane / 64], (uint64_t)1 << lane % 64);
        run_range(request, range++, worker);
    }
}

static uint32_t run_lanes_between(job_lanes *lanes, uint32_t first, uint32_t end,
                                  const job_request *request, uint32_t worker) {
    uint32_t probes = 0;
    for (uint32_t lane = next_open_lane(lanes, first, end); lane < end;
         lane = next_open_lane(lanes, lane + 1, end)) {
        run_lane(lanes, lane, request, worker);
        probes++;
    }
    return probes;
}

uint32_t lanes_run(job_lanes *lanes, const job_request *request, uint32_t worker) {
    const uint32_t own = worker % lanes->count;
    const uint32_t probes = run_lanes_between(lanes, own, lanes->count, request, worker);
    return probes + run_lanes_between(lanes, 0, own, request, worker);
}
