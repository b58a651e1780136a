/* The parser of .cells files: a line a row, and a character a cell. */
#include "formats.h"

#include <string.h>

#define ALIVE "Oo*Xx"

static bool read_row(life_line line, int64_t y, life_canvas *canvas, life_error *error) {
    const char *cells = life_skip_spaces(line.start);
    const size_t length = strspn(cells, "." ALIVE);
    const char *rest = life_skip_spaces(cells + length);
    if (*rest && *rest != '\n')
        return LIFE_FAIL(error,
                         "line %zu: '%.*s' is neither an RLE header, a comment (# or !) nor a row "
                         "of '.' and 'O' without spaces",
                         line.number, life_quote_length(cells), cells);
    for (size_t x = 0; x < length; x++)
        if (cells[x] != '.') life_canvas_add_run(canvas, (life_point){(int64_t)x, y}, 1);
    return true;
}

bool life_plaintext_read_cells(life_line first, life_canvas *canvas, life_error *error) {
    const size_t indent = strspn(first.start, " ");
    int64_t y = 0;
    for (life_line line = first; *line.start; line = life_next_line(line)) {
        const char *at = life_skip_spaces(line.start);
        if (*at == '!' || *at == '#') continue;
        if (!read_row(line, y++, canvas, error)) return false;
        /* Uneven spaces might be dead cells or might be nothing. */
        if (*at && *at != '\n' && at != line.start + indent)
            return LIFE_FAIL(error,
                             "line %zu is not indented like line %zu; write dead cells as '.'",
                             line.number, first.number);
    }
    return true;
}
