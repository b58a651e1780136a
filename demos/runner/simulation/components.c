/* Described fields keep padding out of the hash, let saves migrate and show in tools. */
#include "components.h"

static const shoal_constant phases[] = {
    {"ready", PHASE_READY}, {"running", PHASE_RUNNING}, {"over", PHASE_OVER}, {0}};
static const shoal_constant kinds[] = {{"coin", KIND_COIN},     {"obstacle", KIND_OBSTACLE},
                                       {"shield", KIND_SHIELD}, {"magnet", KIND_MAGNET},
                                       {"boost", KIND_BOOST},   {0}};
static const shoal_constant powers[] = {
    {"shield", POWER_SHIELD}, {"magnet", POWER_MAGNET}, {"boost", POWER_BOOST}, {0}};

/* Registers a type with the fields that follow its kind. */
#define DESCRIBE(Type, type_kind, ...) \
    SHOAL_COMPONENT(world, Type, .kind = type_kind, .fields = (shoal_field[]){__VA_ARGS__, {0}})

static void register_resources(shoal_world *world, Types *types) {
    types->game =
        DESCRIBE(Game, SHOAL_RESOURCE, SHOAL_FIELD(Game, phase, SHOAL_ENUM, .constants = phases),
                 SHOAL_FIELD(Game, seed, SHOAL_U32), SHOAL_FIELD(Game, runs, SHOAL_U32),
                 SHOAL_FIELD(Game, pace, SHOAL_F32), SHOAL_FIELD(Game, speed, SHOAL_F32));
    types->controls =
        DESCRIBE(Controls, SHOAL_RESOURCE, SHOAL_FIELD(Controls, steer, SHOAL_I32),
                 SHOAL_FIELD(Controls, jump, SHOAL_BOOL), SHOAL_FIELD(Controls, dive, SHOAL_BOOL),
                 SHOAL_FIELD(Controls, start, SHOAL_BOOL));
    types->powers = DESCRIBE(Powers, SHOAL_RESOURCE, SHOAL_FIELD(Powers, seconds_left, SHOAL_F32));
    types->track =
        DESCRIBE(Track, SHOAL_RESOURCE, SHOAL_FIELD(Track, random, SHOAL_U64),
                 SHOAL_FIELD(Track, next_row_z, SHOAL_F32),
                 SHOAL_FIELD(Track, open_lane, SHOAL_I32), SHOAL_FIELD(Track, rows, SHOAL_U32));
    types->scenery = DESCRIBE(Scenery, SHOAL_RESOURCE, SHOAL_FIELD(Scenery, random, SHOAL_U64),
                              SHOAL_FIELD(Scenery, next_stretch_z, SHOAL_F32),
                              SHOAL_FIELD(Scenery, stretches, SHOAL_U32));
    types->cast = DESCRIBE(Cast, SHOAL_RESOURCE, SHOAL_FIELD(Cast, player, SHOAL_ENTITY),
                           SHOAL_FIELD(Cast, prefabs, SHOAL_ENTITY));
}

static void register_character(shoal_world *world, Types *types) {
    types->player = DESCRIBE(Player, SHOAL_DATA, SHOAL_FIELD(Player, lane, SHOAL_I32),
                             SHOAL_FIELD(Player, climb, SHOAL_F32),
                             SHOAL_FIELD(Player, jump_waiting, SHOAL_BOOL));
    types->score = DESCRIBE(Score, SHOAL_DATA, SHOAL_FIELD(Score, metres, SHOAL_F64),
                            SHOAL_FIELD(Score, coins, SHOAL_U32));
    types->pose =
        DESCRIBE(Pose, SHOAL_DATA, SHOAL_FIELD(Pose, stride, SHOAL_F32),
                 SHOAL_FIELD(Pose, airborne, SHOAL_F32), SHOAL_FIELD(Pose, fallen, SHOAL_F32));
    types->joint =
        DESCRIBE(Joint, SHOAL_DATA, SHOAL_FIELD(Joint, axis, SHOAL_U32),
                 SHOAL_FIELD(Joint, rest, SHOAL_F32), SHOAL_FIELD(Joint, swing, SHOAL_F32),
                 SHOAL_FIELD(Joint, phase, SHOAL_F32), SHOAL_FIELD(Joint, in_air, SHOAL_F32));
    types->aura =
        DESCRIBE(Aura, SHOAL_DATA, SHOAL_FIELD(Aura, power, SHOAL_ENUM, .constants = powers));
}

static void register_objects(shoal_world *world, Types *types) {
    types->touchable = DESCRIBE(
        Touchable, SHOAL_DATA, SHOAL_FIELD(Touchable, kind, SHOAL_ENUM, .constants = kinds),
        SHOAL_FIELD(Touchable, bottom, SHOAL_F32), SHOAL_FIELD(Touchable, top, SHOAL_F32));
    types->spin = DESCRIBE(Spin, SHOAL_DATA, SHOAL_FIELD(Spin, angle, SHOAL_F32),
                           SHOAL_FIELD(Spin, rate, SHOAL_F32));
    types->spark = DESCRIBE(Spark, SHOAL_DATA, SHOAL_FIELD(Spark, velocity, SHOAL_F32),
                            SHOAL_FIELD(Spark, seconds_left, SHOAL_F32));
    types->scrolls = shoal_tag_create(world, "Scrolls");
}

static void register_messages(shoal_world *world, Types *types) {
    static const char *const names[KINDS] = {"CoinHit", "ObstacleHit", "ShieldHit", "MagnetHit",
                                             "BoostHit"};
    static const shoal_field hit_fields[] = {SHOAL_FIELD(Hit, object, SHOAL_ENTITY), {0}};
    for (int kind = 0; kind < KINDS; kind++)
        types->hits[kind] = SHOAL_COMPONENT(world, Hit, .name = names[kind], .kind = SHOAL_MESSAGE,
                                            .fields = hit_fields);
    types->score_changed = DESCRIBE(
        ScoreChanged, SHOAL_MESSAGE, SHOAL_FIELD(ScoreChanged, points, SHOAL_U64),
        SHOAL_FIELD(ScoreChanged, metres, SHOAL_U64), SHOAL_FIELD(ScoreChanged, coins, SHOAL_U32));
}

void components_register(shoal_world *world, Types *types) {
    shoal_transform_register(world, &types->transform);
    shoal_render_register(world, &types->render);
    register_resources(world, types);
    register_character(world, types);
    register_objects(world, types);
    register_messages(world, types);
}
