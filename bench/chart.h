/* Shoal's ratios to flecs and EnTT, as an SVG picture. */
#ifndef BENCH_CHART_H
#define BENCH_CHART_H

#include <stdint.h>

/* Notes count from here on, also those of child processes. */
void chart_begin(void);

/* Keeps the lowest ratio among a library's sides, and ignores other rivals. `workload` is a string
 * constant. */
void chart_note(const char *workload, const char *rival, double ratio);

/* Exits on failure. */
void chart_write(const char *path, uint32_t entities);

#endif
