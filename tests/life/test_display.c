/* What a display is told, and what the canvas makes of it. */
#include "expect.h"

#include "canvas.h"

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

static void fail_test(const shoal_error *error, void *context) {
    (void)context;
    fail_msg("%s", error->message);
}

static shoal_world *world_for(const life_state *state, uint32_t tile) {
    life_error error;
    shoal_world_desc desc = {.workers = 2, .on_error = fail_test};
    assert_true(life_board_configure(&desc, state->grid.size, tile, &error));
    return shoal_world_create(&desc);
}

/* Each report must change the picture, and the reports together must give the whole board.
 * Returns the last generation's reports. */
static display watch(life_state state, uint32_t tile, int generations) {
    life_error error;
    display self = {0};
    shoal_world *world = world_for(&state, tile);
    life_board *board = life_board_create(world, &state, tile);
    assert_true(life_grid_create(&self.shown, state.grid.size, "display", &error));
    for (int generation = 0; generation <= generations; generation++) {
        if (generation) assert_true(life_board_step(board));
        self.reports = 0;
        life_board_report_changes(board, paint, &self);
        life_board_read(board, &state);
        assert_memory_equal(self.shown.cells, state.grid.cells, life_area(state.grid.size));
    }
    free(board);
    shoal_world_destroy(world);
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

static void the_canvas_lists_each_changed_tile_once(void **unused) {
    (void)unused;
    /* The blinker lies in the last tile, which is cut to the board; the block never changes. */
    life_state state = state_from("OO.....\nOO.....\n.......\n.......\n.......\n....OOO\n.......\n",
                                  (life_bounds){{7, 7}});
    shoal_world *world = world_for(&state, 4);
    life_board *board = life_board_create(world, &state, 4);
    life_canvas canvas;
    assert_true(life_canvas_create(&canvas, &state.grid, 4));
    assert_int_equal(life_canvas_take(&canvas).change_count, 2);
    for (int generation = 0; generation < 3; generation++) {
        assert_true(life_board_step(board));
        life_board_report_changes(board, life_canvas_paint, &canvas);
    }
    const demo_canvas shown = life_canvas_take(&canvas);
    assert_int_equal(shown.change_count, 1);
    assert_memory_equal(shown.changes, &((demo_rectangle){4, 4, 3, 3}), sizeof(demo_rectangle));
    assert_int_equal(shown.cells[4 * 7 + 5], 255);
    assert_in_range(shown.cells[5 * 7 + 4], 1, 254);
    assert_int_equal(shown.cells[4 * 7 + 4], 0);
    assert_int_equal(canvas.population, 7);
    assert_int_equal(life_canvas_take(&canvas).change_count, 0);
    life_canvas_destroy(&canvas);
    free(board);
    shoal_world_destroy(world);
    life_grid_destroy(&state.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changed_tiles_alone_keep_a_display_right),
        cmocka_unit_test(a_still_life_is_reported_once),
        cmocka_unit_test(the_picture_of_a_tile_of_two_is_a_bit_a_cell),
        cmocka_unit_test(the_canvas_lists_each_changed_tile_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
