/* The board as the window shows it, kept up to date from changed tiles alone. A dead cell keeps a
 * trace, which grows with each death there. */
#ifndef LIFE_CANVAS_H
#define LIFE_CANVAS_H

#include "common/picture.h"
#include "simulation/board.h"

typedef struct life_canvas {
    life_size size;
    uint32_t tile, tiles_across;
    uint8_t *cells, *traces;
    bool *listed; /* for each tile: it is among the changes */
    demo_rectangle *changes;
    uint32_t change_count, population;
} life_canvas;

/** False if out of memory; it is to be destroyed either way. */
bool life_canvas_create(life_canvas *canvas, const life_grid *start, uint32_t tile);
void life_canvas_destroy(life_canvas *canvas);

/** A life_display, whose context is the canvas. */
void life_canvas_paint(const life_tile_change *change, void *context);

/** Lists the tiles painted since the last call. Valid until the next painting. */
demo_canvas life_canvas_take(life_canvas *canvas);

#endif
