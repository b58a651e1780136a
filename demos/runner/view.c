#include "view.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void view_setup(demo_picture *picture) {
    picture->lighting = (demo_lighting){
        .sun_direction = {-0.62f, 0.5f, 0.25f},
        .sun = {1.1f, 0.95f, 0.78f},
        .sky_light = {0.6f, 0.6f, 0.78f},
        .ground_light = {0.5f, 0.42f, 0.4f},
        .zenith = {0.22f, 0.38f, 0.8f},
        .horizon = {1, 0.8f, 0.68f},
        .nadir = {1, 0.8f, 0.68f},
        .fog_distance = -HORIZON_Z,
        .sun_disc = 1,
        .shadow_radius = 42,
    };
}

/* It follows only the world's state, so it rewinds with it. */
static demo_camera follow(const Runner *runner) {
    const float *at = SHOAL_GET(runner->world, shoal_position, runner_player(runner),
                                runner->types.transform.position)
                          ->xyz;
    const float fallen =
        SHOAL_GET(runner->world, Pose, runner_player(runner), runner->types.pose)->fallen;
    const Game *game = runner_game(runner);
    return (demo_camera){
        .eye = {0.55f * at[0], 4.2f + 0.2f * at[1], 6.6f + 2 * fallen},
        .target = {0.5f * at[0], 0.3f + 0.2f * at[1] - fallen, -12},
        .field_of_view = 50 + 0.35f * fmaxf(game->speed, game->pace),
        .near_plane = 0.5f,
        .far_plane = 260,
        .anchored = true,
    };
}

static void announce(demo_picture *picture, const char *banner, const char *caption,
                     const float tint[4]) {
    snprintf(picture->banner, sizeof picture->banner, "%s", banner);
    snprintf(picture->caption, sizeof picture->caption, "%s", caption);
    memcpy(picture->tint, tint, sizeof picture->tint);
}

static void print_status(demo_run *run, const Runner *runner, const Scoreboard *board) {
    static const char *const names[POWERS] = {"shield", "magnet", "boost"};
    snprintf(run->picture.corner, sizeof run->picture.corner, "%" PRIu64, board->score.points);
    demo_print(run, "metres     %" PRIu64, board->score.metres);
    demo_print(run, "coins      %" PRIu32, board->score.coins);
    demo_print(run, "best       %" PRIu64, board->best);
    for (int power = 0; power < POWERS; power++) {
        const float left = runner_powers(runner)->seconds_left[power];
        if (left > 0) demo_print(run, "%-10s %.1f s", names[power], (double)left);
    }
}

void view_update(demo_run *run, const Runner *runner, const Scoreboard *board, bool rewinding) {
    demo_picture *picture = &run->picture;
    const Phase phase = runner_game(runner)->phase;
    picture->camera = follow(runner);
    print_status(run, runner, board);
    if (rewinding)
        announce(picture, "<< rewind", "", (float[4]){0.2f, 0.35f, 0.9f, 0.25f});
    else if (phase == PHASE_READY)
        announce(picture, "fox run", "press enter to start", (float[4]){0});
    else if (phase == PHASE_OVER)
        announce(picture, "game over", "R rewinds, enter starts again",
                 (float[4]){0.35f, 0.02f, 0.08f, 0.3f});
    else
        picture->tint[3] = 0;
}
