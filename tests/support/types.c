#include "support/types.h"

shoal_component POSITION, VELOCITY, SCORE, HEALTH, SHIELD, AMMO, TEAM, LAYER, TILE, GRAVITY, RED,
    BLUE, AWAKE;

void register_common_types(shoal_world *world) {
    const Number health = HEALTH_DEFAULT, tile = TILE_DEFAULT;
    POSITION = SHOAL_COMPONENT(world, Position);
    VELOCITY = SHOAL_COMPONENT(world, Velocity);
    SCORE = SHOAL_COMPONENT(world, Number, .name = "Score");
    HEALTH = SHOAL_COMPONENT(world, Number, .name = "Health", .default_value = &health);
    SHIELD = SHOAL_COMPONENT(world, Number, .name = "Shield", .enableable = true);
    AMMO = SHOAL_COMPONENT(world, Number, .name = "Ammo", .enableable = true);
    TEAM = SHOAL_COMPONENT(world, Number, .name = "Team", .kind = SHOAL_SHARED);
    LAYER = SHOAL_COMPONENT(world, Number, .name = "Layer", .kind = SHOAL_SHARED);
    TILE =
        SHOAL_COMPONENT(world, Number, .name = "Tile", .kind = SHOAL_CHUNK, .default_value = &tile);
    GRAVITY = SHOAL_COMPONENT(world, Number, .name = "Gravity", .kind = SHOAL_RESOURCE);
    RED = shoal_tag_create(world, "Red");
    BLUE = shoal_tag_create(world, "Blue");
    AWAKE = shoal_component_create(
        world, &(shoal_component_desc){.name = "Awake", .kind = SHOAL_TAG, .enableable = true});
}
