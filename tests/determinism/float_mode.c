/* The floating-point mode of the host's thread, on which no difference between workers may rest. */
#include "scene.h"

#include <fenv.h>
#include <float.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/* WebAssembly has one mode only, and standard C cannot flush small numbers to zero. */
void float_mode_change(__attribute__((unused)) uint64_t seed) {
#ifdef FE_UPWARD
    if (seed % 8 == 4) assert_int_equal(fesetround(FE_UPWARD), 0);
#endif
#ifdef __SSE__
    if (seed % 8 == 0) _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
}

void float_mode_reset(void) {
    assert_int_equal(fesetenv(FE_DFL_ENV), 0);
}

/* The quotient is both inexact and subnormal. */
uint64_t float_digest(uint64_t digest) {
    const float quotient = FLT_MIN / (float)(3 + digest % 1000);
    uint32_t bits;
    memcpy(&bits, &quotient, sizeof bits);
    return mix(digest, bits);
}
