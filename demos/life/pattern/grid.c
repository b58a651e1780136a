#include "grid.h"

#include <stdlib.h>

bool life_grid_create(life_grid *grid, life_size size, const char *what, life_error *error) {
    *grid = (life_grid){0};
    const uint64_t area = life_area(size);
    if (area > LIFE_MAX_CELLS)
        return LIFE_FAIL(error, "the %s is %ux%u, past the limit of %d cells (4096x4096)", what,
                         size.width, size.height, LIFE_MAX_CELLS);
    grid->cells = calloc(area ? (size_t)area : 1, 1);
    if (!grid->cells) return LIFE_FAIL(error, "out of memory for the %s", what);
    grid->size = size;
    return true;
}

void life_grid_destroy(life_grid *grid) {
    free(grid->cells);
    *grid = (life_grid){0};
}
