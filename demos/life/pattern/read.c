/* Finds a file's format, and turns what its parser reports into a pattern. */
#include "formats.h"

#include <stdlib.h>
#include <string.h>

typedef struct preamble {
    life_line cells; /* the first line after the comments and the header */
    bool has_header;
    const char *foreign_format; /* named by the file's own signature */
} preamble;

void life_canvas_add_run(life_canvas *canvas, life_point start, int64_t length) {
    if (canvas->grid) {
        uint8_t *row = life_grid_row(canvas->grid, (size_t)(start.y - canvas->least.y));
        memset(row + (start.x - canvas->least.x), 1, (size_t)length);
        return;
    }
    if (!canvas->beyond.y) canvas->least = start;
    if (start.x < canvas->least.x) canvas->least.x = start.x;
    if (start.x + length > canvas->beyond.x) canvas->beyond.x = start.x + length;
    canvas->beyond.y = start.y + 1;
}

static const char *name_foreign_format(const char *at) {
    if (life_take(&at, "[M2]")) return "macrocell";
    if (life_take(&at, "#MCell")) return "MCell";
    if (life_take(&at, "#Life 1.0")) return "Life 1.05 or 1.06";
    if (life_take(&at, "<!DOCTYPE") || life_take(&at, "<html")) return "HTML";
    return life_take(&at, "{\\rtf") ? "RTF" : NULL;
}

/* Golly heeds "#CXRLE" lines only in one block at the top. Anywhere else they are comments. */
static void read_extensions(life_line line, life_pattern *pattern) {
    line.start += strspn(line.start, " \n");
    for (; life_rle_is_extension(line.start); line = life_next_line(line))
        life_rle_read_extension(line.start, pattern);
}

static bool read_preamble(preamble *found, life_pattern *pattern, life_error *error) {
    read_extensions(found->cells, pattern);
    for (life_line *line = &found->cells; *line->start; *line = life_next_line(*line)) {
        const char *at = life_skip_spaces(line->start);
        if (!found->foreign_format) found->foreign_format = name_foreign_format(at);
        if (life_rle_is_header(at)) {
            if (!life_rle_read_header(*line, pattern, error)) return false;
            found->has_header = true;
            pattern->header_knows_grid = life_is_bounded(pattern->bounds);
        } else if (*at == '#') {
            if (!life_rle_read_comment(at, pattern, error)) return false;
        } else if (*at && *at != '\n' && (*at != '!' || found->has_header)) {
            break;
        }
    }
    if (found->has_header) return true;
    if (found->foreign_format)
        return LIFE_FAIL(error, "the %s format is not supported; save the pattern as RLE or .cells",
                         found->foreign_format);
    return *found->cells.start || LIFE_FAIL(error, "there is no pattern in the file");
}

/* RLE is often pasted without its header. A row of nothing but 'o' is plaintext, and one of nothing
 * but digits is no pattern. */
static bool is_bare_rle(const char *line) {
    const size_t length = strcspn(line, "\n");
    const bool has_counted_run =
        strcspn(line, "0123456789") < length && strcspn(line, "o") < length;
    return strspn(line, "0123456789bo$! ") >= length &&
           (has_counted_run || strcspn(line, "b$!") < length);
}

static bool read_cells(const preamble *found, life_size declared, life_canvas *canvas,
                       life_error *error) {
    if (found->has_header || is_bare_rle(found->cells.start))
        return life_rle_read_cells(found->cells, declared, canvas, error);
    return life_plaintext_read_cells(found->cells, canvas, error);
}

static bool read_text(life_pattern *pattern, const char *text, life_error *error) {
    preamble found = {.cells = {text, 1}};
    life_canvas canvas = {0};
    if (!read_preamble(&found, pattern, error)) return false;
    if (!read_cells(&found, pattern->declared, &canvas, error)) return false;
    const life_size size = {(uint32_t)(canvas.beyond.x - canvas.least.x),
                            (uint32_t)(canvas.beyond.y - canvas.least.y)};
    if (!life_grid_create(&pattern->live, size, "pattern", error)) return false;
    pattern->offset = canvas.least;
    canvas.grid = &pattern->live;
    return read_cells(&found, pattern->declared, &canvas, error);
}

bool life_pattern_read(life_pattern *pattern, const void *bytes, size_t size, life_error *error) {
    *pattern = (life_pattern){.rule = LIFE_CONWAY};
    char *text = life_text_decode(bytes, size, error);
    const bool read = text && read_text(pattern, text, error);
    free(text);
    if (!read) life_pattern_destroy(pattern);
    return read;
}

void life_pattern_destroy(life_pattern *pattern) {
    life_grid_destroy(&pattern->live);
}
