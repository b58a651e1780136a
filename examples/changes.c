/* Exact changes inside the simulation: a handler hears who was hurt and by how much. A watch finds
 * the system that did it. */
#include <shoal/shoal.h>

#include <string.h>

typedef struct {
    int points;
} Health;

typedef SHOAL_CHANGE_OF(Health) HealthChange;

/* It writes every row, and changes only some. */
static void cap_health(const shoal_batch *batch, void *context) {
    (void)context;
    Health *health = SHOAL_WRITE(batch, Health, 0);
    for (uint32_t i = 0; i < batch->count; i++)
        health[i].points = health[i].points > 100 ? 100 : health[i].points;
}

static void add_up_losses(const shoal_batch *batch, void *lost) {
    const HealthChange *changes = SHOAL_MESSAGES(batch, HealthChange);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (changes[i].kind == SHOAL_CHANGED)
            *(int *)lost += changes[i].before.points - changes[i].after.points;
    }
}

static void blame(const shoal_watch_event *event, void *was_capped) {
    if (event->system && strcmp(event->system, "cap_health") == 0) *(bool *)was_capped = true;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component health = SHOAL_COMPONENT(world, Health);
    int lost = 0;
    const shoal_system_desc counting = {
        .name = "add_up_losses",
        .handles = SHOAL_CHANGED_MESSAGE(world, HealthChange, health),
        .run = add_up_losses,
        .context = &lost,
    };
    shoal_system_create(world, &counting);
    SHOAL_CREATE(world, SHOAL_VALUE(health, Health, 80));
    shoal_entity troll = SHOAL_CREATE(world, SHOAL_VALUE(health, Health, 130));
    shoal_world_update(world, 1.0f / 60);

    bool was_capped = false;
    shoal_watch_create(world, &(shoal_watch_desc){troll, health, blame, &was_capped});
    shoal_system_create(world, &(shoal_system_desc){.name = "cap_health",
                                                    .run = cap_health,
                                                    .query.terms = {shoal_writes(health)}});
    shoal_world_update(world, 1.0f / 60);
    shoal_world_destroy(world);
    return lost == 30 && was_capped ? 0 : 1;
}
