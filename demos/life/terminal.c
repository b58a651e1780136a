#include "terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DOT_COLUMNS = 2, DOT_ROWS = 4 };

bool life_terminal_available(FILE *stream) {
    const char *name = getenv("TERM");
    return isatty(fileno(stream)) && !(name && strcmp(name, "dumb") == 0);
}

static life_size fit_to_window(const life_terminal *terminal) {
    struct winsize window = {0};
    if (ioctl(fileno(terminal->stream), TIOCGWINSZ, &window) != 0 || !window.ws_col ||
        window.ws_row < 2)
        window = (struct winsize){.ws_col = 80, .ws_row = 24};
    const life_size board = terminal->shown.size;
    return (life_size){life_smaller(window.ws_col, (board.width + DOT_COLUMNS - 1) / DOT_COLUMNS),
                       life_smaller(window.ws_row - 1U, (board.height + DOT_ROWS - 1) / DOT_ROWS)};
}

static uint8_t dots_at(const life_terminal *terminal, uint32_t column, uint32_t row) {
    /* Unicode numbers the dots down each column, except for the bottom pair. */
    static const uint8_t dot[DOT_ROWS][DOT_COLUMNS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    const life_grid *grid = &terminal->shown;
    const uint32_t left = terminal->corner.width + column * DOT_COLUMNS;
    const uint32_t top = terminal->corner.height + row * DOT_ROWS;
    uint8_t dots = 0;
    for (uint32_t y = 0; y < DOT_ROWS && top + y < grid->size.height; y++)
        for (uint32_t x = 0; x < DOT_COLUMNS && left + x < grid->size.width; x++)
            if (life_grid_row(grid, top + y)[left + x]) dots |= dot[y][x];
    return dots;
}

static void draw_character(const life_terminal *terminal, uint32_t column, uint32_t row) {
    const unsigned dots = dots_at(terminal, column, row);
    fprintf(terminal->stream, "\033[%u;%uH", row + 1, column + 1);
    if (dots) /* U+2800 + dots, in UTF-8 */
        fprintf(terminal->stream, "\xE2%c%c", 0xA0 | dots >> 6, 0x80 | (dots & 0x3F));
    else
        fputc(' ', terminal->stream);
}

/* Starts afresh if the window has another size than at the last frame. */
static void follow_window(life_terminal *terminal) {
    const life_size screen = fit_to_window(terminal);
    if (screen.width == terminal->screen.width && screen.height == terminal->screen.height) return;
    const life_size board = terminal->shown.size;
    terminal->screen = screen;
    terminal->corner =
        (life_size){(board.width - life_smaller(board.width, screen.width * DOT_COLUMNS)) / 2,
                    (board.height - life_smaller(board.height, screen.height * DOT_ROWS)) / 2};
    fputs("\033[2J", terminal->stream);
    for (uint32_t row = 0; row < screen.height; row++)
        for (uint32_t column = 0; column < screen.width; column++)
            if (dots_at(terminal, column, row)) draw_character(terminal, column, row);
}

bool life_terminal_open(life_terminal *terminal, FILE *stream, life_size board, life_error *error) {
    *terminal = (life_terminal){.stream = stream};
    if (!life_grid_create(&terminal->shown, board, "display", error)) return false;
    follow_window(terminal);
    return true;
}

static void flip_cell(life_terminal *terminal, uint32_t x, uint32_t y) {
    uint8_t *cell = life_grid_row(&terminal->shown, y) + x;
    *cell ^= 1;
    terminal->population = *cell ? terminal->population + 1 : terminal->population - 1;
    if (x < terminal->corner.width || y < terminal->corner.height) return;
    const uint32_t column = (x - terminal->corner.width) / DOT_COLUMNS;
    const uint32_t row = (y - terminal->corner.height) / DOT_ROWS;
    if (column < terminal->screen.width && row < terminal->screen.height)
        draw_character(terminal, column, row);
}

void life_terminal_draw_tile(const life_tile_change *change, void *context) {
    life_terminal *terminal = context;
    terminal->changed_tiles++;
    for (uint32_t i = 0; i < change->count; i++) {
        const life_tile_cell cell = life_tile_change_cell(change, i);
        if (life_grid_row(&terminal->shown, cell.y)[cell.x] != cell.alive)
            flip_cell(terminal, cell.x, cell.y);
    }
}

void life_terminal_present(life_terminal *terminal, uint32_t generation) {
    follow_window(terminal);
    /* Wrapping is off for this line: in a narrow window it would scroll the picture. */
    fprintf(terminal->stream,
            "\033[%u;1H\033[?7lgeneration %u, population %llu, changed tiles %u (Ctrl-C stops)"
            "\033[K\033[?7h",
            terminal->screen.height + 1, generation, (unsigned long long)terminal->population,
            terminal->changed_tiles);
    fflush(terminal->stream);
    terminal->changed_tiles = 0;
}

void life_terminal_close(life_terminal *terminal) {
    fprintf(terminal->stream, "\033[%u;1H\033[K", terminal->screen.height + 1);
    fflush(terminal->stream);
    life_grid_destroy(&terminal->shown);
}
