/* Testing one system: a world of its own, a few entities, one update. With `checks` on, the update
 * also fails if the system touches anything in a way that it did not declare. */
#include <shoal/shoal.h>
#include <stdio.h>

/* The game's code. */

typedef struct {
    float points;
} Health;

typedef struct {
    float points_a_second;
} Poison;

static void suffer(const shoal_batch *batch, void *context) {
    (void)context;
    Health *health = SHOAL_WRITE(batch, Health, 0);
    const Poison *poison = SHOAL_READ(batch, Poison, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        const float left = health[i].points - poison[i].points_a_second * batch->delta_time;
        health[i].points = left > 0 ? left : 0;
    }
}

typedef struct {
    shoal_component health, poison;
} Types;

static Types add_poison_system(shoal_world *world) {
    Types types;
    types.health = SHOAL_COMPONENT(world, Health);
    types.poison = SHOAL_COMPONENT(world, Poison, .enableable = true);
    const shoal_system_desc suffering = {
        .name = "suffer",
        .run = suffer,
        .parallel = true,
        .query.terms = {shoal_writes(types.health), shoal_reads(types.poison)},
    };
    shoal_system_create(world, &suffering);
    return types;
}

/* Its tests. */

static bool check(const char *name, float seconds, bool poisoned, float expected) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.checks = true});
    const Types types = add_poison_system(world);
    const shoal_value values[] = {SHOAL_VALUE(types.health, Health, 10),
                                  SHOAL_VALUE(types.poison, Poison, 4)};
    shoal_entity victim = shoal_create(world, values, 2);
    shoal_enable(world, victim, types.poison, poisoned);

    const bool passed = shoal_world_update(world, seconds) == SHOAL_OK &&
                        SHOAL_GET(world, Health, victim, types.health)->points == expected;
    shoal_world_destroy(world);
    printf("%s: %s\n", passed ? "ok" : "FAILED", name);
    return passed;
}

int main(void) {
    bool passed = check("poison drains health", 0.5f, true, 8);
    passed &= check("health stops at zero", 60, true, 0);
    passed &= check("disabled poison does nothing", 0.5f, false, 10);
    return passed ? 0 : 1;
}
