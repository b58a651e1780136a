/* The game's types, kinds of entity and systems. They were drawn at random, once. They are
 * constants so that each side compiles every system to a loop of its own, as a game's would be. */
#ifndef BENCH_GAME_TABLES_H
#define BENCH_GAME_TABLES_H

#include <stdint.h>

#ifdef __cplusplus
#define GAME_TABLE constexpr
#else
#define GAME_TABLE static const
#endif

/* Every entity fills a slot, and its replacement takes the same one. */
typedef struct Identity {
    uint32_t slot, seed;
} Identity;

typedef struct Target {
    uint32_t handle[2]; /* In the side's own form. */
    uint32_t seed;
} Target;

/* The types that are plain floats, and how many. */
/* clang-format off */
#define GAME_FLOAT_TYPES(X) \
    X(Place, 3) X(Motion, 3) X(Rotation, 4) X(Scale, 3) X(Matrix, 16) X(Bounds, 6) \
    X(Vitality, 2) X(Armour, 1) X(Energy, 1) X(Cooldown, 1) X(Lifetime, 1) X(Colour, 4) \
    X(Sprite, 8) X(Animation, 5) X(Steering, 3) X(Force, 3) X(Brain, 12) X(Sound, 2)
/* clang-format on */
#define GAME_DATA_TYPES(X) X(Identity, 2) X(Target, 3) GAME_FLOAT_TYPES(X)

#define GAME_DEFINE_TYPE(Type, words) \
    typedef struct Type {             \
        float values[words];          \
    } Type;
GAME_FLOAT_TYPES(GAME_DEFINE_TYPE)

#define GAME_NAME_TYPE(Type, words) GAME_##Type,
typedef enum GameType {
    GAME_NONE,
    GAME_DATA_TYPES(GAME_NAME_TYPE) GAME_Stunned,
    GAME_Hidden,
    GAME_TYPES
} GameType;

#define GAME_COUNT_WORDS(Type, words) words,
GAME_TABLE uint32_t game_words[GAME_TYPES] = {0, GAME_DATA_TYPES(GAME_COUNT_WORDS)};

enum { GAME_KINDS = 28, GAME_SYSTEM_COUNT = 60, GAME_MOST_READS = 3 };

typedef enum GameAct {
    ACT_BLEND,    /* Moves `written` toward what it reads. */
    ACT_BRANCH,   /* The same, on the rows that pass a test. */
    ACT_RETARGET, /* As ACT_FOLLOW, and replaces a dead target. So all later ones find it alive. */
    ACT_FOLLOW,   /* Moves `written` toward its target's `reads[0]`, if it has that. */
    ACT_TAG,      /* Puts `tag` on some entities, by commands. */
    ACT_UNTAG,
    ACT_DESTROY
} GameAct;

typedef struct GameSystem {
    GameAct act;
    GameType written, reads[GAME_MOST_READS], optional;
    GameType tag; /* ACT_UNTAG requires it, and the others exclude it. */
} GameSystem;

/* clang-format off */
/* What each kind has besides Identity and Place, from the commonest kind to the rarest. */
GAME_TABLE GameType game_kinds[GAME_KINDS][GAME_TYPES] = {
    {GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Matrix, GAME_Bounds, GAME_Lifetime, GAME_Sprite},
    {GAME_Target, GAME_Motion, GAME_Scale, GAME_Matrix, GAME_Vitality, GAME_Steering, GAME_Brain},
    {GAME_Target, GAME_Scale, GAME_Bounds, GAME_Vitality, GAME_Lifetime, GAME_Colour, GAME_Steering,
     GAME_Brain, GAME_Sound},
    {GAME_Target, GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Matrix, GAME_Energy, GAME_Cooldown,
     GAME_Lifetime, GAME_Animation, GAME_Steering, GAME_Force},
    {GAME_Motion, GAME_Rotation, GAME_Matrix, GAME_Colour, GAME_Animation, GAME_Steering,
     GAME_Force},
    {GAME_Rotation, GAME_Vitality, GAME_Lifetime, GAME_Sprite, GAME_Sound},
    {GAME_Rotation, GAME_Scale, GAME_Armour, GAME_Sound},
    {GAME_Scale, GAME_Bounds, GAME_Vitality, GAME_Armour, GAME_Energy, GAME_Colour},
    {GAME_Rotation, GAME_Scale, GAME_Armour, GAME_Cooldown, GAME_Lifetime, GAME_Sprite, GAME_Force,
     GAME_Sound},
    {GAME_Target, GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Colour, GAME_Sprite, GAME_Steering,
     GAME_Force},
    {GAME_Target, GAME_Scale, GAME_Vitality, GAME_Lifetime, GAME_Steering, GAME_Sound},
    {GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Armour, GAME_Animation},
    {GAME_Rotation, GAME_Scale, GAME_Bounds, GAME_Lifetime, GAME_Animation},
    {GAME_Target, GAME_Motion, GAME_Scale, GAME_Matrix, GAME_Bounds, GAME_Vitality, GAME_Lifetime,
     GAME_Steering},
    {GAME_Rotation, GAME_Scale, GAME_Vitality, GAME_Lifetime, GAME_Sprite, GAME_Animation,
     GAME_Force, GAME_Sound},
    {GAME_Target, GAME_Motion, GAME_Scale, GAME_Bounds, GAME_Vitality, GAME_Sprite, GAME_Steering,
     GAME_Force},
    {GAME_Motion, GAME_Rotation, GAME_Matrix, GAME_Bounds, GAME_Force, GAME_Sound},
    {GAME_Target, GAME_Motion, GAME_Matrix, GAME_Sprite, GAME_Steering},
    {GAME_Target, GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Bounds, GAME_Armour, GAME_Steering,
     GAME_Brain},
    {GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Vitality, GAME_Armour, GAME_Cooldown,
     GAME_Steering, GAME_Brain, GAME_Sound},
    {GAME_Target, GAME_Motion, GAME_Rotation, GAME_Matrix, GAME_Bounds, GAME_Armour, GAME_Cooldown,
     GAME_Lifetime, GAME_Colour, GAME_Steering},
    {GAME_Motion, GAME_Scale, GAME_Matrix, GAME_Vitality, GAME_Cooldown, GAME_Colour,
     GAME_Animation},
    {GAME_Motion, GAME_Rotation, GAME_Scale, GAME_Matrix, GAME_Bounds, GAME_Vitality, GAME_Energy},
    {GAME_Target, GAME_Motion, GAME_Matrix, GAME_Vitality, GAME_Armour, GAME_Steering},
    {GAME_Target, GAME_Matrix, GAME_Colour, GAME_Steering},
    {GAME_Motion, GAME_Scale, GAME_Matrix, GAME_Energy, GAME_Lifetime},
    {GAME_Target, GAME_Motion, GAME_Rotation, GAME_Matrix, GAME_Vitality, GAME_Armour,
     GAME_Cooldown, GAME_Colour, GAME_Sprite, GAME_Steering, GAME_Brain},
    {GAME_Motion, GAME_Matrix, GAME_Armour, GAME_Lifetime, GAME_Force},
};

GAME_TABLE GameSystem game_systems[GAME_SYSTEM_COUNT] = {
    {ACT_BLEND, GAME_Matrix, {GAME_Vitality}, GAME_Bounds, GAME_NONE},
    {ACT_BLEND, GAME_Rotation, {GAME_Place, GAME_Motion}, GAME_NONE, GAME_Stunned},
    {ACT_BLEND, GAME_Cooldown, {GAME_Vitality}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Brain, {GAME_Motion}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Bounds, {GAME_Brain}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Sound, {GAME_Motion}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Matrix, {GAME_Animation}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Place, {GAME_Vitality, GAME_Rotation}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Bounds, {GAME_Scale}, GAME_NONE, GAME_NONE},
    {ACT_RETARGET, GAME_Steering, {GAME_Place}, GAME_NONE, GAME_NONE},
    {ACT_FOLLOW, GAME_Rotation, {GAME_Vitality}, GAME_NONE, GAME_Hidden},
    {ACT_BLEND, GAME_Place, {GAME_Armour}, GAME_NONE, GAME_Stunned},
    {ACT_BLEND, GAME_Bounds, {GAME_Sound, GAME_Place}, GAME_Animation, GAME_NONE},
    {ACT_BRANCH, GAME_Sprite, {GAME_Motion}, GAME_Matrix, GAME_Stunned},
    {ACT_BRANCH, GAME_Cooldown, {GAME_Vitality}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Place, {GAME_Motion}, GAME_NONE, GAME_Hidden},
    {ACT_BLEND, GAME_Cooldown, {GAME_Motion, GAME_Place}, GAME_Animation, GAME_Hidden},
    {ACT_BLEND, GAME_Motion, {GAME_Place}, GAME_NONE, GAME_Hidden},
    {ACT_BLEND, GAME_Motion, {GAME_Lifetime}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Cooldown, {GAME_Colour}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Energy, {GAME_Motion}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Sprite, {GAME_Scale}, GAME_NONE, GAME_Hidden},
    {ACT_BLEND, GAME_Matrix, {GAME_Steering, GAME_Cooldown}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Brain, {GAME_Place, GAME_Motion}, GAME_NONE, GAME_NONE},
    {ACT_FOLLOW, GAME_Sound, {GAME_Place}, GAME_NONE, GAME_NONE},
    {ACT_FOLLOW, GAME_Rotation, {GAME_Motion}, GAME_NONE, GAME_Stunned},
    {ACT_BLEND, GAME_Matrix, {GAME_Vitality}, GAME_Armour, GAME_NONE},
    {ACT_BRANCH, GAME_Motion, {GAME_Rotation, GAME_Matrix}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Matrix, {GAME_Bounds}, GAME_NONE, GAME_Hidden},
    {ACT_BRANCH, GAME_Force, {GAME_Animation, GAME_Place}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Place, {GAME_Steering, GAME_Vitality}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Energy, {GAME_Motion}, GAME_NONE, GAME_Stunned},
    {ACT_BLEND, GAME_Motion, {GAME_Matrix}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Place, {GAME_Vitality}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Place, {GAME_Energy}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Motion, {GAME_Rotation}, GAME_NONE, GAME_Stunned},
    {ACT_BRANCH, GAME_Rotation, {GAME_Animation}, GAME_NONE, GAME_Hidden},
    {ACT_BLEND, GAME_Matrix, {GAME_Force}, GAME_Colour, GAME_NONE},
    {ACT_BLEND, GAME_Vitality, {GAME_Place}, GAME_NONE, GAME_Stunned},
    {ACT_BLEND, GAME_Sound, {GAME_Rotation}, GAME_Lifetime, GAME_Stunned},
    {ACT_FOLLOW, GAME_Place, {GAME_Armour}, GAME_NONE, GAME_NONE},
    {ACT_FOLLOW, GAME_Lifetime, {GAME_Bounds}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Force, {GAME_Motion}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Matrix, {GAME_Motion}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Vitality, {GAME_Animation}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Place, {GAME_Rotation}, GAME_Lifetime, GAME_NONE},
    {ACT_BRANCH, GAME_Motion, {GAME_Energy}, GAME_NONE, GAME_Stunned},
    {ACT_BLEND, GAME_Lifetime, {GAME_Matrix, GAME_Armour}, GAME_Vitality, GAME_NONE},
    {ACT_BRANCH, GAME_Sprite, {GAME_Scale}, GAME_Rotation, GAME_NONE},
    {ACT_BLEND, GAME_Bounds, {GAME_Brain}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Place, {GAME_Energy}, GAME_Sprite, GAME_Hidden},
    {ACT_BLEND, GAME_Lifetime, {GAME_Cooldown}, GAME_NONE, GAME_Hidden},
    {ACT_BLEND, GAME_Rotation, {GAME_Place, GAME_Motion, GAME_Cooldown}, GAME_NONE, GAME_NONE},
    {ACT_BLEND, GAME_Bounds, {GAME_Lifetime}, GAME_NONE, GAME_NONE},
    {ACT_BRANCH, GAME_Bounds, {GAME_Motion, GAME_Place}, GAME_NONE, GAME_NONE},
    {ACT_TAG, GAME_NONE, {GAME_NONE}, GAME_NONE, GAME_Stunned},
    {ACT_UNTAG, GAME_NONE, {GAME_NONE}, GAME_NONE, GAME_Stunned},
    {ACT_TAG, GAME_NONE, {GAME_NONE}, GAME_NONE, GAME_Hidden},
    {ACT_UNTAG, GAME_NONE, {GAME_NONE}, GAME_NONE, GAME_Hidden},
    {ACT_DESTROY, GAME_NONE, {GAME_NONE}, GAME_NONE, GAME_NONE},
};

#define GAME_TEN(X, tens) \
    X(tens##0) X(tens##1) X(tens##2) X(tens##3) X(tens##4) \
    X(tens##5) X(tens##6) X(tens##7) X(tens##8) X(tens##9)
#define GAME_EACH_SYSTEM(X) \
    GAME_TEN(X, ) GAME_TEN(X, 1) GAME_TEN(X, 2) GAME_TEN(X, 3) GAME_TEN(X, 4) GAME_TEN(X, 5)
/* clang-format on */

#endif
