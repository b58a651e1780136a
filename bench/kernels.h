/* The components and the arithmetic that every side shares. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include <stdint.h>
#include <string.h>

typedef struct Position {
    float x, y, z;
} Position;

typedef struct Velocity {
    float x, y, z;
} Velocity;

/* What the structural workloads add and remove. */
typedef struct Extra {
    uint32_t value;
} Extra;

/* Makes an entity wide; nothing reads it. */
typedef struct Ballast {
    uint32_t unused[26];
} Ballast;

/* What the message workloads send. */
typedef struct Hit {
    uint32_t source, target, damage, kind;
} Hit;

#define TIME_STEP (1.0F / 60)
enum { SPRING_STEPS = 16 };

static inline void move_one(Position *position, const Velocity *velocity) {
    position->x += velocity->x * TIME_STEP;
    position->y += velocity->y * TIME_STEP;
    position->z += velocity->z * TIME_STEP;
}

static inline void move_all(Position *__restrict positions, const Velocity *__restrict velocities,
                            size_t count) {
    for (size_t i = 0; i < count; i++) move_one(&positions[i], &velocities[i]);
}

/* Enough dependent arithmetic on each entity that memory is not the limit. */
static inline void spring_all(Position *__restrict positions, Velocity *__restrict velocities,
                              size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int step = 0; step < SPRING_STEPS; step++) {
            velocities[i].x -= positions[i].x * TIME_STEP;
            velocities[i].y -= positions[i].y * TIME_STEP;
            velocities[i].z -= positions[i].z * TIME_STEP;
            move_one(&positions[i], &velocities[i]);
        }
    }
}

/* A position as an integer, so that a sum of many is exact. */
static inline uint32_t observe(const Position *position) {
    const float sum = position->x + position->y + position->z;
    uint32_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    return bits;
}

static inline Hit hit_of(uint32_t index) {
    const Hit hit = {index, index + 1, index >> 2, index & 7};
    return hit;
}

static inline uint32_t observe_hit(const Hit *hit) {
    return hit->source + (hit->target ^ hit->damage) + hit->kind;
}

static inline uint64_t observe_hits(const Hit *hits, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += observe_hit(&hits[i]);
    return sum;
}

#endif
