/* Counts the distance, and tells the world outside when the score changes. */
#include "parts.h"

static void count_metres(const shoal_batch *batch, void *context) {
    (void)context;
    const Game *game = SHOAL_READ_RESOURCE(batch, Game, 1);
    if (game->phase == PHASE_RUNNING)
        SHOAL_WRITE(batch, Score, 0)->metres += (double)(game->speed * batch->delta_time);
}

static void announce_score(const shoal_batch *batch, void *context) {
    (void)context;
    const Score *score = SHOAL_READ(batch, Score, 0);
    const uint64_t metres = (uint64_t)score->metres;
    SHOAL_SEND(batch, ScoreChanged, 1, .points = metres + (uint64_t)score->coins * COIN_POINTS,
               .metres = metres, .coins = score->coins);
}

/* The announcer and its messenger have a group to themselves, which can run without a frame. With
 * `sees_restores`, a rewind or a load counts as a change. */
void score_setup(Runner *runner) {
    shoal_world *world = runner->world;
    const Types *types = &runner->types;
    runner->publishing = shoal_group_create(
        world, &(shoal_group_desc){.name = "publish",
                                   .place.group = shoal_group_builtin(world, SHOAL_GROUP_PRESENT)});
    const shoal_system_desc systems[] = {
        {.name = "count metres",
         .run = count_metres,
         .query.terms = {shoal_writes(types->score), shoal_reads(types->game)}},
        {.name = "announce score",
         .run = announce_score,
         .query.terms = {shoal_changed(shoal_reads(types->score)),
                         shoal_sends(types->score_changed)},
         .query.sees_restores = true,
         .place.group = runner->publishing},
    };
    ADD_SYSTEMS(runner, systems);
    const shoal_messenger_desc messenger = {.name = "deliver score",
                                            .place.group = runner->publishing};
    shoal_message_route(world, types->score_changed, shoal_messenger_create(world, &messenger));
}

void runner_publish(Runner *runner) {
    shoal_group_run(runner->world, runner->publishing, 0);
}
