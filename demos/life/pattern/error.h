/* Why something was refused, as one line for the user. */
#ifndef LIFE_ERROR_H
#define LIFE_ERROR_H

#include <stdbool.h>

typedef struct life_error {
    char text[512];
} life_error;

/** Formats the reason, with control characters replaced by '?'. */
__attribute__((format(printf, 2, 3))) void life_error_set(life_error *error, const char *format,
                                                          ...);

/** Sets the reason and gives false, for `return LIFE_FAIL(...)`. */
#define LIFE_FAIL(...) (life_error_set(__VA_ARGS__), false)

#endif
