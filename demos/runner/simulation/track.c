/* Lays rows of obstacles, and things to pick up between them.
 *
 * The track is always passable: each row has an open lane, with at most a hurdle, next to or in
 * line with that of the row before, and rows are further apart than a jump is long. */
#include "parts.h"

#define FIRST_ROW_Z (-42.0f)
#define PICKUP_HEIGHT 0.9f
#define COIN_SPACING 2.0f

enum { ROWS_PER_POWER = 7, COINS_PER_LINE = 5 };

static bool chance(Track *track, uint32_t percent) {
    return demo_random_below(&track->random, 100) < percent;
}

static int32_t random_lane(Track *track) {
    return (int32_t)demo_random_below(&track->random, 3) - 1;
}

static shoal_entity place(const Runner *runner, Prefab prefab, int32_t lane, float y, float z) {
    return runner_place(runner, prefab, (float)lane * LANE_WIDTH, y, z);
}

/* With `lift`, they follow a jump whose top is at `middle_z`. */
static void lay_coins(const Runner *runner, int32_t lane, float middle_z, float lift) {
    const float half_jump = runner_game(runner)->pace * JUMP_SECONDS / 2;
    for (int i = 0; i < COINS_PER_LINE; i++) {
        const float offset = ((float)i - (COINS_PER_LINE - 1) / 2.0f) * COIN_SPACING;
        const float height = PICKUP_HEIGHT + lift * (1 - glm_pow2(offset / half_jump));
        const shoal_entity coin = place(runner, PREFAB_COIN, lane, height, middle_z + offset);
        /* Out of step, so that a line is never seen wholly edge on. */
        SHOAL_MODIFY(runner->world, Spin, coin, runner->types.spin)->angle = 0.6f * (float)i;
    }
}

static void lay_obstacles(const Runner *runner, Track *track) {
    const float z = track->next_row_z;
    const uint32_t density = 60 + track->rows; /* In per cent, so it is full from row 40. */
    for (int32_t lane = -1; lane <= 1; lane++) {
        if (lane != track->open_lane) {
            if (!chance(track, density)) continue;
            place(runner, chance(track, 70) ? PREFAB_CRATES : PREFAB_HURDLE, lane, 0, z);
        } else if (chance(track, 40)) {
            place(runner, PREFAB_HURDLE, lane, 0, z);
            lay_coins(runner, lane, z, JUMP_HEIGHT);
        }
    }
}

static void lay_row(const Runner *runner, Track *track) {
    static const Prefab powers[POWERS] = {PREFAB_MAGNET, PREFAB_SHIELD, PREFAB_BOOST};
    const int32_t lane = random_lane(track);
    track->open_lane = lane * track->open_lane < 0 ? 0 : lane;
    lay_obstacles(runner, track);

    const float gap = 10 + runner_game(runner)->pace * JUMP_SECONDS;
    const float between_z = track->next_row_z - gap / 2;
    if (++track->rows % ROWS_PER_POWER == 3)
        place(runner, powers[track->rows / ROWS_PER_POWER % POWERS], random_lane(track), 1.2f,
              between_z);
    else
        lay_coins(runner, random_lane(track), between_z, 0);
    track->next_row_z -= gap;
}

static void extend_track(const shoal_batch *batch, void *context) {
    const Runner *runner = context;
    const Game *game = runner_game(runner);
    if (game->phase != PHASE_RUNNING) return;
    Track *track = SHOAL_RESOURCE_MODIFY(runner->world, Track, runner->types.track);
    track->next_row_z += game->speed * batch->delta_time;
    while (track->next_row_z > HORIZON_Z) lay_row(runner, track);
}

void track_restart(const Runner *runner) {
    const Game *game = runner_game(runner);
    const Track track = {.random = demo_random_start(game->seed, SEQUENCE_FIRST_TRACK + game->runs),
                         .next_row_z = FIRST_ROW_Z};
    shoal_bulk_destroy(runner->world, shoal_matching(runner->touchables));
    shoal_resource_set(runner->world, SHOAL_VALUE_AT(runner->types.track, &track));
}

void track_setup(Runner *runner) {
    runner->touchables = shoal_query_create(
        runner->world, &(shoal_query_desc){.terms = {shoal_reads(runner->types.touchable)}});
    const shoal_system_desc extending = {
        .name = "extend track", .run = extend_track, .context = runner, .exclusive = true};
    shoal_system_create(runner->world, &extending);
}
