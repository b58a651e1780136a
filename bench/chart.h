/* Shoal's ratios to flecs and EnTT, as an SVG picture. */
#ifndef BENCH_CHART_H
#define BENCH_CHART_H

#include <stdint.h>
#include <stdio.h>

enum { CHART_LIBRARIES = 2 }; /* flecs and EnTT, in that order. */

/* Notes count from here on, also those of child processes. */
void chart_begin(void);

/* Keeps the lowest ratio among a library's sides, and ignores other rivals. `workload` is a string
 * constant. */
void chart_note(const char *workload, const char *rival, double ratio);

/* What was noted for that very string. Zero if the library took no part. */
double chart_ratio(const char *workload, int library);

/* The start and the end of any picture of the notes. They exit on failure. */
FILE *chart_open(const char *path, int width, int height);
void chart_close(FILE *out, const char *path);

/* Exits on failure. */
void chart_write(const char *path, uint32_t entities);

#endif
