/* Component types that most tests need. */
#ifndef TESTS_SUPPORT_TYPES_H
#define TESTS_SUPPORT_TYPES_H

#include <shoal/component.h>

typedef struct Position {
    float x, y, z;
} Position;

typedef struct Velocity {
    float x, y, z;
} Velocity;

/* The rest are plain numbers, so that one helper reads and writes them all. */
typedef int32_t Number;

enum { HEALTH_DEFAULT = 100, TILE_DEFAULT = -1 };

/* Ids follow the order of registration, so these hold in every world that registers them first. */
extern shoal_component POSITION, VELOCITY; /* data */
extern shoal_component SCORE, HEALTH;      /* data Numbers; HEALTH has a default */
extern shoal_component SHIELD, AMMO;       /* enableable data Numbers */
extern shoal_component TEAM, LAYER;        /* shared Numbers */
extern shoal_component TILE;               /* a chunk Number with a default */
extern shoal_component GRAVITY;            /* a resource Number */
extern shoal_component RED, BLUE;          /* tags */
extern shoal_component AWAKE;              /* an enableable tag */

void register_common_types(shoal_world *world);

#endif
