/* Patterns and boards on disk. Every reason names the file. */
#ifndef LIFE_FILES_H
#define LIFE_FILES_H

#include "pattern/pattern.h"

enum { LIFE_MAX_FILE_BYTES = 64 << 20 };

/** Reads a pattern and places it, as life_pattern_place does. */
bool life_file_load(const char *path, life_bounds wanted, life_state *state, life_error *error);

/** A regular file is replaced whole or not at all; a link, pipe or device is written through. */
bool life_file_save(const char *path, const life_state *state, life_error *error);

#endif
