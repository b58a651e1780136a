/* That this program links shows that two files can each have a static kernel of one name. That it
 * starts in the tsan preset shows that kernels work under ThreadSanitizer. */
#include "kernels.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { ROWS = 100 };
static const float FACTOR = 1.0f / 60;

typedef Pair Reference(Pair out, Pair in);

/* Going through memory keeps the product from being fused with a later sum. */
static float product(float a, float b) {
    volatile float rounded = a * b;
    return rounded;
}

static Pair forward(Pair out, Pair in) {
    for (int axis = 0; axis < 2; axis++) out.value[axis] += product(in.value[axis], FACTOR);
    return out;
}

static Pair back(Pair out, Pair in) {
    return forward(out, (Pair){{-in.value[0], -in.value[1]}});
}

static Pair times(Pair a, Pair b) {
    return (Pair){{product(a.value[0], b.value[0]) - product(a.value[1], b.value[1]),
                   product(a.value[0], b.value[1]) + product(a.value[1], b.value[0])}};
}

static void fill(Pair *rows, float scale) {
    for (int i = 0; i < ROWS; i++)
        rows[i] = (Pair){{scale / (float)(i + 3), -scale / (float)(2 * i + 7)}};
}

/* Every count, so that the vector loop and each length of remainder run; later rows must stay. */
static void assert_matches(Kernel *kernel, Reference *reference) {
    Pair in[ROWS], actual[ROWS], expected[ROWS];
    fill(in, 71.3f);
    for (uint32_t count = 0; count <= ROWS; count++) {
        fill(actual, 1.7f);
        fill(expected, 1.7f);
        for (uint32_t i = 0; i < count; i++) expected[i] = reference(expected[i], in[i]);
        kernel(actual, in, FACTOR, count);
        assert_memory_equal(actual, expected, sizeof expected);
    }
}

static void fusing_would_change_these_results(void **state) {
    (void)state;
    Pair in[ROWS], out[ROWS];
    fill(in, 71.3f);
    fill(out, 1.7f);
    int different = 0;
    for (int i = 0; i < ROWS; i++)
        different +=
            fmaf(in[i].value[0], FACTOR, out[i].value[0]) != forward(out[i], in[i]).value[0];
    assert_true(different > 0);
}

static void kernels_of_one_name_each_keep_their_own_body(void **state) {
    (void)state;
    assert_matches(step_forward, forward);
    assert_matches(step_back, back);
}

static void a_complex_product_is_not_fused(void **state) {
    (void)state;
    assert_matches(complex_product, times);
}

static void overlapping_arrays_give_the_plain_loops_result(void **state) {
    (void)state;
    Pair actual[ROWS], expected[ROWS];
    fill(actual, 5.9f);
    fill(expected, 5.9f);
    for (int i = 1; i < ROWS; i++) expected[i] = forward(expected[i], expected[i - 1]);
    step_forward(actual + 1, actual, FACTOR, ROWS - 1);
    assert_memory_equal(actual, expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fusing_would_change_these_results),
        cmocka_unit_test(kernels_of_one_name_each_keep_their_own_body),
        cmocka_unit_test(a_complex_product_is_not_fused),
        cmocka_unit_test(overlapping_arrays_give_the_plain_loops_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
