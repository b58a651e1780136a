/* The components and the seven systems of the frame workloads. */
#ifndef BENCH_FRAME_H
#define BENCH_FRAME_H

#include "kernels.h"

typedef struct Acceleration {
    float x, y, z;
} Acceleration;

typedef struct Age {
    float seconds;
} Age;

typedef struct Health {
    int32_t points;
} Health;

/* Spelt as the types are, so that a macro can find a type's index. */
enum { PART_Position, PART_Velocity, PART_Acceleration, PART_Age, PART_Health, PART_COUNT };

/* In a mixed scene, system i needs tag i and the last needs none. Archetype a has tag i if bit i of
   a is set, so no two archetypes get the same systems. */
enum { MIXED_TAGS = 6, MIXED_ARCHETYPES = 1 << MIXED_TAGS };

enum { IDLE_SYSTEMS = 1000 };

#define FRAME_STEP 0.01F
#define FRAME_DAMPING 0.999F
#define FRAME_BOUND 100.0F

/* In order: the kernel, the type that it writes and, for a pair, the type that it reads. */
#define FRAME_SYSTEMS(SINGLE, PAIR)          \
    PAIR(attract, Acceleration, Position)    \
    PAIR(accelerate, Velocity, Acceleration) \
    SINGLE(damp, Velocity)                   \
    PAIR(advance, Position, Velocity)        \
    SINGLE(confine, Position)                \
    SINGLE(grow_older, Age)                  \
    PAIR(wear_out, Health, Age)

static inline void attract(Acceleration *__restrict accelerations,
                           const Position *__restrict positions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        accelerations[i].x = -positions[i].x;
        accelerations[i].y = -positions[i].y;
        accelerations[i].z = -positions[i].z;
    }
}

static inline void accelerate(Velocity *__restrict velocities,
                              const Acceleration *__restrict accelerations, size_t count) {
    for (size_t i = 0; i < count; i++) {
        velocities[i].x += accelerations[i].x * FRAME_STEP;
        velocities[i].y += accelerations[i].y * FRAME_STEP;
        velocities[i].z += accelerations[i].z * FRAME_STEP;
    }
}

static inline void damp(Velocity *velocities, size_t count) {
    for (size_t i = 0; i < count; i++) {
        velocities[i].x *= FRAME_DAMPING;
        velocities[i].y *= FRAME_DAMPING;
        velocities[i].z *= FRAME_DAMPING;
    }
}

static inline void advance(Position *__restrict positions, const Velocity *__restrict velocities,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * FRAME_STEP;
        positions[i].y += velocities[i].y * FRAME_STEP;
        positions[i].z += velocities[i].z * FRAME_STEP;
    }
}

/* Magnitudes are ordered as their bits are. GCC turns a comparison of floats into a branch, and
   then vectorises the clamp on some sides only. */
static inline float within_bounds(float value) {
    const float bound = FRAME_BOUND;
    int32_t bits = 0;
    int32_t most = 0;
    memcpy(&bits, &value, sizeof bits);
    memcpy(&most, &bound, sizeof most);
    const int32_t size = bits & INT32_MAX;
    bits = (bits & INT32_MIN) | (size < most ? size : most);
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void confine(Position *positions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x = within_bounds(positions[i].x);
        positions[i].y = within_bounds(positions[i].y);
        positions[i].z = within_bounds(positions[i].z);
    }
}

static inline void grow_older(Age *ages, size_t count) {
    for (size_t i = 0; i < count; i++) ages[i].seconds += FRAME_STEP;
}

static inline void wear_out(Health *__restrict healths, const Age *__restrict ages, size_t count) {
    for (size_t i = 0; i < count; i++) healths[i].points -= ages[i].seconds > 1;
}

#endif
