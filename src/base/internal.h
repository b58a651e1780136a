/* What every source file needs: linkage, compiler hints and small arithmetic. */
#ifndef SHOAL_BASE_INTERNAL_H
#define SHOAL_BASE_INTERNAL_H

#include <shoal/base.h>
#include <string.h>

/* As one translation unit the core inlines across files and exports no internal name. */
#ifdef SHOAL_SINGLE_UNIT
#define INTERNAL static
#else
#define INTERNAL extern
#endif

/* `make cross` also defines this for Clang, to build and run what is written for MSVC. */
#if defined(_MSC_VER) && !defined(__clang__)
#define SHOAL_MSVC
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

#ifndef SHOAL_MSVC
#define COLD __attribute__((cold, noinline))
#define NEVER_INLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(PRINTF_STYLE, format_at, first_at)))
#define PREFETCH(address) __builtin_prefetch(address)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#undef __forceinline /* MinGW's headers hide the keyword behind a macro. */
#define COLD __declspec(noinline)
#define NEVER_INLINE __declspec(noinline)
#define ALWAYS_INLINE __forceinline
#define PRINTF_LIKE(format_at, first_at)
#define PREFETCH(address) ((void)(address))
#define ASSUME(condition) __assume(condition)
#endif

#ifdef SHOAL_DEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

/* Returns from the calling function if a call fails. */
#define TRY(call)                            \
    do {                                     \
        const shoal_status tried = (call);   \
        if (tried != SHOAL_OK) return tried; \
    } while (0)

enum { CACHE_LINE = 64 };

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}
static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}
static inline uint64_t min_u64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}
static inline uint64_t max_u64(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* For qsort. */
static inline int compare_u64(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static inline int compare_u32_at(const void *a, const void *b) {
    return compare_u64(*(const uint32_t *)a, *(const uint32_t *)b);
}

static inline int compare_u64_at(const void *a, const void *b) {
    return compare_u64(*(const uint64_t *)a, *(const uint64_t *)b);
}

static inline bool is_power_of_two(uint64_t value) {
    return value != 0 && (value & (value - 1)) == 0;
}

static inline size_t align_up(size_t value, size_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

/* memcpy without a call for the sizes that components commonly have. */
static ALWAYS_INLINE void copy_value(void *to, const void *from, size_t size) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if (size >= 8 && size <= 16) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else if (size == 4) {
        memcpy(target, source, 4);
    } else if (size > 16 && size <= 32) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else if (size > 32 && size <= 64) {
        memcpy(target, source, 32);
        memcpy(target + size - 32, source + size - 32, 32);
    } else if (size == 1) {
        *target = *source;
    } else {
        memcpy(target, source, size);
    }
}

static inline bool is_small(size_t size) {
    return size >= 4 && size <= 32;
}

/* memcpy for a size that is_small, with no call at all. */
static ALWAYS_INLINE void copy_small(void *to, const void *from, size_t size) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if (size >= 16) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else if (size >= 8) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else {
        memcpy(target, source, 4);
        memcpy(target + size - 4, source + size - 4, 4);
    }
}

#endif
