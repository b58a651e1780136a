/* Relations: archers target trolls. One system gathers where each target is, and a troll can ask
 * who aims at it. */
#include <shoal/shoal.h>

typedef struct {
    float x;
} Position;

typedef struct {
    shoal_entity item;
    int count;
} Stack;

static void aim(const shoal_batch *batch, void *context) {
    (void)context;
    SHOAL_GATHER_TARGETS(batch, Position, 0, 1, SHOAL_WRITE(batch, Position, 2), NULL);
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component position = SHOAL_COMPONENT(world, Position);
    shoal_component aims = SHOAL_COMPONENT(world, Position, .name = "Aim");
    shoal_entity archer = SHOAL_CREATE(world, shoal_default(aims));
    shoal_entity troll = SHOAL_CREATE(world, SHOAL_VALUE(position, Position, 12));
    shoal_entity arrow = shoal_create(world, NULL, 0);

    shoal_component targets =
        shoal_relation_create(world, &(shoal_relation_desc){.name = "Targets"});
    shoal_link(world, archer, targets, troll);
    shoal_entity foes[8];
    uint32_t foe_count = shoal_links(world, troll, targets, SHOAL_BACKWARD, foes, 8);

    shoal_component holds = SHOAL_RELATION(world, Stack, .many = true);
    shoal_link_with(world, archer, SHOAL_VALUE(holds, Stack, arrow, 20));

    const shoal_system_desc aiming = {
        .name = "aim",
        .run = aim,
        .query.terms = {shoal_reads(targets), shoal_lookup(shoal_reads(position)),
                        shoal_writes(aims)},
    };
    shoal_system_create(world, &aiming);
    shoal_world_update(world, 1.0f / 60);

    shoal_destroy(world, troll);
    const bool as_expected = foe_count == 1 && shoal_same(foes[0], archer) &&
                             SHOAL_GET(world, Position, archer, aims)->x == 12 &&
                             shoal_linked(world, archer, holds, arrow) &&
                             !shoal_link_target(world, archer, targets).generation;
    shoal_world_destroy(world);
    return as_expected ? 0 : 1;
}
