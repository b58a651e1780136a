/* Writes a board as RLE. */
#include "pattern.h"

enum { LINE_LENGTH = 70 };

/* A failed write stays in the stream's error flag, which is read once at the end. */
typedef struct encoder {
    FILE *stream;
    int column;
} encoder;

static void put_run(encoder *output, uint32_t length, char symbol) {
    if (!length) return;
    char run[sizeof "4294967295o"] = {symbol};
    const int size = length == 1 ? 1 : snprintf(run, sizeof run, "%u%c", length, symbol);
    if (output->column + size > LINE_LENGTH) {
        fputc('\n', output->stream);
        output->column = 0;
    }
    fputs(run, output->stream);
    output->column += size;
}

static void put_cells(encoder *output, const life_grid *grid) {
    uint32_t current_row = 0;
    for (uint32_t y = 0; y < grid->size.height; y++) {
        const uint8_t *row = life_grid_row(grid, y);
        uint32_t width = grid->size.width;
        while (width && !row[width - 1]) width--;
        if (!width) continue;
        put_run(output, y - current_row, '$');
        current_row = y;
        for (uint32_t start = 0, end = 0; start < width; start = end) {
            while (end < width && row[end] == row[start]) end++;
            put_run(output, end - start, row[start] ? 'o' : 'b');
        }
    }
    put_run(output, 1, '!');
}

bool life_state_write(const life_state *state, FILE *stream) {
    const life_size size = state->grid.size;
    if (state->odd_generation && life_rule_alternates(state->rule))
        fprintf(stream, "#CXRLE Pos=%d,%d Gen=1\n", -(int)(size.width / 2),
                -(int)(size.height / 2));
    /* The header spans the whole board, so centring it puts every cell back where it was. */
    fprintf(stream, "x = %u, y = %u, rule = %s:%c%u,%u\n", size.width, size.height,
            life_rule_format(state->rule).text, state->wrap ? 'T' : 'P', size.width, size.height);
    put_cells(&(encoder){stream, 0}, &state->grid);
    fputc('\n', stream);
    return fflush(stream) == 0 && !ferror(stream);
}
