/* Starting a run, and its speed. */
#include "parts.h"

#define PACE_GAIN 0.18f /* Each second. */
#define BOOST_FACTOR 1.6f
#define BOOST_GRACE 1.2f /* A boost's last seconds protect, but no longer hurry. */
#define ACCELERATION 40.0f

static void start_run(const shoal_batch *batch, void *context) {
    const Runner *runner = context;
    const Types *types = &runner->types;
    shoal_world *world = shoal_batch_world(batch);
    if (!SHOAL_RESOURCE_GET(world, Controls, types->controls)->start) return;
    Game *game = SHOAL_RESOURCE_MODIFY(world, Game, types->game);
    if (game->phase == PHASE_RUNNING) return;
    game->phase = PHASE_RUNNING;
    game->pace = FIRST_PACE;
    game->runs++;
    shoal_resource_set(world, shoal_default(types->powers));
    shoal_set(world, runner_player(runner), shoal_default(types->score));
    track_restart(runner);
}

static void set_speed(const shoal_batch *batch, void *context) {
    (void)context;
    Game *game = SHOAL_WRITE_RESOURCE(batch, Game, 0);
    const Powers *powers = SHOAL_READ_RESOURCE(batch, Powers, 1);
    if (game->phase == PHASE_RUNNING)
        game->pace = approach(game->pace, TOP_PACE, PACE_GAIN * batch->delta_time);
    const float factor = powers->seconds_left[POWER_BOOST] > BOOST_GRACE ? BOOST_FACTOR : 1;
    game->speed = game->phase == PHASE_OVER ? 0
                                            : approach(game->speed, game->pace * factor,
                                                       ACCELERATION * batch->delta_time);
}

static void drain_powers(const shoal_batch *batch, void *context) {
    (void)context;
    float *seconds_left = SHOAL_WRITE_RESOURCE(batch, Powers, 0)->seconds_left;
    for (int power = 0; power < POWERS; power++)
        seconds_left[power] = approach(seconds_left[power], 0, batch->delta_time);
}

void game_setup(Runner *runner) {
    const Types *types = &runner->types;
    const shoal_system_desc systems[] = {
        {.name = "start run", .run = start_run, .context = runner, .exclusive = true},
        {.name = "drain powers", .run = drain_powers, .query.terms = {shoal_writes(types->powers)}},
        {.name = "set speed",
         .run = set_speed,
         .query.terms = {shoal_writes(types->game), shoal_reads(types->powers)}},
    };
    ADD_SYSTEMS(runner, systems);
}
