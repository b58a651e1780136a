/* A tank drives and turns; its turret and barrel follow. */
#include <shoal/shoal.h>
#include <shoal/transform.h>
#include <stdio.h>

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_transform_types types;
    shoal_transform_register(world, &types);

    shoal_entity parts[3];
    shoal_spawn(world, &(shoal_spawn_desc){
                           .count = 3,
                           .values = {SHOAL_VALUE(types.position, shoal_position, {0, 1, 2}),
                                      shoal_default(types.rotation), shoal_default(types.matrix)},
                           .entities = parts});
    const shoal_entity tank = parts[0], turret = parts[1], barrel = parts[2];
    shoal_set_parent(world, turret, tank);
    shoal_set_parent(world, barrel, turret);

    /* Half a turn about Y. */
    shoal_set(world, tank, SHOAL_VALUE(types.rotation, shoal_rotation, {0, 1, 0, 0}));
    shoal_world_update(world, 1.0f / 60);

    const float *place = &SHOAL_GET(world, shoal_matrix, barrel, types.matrix)->m[12];
    printf("the barrel is at %g %g %g\n", place[0], place[1], place[2]);
    const bool right = place[0] == 0 && place[1] == 3 && place[2] == -2;
    shoal_world_destroy(world);
    return right ? 0 : 1;
}
