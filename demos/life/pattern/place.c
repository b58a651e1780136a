/* Chooses the board for a pattern, and the pattern's place on it. */
#include "pattern.h"

#include <string.h>

enum { DEFAULT_SIDE = 256, DEFAULT_MARGIN = 64 };

static uint32_t default_side(uint32_t pattern_side) {
    const uint32_t side = pattern_side + 2 * DEFAULT_MARGIN;
    return side > DEFAULT_SIDE ? side : DEFAULT_SIDE;
}

static bool choose_size(const life_pattern *pattern, life_size *size, life_error *error) {
    if (life_area(*size)) return true;
    *size = pattern->bounds.size;
    if (life_area(*size)) return true;
    if (size->width || size->height)
        return LIFE_FAIL(error, "the file's grid is endless in %s; give the board a --size",
                         size->width ? "height" : "width");
    const life_size live = pattern->live.size;
    *size = (life_size){default_side(live.width), default_side(live.height)};
    return life_area(*size) <= LIFE_MAX_CELLS ||
           LIFE_FAIL(error,
                     "the %ux%u pattern and its margin pass the limit of %d cells; give a --size",
                     live.width, live.height, LIFE_MAX_CELLS);
}

static life_point centred(life_size inner, life_size board) {
    return (life_point){(int64_t)(board.width / 2) - inner.width / 2,
                        (int64_t)(board.height / 2) - inner.height / 2};
}

/* Where Golly puts the file's first cell on a grid that the file names. */
static life_point origin_on_own_grid(const life_pattern *pattern, life_size board) {
    const life_size declared = pattern->declared;
    if (pattern->has_position || !pattern->header_knows_grid)
        return (life_point){board.width / 2 + pattern->position.x,
                            board.height / 2 + pattern->position.y};
    const life_size own = pattern->bounds.size;
    const bool declared_fits = life_area(declared) &&
                               (!own.width || declared.width <= board.width) &&
                               (!own.height || declared.height <= board.height);
    if (declared_fits) return centred(declared, board);
    /* The top left corner, but an endless side has none. */
    const life_point middle = centred(pattern->live.size, board);
    return (life_point){own.width ? 0 : middle.x - pattern->offset.x,
                        own.height ? 0 : middle.y - pattern->offset.y};
}

/* Where Golly puts the live cells, unless the file's figures would push some off the board. */
static life_point choose_corner(const life_pattern *pattern, life_size board) {
    const life_size live = pattern->live.size;
    life_point corner = centred(pattern->declared, board);
    if (life_is_bounded(pattern->bounds) && (pattern->has_position || !pattern->header_is_partial))
        corner = origin_on_own_grid(pattern, board);
    else if (!life_area(pattern->declared))
        return centred(live, board);
    corner.x += pattern->offset.x;
    corner.y += pattern->offset.y;
    const bool fits = corner.x >= 0 && corner.x + live.width <= board.width && corner.y >= 0 &&
                      corner.y + live.height <= board.height;
    return fits ? corner : centred(live, board);
}

bool life_pattern_place(const life_pattern *pattern, life_bounds wanted, life_state *state,
                        life_error *error) {
    *state = (life_state){.rule = pattern->rule,
                          .wrap = wanted.wrap || pattern->bounds.wrap,
                          .odd_generation = pattern->odd_generation};
    const life_size live = pattern->live.size;
    life_size board = wanted.size;
    if (!choose_size(pattern, &board, error)) return false;
    if (live.width > board.width || live.height > board.height)
        return LIFE_FAIL(error, "the %ux%u pattern does not fit the %ux%u board; raise --size",
                         live.width, live.height, board.width, board.height);
    if (!life_grid_create(&state->grid, board, "board", error)) return false;
    const life_point corner = choose_corner(pattern, board);
    for (uint32_t y = 0; y < live.height; y++)
        memcpy(life_grid_row(&state->grid, (size_t)corner.y + y) + corner.x,
               life_grid_row(&pattern->live, y), live.width);
    return true;
}
