/* A ship carries a turret, which carries a barrel. They are hidden and destroyed together. */
#include <shoal/shoal.h>

typedef struct {
    float height; /* Above the parent. */
} Mount;

static float altitude(shoal_world *world, shoal_entity entity, shoal_component mount) {
    float sum = 0;
    for (; shoal_alive(world, entity); entity = shoal_parent(world, entity))
        sum += SHOAL_GET(world, Mount, entity, mount)->height;
    return sum;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component mount = SHOAL_COMPONENT(world, Mount);
    shoal_entity ship = shoal_create(world, &SHOAL_VALUE(mount, Mount, 100), 1);
    shoal_entity turret = shoal_create(world, &SHOAL_VALUE(mount, Mount, 20), 1);
    shoal_entity barrel = shoal_create(world, &SHOAL_VALUE(mount, Mount, 3), 1);

    shoal_set_parent(world, turret, ship);
    shoal_set_parent(world, barrel, turret);
    bool right = altitude(world, barrel, mount) == 123;

    shoal_query mounted =
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(mount)}});
    shoal_bulk_add(world, shoal_subtree(turret), shoal_default(shoal_disabled_tag()));
    right &= shoal_query_count(world, mounted) == 1;
    shoal_bulk_remove(world, shoal_subtree(turret), shoal_disabled_tag());
    right &= shoal_query_count(world, mounted) == 3;

    shoal_destroy(world, ship);
    right &= !shoal_alive(world, barrel);

    shoal_world_destroy(world);
    return right ? 0 : 1;
}
