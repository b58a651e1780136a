/* The simulation: a Shoal world with an entity for each cell. It has no display.
 * Failures are reported through the world. */
#ifndef LIFE_BOARD_H
#define LIFE_BOARD_H

#include "pattern/pattern.h"

#include <shoal/module.h>
#include <shoal/world.h>

enum { LIFE_MAX_TILE = 4096, LIFE_MAX_TILES = 1024 * 1024 };

typedef struct life_board life_board;

/** How many tiles lie across and down a board, counting those that its edges cut. */
static inline life_size life_count_tiles(life_size board, uint32_t side) {
    return (life_size){(board.width + side - 1) / side, (board.height + side - 1) / side};
}

/* A tile that looks different. A tile too large for one chunk comes in several parts. */
typedef struct life_tile_change {
    uint32_t x, y, width;    /* of the tile, in cells; tiles at the edge are cut to the board */
    uint32_t first, count;   /* the tile's cells that this part covers, counted row by row */
    const uint64_t *picture; /* bit i is cell `first + i`; valid during the call */
} life_tile_change;

typedef struct life_tile_cell {
    uint32_t x, y; /* on the board */
    bool alive;
} life_tile_cell;

static inline life_tile_cell life_tile_change_cell(const life_tile_change *change, uint32_t i) {
    const uint32_t place = change->first + i;
    return (life_tile_cell){change->x + place % change->width, change->y + place / change->width,
                            change->picture[i / 64] >> i % 64 & 1};
}

typedef void life_display(const life_tile_change *change, void *context);

/** Sizes a world's chunks for tiles of `tile` cells a side, unless there would be too many. */
bool life_board_configure(shoal_world_desc *world, life_size size, uint32_t tile,
                          life_error *error);

/** Fills an empty world that was configured for it. The board is freed with `free`. */
life_board *life_board_create(shoal_world *world, const life_state *start, uint32_t tile);

bool life_board_step(life_board *board);

/** Calls `display`, on this thread, once for each tile that the last step changed. Before the first
 * step, those are the tiles that differ from an empty board. */
void life_board_report_changes(life_board *board, life_display *display, void *context);

/** Brings the state that the board was created from up to the present generation. */
void life_board_read(life_board *board, life_state *state);

uint64_t life_board_population(life_board *board);

#endif
