#include "cmocka.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static jmp_buf escape;
static bool can_escape;

void print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fflush(stderr);
}

void _fail(const char *file, int line) {
    print_error("%s:%d: failed\n", file, line);
    if (can_escape) longjmp(escape, 1);
    exit(EXIT_FAILURE);
}

#define REQUIRE(holds, ...) ((holds) ? (void)0 : (print_error(__VA_ARGS__), _fail(file, line)))

void stand_in_true(bool holds, const char *text, const char *file, int line) {
    REQUIRE(holds, "untrue: %s\n", text);
}

void stand_in_numbers(uint64_t a, uint64_t b, bool equal, const char *file, int line) {
    REQUIRE((a == b) == equal, "%#llx %s %#llx\n", (unsigned long long)a,
            equal ? "!=" : "==", (unsigned long long)b);
}

void stand_in_range(uint64_t value, uint64_t least, uint64_t most, const char *file, int line) {
    REQUIRE(least <= value && value <= most, "%llu is not from %llu to %llu\n",
            (unsigned long long)value, (unsigned long long)least, (unsigned long long)most);
}

void stand_in_floats(float a, float b, float tolerance, const char *file, int line) {
    REQUIRE(a - b <= tolerance && b - a <= tolerance, "%g is not within %g of %g\n", (double)a,
            (double)tolerance, (double)b);
}

void stand_in_texts(const char *a, const char *b, bool equal, const char *file, int line) {
    REQUIRE(!strcmp(a, b) == equal, "\"%s\" %s \"%s\"\n", a, equal ? "!=" : "==", b);
}

void stand_in_bytes(const void *a, const void *b, size_t size, bool equal, const char *file,
                    int line) {
    REQUIRE((!size || !memcmp(a, b, size)) == equal, "the bytes %s\n",
            equal ? "differ" : "are equal");
}

/* Runs the fixture or the test that is given, if either is. */
static bool passes(stand_in_fixture *fixture, void (*test)(void **state), void **state) {
    if (setjmp(escape)) return can_escape = false;
    can_escape = true;
    if (test) test(state);
    const bool passed = !fixture || fixture(state) == 0;
    can_escape = false;
    return passed;
}

static bool test_passes(const struct CMUnitTest *test, void *group_state) {
    void *state = group_state ? group_state : test->initial_state;
    if (!passes(test->setup_func, NULL, &state)) return false;
    const bool passed = passes(NULL, test->test_func, &state);
    return passes(test->teardown_func, NULL, &state) && passed;
}

static bool is_left_out(const char *name) {
    const char *names = getenv("SHOAL_LEFT_OUT");
    char entry[256];
    snprintf(entry, sizeof entry, ",%s,", name);
    return names && strstr(names, entry);
}

int stand_in_run(const struct CMUnitTest *tests, size_t count, stand_in_fixture *set_up,
                 stand_in_fixture *tear_down) {
    void *state = NULL;
    int failures = 0;
    if (!passes(set_up, NULL, &state)) return 1;
    for (const struct CMUnitTest *test = tests; test != tests + count; test++) {
        const bool left_out = is_left_out(test->name);
        print_error("%s %s\n", left_out ? "LEFT OUT" : "run", test->name);
        if (left_out || test_passes(test, state)) continue;
        print_error("FAILED %s\n", test->name);
        failures++;
    }
    return failures + !passes(tear_down, NULL, &state);
}
