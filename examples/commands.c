/* Commands: a parallel system destroys and creates entities, and a buffer of one's own links two
 * entities that do not exist yet. */
#include <shoal/shoal.h>

typedef struct {
    float seconds_left;
} Egg;

typedef struct {
    shoal_entity leader;
} Follower;

static void hatch(const shoal_batch *batch, void *context) {
    const shoal_value fish = shoal_default(*(const shoal_component *)context);
    shoal_commands *commands = shoal_batch_commands(batch);
    Egg *eggs = SHOAL_WRITE(batch, Egg, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
        eggs[i].seconds_left -= batch->delta_time;
        if (eggs[i].seconds_left > 0) continue;
        shoal_defer_destroy(commands, batch->entities[i]);
        shoal_defer_create(commands, &fish, 1);
    }
}

static uint32_t count_of(shoal_world *world, shoal_component component) {
    shoal_query query =
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(component)}});
    const uint32_t count = shoal_query_count(world, query);
    shoal_query_destroy(world, query);
    return count;
}

static bool in_a_system(shoal_world *world) {
    shoal_component egg = SHOAL_COMPONENT(world, Egg);
    shoal_component fish = shoal_tag_create(world, "Fish");
    shoal_spawn(world, &(shoal_spawn_desc){.count = 3000, .values = {SHOAL_VALUE(egg, Egg, 1)}});
    shoal_spawn(world, &(shoal_spawn_desc){.count = 2000, .values = {SHOAL_VALUE(egg, Egg, 5)}});

    const shoal_system_desc hatching = {
        .name = "hatch",
        .run = hatch,
        .context = &fish,
        .parallel = true,
        .query.terms = {shoal_writes(egg)},
    };
    shoal_system system = shoal_system_create(world, &hatching);
    shoal_world_update(world, 2);
    shoal_system_destroy(world, system);
    return count_of(world, fish) == 3000 && count_of(world, egg) == 2000;
}

static bool in_your_own_buffer(shoal_world *world) {
    const shoal_field fields[] = {SHOAL_FIELD(Follower, leader), {0}};
    shoal_component follower = SHOAL_COMPONENT(world, Follower, .fields = fields);

    shoal_commands *commands = shoal_commands_create(world);
    shoal_entity first = shoal_defer_create(commands, NULL, 0);
    shoal_entity second = shoal_defer_create(commands, NULL, 0);
    shoal_defer_add(commands, second, SHOAL_VALUE(follower, Follower, .leader = first));
    shoal_commands_play(world, commands);
    first = shoal_commands_resolve(commands, first);
    second = shoal_commands_resolve(commands, second);
    shoal_commands_destroy(world, commands);

    const Follower *link = SHOAL_GET(world, Follower, second, follower);
    return link && shoal_same(link->leader, first) && shoal_alive(world, first);
}

int main(void) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.workers = 2});
    const bool right = in_a_system(world) && in_your_own_buffer(world);
    shoal_world_destroy(world);
    return right ? 0 : 1;
}
