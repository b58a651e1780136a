/* What the outside sees of a board: changed tiles, all cells, and their number. */
#include "world.h"

enum { PICTURE, TILE, ALIVE };

void life_view_prepare(life_board *board) {
    shoal_query_desc desc = {.terms = {[PICTURE] = shoal_reads(board->picture),
                                       [TILE] = shoal_reads(board->tile),
                                       [ALIVE] = shoal_reads(board->alive)}};
    board->cells = shoal_query_create(board->world, &desc);
    desc.terms[PICTURE] = shoal_changed(desc.terms[PICTURE]);
    board->changed_pictures = shoal_query_create(board->world, &desc);
}

static life_tile_change describe(const shoal_batch *batch, const Picture *picture) {
    const Tile *tile = SHOAL_READ_SHARED(batch, Tile, TILE);
    return (life_tile_change){.x = tile->x,
                              .y = tile->y,
                              .width = tile->width,
                              .first = picture->first,
                              .count = batch->count,
                              .picture = picture->bits};
}

void life_board_report_changes(life_board *board, life_display *display, void *context) {
    shoal_batch *batch = shoal_query_begin(board->world, board->changed_pictures);
    while (shoal_batch_next(batch)) {
        const Picture *picture = life_read_picture(batch, PICTURE, board);
        if (!picture->changed) continue;
        const life_tile_change change = describe(batch, picture);
        display(&change, context);
    }
}

void life_board_read(life_board *board, life_state *state) {
    shoal_batch *batch = shoal_query_begin(board->world, board->cells);
    while (shoal_batch_next(batch)) {
        const life_tile_change part = describe(batch, life_read_picture(batch, PICTURE, board));
        const Alive *alive = SHOAL_READ(batch, Alive, ALIVE);
        for (uint32_t i = 0; i < batch->count; i++) {
            const life_tile_cell cell = life_tile_change_cell(&part, i);
            life_grid_row(&state->grid, cell.y)[cell.x] = alive[i].value;
        }
    }
    state->odd_generation = board->odd_generation;
}

uint64_t life_board_population(life_board *board) {
    uint64_t population = 0;
    shoal_batch *batch = shoal_query_begin(board->world, board->cells);
    while (shoal_batch_next(batch)) {
        const Alive *alive = SHOAL_READ(batch, Alive, ALIVE);
        for (uint32_t i = 0; i < batch->count; i++) population += alive[i].value;
    }
    return population;
}
