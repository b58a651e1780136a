#include "aquarium.h"

#include "common/random.h"

static void fail_on_error(const shoal_error *error, void *context) {
    (void)context;
    fail_msg("%s", error->message);
}

void aquarium_open(boids_simulation *boids, uint32_t workers, float reach) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){
        .workers = workers, .inline_nanoseconds = 1, .on_error = fail_on_error});
    assert_non_null(world);
    boids_register(boids, world);
    shoal_resource_set(world, SHOAL_VALUE(boids->tank, Tank, .least = {-reach, -reach, -reach},
                                          .most = {reach, reach, reach}));
}

void aquarium_close(boids_simulation *boids) {
    assert_int_equal(shoal_world_destroy(boids->world), SHOAL_OK);
}

void aquarium_run(const boids_simulation *boids, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++)
        assert_int_equal(shoal_world_update(boids->world, 1.0f / 60), SHOAL_OK);
}

shoal_entity aquarium_add(const boids_simulation *boids, shoal_entity prefab, vec3s position,
                          vec3s velocity) {
    shoal_entity entity;
    shoal_instantiate(boids->world, prefab, &(shoal_spawn_desc){.count = 1, .entities = &entity});
    shoal_set(boids->world, entity, SHOAL_VALUE_AT(boids->transforms.position, &position));
    shoal_set(boids->world, entity, SHOAL_VALUE_AT(boids->velocity, &velocity));
    return entity;
}

vec3s random_point(uint64_t *random, float reach) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = demo_random_between(random, -reach, reach);
    return point;
}

vec3s position_of(const boids_simulation *boids, shoal_entity entity) {
    const shoal_component position = boids->transforms.position;
    return vector_of(SHOAL_GET(boids->world, shoal_position, entity, position)->xyz);
}

vec3s velocity_of(const boids_simulation *boids, shoal_entity entity) {
    return vector_of(SHOAL_GET(boids->world, Velocity, entity, boids->velocity)->xyz);
}
