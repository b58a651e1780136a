/* Whether threads sleep, by the kernel's count of their context switches rather than by a clock. */
#ifndef TESTS_SOAK_SLEEPERS_H
#define TESTS_SOAK_SLEEPERS_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_THREADS = 64 };

typedef struct Threads {
    uint32_t count;
    long ids[MOST_THREADS];
} Threads;

/* This process's threads, other than those in `known`. */
Threads list_threads(const Threads *known);

/* Whether none of them ran at all during one of `tries` quarter seconds. A busy machine can delay
 * that, but cannot make it true of a thread that spins. */
bool fall_asleep(const Threads *threads, uint32_t tries);

#endif
