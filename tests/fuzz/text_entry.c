/* What libFuzzer calls, for the target that the build names in TRY_INPUT. */
#include "texts.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    TRY_INPUT(input, size);
    return 0;
}
