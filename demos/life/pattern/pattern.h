/* Patterns: reading them from memory, putting them on a board, and writing a board out. */
#ifndef LIFE_PATTERN_H
#define LIFE_PATTERN_H

#include "rule.h"

#include <stdio.h>

typedef struct life_pattern {
    life_grid live;     /* the smallest rectangle around the live cells */
    life_point offset;  /* of `live` from the file's first cell */
    life_size declared; /* by an RLE header; need not be true */
    life_rule rule;
    life_bounds bounds;
    bool header_knows_grid; /* `bounds` were given in a header, or before one */
    bool header_is_partial; /* it does not start with "x =", so Golly cannot read the file */
    bool odd_generation;
    bool has_position;
    life_point position; /* of the file's first cell from the centre of its own grid */
} life_pattern;

/* A whole board at one generation. */
typedef struct life_state {
    life_grid grid;
    life_rule rule;
    bool wrap;
    bool odd_generation; /* matters only if the rule alternates */
} life_state;

/** Reads RLE or plaintext, told apart by content. On failure there is nothing to destroy. */
bool life_pattern_read(life_pattern *pattern, const void *bytes, size_t size, life_error *error);

void life_pattern_destroy(life_pattern *pattern);

/** Puts the pattern on a board as Golly does. What is zero in `wanted` comes from the file, or else
 * is the default. The caller destroys `state->grid`. */
bool life_pattern_place(const life_pattern *pattern, life_bounds wanted, life_state *state,
                        life_error *error);

/** Writes RLE that reads back, here or in Golly, as the same board. False if the stream failed. */
bool life_state_write(const life_state *state, FILE *stream);

#endif
