#include "kernels.h"

#include <shoal/kernel.h>

SHOAL_KERNEL static void multiply(Pair *out, const Pair *in, float factor, uint32_t count) {
    (void)factor;
    for (uint32_t i = 0; i < count; i++) {
        const Pair a = out[i];
        const Pair b = in[i];
        out[i].value[0] = a.value[0] * b.value[0] - a.value[1] * b.value[1];
        out[i].value[1] = a.value[0] * b.value[1] + a.value[1] * b.value[0];
    }
}

Kernel *const complex_product = multiply;
