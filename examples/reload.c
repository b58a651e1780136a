/* Swaps the gameplay library of a running game twice: for new code, and then for a new field. */
#include "reload/gameplay.h"

#include <dlfcn.h>
#include <stdio.h>

typedef struct {
    shoal_world *world;
    void *library;
    const Gameplay *gameplay;
    int migrations;
} Game;

/* A changed layout is expected here, and dealt with. */
static void print_error(const shoal_error *error, void *context) {
    (void)context;
    if (error->status != SHOAL_ERROR_LAYOUT_CHANGED) fprintf(stderr, "%s\n", error->message);
}

static shoal_world *create_world(void) {
    return shoal_world_create(&(shoal_world_desc){.on_error = print_error});
}

/* Moves the game to a world with the new layouts. If that fails, it keeps the old one. */
static bool migrate(Game *game, const Gameplay *gameplay) {
    shoal_world *next = create_world();
    shoal_bytes bytes = {0};
    const bool moved =
        gameplay->set_up(next) &&
        shoal_snapshot_save(game->world, &(shoal_save_desc){.bytes = &bytes}) == SHOAL_OK &&
        shoal_snapshot_load(next, &(shoal_load_desc){.bytes = bytes.data, .size = bytes.size},
                            NULL) == SHOAL_OK;
    shoal_bytes_free(&bytes);
    shoal_world_destroy(moved ? game->world : next);
    if (moved) game->world = next;
    game->migrations += moved;
    return moved;
}

/* The old library stays open until the world has none of its functions. */
static bool reload(Game *game, const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const Gameplay *gameplay = library ? dlsym(library, "gameplay") : NULL;
    if (!gameplay) fprintf(stderr, "%s\n", dlerror());
    const bool taken = gameplay && (gameplay->set_up(game->world) || migrate(game, gameplay));
    void *unused = taken ? game->library : library;
    if (unused) dlclose(unused);
    if (!taken) return false;
    game->library = library;
    game->gameplay = gameplay;
    return true;
}

static int32_t play(Game *game, shoal_entity fish) {
    for (int frame = 0; frame < 3; frame++) shoal_world_update(game->world, 1.0f / 60);
    return game->gameplay->distance(game->world, fish);
}

int main(void) {
    Game game = {.world = create_world()};
    bool right = reload(&game, GAMEPLAY_1);
    const shoal_value usual = shoal_default(shoal_component_find(game.world, "Fish"));
    const shoal_entity fish = shoal_create(game.world, &usual, 1);

    right = right && play(&game, fish) == 3;
    right = right && reload(&game, GAMEPLAY_2) && game.migrations == 0 && play(&game, fish) == 33;
    right = right && reload(&game, GAMEPLAY_3) && game.migrations == 1 && play(&game, fish) == 333;

    shoal_world_destroy(game.world);
    if (game.library) dlclose(game.library);
    return right ? 0 : 1;
}
