/* Plays by the same controls as a person, and from what a person can see. It keeps no state, so it
 * can take over a saved game. */
#include "parts.h"

#define SIDESTEP_SECONDS 0.35f /* Across the whole road, with time to spare. */

typedef struct {
    float obstacle_z, obstacle_top; /* The nearest that is not yet passed. */
    float reward;
} Lane;

static void survey(const shoal_batch *batch, float sight_z, Lane lanes[3]) {
    shoal_batch *walk = shoal_batch_walk(batch, 1);
    while (shoal_batch_next(walk)) {
        const Touchable *objects = SHOAL_READ(walk, Touchable, 0);
        const shoal_position *positions = SHOAL_READ(walk, shoal_position, 1);
        for (uint32_t i = 0; i < walk->count; i++) {
            const float x = positions[i].xyz[0], z = positions[i].xyz[2];
            Lane *lane = &lanes[1 + (x > LANE_WIDTH / 2) - (x < -LANE_WIDTH / 2)];
            if (z > REACH || z < sight_z) continue;
            if (objects[i].kind != KIND_OBSTACLE) {
                lane->reward += (objects[i].kind == KIND_COIN ? 1.0f : 20.0f) / (2 - z);
            } else if (z > lane->obstacle_z) {
                lane->obstacle_z = z;
                lane->obstacle_top = objects[i].top;
            }
        }
    }
}

/* Goes where the reward is until a row is near, and then to the best way through it. */
static int32_t choose_lane(const Lane lanes[3], int32_t current, float speed) {
    const float row_z = fmaxf(lanes[0].obstacle_z, fmaxf(lanes[1].obstacle_z, lanes[2].obstacle_z));
    const float seconds = -row_z / speed;
    int32_t best = current;
    float best_worth = -INFINITY;
    for (int32_t index = -1; index <= 1; index++) {
        const Lane *lane = &lanes[index + 1];
        const bool blocked = lane->obstacle_z > row_z - 1 && lane->obstacle_top > JUMP_HEIGHT;
        float worth = lane->reward;
        if (blocked && seconds < SIDESTEP_SECONDS + 0.1f) worth -= 1000;
        if (index == current) worth += seconds < SIDESTEP_SECONDS ? 100 : 0.01f;
        if (worth <= best_worth) continue;
        best = index;
        best_worth = worth;
    }
    return best;
}

static void pilot(const shoal_batch *batch, void *context) {
    (void)context;
    const int32_t current = SHOAL_READ(batch, Player, 0)->lane;
    const float speed = fmaxf(SHOAL_READ_RESOURCE(batch, Game, 1)->speed, FIRST_PACE);
    Lane lanes[3] = {{HORIZON_Z}, {HORIZON_Z}, {HORIZON_Z}};
    survey(batch, -speed, lanes);
    const int32_t chosen = choose_lane(lanes, current, speed);
    const Lane *lane = &lanes[chosen + 1];
    const float seconds = -lane->obstacle_z / speed;
    *SHOAL_WRITE_RESOURCE(batch, Controls, 2) = (Controls){
        .steer = chosen - current,
        .jump = lane->obstacle_top < JUMP_HEIGHT && seconds < JUMP_SECONDS / 2,
        .start = true,
    };
}

void autopilot_setup(Runner *runner) {
    const Types *types = &runner->types;
    const shoal_query_desc objects = {
        .terms = {shoal_reads(types->touchable), shoal_reads(types->transform.position)}};
    const shoal_system_desc piloting = {
        .name = "autopilot",
        .run = pilot,
        .query.terms = {shoal_reads(types->player), shoal_reads(types->game),
                        shoal_writes(types->controls)},
        .further_queries = &objects,
        .further_query_count = 1,
    };
    shoal_system_create(runner->world, &piloting);
}
