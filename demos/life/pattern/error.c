#include "error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void life_error_set(life_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    /* Reasons quote the user's text, which must not break the line or steer the terminal. */
    for (char *at = error->text; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = '?';
}
