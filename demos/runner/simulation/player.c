/* Changing lanes and jumping. */
#include "parts.h"

#define SIDESTEP_SPEED 18.0f
#define JUMP_SPEED (4 * JUMP_HEIGHT / JUMP_SECONDS)
#define GRAVITY (2 * JUMP_SPEED / JUMP_SECONDS)
#define EARLY_JUMP_HEIGHT 0.9f /* A jump asked for this near to landing is kept. */

static void obey(Player *player, float height, const Controls *controls) {
    const int32_t lane = player->lane + controls->steer;
    player->lane = (lane > 0) - (lane < 0);
    if (controls->jump && height < EARLY_JUMP_HEIGHT && player->climb <= 0)
        player->jump_waiting = true;
    if (controls->dive && height > 0) player->climb = -1.5f * JUMP_SPEED;
    if (player->jump_waiting && height <= 0) {
        player->climb = JUMP_SPEED;
        player->jump_waiting = false;
    }
}

static void move_player(const shoal_batch *batch, void *context) {
    (void)context;
    Player *player = SHOAL_WRITE(batch, Player, 0);
    float *at = SHOAL_WRITE(batch, shoal_position, 1)->xyz;
    const float step = batch->delta_time;
    if (SHOAL_READ_RESOURCE(batch, Game, 2)->phase != PHASE_OVER) {
        obey(player, at[1], SHOAL_READ_RESOURCE(batch, Controls, 3));
        at[0] = approach(at[0], (float)player->lane * LANE_WIDTH, SIDESTEP_SPEED * step);
    }
    at[1] += (player->climb - GRAVITY * step / 2) * step;
    player->climb -= GRAVITY * step;
    if (at[1] <= 0) at[1] = player->climb = 0;
}

void player_setup(Runner *runner) {
    const Types *types = &runner->types;
    const shoal_system_desc moving = {
        .name = "move player",
        .run = move_player,
        .query.terms = {shoal_writes(types->player), shoal_writes(types->transform.position),
                        shoal_reads(types->game), shoal_reads(types->controls)},
    };
    shoal_system_create(runner->world, &moving);
}
