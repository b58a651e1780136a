/* Assertions on patterns and on reasons. */
#ifndef TESTS_LIFE_EXPECT_H
#define TESTS_LIFE_EXPECT_H

#include "pattern/pattern.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/** A formatted string that lives until the eighth call after this one. */
__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

/** The reason must be one line that holds `cause`. */
void expect_reason(const char *reason, const char *cause);

/** `rows` is '.' and 'O', with a '/' after each row. */
void expect_cells(const life_grid *grid, const char *rows);

life_pattern pattern_from(const char *text);
life_state state_from(const char *text, life_bounds wanted);

/** Three cells in eight are alive, and the same seed gives the same ones. */
life_state random_state(life_bounds bounds, life_rule rule, uint32_t seed);

#endif
