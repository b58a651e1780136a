/* A column in which a tenth of the values change each frame: the rule that every side shares. */
#ifndef BENCH_CHANGES_H
#define BENCH_CHANGES_H

#include "side.h"

enum { VALUES_PER_CHANGE = 10 };

/* It follows from the value and the frame, so the order of rows plays no part. */
static inline bool changes_now(Extra extra, uint32_t frame) {
    uint32_t dice = (extra.value + frame * 0x632BE5ABU) * 0x9E3779B1U;
    dice = (dice ^ dice >> 15) * 0x85EBCA6BU;
    return dice < UINT32_MAX / VALUES_PER_CHANGE;
}

static inline Extra changes_next(Extra extra, uint32_t frame) {
    const Extra next = {extra.value + (changes_now(extra, frame) ? 0x01000193U : 0)};
    return next;
}

/* Counts too, so that a change to zero shows in the checksum. */
static inline uint64_t observe_change(Extra after) {
    return (UINT64_C(1) << 32) + after.value;
}

#endif
