#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void text_add(text *to, const char *format, ...) {
    const size_t room = to->length < to->capacity ? to->capacity - to->length : 0;
    va_list arguments;
    va_start(arguments, format);
    const int added = vsnprintf(room ? to->buffer + to->length : NULL, room, format, arguments);
    va_end(arguments);
    if (added > 0) to->length += (size_t)added;
}
