/* From a file's bytes to lines and numbers. */
#ifndef LIFE_TEXT_H
#define LIFE_TEXT_H

#include "error.h"

#include <stddef.h>
#include <stdint.h>

/** The largest count, size or coordinate in a file; also Golly's largest grid. */
enum { LIFE_MAX_NUMBER = 2000000000 };

/* A place in decoded text, which has a terminating zero and ends its lines with '\n'. */
typedef struct life_line {
    const char *start;
    size_t number; /* from 1 */
} life_line;

/** Text with no byte order mark, '\n' for every line end and ' ' for every blank. The caller frees
 * it. Null if the bytes are not text. */
char *life_text_decode(const void *bytes, size_t size, life_error *error);

/** Past the last line, `start` points at the terminating zero. */
life_line life_next_line(life_line line);

const char *life_skip_spaces(const char *at);

/** Steps over `word`, in any letter case, and the spaces after it, if it is there. */
bool life_take(const char **at, const char *word);

/** Steps over a number and the spaces after it. False if none is there or it is too large. */
bool life_take_number(const char **at, uint32_t *number);

/** How much of the line from `at` a reason should quote, for "%.*s". */
int life_quote_length(const char *at);

#endif
