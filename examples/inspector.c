/* Serves a world to the browser, for as many seconds as the argument says. */
#include <shoal/inspector.h>
#include <shoal/shoal.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    uint32_t number;
} Tile;

int main(int count, char **arguments) {
    const double seconds = count > 1 ? strtod(arguments[1], NULL) : 0;
    shoal_world *world = shoal_world_create(NULL);

    /* Too many shared values, which the page's advice points out. */
    shoal_component tile = SHOAL_COMPONENT(world, Tile, .kind = SHOAL_SHARED);
    for (uint32_t i = 0; i < 4096; i++) {
        const shoal_value value = SHOAL_VALUE(tile, Tile, .number = i);
        shoal_spawn(world, &(shoal_spawn_desc){.count = 4, .values = {value}});
    }

    shoal_inspector *inspector =
        shoal_inspector_create(world, &(shoal_inspector_desc){.title = "Tiles"});

    const time_t start = time(NULL);
    while (inspector && difftime(time(NULL), start) < seconds) {
        if (shoal_inspector_poll(inspector, 1.0f / 60)) shoal_world_update(world, 1.0f / 60);
    }

    const bool served = inspector != NULL;
    shoal_world_destroy(world);
    return served ? 0 : 1;
}
