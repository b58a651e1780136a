/* The command line. */
#ifndef LIFE_OPTIONS_H
#define LIFE_OPTIONS_H

#include "simulation/board.h"

typedef struct life_options {
    char *file;
    char *out;          /* null if nothing is to be saved */
    life_bounds bounds; /* zero where the file decides */
    life_board_desc board;
    uint32_t generations;
    bool headless;
} life_options;

/** On failure there is nothing to destroy. --help prints and exits. */
bool life_options_parse(life_options *options, int count, const char **arguments,
                        life_error *error);

void life_options_destroy(life_options *options);

#endif
