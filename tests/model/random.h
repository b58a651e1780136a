/* Random numbers that depend on the seed alone. Draw at most once in a list of arguments or
 * initialisers: compilers order those differently, and a seed must replay on all of them. */
#ifndef MODEL_RANDOM_H
#define MODEL_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct dice {
    uint64_t seed, throws;
} dice;

static inline uint32_t scramble(uint64_t seed, uint64_t number) {
    return (uint32_t)XXH64(&number, sizeof number, seed);
}

static inline uint32_t roll(dice *source, uint32_t bound) {
    return scramble(source->seed, source->throws++) % bound;
}

static inline bool one_in(dice *source, uint32_t odds) {
    return roll(source, odds) == 0;
}

#endif
