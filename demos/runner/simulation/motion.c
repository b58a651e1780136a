/* How things on and beside the track move. */
#include "parts.h"

#define BEHIND_CAMERA_Z 24.0f
#define MAGNET_RANGE 14.0f

static void scroll(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, 0);
    const float step = SHOAL_READ_RESOURCE(batch, Game, 1)->speed * batch->delta_time;
    for (uint32_t i = 0; i < batch->count; i++) {
        positions[i].xyz[2] += step;
        if (positions[i].xyz[2] > BEHIND_CAMERA_Z)
            shoal_defer_destroy(shoal_batch_commands(batch), batch->entities[i]);
    }
}

static void spin(const shoal_batch *batch, void *context) {
    (void)context;
    Spin *spins = SHOAL_WRITE(batch, Spin, 0);
    shoal_rotation *rotations = SHOAL_WRITE(batch, shoal_rotation, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        spins[i].angle = fmodf(spins[i].angle + spins[i].rate * batch->delta_time, TURN);
        glm_quat(rotations[i].xyzw, spins[i].angle, 0, 1, 0);
    }
}

/* Coins move only across the track, so that none is pulled past the player. */
static void attract_coins(const shoal_batch *batch, void *context) {
    (void)context;
    if (SHOAL_READ_RESOURCE(batch, Powers, 2)->seconds_left[POWER_MAGNET] <= 0) return;
    const shoal_entity player = SHOAL_READ_RESOURCE(batch, Cast, 3)->player;
    const float *goal = SHOAL_LOOKUP_READ(batch, shoal_position, 4, player)->xyz;
    const float step = SHOAL_READ_RESOURCE(batch, Game, 5)->speed * batch->delta_time * 0.6f;
    const Touchable *touchables = SHOAL_READ(batch, Touchable, 0);
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        float *at = positions[i].xyz;
        if (touchables[i].kind != KIND_COIN || at[2] < -MAGNET_RANGE || at[2] > REACH) continue;
        at[0] = approach(at[0], goal[0], step);
        at[1] = approach(at[1], goal[1] + 1, step);
    }
}

void motion_setup(Runner *runner) {
    const Types *types = &runner->types;
    const shoal_component position = types->transform.position;
    const shoal_system_desc systems[] = {
        {.name = "scroll",
         .run = scroll,
         .parallel = true,
         .query.terms = {shoal_writes(position), shoal_reads(types->game),
                         shoal_reads(types->scrolls)}},
        {.name = "spin",
         .run = spin,
         .parallel = true,
         .query.terms = {shoal_writes(types->spin), shoal_writes(types->transform.rotation)}},
        {.name = "attract coins",
         .run = attract_coins,
         .query.terms = {shoal_reads(types->touchable), shoal_writes(position),
                         shoal_reads(types->powers), shoal_reads(types->cast),
                         shoal_lookup(shoal_reads(position)), shoal_reads(types->game)}},
    };
    ADD_SYSTEMS(runner, systems);
}
