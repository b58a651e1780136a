/* atomics.h for MSVC: on bool, uint32_t, uint64_t, size_t and pointers. */
#ifndef SHOAL_BASE_ATOMICS_MSVC_H
#define SHOAL_BASE_ATOMICS_MSVC_H

#include "base/internal.h"
#include <intrin.h>

/* An x86 load acquires and a store releases, so only the compiler has to be held back. */
#ifdef _M_ARM64
#define ORDER_ACCESSES() __dmb(_ARM64_BARRIER_ISH)
#define SPIN_HINT() __yield()
#else
#define ORDER_ACCESSES() _ReadWriteBarrier()
#define SPIN_HINT() _mm_pause()
#endif

#define DEFINE_LOAD_AND_STORE(name, Value, Given)                                               \
    static inline Value atomic_load_##name(const volatile void *address, bool ordered) {        \
        Value const value = *(Value const volatile *)address;                                   \
        if (ordered) ORDER_ACCESSES();                                                          \
        return value;                                                                           \
    }                                                                                           \
    static inline void atomic_store_##name(volatile void *address, Given value, bool ordered) { \
        if (ordered) ORDER_ACCESSES();                                                          \
        *(Given volatile *)address = value;                                                     \
    }

#define DEFINE_REPLACE(name, Value, Native, exchange)                                           \
    static inline bool atomic_replace_##name(Value *address, Value *expected, Value value) {    \
        const Value wanted = *expected;                                                         \
        *expected = (Value)exchange((volatile Native *)address, (Native)value, (Native)wanted); \
        return *expected == wanted;                                                             \
    }

DEFINE_LOAD_AND_STORE(bool, bool, bool)
DEFINE_LOAD_AND_STORE(u32, uint32_t, uint32_t)
DEFINE_LOAD_AND_STORE(u64, uint64_t, uint64_t)
DEFINE_LOAD_AND_STORE(pointer, void *, const void *)
DEFINE_REPLACE(bool, bool, char, _InterlockedCompareExchange8)
DEFINE_REPLACE(u32, uint32_t, long, _InterlockedCompareExchange)
DEFINE_REPLACE(u64, uint64_t, long long, _InterlockedCompareExchange64)

static inline uint32_t atomic_add_u32(uint32_t *address, uint64_t value) {
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)address, (long)(uint32_t)value);
}

static inline uint64_t atomic_add_u64(uint64_t *address, uint64_t value) {
    return (uint64_t)_InterlockedExchangeAdd64((volatile long long *)address, (long long)value);
}

/* clang-format off */
#define FOR_TYPE_AT(address, operation) _Generic(*(address), bool: operation##_bool, \
    uint32_t: operation##_u32, uint64_t: operation##_u64, default: operation##_pointer)

#define ATOMIC_ADD(address, value) \
    _Generic(*(address), uint32_t: atomic_add_u32, uint64_t: atomic_add_u64)(address, value)

#define ATOMIC_REPLACE(address, expected, value) _Generic(*(address), bool: atomic_replace_bool, \
    uint32_t: atomic_replace_u32, uint64_t: atomic_replace_u64)(address, expected, value)
/* clang-format on */

#define ATOMIC_PEEK(address) FOR_TYPE_AT(address, atomic_load)(address, false)
#define ATOMIC_POKE(address, value) FOR_TYPE_AT(address, atomic_store)(address, value, false)
#define ATOMIC_LOAD(address) FOR_TYPE_AT(address, atomic_load)(address, true)
#define ATOMIC_STORE(address, value) FOR_TYPE_AT(address, atomic_store)(address, value, true)
#define ATOMIC_SUBTRACT(address, value) ATOMIC_ADD(address, 0 - (uint64_t)(value))

static inline void spin_pause(void) {
    SPIN_HINT();
}

#endif
