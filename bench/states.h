/* Units in one of four exclusive states: the transitions and the passes that every side shares. */
#ifndef BENCH_STATES_H
#define BENCH_STATES_H

#include "side.h"

enum { STATES = 4, UNITS_PER_TRANSITION = 10 };

/* A frame's transitions, each of a random unit to another random state. */
typedef struct StateChanges {
    uint32_t unit, from, to;
    uint32_t left, count;
    uint64_t dice;
    uint8_t *states;
} StateChanges;

static inline StateChanges states_begin(Trial *trial) {
    const uint32_t count = trial->scene->shape.count;
    const uint64_t dice = ++trial->observed * 0x9E3779B97F4A7C15U;
    const StateChanges changes = {
        0, 0, 0, count / UNITS_PER_TRANSITION, count, dice, trial->states};
    return changes;
}

static inline bool states_next(StateChanges *changes) {
    if (!changes->left) return false;
    changes->left--;
    const uint64_t dice = changes->dice = changes->dice * 6364136223846793005U + 1;
    const uint32_t skipped = (uint32_t)((dice >> 16 & 0xFFFF) * (STATES - 1) >> 16);
    changes->unit = (uint32_t)((dice >> 32) * changes->count >> 32);
    changes->from = changes->states[changes->unit];
    changes->to = (changes->from + 1 + skipped) % STATES;
    changes->states[changes->unit] = (uint8_t)changes->to;
    return true;
}

/* Each state has its own pace, so a unit in the wrong one shows in the checksum. */
static inline void states_act(Position *__restrict position, const Velocity *__restrict velocity,
                              uint32_t state) {
    const float step = (float)(state + 1) * TIME_STEP;
    position->x += velocity->x * step;
    position->y += velocity->y * step;
    position->z += velocity->z * step;
}

static inline void states_act_all(Position *__restrict positions,
                                  const Velocity *__restrict velocities, size_t count,
                                  uint32_t state) {
    for (size_t i = 0; i < count; i++) states_act(&positions[i], &velocities[i], state);
}

#endif
