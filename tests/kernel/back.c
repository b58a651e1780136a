#include "kernels.h"

#include <shoal/kernel.h>

SHOAL_KERNEL static void step(Pair *out, const Pair *in, float factor, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        out[i].value[0] -= in[i].value[0] * factor;
        out[i].value[1] -= in[i].value[1] * factor;
    }
}

Kernel *const step_back = step;
