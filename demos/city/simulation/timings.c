#include "timings.h"

#include <math.h>

static const double BUCKET_MS = 0.01;

void timings_add(city_timings *timings, double ms) {
    if (ms < TIMING_BUCKETS * BUCKET_MS)
        timings->buckets[(int)fmin(ms / BUCKET_MS, TIMING_BUCKETS - 1)]++;
    timings->count++;
    timings->longest_ms = fmax(timings->longest_ms, ms);
}

double timings_percentile(const city_timings *timings, double share) {
    uint64_t seen = 0;
    for (int bucket = 0; bucket < TIMING_BUCKETS; bucket++) {
        seen += timings->buckets[bucket];
        if ((double)seen >= share * (double)timings->count)
            return fmin((bucket + 1) * BUCKET_MS, timings->longest_ms);
    }
    return timings->longest_ms;
}
