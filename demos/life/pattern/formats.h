/* What the reader shares with the parser of each format. */
#ifndef LIFE_FORMATS_H
#define LIFE_FORMATS_H

#include "pattern.h"
#include "text.h"

/* The cells are parsed twice: to measure them and, once the size is known to be within the limit,
 * to draw them. So no number in a file decides an allocation unchecked. */
typedef struct life_canvas {
    life_point least, beyond; /* around the live cells so far; `beyond` is zero while none is */
    life_grid *grid;          /* null while measuring */
} life_canvas;

void life_canvas_add_run(life_canvas *canvas, life_point start, int64_t length);

/** A "#CXRLE" line gives a position and a generation. */
bool life_rle_is_extension(const char *at);
void life_rle_read_extension(const char *at, life_pattern *pattern);

/** Takes the rule from a comment that gives it. */
bool life_rle_read_comment(const char *at, life_pattern *pattern, life_error *error);

bool life_rle_is_header(const char *at);
bool life_rle_read_header(life_line line, life_pattern *pattern, life_error *error);
bool life_rle_read_cells(life_line first, life_size declared, life_canvas *canvas,
                         life_error *error);

bool life_plaintext_read_cells(life_line first, life_canvas *canvas, life_error *error);

#endif
