/* Seeded random numbers. The state is one word, which a component or resource can hold. */
#ifndef DEMO_RANDOM_H
#define DEMO_RANDOM_H

#include <stdint.h>

/** The state for one of a seed's many unrelated sequences. */
uint64_t demo_random_start(uint64_t seed, uint64_t sequence);

uint64_t demo_random(uint64_t *state);

/** From 0 to `limit` - 1. */
uint32_t demo_random_below(uint64_t *state, uint32_t limit);

/** From `least` up to `most`. C leaves open the order in which arguments and initialisers are
 *  worked out, so draw one number a statement. */
float demo_random_between(uint64_t *state, float least, float most);

#endif
