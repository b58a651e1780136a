/* A histogram of durations, which stays the same size however long the flight is. */
#ifndef CITY_TIMINGS_H
#define CITY_TIMINGS_H

#include <stdint.h>

enum { TIMING_BUCKETS = 2000 };

/* Starts as zero. */
typedef struct city_timings {
    uint64_t count, buckets[TIMING_BUCKETS];
    double longest_ms;
} city_timings;

void timings_add(city_timings *timings, double ms);

/* What this share of them did not exceed. It errs upwards: by 0.01 ms, or past 20 ms to the
 * longest. */
double timings_percentile(const city_timings *timings, double share);

#endif
