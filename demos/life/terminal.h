/* Draws a board on a terminal, with a Braille dot for each cell. */
#ifndef LIFE_TERMINAL_H
#define LIFE_TERMINAL_H

#include "simulation/board.h"

typedef struct life_terminal {
    FILE *stream;
    life_grid shown;  /* the board, as far as changed tiles have told */
    life_size screen; /* in characters, without the status line */
    life_size corner; /* the cells left of and above the screen */
    uint64_t population;
    uint32_t changed_tiles; /* in this frame */
} life_terminal;

/** True if the stream is a terminal that can move its cursor. */
bool life_terminal_available(FILE *stream);

/** Shows the middle of a board that is larger than the screen. */
bool life_terminal_open(life_terminal *terminal, FILE *stream, life_size board, life_error *error);

/** A life_display, whose context is the terminal. */
void life_terminal_draw_tile(const life_tile_change *change, void *context);

/** Writes the status line and sends the frame. */
void life_terminal_present(life_terminal *terminal, uint32_t generation);

/** Leaves the picture on the screen and the cursor below it. */
void life_terminal_close(life_terminal *terminal);

#endif
