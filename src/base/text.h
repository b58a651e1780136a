/* Text added piece by piece to a fixed buffer, as snprintf would write it. */
#ifndef SHOAL_BASE_TEXT_H
#define SHOAL_BASE_TEXT_H

#include "base/internal.h"

typedef struct text {
    char *buffer;
    size_t capacity;
    size_t length; /* Of all that was added, whether or not it fitted. */
} text;

static inline text text_in(char *buffer, size_t capacity) {
    if (capacity) *buffer = '\0';
    return (text){buffer, capacity, 0};
}

INTERNAL void text_add(text *to, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
