/* SHOAL_KERNEL marks a static function whose loops should be vectorised:
 *
 *     SHOAL_KERNEL static void move(const shoal_batch *batch, void *context) { ... }
 *
 * On x86-64 with glibc the function is built twice, for the build's own target and for AVX2, and
 * the loader picks the one that the CPU can run. Both give the same results, bit for bit. Small
 * helpers are inlined into each; a helper that is not inlined is built once, as ordinary code.
 *
 * Linking the CMake target shoal::shoal brings the flags that go with the macro. By hand they are
 *
 *     GCC:    -ffp-contract=off
 *     Clang:  -ffp-contract=off -funique-internal-linkage-names -DSHOAL_KERNEL_UNIQUE_NAMES
 *
 * Define SHOAL_KERNEL_NO_CLONES to build each kernel only once. The CMake target does so where
 * clones would break the build. By hand it is needed with zig cc, with -flto before Clang 19, and
 * with GCC's -fprofile-generate or -fsplit-stack. Clang cannot clone a template, so in C++ it makes
 * clones only if you define SHOAL_KERNEL_NO_TEMPLATES, to say that no kernel is or is in one.
 *
 * A loop that calls sqrtf is vectorised only if you add -fno-math-errno. With other compilers the
 * macro is empty. */
#ifndef SHOAL_KERNEL_H
#define SHOAL_KERNEL_H

#include <stdint.h> /* defines __GLIBC__ where that is the C library */

/* As -ffp-contract=off, for which MSVC has no flag. It holds to the end of the including file. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#if defined(SHOAL_KERNEL_NO_CLONES) || \
    (defined(__clang__) && defined(__cplusplus) && !defined(SHOAL_KERNEL_NO_TEMPLATES))
#define SHOAL_KERNEL_NO_CLONES_
#endif

/* A clone is chosen before ThreadSanitizer has started, and in a static program before the stack
 * protector's guard can be read. If the chooser used either, the program would crash. */
#if defined(__SANITIZE_THREAD__) || (defined(__SSP_ALL__) && !defined(__clang__))
#define SHOAL_KERNEL_NO_CLONES_
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define SHOAL_KERNEL_NO_CLONES_
#endif
#endif

/* Clang 14 gives a static function's chooser a global name, so it needs names unique by file. */
#if !defined(__x86_64__) || !defined(__GLIBC__) || !defined(__GNUC__) || defined(__AVX2__) || \
    (defined(__clang__) && !defined(SHOAL_KERNEL_UNIQUE_NAMES))
#define SHOAL_KERNEL_NO_CLONES_
#endif

/* No AVX-512 clone: that set brings fused multiply-add, which GCC 12 uses for a product of complex
 * numbers even with contraction off, so results would depend on the CPU. AVX2 alone has none. */
#ifdef SHOAL_KERNEL_NO_CLONES_
#define SHOAL_KERNEL_CLONES_
#else
#define SHOAL_KERNEL_CLONES_ __attribute__((target_clones("default", "avx2")))
#endif

/* At -O2 GCC, unlike Clang, leaves alone any loop that needs a remainder or a check for overlap.
 * An unoptimised build stays so, for the debugger. Naming a level would undo -Ofast in the kernel
 * alone, and GCC does not inline between functions whose rules of arithmetic differ. */
#if !defined(__GNUC__) || defined(__clang__) || !defined(__OPTIMIZE__)
#define SHOAL_KERNEL_OPTIONS_
#elif defined(__FAST_MATH__)
#define SHOAL_KERNEL_OPTIONS_ __attribute__((optimize("tree-vectorize", "vect-cost-model=dynamic")))
#else
#define SHOAL_KERNEL_OPTIONS_ __attribute__((optimize("O3", "fp-contract=off")))
#endif

/** Put it before `static` on a function whose loops should be vectorised. */
#define SHOAL_KERNEL SHOAL_KERNEL_CLONES_ SHOAL_KERNEL_OPTIONS_

#endif
