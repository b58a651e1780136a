/* Finished contests as table rows or JSON lines. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "contest.h"

void report_heading(void);

/* Shoal against each rival. `small` is the second contest of a growth check, or null. */
void report_contest(const Contest *contest, const Contest *small, bool json);

/* The cost of the only contestant. */
void report_alone(const Contest *contest, bool json);

#endif
