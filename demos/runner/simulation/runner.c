#include "common/demo.h"
#include "parts.h"

void runner_setup(Runner *runner, shoal_world *world, bool autopilot) {
    *runner = (Runner){.world = world};
    components_register(world, &runner->types);
    if (autopilot) autopilot_setup(runner);
    game_setup(runner);
    player_setup(runner);
    motion_setup(runner);
    sparks_setup(runner);
    track_setup(runner);
    scenery_setup(runner);
    objects_setup(runner);
    character_setup(runner);
    score_setup(runner);
}

void runner_populate(Runner *runner, uint32_t seed) {
    shoal_world *world = runner->world;
    const Types *types = &runner->types;
    Cast cast = {.player = character_create(runner)};
    prefabs_create(runner, cast.prefabs);
    shoal_resource_set(world, SHOAL_VALUE_AT(types->cast, &cast));
    shoal_resource_set(world, SHOAL_VALUE(types->game, Game, .seed = seed, .pace = FIRST_PACE));
    shoal_resource_set(world, SHOAL_VALUE(types->scenery, Scenery,
                                          .random = demo_random_start(seed, SEQUENCE_SCENERY),
                                          .next_stretch_z = 2 * STRETCH_LENGTH));
    create_visible(runner, &(shoal_render_mesh){.mesh = MESH_GROUND, .receives_shadows = true});
    scenery_extend(runner);
    shoal_group_run(world, types->transform.group, 0);
}

shoal_status runner_step(Runner *runner, Controls controls) {
    history_record(runner);
    shoal_resource_set(runner->world, SHOAL_VALUE_AT(runner->types.controls, &controls));
    return shoal_world_update(runner->world, DEMO_STEP);
}

const Game *runner_game(const Runner *runner) {
    return SHOAL_RESOURCE_GET(runner->world, Game, runner->types.game);
}

const Powers *runner_powers(const Runner *runner) {
    return SHOAL_RESOURCE_GET(runner->world, Powers, runner->types.powers);
}

shoal_entity runner_player(const Runner *runner) {
    return SHOAL_RESOURCE_GET(runner->world, Cast, runner->types.cast)->player;
}
