/* Units that target each other: the random choices and the pass that every side shares. */
#ifndef BENCH_LINKS_H
#define BENCH_LINKS_H

#include "side.h"

enum { UNITS_PER_RETARGET = 10, UNITS_PER_INQUIRY = 100, UNITS_PER_DEATH = 100 };

typedef struct LinkDice {
    uint64_t state;
    uint32_t units;
} LinkDice;

/* Seeded by all that was observed, so a side that errs once goes another way from then on. */
static inline LinkDice links_begin(Trial *trial) {
    return (LinkDice){++trial->observed * 0x9E3779B97F4A7C15U, trial->scene->shape.count};
}

static inline uint32_t links_pick(LinkDice *dice) {
    dice->state = dice->state * 6364136223846793005U + 1;
    return (uint32_t)((dice->state >> 32) * dice->units >> 32);
}

/* Any unit but the source. */
static inline uint32_t links_pick_target(LinkDice *dice, uint32_t source) {
    const uint32_t target = links_pick(dice);
    return target != source ? target : (source + 1) % dice->units;
}

/* It accumulates, so a link that was wrong in any frame shows in the checksum. */
static inline void links_steer(Velocity *velocity, const Position *target) {
    velocity->x += target->x * TIME_STEP;
    velocity->y += target->y * TIME_STEP;
    velocity->z += target->z * TIME_STEP;
}

/* Added up for the sources that a reverse lookup finds, in any order. */
static inline uint64_t observe_source(const Position *source) {
    uint32_t bits;
    memcpy(&bits, &source->x, sizeof bits);
    return bits;
}

#endif
