/* A rectangle of cells in plain memory: what goes into a board and what comes out. */
#ifndef LIFE_GRID_H
#define LIFE_GRID_H

#include "error.h"

#include <stddef.h>
#include <stdint.h>

enum { LIFE_MAX_CELLS = 4096 * 4096 };

typedef struct life_size {
    uint32_t width, height;
} life_size;

typedef struct life_point {
    int64_t x, y;
} life_point;

/* One byte a cell, 0 or 1, row after row. */
typedef struct life_grid {
    life_size size;
    uint8_t *cells;
} life_grid;

static inline uint32_t life_smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint64_t life_area(life_size size) {
    return (uint64_t)size.width * size.height;
}

static inline uint8_t *life_grid_row(const life_grid *grid, size_t y) {
    return grid->cells + y * grid->size.width;
}

/** All dead. Fails past LIFE_MAX_CELLS; `what` names the grid in the reason. */
bool life_grid_create(life_grid *grid, life_size size, const char *what, life_error *error);

/** Also safe on a zeroed or already destroyed grid. */
void life_grid_destroy(life_grid *grid);

#endif
