/* A small game written against 1.0: its types, groups and systems. The writer of the saves and
 * their test share it, as two releases of one game would. It must keep to the API of 1.0. */
#ifndef TESTS_COMPATIBILITY_GAME_H
#define TESTS_COMPATIBILITY_GAME_H

#include <shoal/render.h>
#include <shoal/shoal.h>

/* Keys. The tank is the scene; its hull's parent is the depot, which is outside the scene. */
enum { HULL = 1, TURRET, BARREL, FLAG, DEPOT, WRECK, RECRUIT, FIRST_UNIT = 100 };
enum { TANK_PARTS = 4, UNITS = 30, TEAMS = 3, LONG_PATH = 12 };

typedef struct {
    int16_t points; /* Padding follows. */
    float armour;
} Health;

/* Has no described fields. */
typedef struct {
    char text[12];
} Label;

typedef struct {
    shoal_entity target;
    shoal_blob sound;
} Weapon;

/* The root of a blob. */
typedef struct {
    shoal_blob_array name, samples;
} Sound;

/* A buffer's item, a resource and a message. */
typedef struct {
    shoal_entity entity;
    int32_t amount;
} Mark;

/* A shared value and a chunk's value. */
typedef struct {
    uint32_t number;
} Ordinal;

/* The types whose added and removed messages the game asks for. */
typedef enum {
    OF_HEALTH,
    OF_LABEL,
    OF_WEAPON,
    OF_TEAM,
    OF_PATH,
    OF_BURNING,
    OF_NODE,
    OF_KEY,
    OF_INSTANCE,
    OF_POSITION,
    OF_MESH,
    OBSERVED_TYPES
} Observed;

#define REMOVED(Type)        \
    struct {                 \
        shoal_entity entity; \
        Type value;          \
    }

typedef struct Game {
    shoal_world *world;
    shoal_transform_types transforms;
    shoal_render_types render;
    shoal_component health, label, weapon, team, zone, path, burning, leader, order, shout;
    shoal_component added[OBSERVED_TYPES], removed[OBSERVED_TYPES];
    /* `day` and `night` are in `season`. Only `night` has no fixed step. */
    shoal_system season, day, night;
    /* These three count the rows in which health changed. */
    shoal_system medic, auditor, night_watch;
    uint32_t medic_rows, auditor_rows, night_watch_rows;
    /* Alike, so that only their order of creation tells them apart. */
    shoal_query walked, never_walked;
    int32_t amount_ordered;
} Game;

/* `health_desc` replaces the description of Health, as a later release might; it may be null. */
void game_set_up(Game *game, shoal_world *world, const shoal_component_desc *health_desc);

/* Null if no entity has the key. */
shoal_entity game_find(const Game *game, uint64_t key);

#endif
