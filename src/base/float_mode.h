/* The floating-point mode of a thread: its rounding, and whether it flushes denormals to zero.
 *
 * Each thread has its own, and a host may change it at any time. The same sum can then differ
 * between two threads, so a job carries the mode of the thread that submitted it. <fenv.h> would
 * do this too, but it needs the maths library and is slow, since it saves every x87 register. */
#ifndef SHOAL_BASE_FLOAT_MODE_H
#define SHOAL_BASE_FLOAT_MODE_H

#include "base/internal.h"

/* Only control bits: the flags that record past exceptions stay with their thread. */
typedef uint64_t float_mode;

#if defined(SHOAL_MSVC) && defined(_M_ARM64)
#include <intrin.h>

static inline float_mode float_mode_get(void) {
    return (float_mode)_ReadStatusReg(ARM64_FPCR);
}

static inline void float_mode_set(float_mode mode) {
    _WriteStatusReg(ARM64_FPCR, (__int64)mode);
}

#elif defined(SHOAL_MSVC)
#include <intrin.h>

enum { SSE_FLAG_BITS = 0x3F };

static inline float_mode float_mode_get(void) {
    return _mm_getcsr() & ~(uint32_t)SSE_FLAG_BITS;
}

static inline void float_mode_set(float_mode mode) {
    _mm_setcsr((_mm_getcsr() & SSE_FLAG_BITS) | (uint32_t)mode);
}

#elif defined(__x86_64__) || (defined(__i386__) && defined(__SSE__))
/* The low half is SSE's. The high half is the x87's rounding and precision, for long double. */
enum { SSE_FLAG_BITS = 0x3F, X87_MODE_BITS = 0xF00 };

static inline float_mode float_mode_get(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    return (float_mode)(x87 & X87_MODE_BITS) << 32 | (sse & ~(uint32_t)SSE_FLAG_BITS);
}

static inline void float_mode_set(float_mode mode) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    sse = (sse & SSE_FLAG_BITS) | (uint32_t)mode;
    x87 = (uint16_t)((x87 & ~(uint32_t)X87_MODE_BITS) | (uint32_t)(mode >> 32));
    __asm__ volatile("ldmxcsr %0\n\tfldcw %1" : : "m"(sse), "m"(x87) : "memory");
}

#elif defined(__aarch64__)
static inline float_mode float_mode_get(void) {
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void float_mode_set(float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else
/* WebAssembly has only one mode. On other processors a worker keeps its own. */
static inline float_mode float_mode_get(void) {
    return 0;
}

static inline void float_mode_set(float_mode mode) {
    (void)mode;
}
#endif

/* Gives the mode from before. Writing the register is slow, and seldom needed. */
static inline float_mode float_mode_exchange(float_mode wanted) {
    const float_mode before = float_mode_get();
    if (before != wanted) float_mode_set(wanted);
    return before;
}

#endif
