/* All of the game's state. It lives in the world, so a snapshot or a checkpoint is a whole game.
 *
 * The player stays at z = 0 and faces -Z while the track comes towards it. No coordinate grows, so
 * floats are as precise after a day as at the start. Units are metres, seconds and radians. */
#ifndef RUNNER_COMPONENTS_H
#define RUNNER_COMPONENTS_H

#include <shoal/render.h>
#include <shoal/shoal.h>

typedef enum { PHASE_READY, PHASE_RUNNING, PHASE_OVER } Phase;
typedef enum { KIND_COIN, KIND_OBSTACLE, KIND_SHIELD, KIND_MAGNET, KIND_BOOST, KINDS } Kind;
typedef enum { POWER_SHIELD, POWER_MAGNET, POWER_BOOST, POWERS } Power;

/* What is made from a prefab. Each is also the id of its mesh. */
typedef enum {
    PREFAB_COIN,
    PREFAB_HURDLE,
    PREFAB_CRATES,
    PREFAB_SHIELD,
    PREFAB_MAGNET,
    PREFAB_BOOST,
    PREFAB_SPARK,
    PREFAB_PAVING,
    PREFAB_LANTERNS,
    PREFAB_GATE,
    PREFAB_PINE,
    PREFAB_CHERRY,
    PREFAB_MAPLE,
    PREFAB_ROCK,
    PREFAB_FLOWERS,
    PREFAB_MOUNTAIN,
    PREFABS
} Prefab;

/* Resources. */

typedef struct {
    Phase phase;
    uint32_t seed, runs;
    float pace;  /* What the speed would be without a boost. */
    float speed; /* Of the track. */
} Game;

/* What is asked for in this frame. */
typedef struct {
    int32_t steer; /* Lanes to the right. */
    bool jump, dive, start;
} Controls;

typedef struct {
    float seconds_left[POWERS];
} Powers;

typedef struct {
    uint64_t random;
    float next_row_z;
    int32_t open_lane; /* Of the last row. */
    uint32_t rows;
} Track;

typedef struct {
    uint64_t random;
    float next_stretch_z;
    uint32_t stretches;
} Scenery;

typedef struct {
    shoal_entity player, prefabs[PREFABS];
} Cast;

/* Components. */

typedef struct {
    int32_t lane; /* -1, 0 or 1, from the left. */
    float climb;  /* Upward speed. */
    bool jump_waiting;
} Player;

typedef struct {
    double metres;
    uint32_t coins;
} Score;

/* What the character's joints follow. The last two are blends from 0 to 1. */
typedef struct {
    float stride, airborne, fallen;
} Pose;

/* Turns about one axis: `rest` plus a wave of `swing` when running, and `in_air` in a jump. */
typedef struct {
    uint32_t axis;
    float rest, swing, phase, in_air;
} Joint;

/* Shows while its power lasts. */
typedef struct {
    Power power;
} Aura;

/* The player touches it if its feet are below `top` and its head above `bottom`. */
typedef struct {
    Kind kind;
    float bottom, top;
} Touchable;

typedef struct {
    float angle, rate;
} Spin;

typedef struct {
    float velocity[3], seconds_left;
} Spark;

/* Messages. */

/* Each kind of object has a message type of its own with this layout. */
typedef struct {
    shoal_entity object;
} Hit;

typedef struct {
    uint64_t points, metres;
    uint32_t coins;
} ScoreChanged;

typedef struct {
    shoal_transform_types transform;
    shoal_render_types render;
    shoal_component game, controls, powers, track, scenery, cast;
    shoal_component player, score, pose, joint, aura, touchable, spin, spark;
    shoal_component scrolls; /* A tag: it moves with the track, and ends behind the camera. */
    shoal_component hits[KINDS], score_changed;
} Types;

void components_register(shoal_world *world, Types *types);

#endif
