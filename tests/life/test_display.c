/* What a display is told, and what the terminal makes of it. */
#include "expect.h"

#include "terminal.h"

typedef struct display {
    life_grid shown;
    uint32_t reports;
    uint64_t last_picture;
} display;

static void paint(const life_tile_change *change, void *context) {
    display *self = context;
    bool differs = false;
    for (uint32_t i = 0; i < change->count; i++) {
        const life_tile_cell cell = life_tile_change_cell(change, i);
        uint8_t *shown = life_grid_row(&self->shown, cell.y) + cell.x;
        differs |= *shown != cell.alive;
        *shown = cell.alive;
    }
    assert_true(differs);
    self->reports++;
    self->last_picture = change->picture[0];
}

/* Each report must change the picture, and the reports together must give the whole board.
 * Returns the last generation's reports. */
static display watch(life_state state, uint32_t tile, int generations) {
    life_error error;
    display self = {0};
    life_board *board = life_board_create(&state, (life_board_desc){tile, 2}, &error);
    if (!board) fail_msg("%s", error.text);
    assert_true(life_grid_create(&self.shown, state.grid.size, "display", &error));
    for (int generation = 0; generation <= generations; generation++) {
        if (generation) assert_true(life_board_step(board, &error));
        self.reports = 0;
        assert_true(life_board_report_changes(board, paint, &self, &error));
        assert_true(life_board_read(board, &state, &error));
        assert_memory_equal(self.shown.cells, state.grid.cells, life_area(state.grid.size));
    }
    life_board_destroy(board);
    life_grid_destroy(&self.shown);
    life_grid_destroy(&state.grid);
    return self;
}

static void changed_tiles_alone_keep_a_display_right(void **unused) {
    (void)unused;
    /* A tile of 70 is larger than the largest chunk. */
    static const uint32_t tiles[] = {1, 2, 9, 16, 70};
    for (uint32_t i = 0; i < LENGTH(tiles); i++) {
        const life_state soup = random_state((life_bounds){{75, 71}, i % 2}, LIFE_CONWAY, i);
        assert_true(watch(soup, tiles[i], LIGHT_TESTS ? 8 : 120).reports > 0);
    }
}

static void a_still_life_is_reported_once(void **unused) {
    (void)unused;
    const life_bounds bounds = {{8, 8}};
    assert_int_equal(watch(state_from("OO\nOO", bounds), 2, 0).reports, 4);
    assert_int_equal(watch(state_from("OO\nOO", bounds), 2, 1).reports, 0);
}

static void the_picture_of_a_tile_of_two_is_a_bit_a_cell(void **unused) {
    (void)unused;
    assert_int_equal(watch(state_from("O.\nOO", (life_bounds){{2, 2}}), 2, 0).last_picture, 0xD);
    assert_int_equal(watch(state_from("O.\nOO", (life_bounds){{2, 2}}), 2, 1).last_picture, 0xF);
}

static void the_terminal_redraws_only_the_characters_that_differ(void **unused) {
    (void)unused;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    life_terminal terminal;
    life_error error;
    assert_true(life_terminal_open(&terminal, stream, (life_size){8, 8}, &error));
    const life_tile_change change = {
        .x = 4, .y = 6, .width = 2, .count = 4, .picture = &(uint64_t){9}};
    life_terminal_draw_tile(&change, &terminal);
    life_terminal_present(&terminal, 0);
    assert_non_null(strstr(text, "\033[2;3H\xE2\xA2\x84")); /* dots 3 and 8 */
    assert_non_null(strstr(text, "generation 0, population 2, changed tiles 1"));
    const size_t first_frame = size;
    life_terminal_draw_tile(&change, &terminal);
    life_terminal_present(&terminal, 1);
    assert_null(strchr(text + first_frame, '\xE2'));
    life_terminal_close(&terminal);
    fclose(stream);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changed_tiles_alone_keep_a_display_right),
        cmocka_unit_test(a_still_life_is_reported_once),
        cmocka_unit_test(the_picture_of_a_tile_of_two_is_a_bit_a_cell),
        cmocka_unit_test(the_terminal_redraws_only_the_characters_that_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
