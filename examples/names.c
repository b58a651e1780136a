/* Names: finding a part of a ship by its path, also in a copy. */
#include <shoal/shoal.h>

#include <string.h>

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_entity ship = SHOAL_CREATE(world, shoal_named("ship"));
    shoal_entity turret = SHOAL_CREATE(world, shoal_named("turret"));
    shoal_set_parent(world, turret, ship);
    shoal_entity found = shoal_find(world, (shoal_entity){0}, "ship/turret");

    shoal_entity copy;
    shoal_instantiate(world, ship, &(shoal_spawn_desc){.count = 1, .entities = &copy});
    shoal_entity its_turret = shoal_find(world, copy, "turret");

    char path[32];
    shoal_path(world, found, path, sizeof path);
    const bool as_expected =
        strcmp(path, "ship/turret") == 0 && shoal_same(shoal_parent(world, its_turret), copy);
    shoal_world_destroy(world);
    return as_expected ? 0 : 1;
}
