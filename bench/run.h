/* One workload from start to report. */
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "workloads.h"

enum { FEWEST_ROUNDS = 3 };

typedef struct Settings {
    uint32_t entities; /* Takes the place of the million; other sizes scale with it. */
    int rounds;        /* Zero for as many as fit the time allowed. */
    SideId only;       /* SIDE_NONE for all. */
    char *chart;       /* Its path, or null. */
    char *size_chart;  /* Likewise. */
    bool chart_must_be_full;
    bool json;
} Settings;

/* What a workload's standard size becomes under these settings. */
uint32_t scaled_count(uint32_t count, const Settings *settings);

bool workload_has_side(const Workload *workload, SideId id);

/* Changes malloc's settings for good, so it wants a process of its own. Exits on failure. */
void run_workload(const Workload *workload, const Settings *settings);

#endif
