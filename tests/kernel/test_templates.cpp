/* That this compiles shows that a kernel may be a template, or a member of one. */
#include <shoal/kernel.h>

#include <csetjmp>
#include <cstdarg>
#include <cstddef>

extern "C" {
#include <cmocka.h>
}

namespace {

constexpr int ROWS = 37;

template <typename Number> SHOAL_KERNEL void count_up(Number *values, int count) {
    for (int i = 0; i < count; i++) values[i] += static_cast<Number>(i);
}

template <int Factor> struct Scaler {
    SHOAL_KERNEL static void scale(int *values, int count) {
        for (int i = 0; i < count; i++) values[i] *= Factor;
    }
};

void a_kernel_may_be_a_template(void **state) {
    (void)state;
    int values[ROWS] = {};
    count_up(values, ROWS);
    Scaler<3>::scale(values, ROWS);
    for (int i = 0; i < ROWS; i++) assert_int_equal(values[i], 3 * i);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_kernel_may_be_a_template)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
