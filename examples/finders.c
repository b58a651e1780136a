/* Finders: each hunter steps toward its prey, whose position it looks up. */
#include <shoal/shoal.h>

typedef struct {
    float x;
} Position;

typedef struct {
    shoal_entity prey;
    float heading;
} Hunter;

enum { HUNTER, OWN_POSITION, ANY_POSITION };

static void aim(const shoal_batch *batch, void *context) {
    (void)context;
    Hunter *hunters = SHOAL_WRITE(batch, Hunter, HUNTER);
    const Position *own = SHOAL_READ(batch, Position, OWN_POSITION);
    const shoal_finder positions = SHOAL_LOOKUP_OPEN(batch, Position, ANY_POSITION);
    for (uint32_t i = 0; i < batch->count; i++) {
        const Position *there = SHOAL_FINDER_READ(&positions, Position, hunters[i].prey);
        hunters[i].heading = there ? there->x - own[i].x : 0;
    }
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    const shoal_field fields[] = {SHOAL_FIELD(Hunter, prey), SHOAL_FIELD(Hunter, heading), {0}};
    shoal_component position = SHOAL_COMPONENT(world, Position);
    shoal_component hunter = SHOAL_COMPONENT(world, Hunter, .fields = fields);
    const shoal_system_desc aiming = {
        .name = "aim",
        .run = aim,
        .parallel = true,
        .query.terms = {[HUNTER] = shoal_writes(hunter),
                        [OWN_POSITION] = shoal_reads(position),
                        [ANY_POSITION] = shoal_lookup(shoal_reads(position))},
    };
    shoal_system_create(world, &aiming);

    /* Outside systems, one finder lasts as long as the world. */
    const shoal_finder hunters = SHOAL_FINDER_OPEN(world, Hunter, hunter);
    shoal_entity hare = SHOAL_CREATE(world, SHOAL_VALUE(position, Position, .x = 5));
    shoal_entity fox =
        SHOAL_CREATE(world, shoal_default(position), SHOAL_VALUE(hunter, Hunter, .prey = hare));

    shoal_world_update(world, 1.0f / 60);
    const Hunter *state = SHOAL_FINDER_READ(&hunters, Hunter, fox);
    const bool chased = state && state->heading == 5;
    shoal_destroy(world, hare);
    shoal_world_update(world, 1.0f / 60);
    state = SHOAL_FINDER_READ(&hunters, Hunter, fox);
    const bool gave_up = state && state->heading == 0;
    shoal_world_destroy(world);
    return chased && gave_up ? 0 : 1;
}
