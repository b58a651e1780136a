#include "random.h"

/* SplitMix64. */
uint64_t demo_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

uint64_t demo_random_start(uint64_t seed, uint64_t sequence) {
    uint64_t state = demo_random(&seed) ^ sequence;
    return demo_random(&state);
}

uint32_t demo_random_below(uint64_t *state, uint32_t limit) {
    return (uint32_t)((demo_random(state) >> 32) * limit >> 32);
}

float demo_random_between(uint64_t *state, float least, float most) {
    return least + (most - least) * ((float)(demo_random(state) >> 40) * 0x1p-24f);
}
