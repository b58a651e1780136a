/* Observers: game rules that follow when an entity gains or loses a component. Catching fire is
 * counted, and a bounty is paid when its bearer goes.
 *
 * To free what a component owns see owning.c, and to keep a mixer or a physics engine in step,
 * mirror.c. These messages are not sent by a load or a restore, so they cannot do either. */
#include <shoal/shoal.h>

typedef struct {
    int coins;
} Bounty;

typedef struct {
    shoal_entity entity;
    Bounty bounty;
} BountyRemoved;

typedef struct {
    int fires, coins;
} Score;

static void count_fires(const shoal_batch *batch, void *context) {
    (void)context;
    SHOAL_WRITE_RESOURCE(batch, Score, 0)->fires += (int)batch->count;
}

static void pay_bounties(const shoal_batch *batch, void *context) {
    (void)context;
    const BountyRemoved *removed = SHOAL_MESSAGES(batch, BountyRemoved);
    Score *score = SHOAL_WRITE_RESOURCE(batch, Score, 0);
    for (uint32_t i = 0; i < batch->count; i++) score->coins += removed[i].bounty.coins;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component bounty = SHOAL_COMPONENT(world, Bounty);
    shoal_component burning = shoal_tag_create(world, "Burning");
    shoal_component score = SHOAL_COMPONENT(world, Score, .kind = SHOAL_RESOURCE);

    const shoal_system_desc counting = {
        .name = "count_fires",
        .handles = shoal_added_message(world, burning),
        .run = count_fires,
        .query.terms = {shoal_writes(score)},
    };
    const shoal_system_desc paying = {
        .name = "pay_bounties",
        .handles = SHOAL_REMOVED_MESSAGE(world, BountyRemoved, bounty),
        .run = pay_bounties,
        .query.terms = {shoal_writes(score)},
    };
    shoal_system_create(world, &counting);
    shoal_system_create(world, &paying);

    shoal_entity troll = SHOAL_CREATE(world, SHOAL_VALUE(bounty, Bounty, .coins = 30));
    shoal_add(world, troll, shoal_default(burning));
    shoal_destroy(world, troll);
    shoal_world_update(world, 1.0f / 60);
    const Score total = *(const Score *)shoal_resource_get(world, score, sizeof(Score));
    shoal_world_destroy(world);
    return total.fires == 1 && total.coins == 30 ? 0 : 1;
}
