/* One system, two queries: each tower walks over the enemies, and slows those in its reach for a
 * while by turning on an enabled bit. */
#include <shoal/shoal.h>

#include <math.h>

typedef struct {
    float x;
} Position;

typedef struct {
    float reach;
} Tower;

typedef struct {
    float seconds_left;
} Slowed;

enum { TOWER, TOWER_POSITION };
enum { ENEMY_POSITION, ENEMY_SLOWED };

static void slow_within(const shoal_batch *batch, float x, float reach) {
    shoal_batch *enemies = shoal_batch_walk(batch, 1);
    while (shoal_batch_next(enemies)) {
        const Position *position = SHOAL_READ(enemies, Position, ENEMY_POSITION);
        Slowed *slowed = SHOAL_WRITE(enemies, Slowed, ENEMY_SLOWED);
        for (uint32_t i = 0; i < enemies->count; i++) {
            if (fabsf(position[i].x - x) > reach) continue;
            slowed[i].seconds_left = 2;
            shoal_batch_enable(enemies, ENEMY_SLOWED, i, true);
        }
    }
}

static void freeze(const shoal_batch *batch, void *context) {
    (void)context;
    const Tower *towers = SHOAL_READ(batch, Tower, TOWER);
    const Position *position = SHOAL_READ(batch, Position, TOWER_POSITION);
    for (uint32_t i = 0; i < batch->count; i++) slow_within(batch, position[i].x, towers[i].reach);
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component position = SHOAL_COMPONENT(world, Position);
    shoal_component tower = SHOAL_COMPONENT(world, Tower);
    shoal_component slowed = SHOAL_COMPONENT(world, Slowed, .enableable = true);

    const shoal_query_desc enemies = {
        .terms = {[ENEMY_POSITION] = shoal_reads(position),
                  [ENEMY_SLOWED] = shoal_even_disabled(shoal_writes(slowed))},
    };
    const shoal_system_desc freezing = {
        .name = "freeze",
        .run = freeze,
        .query.terms = {[TOWER] = shoal_reads(tower), [TOWER_POSITION] = shoal_reads(position)},
        .further_queries = &enemies,
        .further_query_count = 1,
    };
    shoal_system_create(world, &freezing);

    SHOAL_CREATE(world, shoal_default(position), SHOAL_VALUE(tower, Tower, .reach = 5));
    const Position places[] = {{3}, {8}};
    shoal_entity creeps[2];
    const shoal_spawn_desc wave = {.count = 2,
                                   .values = {shoal_default(slowed)},
                                   .arrays = {SHOAL_ARRAY(position, places)},
                                   .entities = creeps};
    shoal_spawn(world, &wave);
    shoal_bulk_enable(world, shoal_listed(creeps, 2), slowed, false);

    shoal_world_update(world, 1.0f / 60);
    const bool only_the_nearer =
        shoal_enabled(world, creeps[0], slowed) && !shoal_enabled(world, creeps[1], slowed);
    shoal_world_destroy(world);
    return only_the_nearer ? 0 : 1;
}
