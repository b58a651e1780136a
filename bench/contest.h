/* Several sides taking turns at one workload on one scene. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "workloads.h"

enum { MAX_ROUNDS = 1000, MAX_CONTESTANTS = MAX_PEERS + 2 };

typedef struct Contestant {
    const NamedSide *named;
    const Route *route;
    Trial trial;
    double pass_nanoseconds;  /* The latest pass with its set-up, to size the next turn. */
    double costs[MAX_ROUNDS]; /* Nanoseconds or bytes per entity or frame, by round. */
} Contestant;

typedef struct Contest {
    const Workload *workload;
    Scene scene;
    Contestant contestants[MAX_CONTESTANTS];
    int contestant_count;
    int rounds;
    const Contestant *dissenter; /* The first whose checksum was not the first contestant's. */
} Contest;

Contest *contest_create(const Workload *workload, Shape shape);
void contest_destroy(Contest *contest);

/* Leaves out a side that was not built or cannot hold the scene. */
void contest_enter(Contest *contest, const NamedSide *named);

/* Null if that side was not entered. */
const Contestant *contest_find(const Contest *contest, const NamedSide *named);

/* Builds the worlds and plays the untimed round, comparing checksums after each phase. */
void contest_begin(Contest *contest);
void contest_play_round(Contest *contest);
void contest_compare_checksums(Contest *contest);

void sort_doubles(double *values, int count);

#endif
