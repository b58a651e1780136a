/* The schedule follows from declared access. This prints one: three systems are fused, and a lookup
 * starts a new run. Only the declarations matter here, so the systems do nothing. */
#include <shoal/shoal.h>
#include <stdio.h>
#include <string.h>

static void nothing(const shoal_batch *batch, void *context) {
    (void)batch;
    (void)context;
}

static shoal_component vector(shoal_world *world, const char *name) {
    return shoal_component_create(world, &(shoal_component_desc){.name = name, .size = 12});
}

static void add(shoal_world *world, const char *name, bool parallel, shoal_term a, shoal_term b) {
    const shoal_system_desc desc = {
        .name = name, .run = nothing, .parallel = parallel, .query.terms = {a, b}};
    shoal_system_create(world, &desc);
}

static bool is_fused(shoal_world *world, const char *name) {
    shoal_system_info systems[16];
    const uint32_t count = shoal_inspect_systems(world, systems, 16);
    for (uint32_t i = 0; i < count && i < 16; i++) {
        if (strcmp(systems[i].name, name) == 0) return systems[i].fused;
    }
    return false;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component force = vector(world, "Force");
    shoal_component velocity = vector(world, "Velocity");
    shoal_component position = vector(world, "Position");
    shoal_component bounds = vector(world, "Bounds");
    shoal_component aim = vector(world, "Aim");

    const bool parallel = true, serial = false;
    add(world, "accelerate", parallel, shoal_writes(velocity), shoal_reads(force));
    add(world, "move", parallel, shoal_writes(position), shoal_reads(velocity));
    add(world, "bound", parallel, shoal_writes(bounds), shoal_reads(position));
    add(world, "aim", parallel, shoal_writes(aim), shoal_lookup(shoal_reads(position)));
    add(world, "draw", serial, shoal_reads(position), shoal_reads(bounds));

    char text[2048];
    shoal_inspect_schedule(world, text, sizeof text);
    fputs(text, stdout);

    const bool right =
        is_fused(world, "move") && is_fused(world, "bound") && !is_fused(world, "aim");
    shoal_world_destroy(world);
    return right ? 0 : 1;
}
