/* Searches around points and sorted order: what every side shares. Points lie within ±1. */
#ifndef BENCH_SPACE_H
#define BENCH_SPACE_H

#include "side.h"

enum { SPACE_NEIGHBOURS = 30, SPACE_NEAREST = 8 };

/* The radius that holds about SPACE_NEIGHBOURS. */
float space_radius(const Scene *scene);

/* Moves nine tenths of the points into a hundredth of the volume. */
void space_crowd_scene(Scene *scene);

/* For a side that works on the scene itself, and changes nothing. */
bool space_read_scene(const Trial *trial, uint32_t index, Row *row);
Step space_create_nothing;

/* Bits add up to the same in any order, as floats do not. */
static inline uint64_t space_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
