/* What each kind of object does. One system notices touches and sends the kind's message; the
 * handlers are not visited until then. */
#include "parts.h"

#define PLAYER_HEIGHT 1.7f
#define SIDE_REACH 1.1f

/* False if an earlier hit has taken the object. Handlers are exclusive, so that shows at once. */
static bool take(const Runner *runner, const shoal_batch *batch) {
    const shoal_entity object = SHOAL_MESSAGES(batch, Hit)->object;
    if (!shoal_alive(runner->world, object)) return false;
    burst(runner, object);
    return true;
}

static float *seconds_left(const Runner *runner) {
    return SHOAL_RESOURCE_MODIFY(runner->world, Powers, runner->types.powers)->seconds_left;
}

static void on_coin(const shoal_batch *batch, void *context) {
    const Runner *runner = context;
    if (take(runner, batch))
        SHOAL_MODIFY(runner->world, Score, runner_player(runner), runner->types.score)->coins++;
}

static void on_obstacle(const shoal_batch *batch, void *context) {
    const Runner *runner = context;
    float *left = seconds_left(runner);
    if (left[POWER_BOOST] > 0) {
        take(runner, batch);
    } else if (left[POWER_SHIELD] > 0) {
        if (take(runner, batch)) left[POWER_SHIELD] = 0;
    } else if (shoal_alive(runner->world, SHOAL_MESSAGES(batch, Hit)->object)) {
        SHOAL_RESOURCE_MODIFY(runner->world, Game, runner->types.game)->phase = PHASE_OVER;
    }
}

static void on_shield(const shoal_batch *batch, void *runner) {
    if (take(runner, batch)) seconds_left(runner)[POWER_SHIELD] = 15;
}

static void on_magnet(const shoal_batch *batch, void *runner) {
    if (take(runner, batch)) seconds_left(runner)[POWER_MAGNET] = 10;
}

static void on_boost(const shoal_batch *batch, void *runner) {
    if (take(runner, batch)) seconds_left(runner)[POWER_BOOST] = 5;
}

static const struct {
    const char *name;
    shoal_batch_function *run;
} handlers[KINDS] = {
    [KIND_COIN] = {"on coin", on_coin},       [KIND_OBSTACLE] = {"on obstacle", on_obstacle},
    [KIND_SHIELD] = {"on shield", on_shield}, [KIND_MAGNET] = {"on magnet", on_magnet},
    [KIND_BOOST] = {"on boost", on_boost},
};

/* The terms of `touch`. The last is followed by one for each further kind. */
enum { TOUCHABLE, POSITION, GAME, CAST, ANY_POSITION, FIRST_HIT };

static void touch(const shoal_batch *batch, void *context) {
    (void)context;
    if (SHOAL_READ_RESOURCE(batch, Game, GAME)->phase != PHASE_RUNNING) return;
    const shoal_entity player = SHOAL_READ_RESOURCE(batch, Cast, CAST)->player;
    const float *feet = SHOAL_LOOKUP_READ(batch, shoal_position, ANY_POSITION, player)->xyz;
    const Touchable *objects = SHOAL_READ(batch, Touchable, TOUCHABLE);
    const shoal_position *positions = SHOAL_READ(batch, shoal_position, POSITION);
    for (uint32_t i = 0; i < batch->count; i++) {
        const float *at = positions[i].xyz;
        if (fabsf(at[2]) < REACH && fabsf(at[0] - feet[0]) <= SIDE_REACH &&
            feet[1] < at[1] + objects[i].top && feet[1] + PLAYER_HEIGHT > at[1] + objects[i].bottom)
            SHOAL_SEND(batch, Hit, FIRST_HIT + objects[i].kind, .object = batch->entities[i]);
    }
}

void objects_setup(Runner *runner) {
    const Types *types = &runner->types;
    shoal_system_desc touching = {
        .name = "touch",
        .run = touch,
        .parallel = true,
        .query.terms = {[TOUCHABLE] = shoal_reads(types->touchable),
                        [POSITION] = shoal_reads(types->transform.position),
                        [GAME] = shoal_reads(types->game),
                        [CAST] = shoal_reads(types->cast),
                        [ANY_POSITION] = shoal_lookup(shoal_reads(types->transform.position))},
    };
    for (int kind = 0; kind < KINDS; kind++) {
        touching.query.terms[FIRST_HIT + kind] = shoal_sends(types->hits[kind]);
        const shoal_system_desc handler = {.name = handlers[kind].name,
                                           .run = handlers[kind].run,
                                           .context = runner,
                                           .handles = types->hits[kind],
                                           .exclusive = true,
                                           .one_at_a_time = true};
        shoal_system_create(runner->world, &handler);
    }
    shoal_system_create(runner->world, &touching);
}
