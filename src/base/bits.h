/* Arrays of bits in 64-bit words. */
#ifndef SHOAL_BASE_BITS_H
#define SHOAL_BASE_BITS_H

#include "base/internal.h"

#ifdef SHOAL_MSVC
#include <intrin.h>
static inline uint32_t lowest_bit(uint64_t word) {
    unsigned long index;
    _BitScanForward64(&index, word);
    return index;
}
static inline uint32_t highest_bit(uint64_t word) {
    unsigned long index;
    _BitScanReverse64(&index, word);
    return index;
}
static inline uint32_t count_bits(uint64_t word) {
#ifdef _M_ARM64
    return _CountOneBits64(word);
#else
    return (uint32_t)__popcnt64(word);
#endif
}
#else
/* `word` is not zero. */
static inline uint32_t lowest_bit(uint64_t word) {
    return (uint32_t)__builtin_ctzll(word);
}
static inline uint32_t highest_bit(uint64_t word) {
    return 63 - (uint32_t)__builtin_clzll(word);
}
static inline uint32_t count_bits(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word);
}
#endif

/* The exponent of the smallest power of two that is at least `value`. */
static inline uint32_t ceil_log2(uint64_t value) {
    return value <= 1 ? 0 : highest_bit(value - 1) + 1;
}

static inline uint32_t bits_words(uint32_t count) {
    return (count + 63) / 64;
}
static inline bool bits_test(const uint64_t *bits, uint32_t index) {
    return bits[index / 64] >> (index % 64) & 1;
}
static inline void bits_set(uint64_t *bits, uint32_t index) {
    bits[index / 64] |= (uint64_t)1 << (index % 64);
}
static inline void bits_clear(uint64_t *bits, uint32_t index) {
    bits[index / 64] &= ~((uint64_t)1 << (index % 64));
}

/* Sets the first `count` bits and clears the rest of their last word. */
static inline void bits_fill(uint64_t *bits, uint32_t count) {
    for (uint32_t word = 0; word < count / 64; word++) bits[word] = UINT64_MAX;
    if (count % 64) bits[count / 64] = ((uint64_t)1 << (count % 64)) - 1;
}

static inline uint32_t bits_count(const uint64_t *bits, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t word = 0; word < bits_words(count); word++) total += count_bits(bits[word]);
    return total;
}

/* The first index in [from, count) whose bit equals `value`, or `count`. */
static inline uint32_t bits_find(const uint64_t *bits, uint32_t from, uint32_t count, bool value) {
    const uint64_t flip = value ? 0 : UINT64_MAX;
    while (from < count) {
        const uint64_t word = (bits[from / 64] ^ flip) >> (from % 64);
        if (word) return min_u32(from + lowest_bit(word), count);
        from = (from / 64 + 1) * 64;
    }
    return count;
}

typedef struct row_run {
    uint32_t first, count;
} row_run;

/* Steps `run`, which starts as zero, to the next run of set bits. Null `bits` are all set. */
static inline bool bits_next_run(const uint64_t *bits, uint32_t count, row_run *run) {
    const uint32_t from = run->first + run->count;
    run->first = bits ? bits_find(bits, from, count, true) : from;
    run->count = (bits ? bits_find(bits, run->first, count, false) : count) - run->first;
    return run->count != 0;
}

#endif
