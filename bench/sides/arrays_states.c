/* A state machine on plain arrays: a bit for each unit in each state. */
#include "arrays_adapter.h"
#include "process.h"
#include "states.h"

enum { WORD_BITS = 64 };

static uint64_t *bits_of(const Arrays *arrays, uint32_t state) {
    return arrays->state_bits + (size_t)state * (arrays->count / WORD_BITS + 1);
}

static void flip(const Arrays *arrays, uint32_t unit, uint32_t state) {
    bits_of(arrays, state)[unit / WORD_BITS] ^= UINT64_C(1) << unit % WORD_BITS;
}

void arrays_side_prepare_states(Trial *trial) {
    Arrays *arrays = trial->world;
    arrays->state_bits = allocate(arrays->count / WORD_BITS + 1, STATES * sizeof(uint64_t));
    for (uint32_t unit = 0; unit < arrays->count; unit++) flip(arrays, unit, trial->states[unit]);
}

static void switch_state(Trial *trial, uint32_t unit, uint32_t from, uint32_t to) {
    flip(trial->world, unit, from);
    flip(trial->world, unit, to);
}

void arrays_side_run_states(Trial *trial) {
    const Arrays *arrays = trial->world;
    for (StateChanges changes = states_begin(trial); states_next(&changes);)
        switch_state(trial, changes.unit, changes.from, changes.to);
    for (uint32_t state = 0; state < STATES; state++) {
        const uint64_t *bits = bits_of(arrays, state);
        for (uint32_t first = 0; first < arrays->count; first += WORD_BITS)
            for (uint64_t word = bits[first / WORD_BITS]; word; word &= word - 1) {
                const uint32_t unit = first + (uint32_t)__builtin_ctzll(word);
                states_act(&arrays->positions[unit], &arrays->velocities[unit], state);
            }
    }
}

uint32_t arrays_side_read_states(const Arrays *arrays, uint32_t unit) {
    uint32_t states = 0;
    for (uint32_t state = 0; state < STATES; state++)
        if (bits_of(arrays, state)[unit / WORD_BITS] >> unit % WORD_BITS & 1) states |= 1U << state;
    return states;
}
