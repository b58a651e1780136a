/* Shoal's ratios to flecs and EnTT against the size of the world, as an SVG picture. */
#ifndef BENCH_SIZE_CHART_H
#define BENCH_SIZE_CHART_H

#include "run.h"

enum { SIZE_SERIES = 2, SIZE_POINTS = 6, SIZE_RUNS = SIZE_SERIES * SIZE_POINTS };

/* One of the SIZE_RUNS workloads that the picture needs: `game` or `frame` at some size. */
const Workload *size_chart_workload(int index);

/* From what those runs told chart_note. Exits on failure. */
void size_chart_write(const Settings *settings);

#endif
