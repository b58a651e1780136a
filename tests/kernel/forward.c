#include "kernels.h"

#include <shoal/kernel.h>

static float advance(float value, float rate, float factor) {
    return value + rate * factor;
}

SHOAL_KERNEL static void step(Pair *out, const Pair *in, float factor, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++)
            out[i].value[axis] = advance(out[i].value[axis], in[i].value[axis], factor);
    }
}

Kernel *const step_forward = step;
