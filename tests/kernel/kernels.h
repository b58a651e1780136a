/* Kernels on plain arrays, reached through pointers as a system's kernel is. */
#ifndef TESTS_KERNEL_KERNELS_H
#define TESTS_KERNEL_KERNELS_H

#include <stdint.h>

typedef struct {
    float value[2];
} Pair;

typedef void Kernel(Pair *out, const Pair *in, float factor, uint32_t count);

/* out += in * factor, from a static function named `step`. */
extern Kernel *const step_forward;
/* out -= in * factor, from another file's static function named `step`. */
extern Kernel *const step_back;
/* out *= in, as complex numbers. */
extern Kernel *const complex_product;

#endif
