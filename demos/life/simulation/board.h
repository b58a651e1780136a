/* The simulation: a Shoal world with an entity for each cell. It has no display. */
#ifndef LIFE_BOARD_H
#define LIFE_BOARD_H

#include "pattern/pattern.h"

enum { LIFE_MAX_TILE = 4096, LIFE_MAX_TILES = 1024 * 1024, LIFE_MAX_WORKERS = 256 };

typedef struct life_board life_board;

typedef struct life_board_desc {
    uint32_t tile;    /* cells along a tile's side, from 1 */
    uint32_t workers; /* zero is one for each core */
} life_board_desc;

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

typedef struct life_summary {
    uint64_t population, entities, chunks, bytes, hash;
    uint32_t workers;
} life_summary;

life_board *life_board_create(const life_state *start, life_board_desc desc, life_error *error);
void life_board_destroy(life_board *board);

bool life_board_step(life_board *board, life_error *error);

/** Calls `display`, on this thread, once for each tile that the last step changed. Before the first
 * step, those are the tiles that differ from an empty board. */
bool life_board_report_changes(life_board *board, life_display *display, void *context,
                               life_error *error);

/** Brings the state that the board was created from up to the present generation. */
bool life_board_read(life_board *board, life_state *state, life_error *error);

bool life_board_summarise(life_board *board, life_summary *summary, life_error *error);

#endif
