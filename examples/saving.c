/* A world is saved, comes back exactly, and then loads into a later version of the game. */
#include <shoal/shoal.h>
#include <stdio.h>

typedef struct {
    int16_t hit_points;
    int16_t luck;
} Stats;

/* Since then the type and one field were renamed, that field widened, one dropped and one added. */
typedef struct {
    float armour;
    int32_t health;
} Vitals;

static shoal_component register_stats(shoal_world *world) {
    const shoal_field fields[] = {SHOAL_FIELD(Stats, hit_points), SHOAL_FIELD(Stats, luck), {0}};
    return SHOAL_COMPONENT(world, Stats, .fields = fields);
}

static shoal_component register_vitals(shoal_world *world) {
    const shoal_field fields[] = {SHOAL_FIELD(Vitals, armour),
                                  SHOAL_FIELD(Vitals, health, .former_names = "hit_points"),
                                  {0}};
    return SHOAL_COMPONENT(world, Vitals, .fields = fields, .former_names = "Stats",
                           .default_value = &(Vitals){.armour = 2});
}

static bool later_version_loads(shoal_entity hero) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component vitals = register_vitals(world);
    shoal_load_result result = {0};
    shoal_snapshot_load(world, &(shoal_load_desc){.path = "game.shoal"}, &result);

    const Vitals *loaded = SHOAL_GET(world, Vitals, hero, vitals);
    const bool right = loaded && loaded->health == 75 && loaded->armour == 2 && !result.exact &&
                       result.migrated_types == 1;
    shoal_world_destroy(world);
    return right;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component stats = register_stats(world);
    shoal_entity hero = shoal_create(world, &SHOAL_VALUE(stats, Stats, 75, 3), 1);
    const uint64_t hash = shoal_world_hash(world);

    shoal_snapshot_save(world, &(shoal_save_desc){.path = "game.shoal"});
    shoal_destroy(world, hero);
    shoal_load_result result = {0};
    shoal_snapshot_load(world, &(shoal_load_desc){.path = "game.shoal"}, &result);

    bool right = result.exact && shoal_alive(world, hero) && shoal_world_hash(world) == hash;
    shoal_world_destroy(world);

    right = right && later_version_loads(hero);
    remove("game.shoal");
    return right ? 0 : 1;
}
