/* Assertions on patterns and on reasons. */
#ifndef TESTS_LIFE_EXPECT_H
#define TESTS_LIFE_EXPECT_H

#include "pattern/pattern.h"
#include "support/process.h"

/** `rows` is '.' and 'O', with a '/' after each row. */
void expect_cells(const life_grid *grid, const char *rows);

life_pattern pattern_from(const char *text);
life_state state_from(const char *text, life_bounds wanted);

/** Three cells in eight are alive, and the same seed gives the same ones. */
life_state random_state(life_bounds bounds, life_rule rule, uint32_t seed);

#endif
