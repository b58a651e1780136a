/* An orbit system in the fixed step: the planets end up in the same place, bit for bit, whatever
 * the frame rate and the number of workers. */
#include <math.h>
#include <shoal/shoal.h>
#include <stdio.h>

typedef struct {
    float x, y, velocity_x, velocity_y;
} Planet;

typedef struct {
    float gravity;
} Sun;

enum { PLANETS = 2000, SECONDS = 4 };
static const float PI = 3.14159265f;

static void orbit(const shoal_batch *batch, void *context) {
    (void)context;
    Planet *planets = SHOAL_WRITE(batch, Planet, 0);
    const Sun *sun = SHOAL_READ_RESOURCE(batch, Sun, 1);
    const float dt = batch->delta_time;
    for (uint32_t i = 0; i < batch->count; i++) {
        Planet *planet = &planets[i];
        const float distance = sqrtf(planet->x * planet->x + planet->y * planet->y);
        const float pull = sun->gravity / (distance * distance * distance) * dt;
        planet->velocity_x -= planet->x * pull;
        planet->velocity_y -= planet->y * pull;
        planet->x += planet->velocity_x * dt;
        planet->y += planet->velocity_y * dt;
    }
}

/* Returns the world's hash, or zero if the innermost planet has not gone half way round. */
static uint64_t simulate(uint32_t workers, int frames_a_second) {
    shoal_world *world =
        shoal_world_create(&(shoal_world_desc){.workers = workers, .fixed_step = 1.0f / 128});
    shoal_component planet = SHOAL_COMPONENT(world, Planet);
    shoal_component sun = SHOAL_COMPONENT(world, Sun, .kind = SHOAL_RESOURCE);

    const float speed = PI / SECONDS; /* On the circle of radius 1. */
    shoal_resource_set(world, SHOAL_VALUE(sun, Sun, .gravity = speed * speed));
    shoal_entity planets[PLANETS];
    for (int i = 0; i < PLANETS; i++) {
        const float radius = 1 + (float)i / 100;
        const shoal_value start =
            SHOAL_VALUE(planet, Planet, .x = radius, .velocity_y = speed / sqrtf(radius));
        planets[i] = shoal_create(world, &start, 1);
    }

    const shoal_system_desc orbiting = {
        .name = "orbit",
        .run = orbit,
        .parallel = true,
        .query.terms = {shoal_writes(planet), shoal_reads(sun)},
        .place.group = shoal_group_builtin(world, SHOAL_GROUP_FIXED_STEP),
    };
    shoal_system_create(world, &orbiting);

    for (int frame = 0; frame < SECONDS * frames_a_second; frame++)
        shoal_world_update(world, 1.0f / (float)frames_a_second);

    const Planet *inner = SHOAL_GET(world, Planet, planets[0], planet);
    printf("workers: %u, frames a second: %d, planet at (%.4f, %.4f)\n", workers, frames_a_second,
           inner->x, inner->y);
    const uint64_t hash = hypotf(inner->x + 1, inner->y) < 0.02f ? shoal_world_hash(world) : 0;
    shoal_world_destroy(world);
    return hash;
}

int main(void) {
    const uint64_t hash = simulate(1, 32);
    return hash != 0 && hash == simulate(4, 256) ? 0 : 1;
}
