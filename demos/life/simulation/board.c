/* Sets up a board's world. */
#include "world.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    CELL_BYTES = sizeof(shoal_entity) + sizeof(Neighbours) + sizeof(Alive) + sizeof(Next),
    CHUNK_SLACK = 1024, /* for the chunk components and the alignment of columns */
    SMALLEST_STANDARD_CHUNK = 16 << 10,
    LARGEST_STANDARD_CHUNK = 256 << 10
};

_Static_assert((int)LIFE_MAX_WORKERS <= (int)SHOAL_MAX_WORKERS, "the world must take any count");

static void keep_first_fault(const shoal_error *error, void *context) {
    life_board *board = context;
    if (life_board_is_sound(board)) life_error_set(&board->fault, "%s", error->message);
}

static uint32_t core_count(void) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : life_smaller((uint32_t)cores, LIFE_MAX_WORKERS);
}

static uint32_t chunk_bytes_for(uint32_t tile_cells) {
    uint32_t bytes = SMALLEST_STANDARD_CHUNK;
    while (bytes < LARGEST_STANDARD_CHUNK && tile_cells > (bytes - CHUNK_SLACK) / CELL_BYTES)
        bytes *= 2;
    return bytes;
}

static void register_picture(life_board *board, uint32_t rows) {
    const uint32_t bits_size = (rows + 63) / 64 * (uint32_t)sizeof(uint64_t);
    const shoal_field fields[] = {
        SHOAL_FIELD(Picture, first, SHOAL_U32),
        SHOAL_FIELD(Picture, changed, SHOAL_U32),
        {.name = "bits", .offset = offsetof(Picture, bits), .size = bits_size, .kind = SHOAL_U64},
        {0}};
    board->picture_size = (uint32_t)sizeof(Picture) + bits_size;
    board->picture =
        shoal_component_create(board->world, &(shoal_component_desc){.name = "Picture",
                                                                     .size = board->picture_size,
                                                                     .alignment = _Alignof(Picture),
                                                                     .kind = SHOAL_CHUNK,
                                                                     .fields = fields});
}

static void register_components(life_board *board) {
    static const shoal_field alive[] = {SHOAL_FIELD(Alive, value, SHOAL_U8), {0}};
    static const shoal_field next[] = {SHOAL_FIELD(Next, value, SHOAL_U8), {0}};
    static const shoal_field neighbours[] = {SHOAL_FIELD(Neighbours, cells, SHOAL_ENTITY), {0}};
    static const shoal_field rule[] = {SHOAL_FIELD(Rule, outcomes, SHOAL_U32), {0}};
    static const shoal_field tile[] = {SHOAL_FIELD(Tile, x, SHOAL_U32),
                                       SHOAL_FIELD(Tile, y, SHOAL_U32),
                                       SHOAL_FIELD(Tile, width, SHOAL_U32),
                                       SHOAL_FIELD(Tile, height, SHOAL_U32),
                                       {0}};
    shoal_world *world = board->world;
    board->alive = SHOAL_COMPONENT(world, Alive, .fields = alive);
    board->next = SHOAL_COMPONENT(world, Next, .fields = next);
    board->neighbours = SHOAL_COMPONENT(world, Neighbours, .fields = neighbours);
    board->tile = SHOAL_COMPONENT(world, Tile, .kind = SHOAL_SHARED, .fields = tile);
    board->alarm = SHOAL_COMPONENT(world, Alarm, .kind = SHOAL_CHUNK, .transient = true);
    board->rule = SHOAL_COMPONENT(world, Rule, .kind = SHOAL_RESOURCE, .fields = rule);
}

/* A settled tile stays so only while the rule does, and an alarm reaches only one chunk. */
static bool can_tiles_sleep(const life_board *board) {
    shoal_world_info info;
    return shoal_inspect_world(board->world, &info) == SHOAL_OK &&
           info.chunk_count == info.partition_count && !life_rule_alternates(board->named_rule);
}

static void build(life_board *board, const life_state *start, life_board_desc desc) {
    const life_size size = start->grid.size;
    const uint32_t tile_cells = life_largest_tile(size, desc.tile);
    const uint32_t chunk_bytes = chunk_bytes_for(tile_cells);
    board->world = shoal_world_create(
        &(shoal_world_desc){.workers = desc.workers ? desc.workers : core_count(),
                            .chunk_bytes = chunk_bytes,
                            .on_error = keep_first_fault,
                            .error_context = board});
    if (!board->world) {
        if (life_board_is_sound(board)) life_error_set(&board->fault, "cannot create a world");
        return;
    }
    register_components(board);
    register_picture(board, life_smaller(tile_cells, chunk_bytes / CELL_BYTES));
    life_cells_create(board, start, desc.tile);
    if (!life_board_is_sound(board)) return;
    board->tiles_sleep = can_tiles_sleep(board);
    life_generation_prepare(board);
    life_view_prepare(board);
}

static bool check_tiles(life_size size, uint32_t side, life_error *error) {
    if (side < 1 || side > LIFE_MAX_TILE)
        return LIFE_FAIL(error, "a tile's side must be from 1 to %d", LIFE_MAX_TILE);
    const life_size tiles = {(size.width + side - 1) / side, (size.height + side - 1) / side};
    return life_area(tiles) <= LIFE_MAX_TILES ||
           LIFE_FAIL(error,
                     "a %ux%u board in tiles of %u is past the limit of %d tiles; raise --tile",
                     size.width, size.height, side, LIFE_MAX_TILES);
}

life_board *life_board_create(const life_state *start, life_board_desc desc, life_error *error) {
    if (!check_tiles(start->grid.size, desc.tile, error)) return NULL;
    life_board *board = malloc(sizeof *board);
    if (!board) {
        life_error_set(error, "out of memory");
        return NULL;
    }
    *board = (life_board){.named_rule = start->rule, .odd_generation = start->odd_generation};
    build(board, start, desc);
    if (life_board_check(board, error)) return board;
    life_board_destroy(board);
    return NULL;
}

void life_board_destroy(life_board *board) {
    if (board) shoal_world_destroy(board->world);
    free(board);
}
