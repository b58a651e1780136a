/* Messages: a parallel system reports hits, a handler pays for each coin once, and code outside
 * the world listens in. */
#include <shoal/shoal.h>

typedef struct {
    shoal_entity target;
} Arrow;

typedef struct {
    shoal_entity coin;
    uint32_t worth;
} CoinHit;

static void strike(const shoal_batch *batch, void *context) {
    (void)context;
    const Arrow *arrows = SHOAL_READ(batch, Arrow, 0);
    for (uint32_t i = 0; i < batch->count; i++)
        SHOAL_SEND(batch, CoinHit, 1, .coin = arrows[i].target, .worth = 5);
}

static void pay(const shoal_batch *batch, void *purse) {
    shoal_world *world = shoal_batch_world(batch);
    const CoinHit *hits = SHOAL_MESSAGES(batch, CoinHit);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!shoal_alive(world, hits[i].coin)) continue;
        *(uint32_t *)purse += hits[i].worth;
        shoal_destroy(world, hits[i].coin);
    }
}

static void play_sounds(const void *hits, uint32_t count, void *sounds) {
    (void)hits;
    *(uint32_t *)sounds += count;
}

int main(void) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.workers = 2});
    uint32_t purse = 0;
    uint32_t sounds = 0;
    shoal_component arrow = SHOAL_COMPONENT(world, Arrow);
    shoal_component hit =
        SHOAL_HANDLER(world, CoinHit, .run = pay, .context = &purse, .exclusive = true);
    shoal_subscribe(world, hit, play_sounds, &sounds);

    const shoal_system_desc striking = {
        .name = "strike",
        .run = strike,
        .parallel = true,
        .query.terms = {shoal_reads(arrow), shoal_sends(hit)},
    };
    shoal_system_create(world, &striking);

    const Arrow at_the_coin = {shoal_create(world, NULL, 0)};
    shoal_spawn(world,
                &(shoal_spawn_desc){.count = 2, .values = {SHOAL_VALUE_AT(arrow, &at_the_coin)}});
    shoal_world_update(world, 1.0f / 60);
    shoal_world_destroy(world);
    return purse == 5 && sounds == 2 ? 0 : 1;
}
