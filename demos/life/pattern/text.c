#include "text.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool starts_with(const char *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Returns the size of the UTF-8, or SIZE_MAX. */
static size_t from_utf16(const char *bytes, size_t size, char *text, size_t capacity) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return SIZE_MAX;
    char *input = (char *)bytes;
    size_t room = capacity;
    const size_t result = iconv(converter, &input, &size, &text, &room);
    iconv_close(converter);
    return result == SIZE_MAX ? SIZE_MAX : capacity - room;
}

/* The first match wins. No replacement is longer than what it replaces. */
static const struct {
    const char *from;
    char to; /* zero drops it */
} replacements[] = {
    {"\r\r\n", '\n'}, {"\r\n", '\n'},    {"\r", '\n'},
    {"\t", ' '},      {"\xC2\xA0", ' '}, {"\xEF\xBB\xBF", 0}, /* byte order mark */
    {"\x1A", 0},                                              /* DOS end of file */
};

static void normalise(char *text, size_t size) {
    char *output = text;
    for (size_t at = 0; at < size;) {
        char character = text[at];
        size_t length = 1;
        const size_t candidates =
            isprint((unsigned char)character) ? 0 : sizeof replacements / sizeof *replacements;
        for (size_t i = 0; i < candidates; i++) {
            if (!starts_with(text + at, size - at, replacements[i].from)) continue;
            character = replacements[i].to;
            length = strlen(replacements[i].from);
            break;
        }
        if (character) *output++ = character;
        at += length;
    }
    *output = 0;
}

static bool decode_into(char *text, const char *bytes, size_t size, life_error *error) {
    if (starts_with(bytes, size, "\x1F\x8B") || starts_with(bytes, size, "PK\x03\x04"))
        return LIFE_FAIL(error, "this is a compressed file; unpack it first");
    if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF"))
        size = from_utf16(bytes, size, text, size * 2);
    else if (size)
        memcpy(text, bytes, size);
    if (size == SIZE_MAX || memchr(text, 0, size))
        return LIFE_FAIL(error, "this is not UTF-8 text, nor UTF-16 with a byte order mark");
    normalise(text, size);
    return true;
}

char *life_text_decode(const void *bytes, size_t size, life_error *error) {
    char *text = calloc(size + 1, 2);
    if (!text) life_error_set(error, "out of memory for the file's text");
    if (text && decode_into(text, bytes, size, error)) return text;
    free(text);
    return NULL;
}

life_line life_next_line(life_line line) {
    const char *end = line.start + strcspn(line.start, "\n");
    return (life_line){*end ? end + 1 : end, line.number + 1};
}

const char *life_skip_spaces(const char *at) {
    return at + strspn(at, " ");
}

bool life_take(const char **at, const char *word) {
    if (strncasecmp(*at, word, strlen(word)) != 0) return false;
    *at = life_skip_spaces(*at + strlen(word));
    return true;
}

bool life_take_number(const char **at, uint32_t *number) {
    if (!isdigit((unsigned char)**at)) return false;
    char *end = NULL;
    const unsigned long long value = strtoull(*at, &end, 10);
    if (value > LIFE_MAX_NUMBER) return false;
    *number = (uint32_t)value;
    *at = life_skip_spaces(end);
    return true;
}

int life_quote_length(const char *at) {
    enum { LONGEST = 60 };
    const size_t length = strcspn(at, "\n");
    return length < LONGEST ? (int)length : LONGEST;
}
