#include "expect.h"

void expect_cells(const life_grid *grid, const char *rows) {
    char drawn[1024] = "";
    char *next = drawn;
    assert_true(life_area(grid->size) + grid->size.height < sizeof drawn);
    for (uint32_t y = 0; y < grid->size.height; y++) {
        for (uint32_t x = 0; x < grid->size.width; x++) *next++ = ".O"[life_grid_row(grid, y)[x]];
        *next++ = '/';
    }
    assert_string_equal(drawn, rows);
}

life_pattern pattern_from(const char *text) {
    life_pattern pattern;
    life_error error;
    if (!life_pattern_read(&pattern, text, strlen(text), &error))
        fail_msg("%s, in:\n%s", error.text, text);
    return pattern;
}

life_state state_from(const char *text, life_bounds wanted) {
    life_pattern pattern = pattern_from(text);
    life_state state;
    life_error error;
    if (!life_pattern_place(&pattern, wanted, &state, &error)) fail_msg("%s", error.text);
    life_pattern_destroy(&pattern);
    return state;
}

life_state random_state(life_bounds bounds, life_rule rule, uint32_t seed) {
    life_state state = {.rule = rule, .wrap = bounds.wrap};
    life_error error;
    assert_true(life_grid_create(&state.grid, bounds.size, "board", &error));
    for (size_t i = 0; i < life_area(bounds.size); i++) {
        seed = seed * 1664525U + 1013904223U;
        state.grid.cells[i] = seed >> 29 < 3;
    }
    return state;
}
