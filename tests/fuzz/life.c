#include "pattern/pattern.h"
#include "promise.h"
#include "texts.h"

#include <string.h>

/* Larger boards are read and placed, but a round trip of one would take most of the run. */
enum { MOST_WRITTEN_CELLS = 1 << 17 };

static bool refuse(const life_error *error) {
    require_that(error->text[0] && !strchr(error->text, '\n'), "a refusal is one line",
                 error->text);
    return false;
}

static size_t population(const life_grid *grid) {
    size_t count = 0;
    const size_t area = (size_t)life_area(grid->size);
    for (size_t at = 0; at < area; at++, count++) {
        const uint8_t *live = memchr(grid->cells + at, 1, area - at);
        if (!live) break;
        at = (size_t)(live - grid->cells);
    }
    return count;
}

static bool are_same(const life_state *a, const life_state *b) {
    const life_size size = a->grid.size;
    return size.width == b->grid.size.width && size.height == b->grid.size.height &&
           a->rule.birth == b->rule.birth && a->rule.survival == b->rule.survival &&
           a->wrap == b->wrap &&
           (a->odd_generation == b->odd_generation || !life_rule_alternates(a->rule)) &&
           memcmp(a->grid.cells, b->grid.cells, (size_t)life_area(size)) == 0;
}

static void require_round_trip(const life_state *state) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    require_that(stream && life_state_write(state, stream), "a board is written", "");
    fclose(stream);
    life_pattern pattern;
    life_state again;
    life_error error = {0};
    require_that(life_pattern_read(&pattern, text, size, &error) &&
                     life_pattern_place(&pattern, (life_bounds){0}, &again, &error),
                 "a written board is read", error.text);
    require_that(are_same(state, &again), "a written board reads back the same", text);
    life_grid_destroy(&again.grid);
    life_pattern_destroy(&pattern);
    free(text);
}

static bool try_board(const life_pattern *pattern, life_bounds wanted) {
    life_state state;
    life_error error = {0};
    if (!life_pattern_place(pattern, wanted, &state, &error)) return refuse(&error);
    if (life_area(state.grid.size) <= MOST_WRITTEN_CELLS) {
        require_that(population(&state.grid) == population(&pattern->live),
                     "placing keeps every cell", "");
        require_round_trip(&state);
    }
    life_grid_destroy(&state.grid);
    return true;
}

bool try_life(const uint8_t *input, size_t size) {
    life_pattern pattern;
    life_error error = {0};
    if (!life_pattern_read(&pattern, input, size, &error)) return refuse(&error);
    const bool on_its_own = try_board(&pattern, (life_bounds){0});
    const bool on_a_torus = try_board(&pattern, (life_bounds){{31, 20}, true});
    life_pattern_destroy(&pattern);
    return on_its_own && on_a_torus;
}
