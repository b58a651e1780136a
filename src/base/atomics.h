/* Atomic operations on plain integers and pointers. `peek` and `poke` order nothing; the others
 * acquire and release. */
#ifndef SHOAL_BASE_ATOMICS_H
#define SHOAL_BASE_ATOMICS_H

#include "base/internal.h"

#ifdef SHOAL_MSVC
#include "base/atomics_msvc.h"
#else
#define ATOMIC_PEEK(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define ATOMIC_POKE(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define ATOMIC_LOAD(address) __atomic_load_n(address, __ATOMIC_ACQUIRE)
#define ATOMIC_STORE(address, value) __atomic_store_n(address, value, __ATOMIC_RELEASE)

/* These give the value from before. */
#define ATOMIC_ADD(address, value) __atomic_fetch_add(address, value, __ATOMIC_ACQ_REL)
#define ATOMIC_SUBTRACT(address, value) __atomic_fetch_sub(address, value, __ATOMIC_ACQ_REL)

/* On failure `*expected` becomes the present value. */
#define ATOMIC_REPLACE(address, expected, value) \
    __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)

static inline void spin_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}
#endif

#endif
