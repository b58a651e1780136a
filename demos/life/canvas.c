#include "canvas.h"

#include <stdlib.h>

enum { FULL = 255, STRONGEST_TRACE = 250, DEATHS_TO_SATURATE = 28 };

static size_t tile_index(const life_canvas *canvas, uint32_t x, uint32_t y) {
    return (size_t)(y / canvas->tile) * canvas->tiles_across + x / canvas->tile;
}

static void list_tile(life_canvas *canvas, uint32_t x, uint32_t y) {
    bool *listed = &canvas->listed[tile_index(canvas, x, y)];
    if (*listed) return;
    *listed = true;
    const uint32_t side = canvas->tile, left = x - x % side, top = y - y % side;
    canvas->changes[canvas->change_count++] =
        (demo_rectangle){left, top, life_smaller(side, canvas->size.width - left),
                         life_smaller(side, canvas->size.height - top)};
}

static void paint_cell(life_canvas *canvas, life_tile_cell cell) {
    const size_t place = (size_t)cell.y * canvas->size.width + cell.x;
    if (cell.alive == (canvas->cells[place] == FULL)) return;
    uint8_t *trace = &canvas->traces[place];
    if (!cell.alive) *trace += (uint8_t)((STRONGEST_TRACE - *trace) / DEATHS_TO_SATURATE);
    canvas->cells[place] = cell.alive ? FULL : *trace;
    canvas->population = cell.alive ? canvas->population + 1 : canvas->population - 1;
    list_tile(canvas, cell.x, cell.y);
}

bool life_canvas_create(life_canvas *canvas, const life_grid *start, uint32_t tile) {
    const life_size size = start->size;
    const life_size tiles = life_count_tiles(size, tile);
    *canvas = (life_canvas){.size = size,
                            .tile = tile,
                            .tiles_across = tiles.width,
                            .cells = calloc(size.width, size.height),
                            .traces = calloc(size.width, size.height),
                            .listed = calloc(life_area(tiles), sizeof(bool)),
                            .changes = calloc(life_area(tiles), sizeof(demo_rectangle))};
    if (!canvas->cells || !canvas->traces || !canvas->listed || !canvas->changes) return false;
    for (uint32_t y = 0; y < size.height; y++)
        for (uint32_t x = 0; x < size.width; x++)
            paint_cell(canvas, (life_tile_cell){x, y, life_grid_row(start, y)[x]});
    return true;
}

void life_canvas_destroy(life_canvas *canvas) {
    free(canvas->cells);
    free(canvas->traces);
    free(canvas->listed);
    free(canvas->changes);
    *canvas = (life_canvas){0};
}

void life_canvas_paint(const life_tile_change *change, void *context) {
    for (uint32_t i = 0; i < change->count; i++)
        paint_cell(context, life_tile_change_cell(change, i));
}

demo_canvas life_canvas_take(life_canvas *canvas) {
    const demo_canvas taken = {canvas->size.width, canvas->size.height, canvas->cells,
                               canvas->changes, canvas->change_count};
    for (uint32_t i = 0; i < taken.change_count; i++)
        canvas->listed[tile_index(canvas, taken.changes[i].x, taken.changes[i].y)] = false;
    canvas->change_count = 0;
    return taken;
}
